"""How close a player is to a shape, and the cells that bring it closer."""

from typing import Annotated

from sims.engine.rulebook import Objective, Pattern
from sims.native.bitboard import Bitboard, no_cells, north, south
from sims.native.bits import members
from sims.native.compiler import kernel
from sims.native.lowering import local
from sims.native.structs import Array, Struct


class Progress(Struct):
    cells: Bitboard
    tiles: int


class _Corners(Struct):
    of: Annotated[Array[Bitboard], 8]


@kernel
def _best_placements(tiles: Bitboard, usable: Bitboard, pattern: Pattern, best: Progress) -> None:
    """Counts the tiles under every placement at once, with one bitboard for each binary digit."""
    corners = ~no_cells()
    ones = twos = fours = eights = no_cells()
    for line in range(pattern.height):
        for column in members(pattern.lines[line]):
            corners &= usable >> column
            carry = tiles >> column
            ones, carry = ones ^ carry, ones & carry
            twos, carry = twos ^ carry, twos & carry
            fours, eights = fours ^ carry, eights | fours & carry
        tiles, usable = north(tiles), north(usable)
    count = 0
    for digit in (eights, fours, twos, ones):
        count *= 2
        if corners & digit:
            corners &= digit
            count += 1
    best.cells, best.tiles = corners, count


@kernel
def _cells_under(corners: Bitboard, pattern: Pattern) -> Bitboard:
    cells = no_cells()
    for line in range(pattern.height):
        for column in members(pattern.lines[line]):
            cells |= corners << column
        corners = south(corners)
    return cells


@kernel
def shape_progress(tiles: Bitboard, free: Bitboard, objective: Objective, progress: Progress) -> None:
    """The most tiles in place in any placement that can still be filled, and the cells of those placements."""
    best, corners = local(Progress), local(_Corners)
    most, leading = 0, 0
    for orientation in range(objective.orientations):
        _best_placements(tiles, tiles | free, objective.patterns[orientation], best)
        corners.of[orientation] = best.cells
        leading = (leading if best.tiles <= most else 0) | (best.tiles >= most) << orientation
        most = max(most, best.tiles)
    cells = no_cells()
    for orientation in members(leading):
        cells |= _cells_under(corners.of[orientation], objective.patterns[orientation])
    progress.cells, progress.tiles = cells, most
