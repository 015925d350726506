"""How close a player is to a shape, and the cells that bring it closer."""

from typing import Annotated

from sims.engine.rulebook import ObjectiveRule, Pattern
from sims.native.bitboard import Bitboard, no_cells, north, south
from sims.native.bits import members
from sims.native.compiler import inlined, kernel
from sims.native.lowering import local
from sims.native.structs import Array, Struct

_DIGITS = 4


class ShapeProgress(Struct):
    cells: Bitboard
    tiles: int


class _Placements(Struct):
    """Of one orientation, by their north-west corners."""

    corners: Bitboard
    digits: Annotated[Array[Bitboard], _DIGITS]  # of the number of tiles under each, in binary


class _Orientations(Struct):
    of: Annotated[Array[_Placements], 8]


@inlined
def _count_tiles(tiles: Bitboard, usable: Bitboard, pattern: Pattern, placements: _Placements) -> None:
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
    placements.corners, digits = corners, placements.digits
    digits[0], digits[1], digits[2], digits[3] = ones, twos, fours, eights


@kernel
def _cells_under(corners: Bitboard, pattern: Pattern) -> Bitboard:
    cells = no_cells()
    for line in range(pattern.height):
        for column in members(pattern.lines[line]):
            cells |= corners << column
        corners = south(corners)
    return cells


@kernel
def shape_progress(tiles: Bitboard, free: Bitboard, objective: ObjectiveRule, progress: ShapeProgress) -> None:
    """The most tiles in place in any placement that can still be filled, and the cells of those placements."""
    every, most = local(_Orientations).of, 0
    for turn in range(objective.orientations):
        _count_tiles(tiles, tiles | free, objective.patterns[turn], every[turn])
    for digit in range(_DIGITS - 1 - (objective.count < 8), -1, -1):
        higher = no_cells()
        for turn in range(objective.orientations):
            higher |= every[turn].corners & every[turn].digits[digit]
        if higher:
            most |= 1 << digit
            for turn in range(objective.orientations):
                every[turn].corners &= every[turn].digits[digit]
    cells = no_cells()
    for turn in range(objective.orientations):
        cells |= _cells_under(every[turn].corners, objective.patterns[turn])
    progress.cells, progress.tiles = cells, most
