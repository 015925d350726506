"""Setting a game up from its deal."""

from sims.engine.chance import first_shuffle, move_to, nth
from sims.engine.hands import add_cards
from sims.engine.market import refill_market, top_resource
from sims.engine.objectives import take_objective
from sims.engine.restaurants import update_offer
from sims.engine.rulebook import Rules
from sims.engine.state import AT_SET_UP, CHOOSING, NOBODY, NOTHING, Deal, Deck, GameState
from sims.native.compiler import kernel
from sims.native.lowering import clear, copy_into, local


@kernel
def shuffle_decks(rules: Rules, game: GameState, deal: Deal) -> None:
    clear(game)
    first_shuffle(game.resources, rules.resource_deck, nth(deal.resources, deal.number))
    first_shuffle(game.objectives, rules.objective_deck, nth(deal.objectives, deal.number))
    first_shuffle(game.pigeons, rules.pigeon_deck, nth(deal.pigeons, deal.number))
    majorities = local(Deck)
    first_shuffle(majorities, rules.majority_deck, nth(deal.majority, deal.number))
    game.majority_card = majorities.cards[0] if deal.forced_majority == NOTHING else deal.forced_majority
    for seat in range(rules.players):
        game.seats[seat].stream = nth(nth(deal.players, deal.number), seat)
        if deal.must_keep[seat] != NOTHING:
            move_to(game.objectives, deal.must_keep[seat], game.objectives.size - 1 - 2 * seat)


@kernel
def _force(rules: Rules, game: GameState, deal: Deal) -> None:
    seat = game.seats[deal.focal_seat]
    copy_into(seat.bans, deal.bans)
    for index in range(rules.players):
        bans = game.seats[index].bans
        bans.restaurants |= deal.forgone[index].restaurants
        bans.rows |= deal.forgone[index].rows
        bans.pigeons |= deal.forgone[index].pigeons
        if deal.must_keep[index] != NOTHING:
            game.seats[index].spare = game.seats[index].choice & ~(1 << deal.must_keep[index])
            game.seats[index].choice = 1 << deal.must_keep[index]
    seat.forced_pigeon, seat.raise_in = deal.forced_pigeon, deal.raise_in


@kernel
def set_up(rules: Rules, game: GameState, deal: Deal) -> None:
    """Follows `shuffle_decks`; a record stacks the decks in between."""
    game.free, game.free_ring = rules.paving, rules.ring_across | rules.ring_down
    game.phase, game.ended_by = CHOOSING, NOBODY
    game.end_reason = game.offered = game.power_of = NOTHING
    game.last_round = rules.end_round if rules.end_round else rules.max_rounds
    for kind in range(rules.kind_count):
        game.supply[kind] = rules.kinds[kind].copies
    update_offer(rules, game)
    refill_market(rules, game)
    for index in range(rules.players):
        seat = game.seats[index]
        seat.income, seat.forced_pigeon = rules.starting_income[index], NOTHING
        seat.hand_limit = rules.hand_limit
        for _ in range(rules.starting_hand[index]):
            add_cards(rules, seat.hand, top_resource(rules, game), 1)
        for _ in range(2):
            seat.choice |= 1 << take_objective(game, index, AT_SET_UP)
    _force(rules, game, deal)
