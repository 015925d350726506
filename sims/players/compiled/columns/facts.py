"""What a move is, and how its game stands before it."""

from sims.engine import moves as verbs
from sims.engine.chance import fraction, nth
from sims.engine.hands import coins_in
from sims.engine.moves import cell_of, subject_of, verb_of
from sims.engine.rulebook import WHOLE_BOARD, Rules
from sims.engine.scoring import BySeat, banked_points, visible_points
from sims.engine.state import NOTHING, GameState
from sims.engine.terraces import buildable_restaurants, plain_cells, price_at, row_of
from sims.native.bitboard import STRIDE
from sims.native.bits import members, popcount
from sims.native.compiler import kernel
from sims.native.lowering import clear, local
from sims.native.structs import Array, Int16, Int32, Struct
from sims.players.compiled.priorities import next_budget


class MoveFacts(Struct):
    row: Int16
    restaurant: Int16
    x: Int16
    y: Int16
    price: Int16
    card_points: Int16
    held: Int16
    for_rival: bool
    covers: bool
    luck: float


class GameFacts(Struct):
    phase: Int16
    round: Int16
    seat: Int16
    players: Int16
    actions_left: Int16
    budget: Int16
    can_build: bool
    openings_left: Int16
    is_ending: bool
    lead: Int32
    my_points: Int32
    my_income: Int16
    my_cards: Int16
    my_coins: Int16
    my_pigeons: Int16
    my_terraces: Int16
    my_restaurants: Int16
    rival_points: Int32
    rival_income: Int16
    rival_cards: Int16
    rival_pigeons: Int16
    rival_terraces: Int16
    rival_restaurants: Int16


@kernel
def names_an_objective(verb: int) -> bool:
    return verb in (verbs.KEEP, verbs.SHARE, verbs.CLAIM, verbs.PIGEON_CLAIM)


@kernel
def _describe_move(rules: Rules, game: GameState, move: int, facts: MoveFacts) -> None:
    verb = verb_of(move)
    subject = subject_of(move)
    cell = cell_of(move)
    seat = game.seats[game.seat]
    clear(facts)
    facts.row = facts.restaurant = facts.x = facts.y = NOTHING
    facts.luck = fraction(nth(nth(seat.stream, game.decisions), move))

    if verb in (verbs.OPEN, verbs.TERRACE, verbs.BLOCK):
        facts.x = cell % STRIDE
        facts.y = cell // STRIDE
    if verb == verbs.OPEN:
        facts.row = rules.kinds[subject].row
        facts.card_points = rules.kinds[subject].points
    elif verb == verbs.TERRACE:
        facts.row = row_of(rules, game, subject)
        facts.restaurant = subject
        facts.price = 0 if game.free_terraces else price_at(rules, game, subject)
        facts.for_rival = game.openings[subject].owner != game.seat
        facts.covers = cell not in game.free
    elif verb in (verbs.DRAW, verbs.DISCARD):
        facts.held = seat.hand.count[subject]
    elif names_an_objective(verb):
        facts.card_points = rules.objectives[subject].points


def describe_moves(
    rules: Rules, games: Array[GameState], places: Array[int], starts: Array[int], codes: Array[Int32],
    facts: Array[MoveFacts],
) -> None:  # fmt: skip
    for number in range(len(places)):
        for row in range(starts[number], starts[number + 1]):
            _describe_move(rules, games[places[number]], codes[row], facts[row])


@kernel
def _can_build(rules: Rules, game: GameState) -> bool:
    """Whether this build, or else the next, can pay for a terrace that fits, with the coins in hand if need be."""
    seat = game.seats[game.seat]
    money = game.budget if game.building else next_budget(rules, game)
    money += coins_in(rules, seat.hand)
    for restaurant in members(buildable_restaurants(rules, game, seat)):
        if price_at(rules, game, restaurant) <= money and plain_cells(game, restaurant):
            return True
    return False


@kernel
def _describe_turn(rules: Rules, game: GameState, facts: GameFacts) -> None:
    facts.phase = game.phase
    facts.round = game.round
    facts.seat = game.seat
    facts.players = rules.players
    facts.actions_left = game.actions_left
    facts.budget = game.budget
    facts.can_build = _can_build(rules, game)
    facts.openings_left = max(rules.end_restaurants - game.opened, 0)
    facts.is_ending = game.end_reason != NOTHING or game.round == game.last_round


@kernel
def _describe_mover(rules: Rules, game: GameState, facts: GameFacts) -> None:
    seat = game.seats[game.seat]
    facts.my_points = banked_points(rules, game, game.seat)
    facts.my_income = seat.income
    facts.my_cards = seat.hand.size
    facts.my_coins = coins_in(rules, seat.hand)
    facts.my_pigeons = seat.pigeons_drawn
    facts.my_terraces = seat.in_region[WHOLE_BOARD]
    facts.my_restaurants = popcount(seat.restaurants)


@kernel
def _describe_rivals(rules: Rules, game: GameState, facts: GameFacts) -> None:
    """Gives the most that any rival has of each thing, and the mover's lead over the best of them."""
    points = local(BySeat)
    visible_points(rules, game, points)
    facts.lead = 1 << 30
    facts.rival_points = -(1 << 30)
    for index in range(rules.players):
        if index == game.seat:
            continue
        rival = game.seats[index]
        facts.lead = min(facts.lead, points.of[game.seat] - points.of[index])
        facts.rival_points = max(facts.rival_points, banked_points(rules, game, index))
        facts.rival_income = max(facts.rival_income, rival.income)
        facts.rival_cards = max(facts.rival_cards, rival.hand.size)
        facts.rival_pigeons = max(facts.rival_pigeons, rival.pigeons_drawn)
        facts.rival_terraces = max(facts.rival_terraces, rival.in_region[WHOLE_BOARD])
        facts.rival_restaurants = max(facts.rival_restaurants, popcount(rival.restaurants))


def describe_games(rules: Rules, games: Array[GameState], places: Array[int], facts: Array[GameFacts]) -> None:
    for number in range(len(places)):
        game = games[places[number]]
        clear(facts[number])
        _describe_turn(rules, game, facts[number])
        _describe_mover(rules, game, facts[number])
        _describe_rivals(rules, game, facts[number])
