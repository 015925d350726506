"""Paints what a terrace may win by standing on a cell: a pigeon, a step in a shape, or one more of a count."""

from typing import Annotated

from sims.engine import rulebook as book
from sims.engine.counts import around, largest_group, longest_line
from sims.engine.rulebook import Rules
from sims.engine.state import GameState
from sims.engine.terraces import beside
from sims.native.bitboard import Bitboard, no_cells, north, south
from sims.native.bits import members
from sims.native.compiler import kernel, rare
from sims.native.lowering import local
from sims.native.maps import paint
from sims.native.structs import Array, Int16, Struct
from sims.players.compiled.cells import VIRGIN, Survey
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.objectives import MAX_SHAPES, Shapes
from sims.players.compiled.priorities import Priorities, in_units
from sims.players.compiled.weights import Weights

COUNTS_OF_CELLS = (
    1 << book.LARGEST_GROUP | 1 << book.LONGEST_LINE | 1 << book.RIVALS_NEAR
    | 1 << book.RESTAURANTS_MET | 1 << book.DECOR_TOUCHED | 1 << book.IN_CENTRE
)  # fmt: skip
_LAYERS = MAX_SHAPES + 3 + 2 * COUNTS_OF_CELLS.bit_count()  # three are for pigeons


class _Layers(Struct):
    cells: Annotated[Array[Bitboard], _LAYERS]
    amounts: Annotated[Array[Int16], _LAYERS]
    count: int


@kernel
def _add_layer(layers: _Layers, cells: Bitboard, points: float) -> None:
    layers.cells[layers.count], layers.amounts[layers.count] = cells, in_units(points)
    layers.count += 1


@kernel
def _ends_of_lines(tiles: Bitboard, length: int) -> Bitboard:
    """The cells that carry on a line of so many tiles."""
    eastward = westward = northward = southward = ~no_cells()
    for _ in range(length):
        eastward = (eastward & tiles) << 1
        westward = (westward & tiles) >> 1
        northward = north(northward & tiles)
        southward = south(southward & tiles)
    return eastward | westward | northward | southward


@kernel
def _add_goal(layers: _Layers, cells: Bitboard, on_the_way: Bitboard, points: float) -> None:
    if points:
        _add_layer(layers, cells, 0.7 * points)
        _add_layer(layers, on_the_way, 0.3 * points)


@rare
def _add_counts(rules: Rules, lookups: Lookups, game: GameState, priorities: Priorities, layers: _Layers) -> None:
    seat = game.seats[game.seat]
    pulls = priorities.count_pull
    if pulls[book.LARGEST_GROUP]:
        _add_layer(layers, beside(largest_group(seat.tiles)), pulls[book.LARGEST_GROUP])

    length = longest_line(seat.tiles)
    shorter_lines = _ends_of_lines(seat.tiles, max(length - 2, 1))
    _add_goal(layers, _ends_of_lines(seat.tiles, length), shorter_lines, pulls[book.LONGEST_LINE])
    _add_goal(layers, rules.centre, around(around(rules.centre)), pulls[book.IN_CENTRE])

    by_rivals = by_restaurants = by_decor = near_decor = no_cells()
    for index in range(rules.players):
        if not around(game.seats[index].tiles) & seat.tiles:
            by_rivals |= around(game.seats[index].tiles)
    _add_goal(layers, by_rivals, around(by_rivals), pulls[book.RIVALS_NEAR])
    for restaurant in members((1 << game.opened) - 1 & ~seat.restaurants if pulls[book.RESTAURANTS_MET] else 0):
        if not around(game.plots[restaurant].terraces) & seat.tiles:
            by_restaurants |= around(game.plots[restaurant].terraces)
    _add_goal(layers, by_restaurants, around(by_restaurants), pulls[book.RESTAURANTS_MET])
    for region in range(book.FIRST_ELEMENT, book.REGIONS if pulls[book.DECOR_TOUCHED] else 0):
        if seat.in_region[region] == 0:
            by_decor |= lookups.within[region][0]
            near_decor |= lookups.within[region][1]
    _add_goal(layers, by_decor, near_decor, pulls[book.DECOR_TOUCHED])


@kernel
def paint_prizes(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, shapes: Shapes, survey: Survey
) -> None:
    """The pigeons and the ways to them, the shapes, and the counts that depend on where a tile stands."""
    virgin, layers = survey.grounds[VIRGIN] & game.free & ~game.touched, local(_Layers)
    survey.ways[0] = survey.ways[1] = survey.ways[2] = no_cells()
    survey.way_worth = 0
    layers.count = 0
    if game.pigeons.size:
        worth = w.pigeon * (1 + (priorities.future - 1) * w.late_pigeon) + priorities.pigeon_pull
        near = beside(rules.pigeon_cells & virgin)
        nearby = near | beside(near & virgin)
        _add_layer(layers, rules.pigeon_cells & game.free, worth)
        _add_layer(layers, near, 0.6 * w.near_pigeon * worth)
        _add_layer(layers, nearby, 0.4 * w.near_pigeon * worth)
        survey.ways[1], survey.ways[2] = near & ~rules.pigeon_cells, nearby & ~rules.pigeon_cells
        survey.way_worth = in_units(w.pigeon_in_reach * worth)
    for shape in range(shapes.count):
        _add_layer(layers, shapes.cells[shape], shapes.pulls[shape])
    if priorities.counts_pulled & COUNTS_OF_CELLS:
        _add_counts(rules, lookups, game, priorities, layers)
    paint(survey.on, layers.cells, layers.amounts, layers.count, lookups.height)
