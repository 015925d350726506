"""The geometry of a map: its ring, paving, decor elements and halves, as boolean grids."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sims.rules.vocabulary import DECOR

Grid = NDArray[np.bool_]

QUARTERS = (("north", "west"), ("north", "east"), ("south", "west"), ("south", "east"))
LETTERS = ".p" + "".join(DECOR.values())


def grown(grid: Grid, diagonally: bool = False) -> Grid:
    """The cells of `grid` and those that touch them."""
    wide = grid.copy()
    wide[:, 1:] |= grid[:, :-1]
    wide[:, :-1] |= grid[:, 1:]
    source, result = (wide if diagonally else grid), wide.copy()
    result[1:] |= source[:-1]
    result[:-1] |= source[1:]
    return result


def patches(grid: Grid) -> list[Grid]:
    """The orthogonally connected parts of `grid`, in reading order."""
    left, found = grid.copy(), []
    while left.any():
        patch = np.zeros_like(left)
        patch.flat[left.argmax()] = True
        while ((larger := grown(patch) & left) != patch).any():
            patch = larger
        found.append(patch)
        left &= ~patch
    return found


def orientations(shape: tuple[str, ...], mirrored: bool) -> list[Grid]:
    grid = np.array([[cell == "#" for cell in row] for row in shape])
    ys, xs = np.nonzero(grid)
    grid = grid[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    turned = [np.rot90(side, turns) for side in (grid, np.fliplr(grid))[: 1 + mirrored] for turns in range(4)]
    return list({(each.shape, each.tobytes()): each for each in turned}.values())


@dataclass(frozen=True)
class Square:
    map: str
    inset: int = 0

    @cached_property
    def letters(self) -> NDArray[np.str_]:
        return np.array([list(line) for line in self.map.split()])

    @property
    def open_ground(self) -> Grid:
        return np.isin(self.letters, [".", "p"])

    @property
    def paving(self) -> Grid:
        """Where terraces may stand."""
        inner = slice(self.inset + 1, -self.inset - 1)
        return self._cells(inner, inner)

    @property
    def centre(self) -> Grid:
        """The paving in the middle third of the map, across and down."""
        rows, columns = (slice(round(side / 3), side - round(side / 3)) for side in self.letters.shape)
        return self.paving & self._cells(rows, columns)

    @property
    def pigeons(self) -> Grid:
        return self.paving & (self.letters == "p")

    @property
    def ring_across(self) -> Grid:
        """The north and south sides of the ring."""
        return self._cells([self.inset, -self.inset - 1], slice(self.inset + 1, -self.inset - 1))

    @property
    def ring_down(self) -> Grid:
        """The west and east sides of the ring."""
        return self._cells(slice(self.inset + 1, -self.inset - 1), [self.inset, -self.inset - 1])

    @property
    def ring_ends(self) -> Grid:
        """The cells of the ring that are next to one of its corners."""
        corners = np.zeros(self.letters.shape, bool)
        edges = [self.inset, -self.inset - 1]
        corners[np.ix_(edges, edges)] = True
        return grown(corners) & (self.ring_across | self.ring_down)

    @cached_property
    def elements(self) -> list[tuple[str, Grid]]:
        return [(kind, patch) for kind, letter in DECOR.items() for patch in patches(self.letters == letter)]

    def around(self, decor: str) -> Grid:
        """The cells of that kind of decor, and those that touch them."""
        return grown(self.letters == DECOR[decor], diagonally=True)

    def half(self, name: str) -> Grid:
        height, width = self.letters.shape
        y, x = np.indices((height, width))
        north, west = y < height // 2, x < width // 2
        return {"north": north, "south": ~north, "west": west, "east": ~west}[name]

    def _cells(self, rows: slice | list[int], columns: slice | list[int]) -> Grid:
        grid = np.zeros(self.letters.shape, bool)
        grid[rows, columns] = True
        return grid & self.open_ground
