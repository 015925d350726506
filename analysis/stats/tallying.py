"""The inner loop of every mean: rows summed by key and deal, compiled because a run has hundreds of rows a game."""

from sims.native.compiler import Entry, kernel
from sims.native.structs import Array, Int32, Struct

UNSORTED = -1


class Tally(Struct):
    """For one key. A deal's total is y, and its count n."""

    y: float
    n: float
    yy: float
    yn: float
    nn: float
    deals: float
    games: float

    open_y: float  # of the deal that is being added up
    open_n: float
    deal: int
    game: int


class DealTotal(Struct):
    """One key in one deal."""

    key: int
    deal: int
    y: float
    n: float


@kernel
def _close(tally: Tally, key: int, cells: Array[DealTotal], count: int) -> None:
    y, n = tally.open_y, tally.open_n
    tally.y, tally.n, tally.deals = tally.y + y, tally.n + n, tally.deals + 1
    tally.yy, tally.yn, tally.nn = tally.yy + y * y, tally.yn + y * n, tally.nn + n * n
    tally.open_y = tally.open_n = 0.0
    if len(cells):
        cells[count].key, cells[count].deal, cells[count].y, cells[count].n = key, tally.deal, y, n


@Entry
def tally_rows(
    at: Array[int], keys: Array[Int32], values: Array[float], weights: Array[float], where: Array[bool],
    deals: Array[int], tallies: Array[Tally], cells: Array[DealTotal],
) -> int:  # fmt: skip
    """Returns the number of cells, or `UNSORTED` unless each key's rows go by game.

    `weights` and `where` may be empty, and so may `cells`, if the cells themselves are not wanted.
    """
    count = 0
    for row in range(len(at)):
        if len(where) and not where[row]:
            continue
        tally, game = tallies[keys[row]], at[row]
        if tally.games == 0 or game > tally.game:
            if tally.games and deals[game] != tally.deal:
                _close(tally, keys[row], cells, count)
                count += 1
            tally.games, tally.game, tally.deal = tally.games + 1, game, deals[game]
        elif game < tally.game:
            return UNSORTED
        tally.open_y += values[row]
        tally.open_n += weights[row] if len(weights) else 1.0
    for key in range(len(tallies)):
        if tallies[key].games:
            _close(tallies[key], key, cells, count)
            count += 1
    return count
