"""Means from sums over deals, which can be added up a stretch of games at a time."""

import math
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from analysis.stats.intervals import interval, ratio_variance

_SUMS = ["y", "n", "yy", "yn", "nn", "deals", "games"]
_MOST_KEYS = 1 << 14  # with more possible keys than this, only those that occur get a place


class Sums(NamedTuple):
    """Totals by key. It is no DataFrame, since thousands of these are sent between processes and added."""

    names: list[str]  # of a key's parts
    columns: list[str]
    keys: list[tuple[Any, ...]]
    totals: np.ndarray  # by key and column

    def table(self) -> pd.DataFrame:
        parts: list[Any] = list(zip(*self.keys)) or [np.zeros(0, int)] * len(self.names)
        totals = np.reshape(self.totals, (len(self.keys), len(self.columns)))
        return pd.DataFrame(totals, pd.MultiIndex.from_arrays(parts, names=self.names), self.columns, float)


class DealSums:
    """A measure's sums over the deals of a stretch, for each key. Only those that are `paired` give `products`."""

    def __init__(
        self,
        observed: tuple[pd.DataFrame, ArrayLike, ArrayLike | None, ArrayLike | None],
        keys: tuple[str, ...],
        deals: np.ndarray,
        paired: bool = False,
    ) -> None:
        """`deals` holds the deal of each game, and a row's `at` is its game."""
        rows, values, where, weights = observed
        names = ["players", *keys]
        at = rows["at"].to_numpy()
        key, possible, levels = _coded([rows[name].array for name in names], where)
        columns: list[Any] = [at, key, values, weights, where]
        if any(column is not None and len(column) != len(at) for column in columns):
            raise ValueError("a measure must give one value for each of its rows")
        if len(at) and not 0 <= at.min() <= at.max() < len(deals):
            raise ValueError("a measure's `at` must be the row of a game")
        tallied = _tallied(columns, deals, len(possible), paired)
        if tallied is None:
            order = np.argsort(at, kind="stable")
            columns = [None if column is None else np.asarray(column)[order] for column in columns]
            tallied = _tallied(columns, deals, len(possible), paired)
        tallies, self._cells = tallied
        present = np.flatnonzero(tallies["games"])
        codes = np.unravel_index(possible[present], [max(len(level), 1) for level in levels])
        present_keys = list(zip(*(np.asarray(level)[code].tolist() for level, code in zip(levels, codes))))
        self.sums = Sums(names, _SUMS, present_keys, np.stack([tallies[name][present] for name in _SUMS], axis=1))
        self._cells["key"] = present.searchsorted(self._cells["key"])

    def products(self, other: "DealSums") -> Sums:
        """Returns, for each key, the sums over shared deals of the products of both sides' totals and counts."""
        keys = self.sums.keys
        mine = self._cells
        its = other._cells
        places = {key: place for place, key in enumerate(keys)}
        theirs = np.array([places.get(key, -1) for key in other.sums.keys], int)[its["key"]]
        shared = np.flatnonzero(theirs >= 0)
        width = len(keys)
        here = pd.Index(mine["deal"] * width + mine["key"]).get_indexer(its["deal"][shared] * width + theirs[shared])
        mine = mine[here[here >= 0]]
        its = its[shared[here >= 0]]
        totals = {a + b: np.bincount(mine["key"], mine[a] * its[b], len(keys)) for a in "yn" for b in "yn"}
        return Sums(self.sums.names, list(totals), keys, np.stack(list(totals.values()), axis=1))


def _tallied(columns: list[Any], deals: np.ndarray, keys: int, paired: bool) -> Any:
    """The tallies and the cells, or None if the rows are out of order."""
    from analysis.stats.tallying import UNSORTED, DealTotal, Tally, tally_rows
    from sims.native.structs import Array

    arrays: list[Any] = [
        Array(np.dtype(kind), np.ascontiguousarray([] if values is None else values, kind))
        for values, kind in zip([*columns, deals], (np.int64, np.int32, float, float, bool, np.int64))
    ]
    tallies = Array.of(Tally, keys)
    cells = Array.of(DealTotal, len(arrays[0]) if paired else 0)
    count = tally_rows(*arrays, tallies, cells)  # type: ignore[call-arg]
    return None if count == UNSORTED else (tallies.data, cells.data[:count])


def _coded(columns: list[Any], where: ArrayLike | None) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
    """For each row, its key's place among the possible ones; those, as indices into a grid; and the grid's levels."""
    key = np.zeros(len(columns[0]), np.int32)
    levels = []
    for column in columns:
        codes, level = _levels(column, where)
        levels.append(level)
        if math.prod(map(len, levels)) > _MOST_KEYS:
            key = key.astype(np.int64, copy=False)
        if len(level) > 1:
            key *= len(level)
            key += codes
    size = math.prod(max(len(level), 1) for level in levels)
    places, possible = pd.factorize(key, sort=True) if size > _MOST_KEYS else (key, np.arange(size))
    return places, possible, levels


def _levels(column: ArrayLike, where: ArrayLike | None) -> tuple[Any, Any]:
    """Returns a code for each row, and the values that the codes index. One 0 may stand for all rows' codes."""
    values = column if isinstance(column, pd.Categorical) else np.asarray(column)
    if isinstance(values, pd.Categorical):
        codes = values.codes
        level = values.categories
    elif values.dtype.kind == "i" and len(values) and (last := int(values.max())) - (first := int(values.min())) < 999:
        return values - first if last > first else 0, np.arange(first, last + 1, dtype=values.dtype)
    else:
        codes, level = pd.factorize(values, sort=True)
    if codes.min(initial=0) < 0 and (where is None or (codes < 0)[np.asarray(where, bool)].any()):
        raise ValueError("a measure's key must have a value in each row that counts")
    return codes, level


def added(total: Sums | None, more: Sums) -> Sums:
    if total is None:
        return more
    places = {key: place for place, key in enumerate(dict.fromkeys(total.keys + more.keys))}
    totals = np.zeros((len(places), len(total.columns)))
    totals[: len(total.keys)] = total.totals
    totals[[places[key] for key in more.keys]] += more.totals
    return total._replace(keys=list(places), totals=totals)


def columns_of(sums: pd.DataFrame) -> dict[str, np.ndarray]:
    """A report works on hundreds of small tables, where arithmetic in pandas would take most of the time."""
    return dict(zip(sums.columns, sums.to_numpy(float).T))


@np.errstate(all="ignore")
def variance_of(sums: dict[str, np.ndarray]) -> np.ndarray:
    return ratio_variance(sums["y"], sums["n"], sums["yy"], sums["yn"], sums["nn"], sums["deals"])


@np.errstate(all="ignore")
def mean_table(totals: pd.DataFrame, unit: str) -> pd.DataFrame:
    sums = columns_of(totals)
    means = {"estimate": sums["y"] / sums["n"], "low": 0.0, "high": 0.0, "error": np.sqrt(variance_of(sums))}
    sizes = {"deals": sums["deals"].astype(int), "games": sums["games"].astype(int), "count": sums["n"]}
    table = pd.DataFrame(means | sizes, totals.index)
    table["low"], table["high"] = interval(table, unit)
    return table
