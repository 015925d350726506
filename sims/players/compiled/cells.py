"""What a terrace is worth for where it stands."""

import math
from typing import Annotated

from sims.engine.counts import largest_group, restaurants_served
from sims.engine.moves import MAX_MOVES, Moves, cell_of, subject_of
from sims.engine.rulebook import LARGEST_GROUP, SERVED, Rules
from sims.engine.state import PLACING_FREE, GameState
from sims.engine.terraces import beside, row_of
from sims.native.bitboard import CELLS, STRIDE, Bitboard, no_cells
from sims.native.bits import members
from sims.native.compiler import kernel
from sims.native.lowering import local
from sims.native.maps import DOTS, dot64s, is_in, neighbours_in, paint
from sims.native.structs import Array, Int16, Int32, Struct
from sims.players.compiled.lookups import UNIT, Lookups
from sims.players.compiled.priorities import MAX_SHAPES, Priorities, in_units
from sims.players.compiled.weights import Weights
from sims.rules.limits import MAX_RESTAURANTS

_LAYERS = MAX_SHAPES + 4  # three for pigeons, and one for the largest group


class _Layers(Struct):
    cells: Annotated[Array[Bitboard], _LAYERS]
    amounts: Annotated[Array[Int16], _LAYERS]
    count: int


class Stall(Struct):
    """One open restaurant, as a place to build."""

    row: Int16
    ways: Int16  # the first place of its bitboard in `Survey.ways`
    room_worth: Int32  # of a cell of its own room, which it does not take from itself
    worth: float  # of any terrace for it


class Survey(Struct):
    """Two maps of the square, in the units of `Lookups`, painted once for all the cells on offer."""

    on: Annotated[Array[Int16], CELLS]  # for a terrace on this cell
    next_to: Annotated[Array[Int16], CELLS]  # for a terrace beside it
    room: Annotated[Array[Bitboard], MAX_RESTAURANTS]  # where each restaurant can grow
    ways: Annotated[Array[Bitboard], 3]  # no cells; those one step from a pigeon; those one or two steps
    stalls: Annotated[Array[Stall], MAX_RESTAURANTS]
    way_worth: Annotated[Array[float], 2]  # for a cell off the way to a pigeon, and on it
    may_cover: bool


class CellWorths(Struct):
    """What `weigh_cells` found out about each restaurant's cells."""

    restaurants: int  # those that have any
    best: Annotated[Array[float], MAX_RESTAURANTS]
    end: Annotated[Array[Int16], MAX_RESTAURANTS]  # where they end among the moves


class _Pulls(Struct):
    of: Annotated[Array[Int32], MAX_MOVES]


@kernel
def _add_layer(layers: _Layers, cells: Bitboard, points: float) -> None:
    layers.cells[layers.count], layers.amounts[layers.count] = cells, in_units(points)
    layers.count += 1


@kernel
def _set_stalls(rules: Rules, game: GameState, w: Weights, own_room: float, rivals_room: float, survey: Survey) -> None:
    steps, room_worth = 0, (in_units(rivals_room), in_units(own_room))
    for row in range(rules.row_count):
        steps |= _tiles_after_next(rules, game, row) << 2 * row
    for restaurant in members((1 << game.opened) - 1):  # LLVM would turn a range into slow vectors
        stall, is_own = survey.stalls[restaurant], game.seats[game.seat].restaurants >> restaurant & 1
        stall.row, stall.room_worth = row_of(rules, game, restaurant), room_worth[is_own]
        stall.ways, stall.worth = CELLS * (steps >> 2 * stall.row & 3), w.squatting * (1 - is_own)


@kernel
def _survey_room(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, future: float, survey: Survey
) -> Bitboard:
    """Returns the usable cells that no restaurant reaches."""
    own = rivals = no_cells()
    usable, mine = game.free & ~game.contested, game.seats[game.seat].restaurants
    own_room, rivals_room = -w.self_blocking * future, w.blocking * future
    _set_stalls(rules, game, w, own_room, rivals_room, survey)
    for restaurant in members(mine):
        survey.room[restaurant] = game.plots[restaurant].reach & usable
        own |= survey.room[restaurant]
    for restaurant in members((1 << game.opened) - 1 & ~mine):
        survey.room[restaurant] = game.plots[restaurant].reach & usable
        rivals |= survey.room[restaurant]
    virgin, layers = usable & ~own & ~rivals, local(_Layers)
    layers.count = 0
    _add_layer(layers, virgin, w.room * future)
    _add_layer(layers, own, own_room)
    _add_layer(layers, rivals, rivals_room)
    paint(survey.next_to, layers.cells, layers.amounts, layers.count, lookups.height)
    return virgin


