"""A run with its means, from sums over deals.

The sums are made a stretch of games at a time and added in order, so neither memory nor the result depends on the
run's length or on who does the work.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
import pandas as pd

from analysis.measures.cache import RunCache, name_in_cache
from analysis.measures.logs import Logs, over_rivals
from analysis.measures.measure import Measure, Observations, measure
from analysis.stats.paired import PairedSums, paired_difference
from analysis.stats.sums import DealSums, Sums, added, mean_table
from sims.progress import Meter
from sims.runs.plan import focal_seat
from sims.runs.run import WORTH_SHARING, Run, stretches
from sims.runs.workers import Workers

BY_CHOICE = ""  # in place of an objective that a seat had to keep
_GAMES_AT_ONCE = 500

Tables = dict[Measure, pd.DataFrame]


@dataclass(frozen=True)
class Derived:
    """A figure that is no plain mean. `fit` does the slow work once, and `at` gives the intervals at an error rate."""

    name: str
    unit: str
    keys: tuple[str, ...]
    sources: tuple[Measure, ...]
    fit: Callable[["MeasuredRun"], pd.DataFrame]
    at: Callable[[pd.DataFrame, float], pd.DataFrame]


def plain_measures(measures: Iterable[Measure | Derived]) -> list[Measure]:
    """Returns the measures to read from the logs, with each derived figure replaced by its sources."""
    plain: list[Measure] = []
    for figure in measures:
        if isinstance(figure, Derived):
            plain.extend(figure.sources)
        else:
            plain.append(figure)
    return plain


@measure("points")
def every_game(logs: Logs) -> Observations:
    return Observations(logs.games, np.ones(len(logs.games)))


class MeasuredRun:
    """A run, which remembers all that has been measured in it. `workers` help to read a long one."""

    def __init__(self, run: Run, workers: Workers | None = None) -> None:
        self.run = run
        self._workers = workers
        self._cache = RunCache(run)
        self._sums: dict[Measure, Sums] = {}
        self._tables: dict[Measure | Derived, pd.DataFrame] = {}
        self._derived: dict[tuple[Derived, float], pd.DataFrame] = {}
        self._changes: dict[MeasuredRun, Tables] = {}

    @cached_property
    def games_by_count(self) -> dict[int, int]:
        table = self.mean(every_game).sort_values("players")
        return dict(zip(table["players"].tolist(), table["games"].tolist()))

    @property
    def counts(self) -> list[int]:
        """The player counts that were played."""
        return list(self.games_by_count)

    @cached_property
    def seat_outcomes(self) -> pd.DataFrame:
        """For a run with one game for each deal: how each seat fared, indexed by deal.

        The columns are `players`, `seat`, `win`, `lead`, the objective that it `had_to_keep`, and if it was `met`.
        """
        return pd.concat(_seat_outcomes(self.run, games) for games in self.run.stretches())

    @cached_property
    def focal_outcomes(self) -> pd.DataFrame:
        seats = self.seat_outcomes
        return seats[seats["seat"].to_numpy() == focal_seat(seats.index.to_numpy(), seats["players"].to_numpy())]

    @cached_property
    def focal_outcomes_by_count(self) -> dict[int, pd.DataFrame]:
        players = self.focal_outcomes["players"].to_numpy()
        counts = np.unique(players).tolist()
        if len(counts) == 1:  # as in most of a study's hundreds of runs
            return {counts[0]: self.focal_outcomes}
        return {count: self.focal_outcomes[players == count] for count in counts}

    def read(self, measures: Iterable[Measure]) -> None:
        """Reads the logs once for all of these, where asking for each in turn would read them each time."""
        due = {}
        for wanted in measures:
            if wanted not in self._sums:
                name = name_in_cache(wanted, wanted.observe)
                cached = self._cache.sums(name)
                if cached:
                    self._sums[wanted] = cached[0]
                else:
                    due[wanted] = name
        if due:
            self._sums |= _read_sums(self.run, list(due), self._workers)
        for wanted, name in due.items():
            self._cache.keep_sums(name, [self._sums[wanted]])

    def save_sums(self) -> None:
        """Caches what has been read in the run's folder, for the next report."""
        self._cache.save()

    def mean(self, measure: Measure) -> pd.DataFrame:
        """A tidy table: players, the measure's keys, estimate, low, high, error, deals, games and count."""
        if measure not in self._tables:
            self.read([measure])
            self._tables[measure] = mean_table(self._sums[measure].table(), measure.unit).reset_index()
        return self._tables[measure].copy()

    def derived(self, figure: Derived, alpha: float) -> pd.DataFrame:
        if figure not in self._tables:
            self._tables[figure] = self._fitted(figure)
        if (figure, alpha) not in self._derived:
            self._derived[figure, alpha] = figure.at(self._tables[figure], alpha)
        return self._derived[figure, alpha].copy()

    def _fitted(self, figure: Derived) -> pd.DataFrame:
        name = "" if figure.sources else name_in_cache(figure, figure.fit)  # the sums of sources are cached anyway
        table = self._cache.table(name)
        if table is None:
            table = figure.fit(self)
            self._cache.keep_table(name, table)
        return table

    def by_games(self, function: Callable[[Run, np.ndarray], np.ndarray], numbers: np.ndarray) -> np.ndarray:
        """The rows that a function gives for these games, in order. Workers that are running share them."""
        workers = self._workers if self._workers and self._workers.are_running else Workers(1)
        parts = np.array_split(numbers, -(-len(numbers) // _GAMES_AT_ONCE))
        return np.concatenate(list(workers.map(function, ((self.run.bare(), part) for part in parts), len(parts))))

    def shares_of_games(self, measure: Measure) -> pd.DataFrame:
        """At each table, the share of games in which each value of the keys was seen."""
        seen = self.mean(measure)
        return seen[["players", *measure.keys]].assign(
            estimate=seen["games"] / seen["players"].map(self.games_by_count)
        )

    def changes_from(self, before: "MeasuredRun", measures: Sequence[Measure]) -> Tables:
        """For each measure, this run's mean less the other's, paired by deal."""
        known = self._changes.setdefault(before, {})
        due = [wanted for wanted in measures if wanted not in known]
        for wanted, parts in self._paired_sums(before, due).items():
            known[wanted] = paired_difference(PairedSums(*(part.table() for part in parts))).reset_index()
        return {wanted: known[wanted].copy() for wanted in measures}

    def _paired_sums(self, before: "MeasuredRun", measures: list[Measure]) -> dict[Measure, list[Sums]]:
        sums = {}
        due = {}
        for wanted in measures:
            own_name = name_in_cache(wanted, wanted.observe)
            name = own_name and f"{own_name} since {before._cache.identity}"
            cached = self._cache.sums(name)
            if cached:
                sums[wanted] = cached
            else:
                due[wanted] = name
        if due:
            sums |= _read_paired_sums(before.run, self.run, list(due), self._workers)
        for wanted, name in due.items():
            self._cache.keep_sums(name, sums[wanted])
        return sums


def joint_means(
    runs: Sequence[Run], unit: str, keys: tuple[str, ...], observe: Callable[..., Observations]
) -> pd.DataFrame:
    """Returns the means of what `observe` sees in the same games of several runs. Its rows are the first run's."""
    parts = []
    for spans in stretches(runs):
        shared = min(spans, key=len)  # the shortest run may stop in the middle of a deal
        first, *others = (Logs(run, shared) for run in runs)
        parts.append(DealSums(observe(first, *others), keys, first.deals).sums)
    return mean_table(reduce(added, parts).table(), unit).reset_index()


def _helpers(workers: Workers | None, stretches: int) -> Workers:
    """Returns the workers to read with. Starting them pays only for a long run."""
    if not workers:
        return Workers(1)
    fewest_stretches = 2 if workers.are_running else WORTH_SHARING
    return workers if stretches >= fewest_stretches else Workers(1)


def _sent(run: Run, games: range, workers: Workers) -> Run:
    """Returns the run as it is sent to a worker: packed with these games if the worker is remote."""
    return run.packed(games) if workers.are_remote else run.bare()


def _read_sums(run: Run, measures: list[Measure], workers: Workers | None) -> dict[Measure, Sums]:
    """Reads a run's games a stretch at a time, and returns each measure's sums over all of them."""
    spans = run.stretches()
    workers = _helpers(workers, len(spans))
    tasks = ((_sent(run, games, workers), games, measures) for games in spans)
    totals: dict[Measure, Sums] = {}
    results = workers.map(_sums_of, tasks, len(spans))
    with Meter(workers.progress, "Reading", len(run)) as meter, closing(results):
        for more, games in zip(results, spans):
            totals = {wanted: added(totals.get(wanted), sums) for wanted, sums in zip(measures, more)}
            meter.advance(len(games))
    return totals


def _sums_of(run: Run, games: range, measures: list[Measure]) -> list[Sums]:
    logs = Logs(run, games)
    return [DealSums(wanted.observe(logs), wanted.keys, logs.deals).sums for wanted in measures]


def _read_paired_sums(
    before: Run, after: Run, measures: list[Measure], workers: Workers | None
) -> dict[Measure, list[Sums]]:
    """Returns the parts of each measure's `PairedSums`, for two runs that played the same deals."""
    pairs = list(stretches([before, after]))
    workers = _helpers(workers, len(pairs))

    def task(spans: Sequence[range]) -> tuple[list[Run], Sequence[range], list[Measure]]:
        runs = [_sent(run, span, workers) for run, span in zip((before, after), spans)]
        return runs, spans, measures

    tasks = map(task, pairs)
    totals: dict[Measure, list[Sums]] = {}
    with closing(workers.map(_paired_sums_of, tasks, len(pairs))) as results:
        for parts in results:
            for wanted, more in zip(measures, parts):
                totals[wanted] = list(map(added, totals[wanted], more)) if wanted in totals else more
    return totals


def _paired_sums_of(runs: list[Run], spans: Sequence[range], measures: list[Measure]) -> list[list[Sums]]:
    """For each measure: the first run's sums, the second's, and those of their products."""
    before = Logs(runs[0], spans[0], compared=runs)
    after = Logs(runs[1], spans[1], compared=runs)
    sums = []
    for wanted in measures:
        old = DealSums(wanted.observe(before), wanted.keys, before.deals, paired=True)
        new = DealSums(wanted.observe(after), wanted.keys, after.deals, paired=True)
        sums.append([old.sums, new.sums, old.products(new)])
    return sums


def _seat_outcomes(run: Run, games: range) -> pd.DataFrame:
    """It does without `Logs`, whose DataFrames would take most of the time in a study's hundreds of small runs."""
    tables = run.arrow("games", games, ["deal", "players"])
    seats = run.arrow("seats", games, ["win", "total"])
    deals = tables["deal"].to_numpy()
    players = tables["players"].to_numpy()
    at = np.repeat(np.arange(len(games)), players)
    first_seats = np.cumsum(players) - players
    had_to_keep = np.full(len(at), BY_CHOICE, object)
    met = np.zeros(len(at))

    if run.intervention.objective:
        objectives = run.arrow("objectives", games, ["objective", "status", "dealt_to"])
        names = objectives["objective"].to_numpy()
        # A run with lots logs only the objectives that were forced.
        forced = (names == run.intervention.objective) | run.intervention.lots
        rows = first_seats[objectives["game"].to_numpy() - games.start] + objectives["dealt_to"].to_numpy()
        had_to_keep[rows[forced]] = names[forced]
        met[rows[forced]] = objectives["status"].to_numpy()[forced] == "claimed"

    columns = {
        "players": players[at],
        "seat": np.arange(len(at)) - first_seats[at],
        "win": seats["win"].to_numpy(),
        "lead": over_rivals(at, seats["total"].to_numpy(), players[at]),
        "had_to_keep": had_to_keep,
        "met": met,
    }
    return pd.DataFrame(columns, deals[at])
