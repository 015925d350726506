"""Means over a run, and differences between two, streamed a stretch of games at a time.

Only sums over deals are kept, so memory does not grow with the run.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from analysis.intervals import FEWEST_DEALS, interval, mean_interval, ratio_variance
from analysis.logs import Logs
from sims.runs.run import Run, stretches


class Seen(NamedTuple):
    """A measure's observations: rows with `at`, `players` and its keys, a value for each, and those that count."""

    rows: pd.DataFrame
    values: Any
    where: Any = None
    weights: Any = None  # the mean is the sum of values over the sum of weights


@dataclass(frozen=True)
class Measure:
    """A mean for each player count and each value of the keys."""

    name: str
    unit: str
    keys: tuple[str, ...]
    observe: Callable[[Logs], Seen]


def measure(unit: str, *keys: str) -> Callable[[Callable[[Logs], Seen]], Measure]:
    return lambda observe: Measure(observe.__name__, unit, keys, observe)


def each_of(rows: pd.DataFrame, key: str, values: dict[Any, Any], where: Any = None) -> Seen:
    """Several observations of each row, told apart by a new key."""
    size, names = len(rows), list(values)
    repeated = rows.take(np.tile(np.arange(size), len(names)))
    labels = pd.Categorical.from_codes(np.repeat(np.arange(len(names)), size), names)
    mask = None if where is None else np.tile(np.asarray(where), len(names))
    return Seen(repeated.assign(**{key: labels}), np.concatenate([np.asarray(each) for each in values.values()]), mask)


_TALLIES: "WeakKeyDictionary[Run, dict[Measure, pd.DataFrame]]" = WeakKeyDictionary()


def tally(run: Run, measures: Iterable[Measure]) -> dict[Measure, pd.DataFrame]:
    """A tidy table for each measure: players, its keys, estimate, low, high, error, deals, games and count."""
    measures, known = list(measures), _TALLIES.setdefault(run, {})
    sums: dict[Measure, Any] = dict.fromkeys(each for each in measures if each not in known)
    for (games,) in stretches([run]) if sums else ():
        logs = Logs(run, games)
        for each, so_far in sums.items():
            sums[each] = _added(so_far, _ByDeal(each.observe(logs), each.keys, logs).sums())
    for each, total in sums.items():
        known[each] = _means(total, each.unit).reset_index()
    return {each: known[each].copy() for each in measures}


def tally_together(runs: Sequence[Run], unit: str, keys: tuple[str, ...], observe: Callable[..., Seen]) -> pd.DataFrame:
    """A measure that looks at the same games in several runs at once. Its rows are those of the first."""
    total = None
    for spans in stretches(runs):
        shared = min(spans, key=len)  # the shortest run may stop in the middle of a deal
        first, *others = (Logs(run, shared) for run in runs)
        seen = observe(first, *others)
        total = _added(total, _ByDeal(seen, keys, first).sums())
    return _means(total, unit).reset_index()


def tally_change(before: Run, after: Run, measures: Iterable[Measure]) -> dict[Measure, pd.DataFrame]:
    """After less before, paired by deal. `unpaired_error` is what independent runs would have had."""
    sums: dict[Measure, list[Any]] = {each: [None, None, None] for each in measures}
    for spans in stretches([before, after]):
        logs = [Logs(run, span) for run, span in zip((before, after), spans)]
        for each, so_far in sums.items():
            old, new = (_ByDeal(each.observe(arm), each.keys, arm) for arm in logs)
            sums[each] = list(map(_added, so_far, (old.sums(), new.sums(), old.products(new))))
    return {each: _changes(old, new, cross, each.unit) for each, (old, new, cross) in sums.items()}


class _ByDeal:
    """A measure's total and count for each key in each deal of a stretch."""

    def __init__(self, seen: Seen, keys: tuple[str, ...], logs: Logs) -> None:
        rows, values, where, weights = seen
        kept = slice(None) if where is None else np.asarray(where, bool)
        at, names = rows["at"].to_numpy()[kept], ["players", *keys]
        codes, levels = zip(*(_coded(rows[name].array[kept]) for name in names))
        shape = [max(len(level), 1) for level in levels]
        key, present = pd.factorize(np.ravel_multi_index(codes, shape), sort=True)
        self.keys = pd.MultiIndex(levels, np.unravel_index(present, shape), names=names, verify_integrity=False)
        width = max(len(present), 1)
        cell, cells = pd.factorize(logs.games["deal"].to_numpy()[at] * width + key)
        self.deal, self.key = np.divmod(cells, width)
        self.y = np.bincount(cell, np.asarray(values, float)[kept])
        self.n = np.bincount(cell, None if weights is None else np.asarray(weights, float)[kept]).astype(float)
        self.games = np.bincount(pd.unique(at * width + key) % width, minlength=len(present))

    def sums(self) -> pd.DataFrame:
        y, n = self.y, self.n
        totals = self._totals(self.key, {"y": y, "n": n, "yy": y * y, "yn": y * n, "nn": n * n, "deals": None})
        return totals.assign(games=self.games)

    def products(self, other: "_ByDeal") -> pd.DataFrame:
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


def _added(total: pd.DataFrame | None, more: pd.DataFrame) -> pd.DataFrame:
    if total is None or total.empty:
        return more
    keys = total.index.append(more.index).unique() if len(more) else total.index
    return total.reindex(keys, fill_value=0) + more.reindex(keys, fill_value=0)


def _means(sums: pd.DataFrame, unit: str) -> pd.DataFrame:
    error = np.sqrt(ratio_variance(*(sums[name] for name in ("y", "n", "yy", "yn", "nn", "deals"))))
    table = pd.DataFrame({"estimate": sums["y"] / sums["n"], "low": 0.0, "high": 0.0, "error": error})
    table = table.assign(deals=sums["deals"].astype(int), games=sums["games"].astype(int), count=sums["n"])
    table["low"], table["high"] = interval(table, unit)
    if unit != "share":  # a few deals that happen to agree do not show that there is no spread
        table.loc[(table["error"] == 0) & (table["deals"] < FEWEST_DEALS), ["low", "high"]] = -np.inf, np.inf
    return table


def _changes(old: pd.DataFrame, new: pd.DataFrame, cross: pd.DataFrame, unit: str) -> pd.DataFrame:
    both = old.index[old.index.isin(new.index)]
    old, new, cross = old.reindex(both), new.reindex(both), cross.reindex(both, fill_value=0)
    a, b = _means(old, unit), _means(new, unit)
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
