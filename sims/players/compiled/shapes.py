"""How close a player is to a shape, and the cells that bring it closer."""

from typing import Annotated

from sims.engine.objectives import Raised, raise_cells
from sims.engine.rulebook import ObjectiveRule, Pattern
from sims.native.bitboard import Bitboard, no_cells, south
from sims.native.compiler import inlined, kernel
from sims.native.lowering import local
from sims.native.structs import Array, Struct
from sims.rules.limits import MAX_SHAPE_SIDE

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
def _count_tiles(tiles: Raised, usable: Raised, pattern: Pattern, size: int, placements: _Placements) -> None:
    """Counts the tiles under every placement at once, with one bitboard for each binary digit."""
    corners = ~no_cells()
    ones = twos = fours = eights = no_cells()
    for tile in range(size):
        line, column = pattern.lines[tile], pattern.columns[tile]
        corners &= usable.by[line] >> column
        carry = tiles.by[line] >> column
        ones, carry = ones ^ carry, ones & carry
        twos, carry = twos ^ carry, twos & carry
        fours, eights = fours ^ carry, eights | fours & carry
    placements.corners, digits = corners, placements.digits
    digits[0], digits[1], digits[2], digits[3] = ones, twos, fours, eights


@inlined
def _cells_under(objective: ObjectiveRule, every: Array[_Placements]) -> Bitboard:
    raised, cells = local(Raised), no_cells()
    for line in range(MAX_SHAPE_SIDE):
        raised.by[line] = no_cells()
    for turn in range(objective.orientations):
        pattern, corners = objective.patterns[turn], every[turn].corners
        for tile in range(objective.count if corners else 0):
            raised.by[pattern.lines[tile]] |= corners << pattern.columns[tile]
    for line in range(MAX_SHAPE_SIDE - 1, -1, -1):
        cells = south(cells) | raised.by[line]
    return cells


@kernel
def shape_progress(tiles: Bitboard, free: Bitboard, objective: ObjectiveRule, progress: ShapeProgress) -> None:
    """The most tiles in place in any placement that can still be filled, and the cells of those placements."""
    every, own, usable, most = local(_Orientations).of, local(Raised), local(Raised), 0
    raise_cells(tiles, own)
    raise_cells(tiles | free, usable)
    for turn in range(objective.orientations):
        _count_tiles(own, usable, objective.patterns[turn], objective.count, every[turn])
    for digit in range(_DIGITS - 1 - (objective.count < 8), -1, -1):
        higher = no_cells()
        for turn in range(objective.orientations):
            higher |= every[turn].corners & every[turn].digits[digit]
        is_reached = bool(higher)
        most |= is_reached << digit
        spared = no_cells() if is_reached else ~no_cells()
        for turn in range(objective.orientations):
            every[turn].corners &= every[turn].digits[digit] | spared
    progress.cells, progress.tiles = _cells_under(objective, every), most
