"""Opening restaurants on the ring."""

from sims.engine import rulebook as book
from sims.engine.counts import along_ring, neighbours_of
from sims.engine.effects import add_income
from sims.engine.hands import add_cards, cards_short, choose_payment
from sims.engine.market import discard
from sims.engine.pigeons import most_stood_in, smallest_stand_in
from sims.engine.powers import owner_of_next_power, play_pigeon, use_next_power
from sims.engine.rulebook import Rules
from sims.engine.state import NOTHING, GameState, Hand
from sims.engine.terraces import beside
from sims.engine.triggers import own_restaurants, rivals_restaurants, set_off
from sims.native.bitboard import Bitboard, no_cells, north, spot
from sims.native.bits import lowest, members, popcount
from sims.native.compiler import kernel, rare


@kernel
def sites(rules: Rules, game: GameState, length: int) -> Bitboard:
    """The north or west end of each line of free ring cells."""
    across, down = game.free_ring & rules.ring_across, game.free_ring & rules.ring_down
    for _ in range(length - 1):
        across &= across >> 1
        down &= north(down)
    return across | down


@kernel
def allowed_kinds(game: GameState) -> int:
    """Those on offer that no experiment forbids the player to move."""
    seat = game.seats[game.seat]
    kinds = game.on_offer & ~seat.bans.restaurants
    is_early = not seat.restaurants or game.round < seat.bans.first_until
    return kinds & ~seat.bans.at_first if is_early and kinds & ~seat.bans.at_first else kinds


@kernel
def affordable_kinds(rules: Rules, game: GameState) -> int:
    seat = game.seats[game.seat]
    hand, pigeon = seat.hand, most_stood_in(rules, seat)
    wilds = 0
    for card in members(hand.held & rules.wild_cards):
        wilds += hand.count[card]
    likely = 0
    for kind in range(rules.kind_count):
        likely |= (popcount(rules.kinds[kind].cost & ~hand.slots) <= wilds + pigeon) << kind
    kinds = 0
    for kind in members(likely & allowed_kinds(game)):
        kinds |= (cards_short(rules, hand, rules.kinds[kind].cost) <= pigeon) << kind
    return kinds


@kernel
def update_offer(rules: Rules, game: GameState) -> None:
    game.on_offer = 0
    for kind in range(rules.kind_count):
        if game.supply[kind] > 0 and sites(rules, game, rules.kinds[kind].length):
            game.on_offer |= 1 << kind


@rare
def _take_back(rules: Rules, payment: Hand, cards: int) -> None:
    """Leaves out of a payment its wild cards first, and then those that the deck has fewest of."""
    for _ in range(min(cards, payment.size)):
        wilds = payment.held & rules.wild_cards
        candidates = wilds if wilds else payment.held
        rarest = lowest(candidates)
        for card in members(candidates):
            if rules.resource_deck.copies[card] < rules.resource_deck.copies[rarest]:
                rarest = card
        add_cards(rules, payment, rarest, -1)


@kernel
def _pay(rules: Rules, game: GameState, cost: int) -> None:
    seat, payment = game.seats[game.seat], game.payment
    if not game.tendered:
        choose_payment(rules, seat.hand, cost, payment)
        lacking = popcount(cost) - payment.size - seat.waived
        game.stand_in = smallest_stand_in(rules, seat, lacking) if lacking > 0 else NOTHING
        if lacking < 0:
            _take_back(rules, payment, -lacking)
    game.tendered = False
    if game.stand_in != NOTHING:
        play_pigeon(rules, game, game.stand_in)
    for card in members(payment.held):
        discard(rules, game, card, payment.count[card])


@kernel
def place_restaurant(rules: Rules, game: GameState, kind: int, cell: int) -> None:
    seat, printed, building = game.seats[game.seat], rules.kinds[kind], no_cells()
    for index in range(printed.length):
        building |= spot(cell + index * along_ring(rules, cell))
    game.free_ring &= ~building
    opening, plot = game.openings[game.opened], game.plots[game.opened]
    opening.kind, opening.owner, opening.cell, opening.round = kind, game.seat, cell, game.round
    plot.terraces = no_cells()
    plot.front = plot.reach = beside(building) & rules.paving
    seat.restaurants |= 1 << game.opened
    game.of_row[printed.row] |= 1 << game.opened
    add_income(game, printed.income)
    game.opened += 1
    game.supply[kind] -= 1
    update_offer(rules, game)


@rare
def _set_off_powers(rules: Rules, game: GameState) -> None:
    newest = 1 << game.opened - 1
    set_off(rules, game, book.OPENED, newest)
    set_off(rules, game, book.YOU_OPEN, own_restaurants(game) & ~newest)
    set_off(rules, game, book.RIVAL_OPENS, rivals_restaurants(game))
    set_off(rules, game, book.RIVAL_OPENS_BESIDE, rivals_restaurants(game) & neighbours_of(rules, game, newest))
    # The opener's first power is settled together with the effects of a pigeon that helped to pay.
    if game.powers_due and owner_of_next_power(game) == game.seat:
        use_next_power(rules, game)


@kernel
def open_restaurant(rules: Rules, game: GameState, kind: int, cell: int) -> None:
    _pay(rules, game, rules.kinds[kind].cost)
    place_restaurant(rules, game, kind, cell)
    if rules.has_powers:
        _set_off_powers(rules, game)
