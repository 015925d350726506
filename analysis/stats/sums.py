"""Means and paired differences from sums over deals, which can be added up a stretch of games at a time."""

from typing import Any

import numpy as np
import pandas as pd

from analysis.stats.intervals import interval, mean_interval, ratio_variance


class DealSums:
    """A measure's total and count for each key in each deal of a stretch."""

    def __init__(self, observed: tuple[pd.DataFrame, Any, Any, Any], keys: tuple[str, ...], deals: Any) -> None:
        """`deals` holds the deal of each game, and a row's `at` is its game."""
        rows, values, where, weights = observed
        kept = slice(None) if where is None else np.asarray(where, bool)
        at, names = rows["at"].to_numpy()[kept], ["players", *keys]
        codes, levels = zip(*(_coded(rows[name].array[kept]) for name in names))
        shape = [max(len(level), 1) for level in levels]
        key, present = pd.factorize(np.ravel_multi_index(codes, shape), sort=True)
        self.keys = pd.MultiIndex(levels, np.unravel_index(present, shape), names=names, verify_integrity=False)
        width = max(len(present), 1)
        cell, cells = pd.factorize(deals[at] * width + key)
        self.deal, self.key = np.divmod(cells, width)
        self.y = np.bincount(cell, np.asarray(values, float)[kept])
        self.n = np.bincount(cell, None if weights is None else np.asarray(weights, float)[kept]).astype(float)
        self.games = np.bincount(pd.unique(at * width + key) % width, minlength=len(present))

    def sums(self) -> pd.DataFrame:
        y, n = self.y, self.n
        totals = self._totals(self.key, {"y": y, "n": n, "yy": y * y, "yn": y * n, "nn": n * n, "deals": None})
        return totals.assign(games=self.games)

    def products(self, other: "DealSums") -> pd.DataFrame:
        width = len(self.keys) + 1
        theirs = self.keys.get_indexer(other.keys)[other.key] if len(self.keys) and len(other.keys) else other.key[:0]
        shared = np.flatnonzero(theirs >= 0)
        here = pd.Index(self.deal * width + self.key).get_indexer(other.deal[shared] * width + theirs[shared])
        a, b = here[here >= 0], shared[here >= 0]
        pairs = {"yy": (self.y, other.y), "yn": (self.y, other.n), "ny": (self.n, other.y), "nn": (self.n, other.n)}
        return self._totals(self.key[a], {name: mine[a] * its[b] for name, (mine, its) in pairs.items()})

    def _totals(self, key: Any, columns: dict[str, Any]) -> pd.DataFrame:
        totals = {name: np.bincount(key, values, len(self.keys)) for name, values in columns.items()}
        return pd.DataFrame(totals, self.keys, dtype=float)


def _coded(values: Any) -> tuple[Any, Any]:
    if isinstance(values, pd.Categorical):
        return values.codes, values.categories
    return pd.factorize(np.asarray(values), sort=True)


def added(total: pd.DataFrame | None, more: pd.DataFrame) -> pd.DataFrame:
    if total is None or total.empty:
        return more
    keys = total.index.append(more.index).unique() if len(more) else total.index
    return total.reindex(keys, fill_value=0) + more.reindex(keys, fill_value=0)


def mean_table(sums: pd.DataFrame, unit: str) -> pd.DataFrame:
    error = np.sqrt(ratio_variance(*(sums[name] for name in ("y", "n", "yy", "yn", "nn", "deals"))))
    table = pd.DataFrame({"estimate": sums["y"] / sums["n"], "low": 0.0, "high": 0.0, "error": error})
    table = table.assign(deals=sums["deals"].astype(int), games=sums["games"].astype(int), count=sums["n"])
    table["low"], table["high"] = interval(table, unit)
    return table


def change_table(old: pd.DataFrame, new: pd.DataFrame, cross: pd.DataFrame, unit: str) -> pd.DataFrame:
    both = old.index[old.index.isin(new.index)]
    old, new, cross = old.reindex(both), new.reindex(both), cross.reindex(both, fill_value=0)
    a, b = mean_table(old, unit), mean_table(new, unit)
    deals = np.minimum(a["deals"], b["deals"])
    shared = cross["yy"] - b["estimate"] * cross["yn"] - a["estimate"] * cross["ny"]
    shared += a["estimate"] * b["estimate"] * cross["nn"]
    most = np.maximum(a["deals"], b["deals"])
    apart = a["error"] ** 2 + b["error"] ** 2
    paired = apart - 2 * shared / (old["n"] * new["n"]) * most / np.maximum(most - 1, 1)
    error = np.sqrt(paired.where((paired > 1e-9 * apart) & (apart > 0), 0))
    table = pd.DataFrame({"before": a["estimate"], "after": b["estimate"], "estimate": b["estimate"] - a["estimate"]})
    table["low"], table["high"] = mean_interval(table["estimate"], error, deals)
    games = np.minimum(a["games"], b["games"])
    return table.assign(error=error, unpaired_error=np.sqrt(apart), deals=deals, games=games).reset_index()
