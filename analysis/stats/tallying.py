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
    y = tally.open_y
    n = tally.open_n
    tally.y = tally.y + y
    tally.n = tally.n + n
    tally.deals = tally.deals + 1
    tally.yy = tally.yy + y * y
    tally.yn = tally.yn + y * n
    tally.nn = tally.nn + n * n
    tally.open_y = tally.open_n = 0.0
    if len(cells):
        cells[count].key = key
        cells[count].deal = tally.deal
        cells[count].y = y
        cells[count].n = n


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
        tally = tallies[keys[row]]
        game = at[row]
        if tally.games == 0 or game > tally.game:
            if tally.games and deals[game] != tally.deal:
                _close(tally, keys[row], cells, count)
                count += 1
            tally.games = tally.games + 1
            tally.game = game
            tally.deal = deals[game]
        elif game < tally.game:
            return UNSORTED
        tally.open_y += values[row]
        tally.open_n += weights[row] if len(weights) else 1.0
    for key in range(len(tallies)):
        if tallies[key].games:
            _close(tallies[key], key, cells, count)
            count += 1
    return count
