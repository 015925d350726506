"""Means over a run, and differences between two, from sums over deals.

The sums are made a stretch of games at a time and added in order, so neither memory nor the result depends on the
run's length or on who does the work.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from analysis.measures.kept import keep_sums, kept_sums
from analysis.measures.logs import Logs
from analysis.measures.measure import Measure, Observations, measure
from analysis.stats.intervals import share_interval
from analysis.stats.sums import DealSums, Sums, added, change_table, mean_table
from sims.progress import Meter
from sims.runs.run import WORTH_SHARING, Run, stretches
from sims.runs.workers import Workers

Tables = dict[Measure, pd.DataFrame]
_SUMS: "WeakKeyDictionary[Run, dict[Measure, Sums]]" = WeakKeyDictionary()
_KNOWN: "WeakKeyDictionary[Run, Tables]" = WeakKeyDictionary()
_CHANGES: "WeakKeyDictionary[Run, dict[tuple[Any, int], Tables]]" = WeakKeyDictionary()


def read_sums(run: Run, measures: Iterable[Measure], workers: Workers | None = None) -> None:
    """Reads the logs once for all these measures, unless their sums are known or kept."""
    sums = _SUMS.setdefault(run, {})
    due = [each for each in dict.fromkeys(measures) if each not in sums]
    sums |= kept_sums(run, due) if due else {}
    if not (due := [each for each in due if each not in sums]):
        return
    spans = run.stretches()
    workers = workers if workers and len(spans) >= (2 if workers.are_running else WORTH_SHARING) else Workers(1)
    tasks = ((run.packed(games) if workers.are_remote else run.bare(), games, due) for games in spans)
    totals: list[Any] = [None] * len(due)
    results = workers.map(_sums_of, tasks, len(spans))
    with Meter(workers.progress, "Reading", len(run)) as meter, closing(results):
        for more, games in zip(results, spans):
            totals = list(map(added, totals, more))
            meter.advance(len(games))
    sums |= dict(zip(due, totals))


def _sums_of(run: Run, games: range, measures: list[Measure]) -> list[Sums]:
    logs = Logs(run, games)
    return [DealSums(each.observe(logs), each.keys, logs.deals).sums for each in measures]


def keep_what_was_read(run: Run) -> None:
    keep_sums(run, _SUMS.get(run, {}))


def means(run: Run, measures: Iterable[Measure]) -> Tables:
    """A tidy table for each measure: players, its keys, estimate, low, high, error, deals, games and count."""
    measures, known = list(measures), _KNOWN.setdefault(run, {})
    read_sums(run, measures)
    known |= {
        each: mean_table(_SUMS[run][each].table(), each.unit).reset_index() for each in measures if each not in known
    }
    return {each: known[each].copy() for each in measures}


def mean(run: Run, measure: Measure) -> pd.DataFrame:
    return means(run, [measure])[measure]


def joint_means(
    runs: Sequence[Run], unit: str, keys: tuple[str, ...], observe: Callable[..., Observations]
) -> pd.DataFrame:
    """A measure that looks at the same games in several runs at once. Its rows are those of the first."""
    total: Any = None
    for spans in stretches(runs):
        shared = min(spans, key=len)  # the shortest run may stop in the middle of a deal
        first, *others = (Logs(run, shared) for run in runs)
        observed = observe(first, *others)
        total = added(total, DealSums(observed, keys, first.deals).sums)
    return mean_table(total.table(), unit).reset_index()


def paired_changes(before: Run, after: Run, measures: Iterable[Measure]) -> dict[Measure, pd.DataFrame]:
    """After less before, paired by deal. `unpaired_error` is what independent runs would have had."""
    measures, known = list(measures), _CHANGES.setdefault(after, {}).setdefault((before.path, len(before)), {})
    sums: dict[Measure, list[Any]] = {each: [None, None, None] for each in measures if each not in known}
    for spans in stretches([before, after]) if sums else ():
        logs = [Logs(run, span) for run, span in zip((before, after), spans)]
        for each, so_far in sums.items():
            old, new = (DealSums(each.observe(arm), each.keys, arm.deals, paired=True) for arm in logs)
            sums[each] = list(map(added, so_far, (old.sums, new.sums, old.products(new))))
    for each, (before_sums, after_sums, cross) in sums.items():
        known[each] = change_table(before_sums.table(), after_sums.table(), cross.table(), each.unit)
    return {each: known[each].copy() for each in measures}


@measure("points")
def every_game(logs: Logs) -> Observations:
    return Observations(logs.games, np.ones(len(logs.games)))


def games_by_count(run: Run) -> dict[int, int]:
    table = mean(run, every_game)
    return dict(zip(table["players"].tolist(), table["games"].tolist()))


def shares_of_games(run: Run, measure: Measure) -> pd.DataFrame:
    """At each table, the share of games in which each value of the keys was seen."""
    seen = mean(run, measure)
    return seen[["players", *measure.keys]].assign(estimate=seen["games"] / seen["players"].map(games_by_count(run)))


def distribution(run: Run, measure: Measure, step: int = 1) -> pd.DataFrame:
    """The share of games with each value of a measure's one key, the empty values between included."""
    (key,), seen = measure.keys, mean(run, measure)
    parts = []
    for whole in mean(run, every_game).itertuples():
        mine = seen[seen["players"] == whole.players].set_index(key)["games"]
        games = mine.reindex(range(mine.index.min(), mine.index.max() + 1, step), fill_value=0)
        part = pd.DataFrame({"players": whole.players, key: games.index, "estimate": games.to_numpy() / whole.games})
        # As if a deal's games were all alike, which is the most that clustering can cost.
        part["low"], part["high"] = share_interval(part["estimate"], np.zeros(len(part)), whole.deals)
        parts.append(part)
    return pd.concat(parts, ignore_index=True)