@kernel
def survey_square(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, survey: Survey
) -> None:
    virgin, layers = _survey_room(rules, lookups, game, w, priorities.future, survey), local(_Layers)
    survey.ways[0] = survey.ways[1] = survey.ways[2] = no_cells()
    survey.way_worth[0] = survey.way_worth[1] = 0.0
    layers.count, survey.may_cover = 0, game.covers_waiting != 0 or game.crowded != 0
    if game.pigeons.size:
        worth = w.pigeon * (1 + (priorities.future - 1) * w.late_pigeon) + priorities.pigeon_pull
        near = beside(rules.pigeon_cells & virgin)
        nearby = near | beside(near & virgin)
        _add_layer(layers, rules.pigeon_cells & game.free, worth)
        _add_layer(layers, near, 0.6 * w.near_pigeon * worth)
        _add_layer(layers, nearby, 0.4 * w.near_pigeon * worth)
        survey.ways[1], survey.ways[2] = near & ~rules.pigeon_cells, nearby & ~rules.pigeon_cells
        survey.way_worth[1] = w.pigeon_in_reach * worth
    for shape in range(priorities.shapes):
        _add_layer(layers, priorities.shape_cells[shape], priorities.shape_pull[shape])
    seat = game.seats[game.seat]
    if priorities.count_pull[LARGEST_GROUP]:
        _add_layer(layers, beside(largest_group(seat.tiles)), priorities.count_pull[LARGEST_GROUP])
    if priorities.count_pull[SERVED]:
        for restaurant in members((1 << game.opened) - 1 & ~restaurants_served(game, seat)):
            survey.stalls[restaurant].worth += priorities.count_pull[SERVED]
    paint(survey.on, layers.cells, layers.amounts, layers.count, lookups.height)


@kernel
def _tiles_after_next(rules: Rules, game: GameState, row: int) -> int:
    """How many more the budget buys from a row, up to two."""
    printed, taken = rules.rows[row], game.seats[game.seat].taken[row]
    if taken + 1 >= printed.length:
        return 0
    left = game.budget - printed.price[taken] * (game.phase != PLACING_FREE) - printed.price[taken + 1]
    return (left >= 0) + (taken + 2 < printed.length and left >= printed.price[taken + 2])


@kernel
def weigh_cells(
    lookups: Lookups, game: GameState, w: Weights, priorities: Priorities,
    survey: Survey, moves: Moves, count: int, scores: Array[float], found: CellWorths,
) -> None:  # fmt: skip
    """Scores the first `count` moves, which are terraces.

    One flat loop with no branch in it: the processor cannot foresee where a restaurant's cells end.
    """
    pulls, around = local(_Pulls).of, survey.next_to
    for first in range(0, count, DOTS):
        dot64s(lookups.closeness, priorities.pulls, moves.codes, first, pulls)
    restaurants, best = 0, 0.0
    for index in range(count):
        restaurant, cell = subject_of(moves.codes[index]), cell_of(moves.codes[index])
        stall = survey.stalls[restaurant]
        units = survey.on[cell] + around[cell - 1] + around[cell + 1] + around[cell - STRIDE] + around[cell + STRIDE]
        units -= neighbours_in(survey.room, restaurant * CELLS | cell) * stall.room_worth
        worth = (pulls[index] + UNIT * units) * (1 / (UNIT * UNIT)) + stall.worth
        if survey.may_cover and cell not in game.free:
            worth = worth + w.cover + 0.5 * (pulls[index] * (1 / (UNIT * UNIT)))
        worth += survey.way_worth[is_in(survey.ways, stall.ways + cell)]
        best = max(best + (-math.inf, 0.0)[restaurants >> restaurant & 1], worth)
        scores[index], found.best[restaurant], found.end[restaurant] = worth, best, index + 1
        restaurants |= 1 << restaurant
    found.restaurants = restaurants
