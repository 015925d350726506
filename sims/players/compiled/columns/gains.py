"""What a move is sure to bring. The engine plays it in a copy of the game, in which no hidden card is drawn."""

from typing import Annotated

from sims.engine import moves as verbs
from sims.engine.ending import check_end
from sims.engine.hands import add_cards, cards_short
from sims.engine.market import discard
from sims.engine.moves import cell_of, pigeon_of, plays_pigeon, subject_of, verb_of
from sims.engine.objectives import claim
from sims.engine.powers import play_pigeon, use_every_power
from sims.engine.restaurants import allowed_kinds, open_restaurant
from sims.engine.rulebook import YOU_BUILD, Rules
from sims.engine.scoring import banked_points
from sims.engine.state import NOTHING, GameState, Plot
from sims.engine.terraces import block_cell, place_terrace, plain_cells
from sims.engine.triggers import set_off
from sims.native.bits import members
from sims.native.compiler import kernel
from sims.native.lowering import clear, copy_into, copy_start, local
from sims.native.structs import Array, Int8, Int16, Int32, Struct
from sims.rules.limits import MAX_COST, MAX_RESTAURANT_KINDS, MAX_RESTAURANTS

assert list(GameState.layout)[-1] == "plots"
_PLOT_BYTES = Plot.dtype.itemsize
_BYTES_BEFORE_PLOTS = GameState.dtype.itemsize - MAX_RESTAURANTS * _PLOT_BYTES


class Gains(Struct):
    points: Int32
    income: Int16
    pigeons: Int16
    cards: Int16
    room: Int16
    blocks: Int16
    ends_game: bool


class Shortfall(Struct):
    """The cards that the hand lacks after a move."""

    cards_short: Int8  # for the nearest restaurant on offer
    by_kind: Annotated[Array[Int8], MAX_RESTAURANT_KINDS]


@kernel
def _copy_game(copy: GameState, game: GameState) -> None:
    """Leaves out the plots of restaurants that have not opened, which are most of a game's bytes."""
    copy_start(copy, game, _BYTES_BEFORE_PLOTS + game.opened * _PLOT_BYTES)


@kernel
def play_what_is_sure(rules: Rules, game: GameState, move: int, after: GameState) -> None:
    """Makes `after` the game as the move leaves it, but with no card from a deck, and the same seat to move."""
    _copy_game(after, game)
    after.pigeons.size = after.objectives.size = 0
    if after.powers_due:  # these act whatever the move
        after.powers_due = 0
        clear(after.times_due)
    verb = verb_of(move)
    subject = subject_of(move)
    seat = after.seats[after.seat]
    if verb == verbs.TERRACE:
        cell = cell_of(move)
        place_terrace(rules, after, subject, cell)
        seat.pigeons_drawn += game.pigeons.size > 0 and cell in rules.pigeon_cells & game.free
    elif verb == verbs.OPEN:
        open_restaurant(rules, after, subject, cell_of(move))
    elif verb == verbs.DRAW:
        add_cards(rules, seat.hand, subject, 1)
    elif verb == verbs.DISCARD:
        discard(rules, after, subject, 1)
    elif verb == verbs.COIN:
        discard(rules, after, rules.coin, 1)
    elif verb in (verbs.CLAIM, verbs.PIGEON_CLAIM):
        claim(rules, after, subject)
    elif plays_pigeon(verb):
        play_pigeon(rules, after, pigeon_of(verb, subject))
    elif verb == verbs.BLOCK:
        block_cell(after, cell_of(move))
    elif verb == verbs.BUILD:
        set_off(rules, after, YOU_BUILD, seat.restaurants)
    use_every_power(rules, after)


@kernel
def _rivals_room(game: GameState) -> int:
    """Counts the cells that rivals' restaurants could take next."""
    cells = 0
    for restaurant in members((1 << game.opened) - 1 & ~game.seats[game.seat].restaurants):
        cells += len(plain_cells(game, restaurant))
    return cells


def describe_gains(
    rules: Rules, games: Array[GameState], places: Array[int], starts: Array[int], codes: Array[Int32],
    gains: Array[Gains],
) -> None:  # fmt: skip
    after = local(GameState)
    for number in range(len(places)):
        game = games[places[number]]
        seat = game.seats[game.seat]
        points = banked_points(rules, game, game.seat)
        rivals_room = _rivals_room(game)
        # The engine looks for the end only when a build is done, so an earlier tile may have brought it about.
        _copy_game(after, game)
        check_end(rules, after)
        goes_on = after.end_reason == NOTHING

        for row in range(starts[number], starts[number + 1]):
            verb = verb_of(codes[row])
            play_what_is_sure(rules, game, codes[row], after)
            later = after.seats[game.seat]
            gain = gains[row]
            gain.points = banked_points(rules, after, game.seat) - points
            gain.income = later.income - seat.income
            gain.pigeons = later.pigeons_drawn - seat.pigeons_drawn
            gain.cards = later.hand.size - seat.hand.size + (verb == verbs.DRAW_DECK)
            if verb == verbs.BLOCK:
                gain.blocks = rivals_room - _rivals_room(after)
            if verb in (verbs.OPEN, verbs.TERRACE):
                restaurant = game.opened if verb == verbs.OPEN else subject_of(codes[row])
                gain.room = len(plain_cells(after, restaurant))
                gain.blocks = rivals_room - _rivals_room(after)
                check_end(rules, after)
                gain.ends_game = goes_on and after.end_reason != NOTHING


def describe_shortfalls(
    rules: Rules, games: Array[GameState], places: Array[int], starts: Array[int], codes: Array[Int32],
    shortfalls: Array[Shortfall],
) -> None:  # fmt: skip
    after = local(GameState)
    for number in range(len(places)):
        for row in range(starts[number], starts[number + 1]):
            shortfall = shortfalls[row]
            if row > starts[number] and verb_of(codes[row]) == verbs.TERRACE:  # these come first, and use no card
                copy_into(shortfall, shortfalls[row - 1])
                continue
            play_what_is_sure(rules, games[places[number]], codes[row], after)
            for kind in range(rules.kind_count):
                shortfall.by_kind[kind] = cards_short(rules, after.seats[after.seat].hand, rules.kinds[kind].cost)
            shortfall.cards_short = MAX_COST
            for kind in members(allowed_kinds(after)):
                shortfall.cards_short = min(shortfall.cards_short, shortfall.by_kind[kind])
