"""Meeting, claiming and drawing objectives."""

from typing import Annotated

from sims.engine import rulebook as book
from sims.engine.chance import take_card
from sims.engine.counts import count_of
from sims.engine.rulebook import EACH_ROW, IN_REGIONS, NEEDS, ROWS_EMPTIED, WHOLE_BOARD, Counts, ObjectiveRule, Rules
from sims.engine.state import AFTER_CLAIM, NOBODY, GameState, Seat
from sims.engine.triggers import rivals_restaurants, set_off
from sims.native.bitboard import Bitboard, no_cells, north
from sims.native.bits import members
from sims.native.compiler import inlined, kernel, rare
from sims.native.lowering import local
from sims.native.structs import Array, Struct
from sims.rules.limits import MAX_SHAPE_SIDE


class Raised(Struct):
    """A bitboard moved north by each number of lines."""

    by: Annotated[Array[Bitboard], MAX_SHAPE_SIDE]


@inlined
def raise_cells(cells: Bitboard, raised: Raised) -> None:
    for lines in range(MAX_SHAPE_SIDE):
        raised.by[lines], cells = cells, north(cells)


@kernel
def _has_shape(tiles: Bitboard, objective: ObjectiveRule) -> bool:
    """Every orientation takes the same steps, so that the processor foresees them."""
    raised, found = local(Raised), no_cells()
    raise_cells(tiles, raised)
    for orientation in range(objective.orientations):
        pattern, corners = objective.patterns[orientation], ~no_cells()
        for tile in range(objective.count):
            corners &= raised.by[pattern.lines[tile]] >> pattern.columns[tile]
        found |= corners
    return bool(found)


@rare
def _needs_are_met(rules: Rules, game: GameState, seat: Seat, needs: Counts) -> bool:
    for need in range(needs.size):
        if count_of(rules, game, seat, needs.of[need], True) < needs.of[need].at_least:
            return False
    return True


@kernel
def is_met(rules: Rules, game: GameState, seat: Seat, card: int) -> bool:
    objective = rules.objectives[card]
    if objective.kind == IN_REGIONS:
        for region in members(objective.regions):
            if seat.in_region[region] < objective.count:
                return False
        return True
    if objective.kind == EACH_ROW:
        for row in range(rules.row_count):
            if seat.taken[row] < objective.count:
                return False
        return True
    if objective.kind == ROWS_EMPTIED:
        return seat.rows_emptied >= objective.count
    if objective.kind == NEEDS:
        return _needs_are_met(rules, game, seat, rules.needs[card])
    return seat.in_region[WHOLE_BOARD] >= objective.count and _has_shape(seat.tiles, objective)


@kernel
def claimable(rules: Rules, game: GameState) -> int:
    seat, met = game.seats[game.seat], 0
    for card in members(0 if seat.bans.objectives else seat.personal | game.common):
        met |= is_met(rules, game, seat, card) << card
    return met


@kernel
def take_objective(game: GameState, seat: int, origin: int) -> int:
    card = take_card(game, game.objectives, False)
    fate = game.fates[card]
    fate.origin, fate.dealt_to, fate.round_in, fate.claimed_by = origin, seat, game.round, NOBODY
    return card


@kernel
def claim(rules: Rules, game: GameState, card: int) -> None:
    seat = game.seats[game.seat]
    if seat.personal >> card & 1 and game.objectives.size > 0:
        game.offered = take_objective(game, game.seat, AFTER_CLAIM)
    seat.claimed |= 1 << card
    seat.personal &= ~(1 << card)
    game.common &= ~(1 << card)
    game.fates[card].claimed_by, game.fates[card].round_claimed = game.seat, game.round
    set_off(rules, game, book.OBJECTIVE_CLAIMED, seat.restaurants)
    set_off(rules, game, book.RIVAL_CLAIMS, rivals_restaurants(game))
