"""Plays many rulesets for a few games each, and reads all their games as one set of logs. None of them is stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, cast

import numpy as np
import pandas as pd

from analysis.checks.estimates import figure_id
from analysis.levers.moves import playable
from analysis.measures.logs import Logs
from analysis.measures.measure import Measure
from analysis.measures.measured_run import Derived
from analysis.measures.runaway import left_when_settled, out_of_it, rough_tension
from analysis.pricing.reprints import Changes
from sims.rules.schema import Ruleset
from sims.runs.layout import TABLES
from sims.runs.plan import MAX_GAMES, Plan
from sims.runs.run import Run

if TYPE_CHECKING:
    import pyarrow as pa

Tables = dict[str, "pa.Table"]


def play_trials(
    plans: list[Plan], trials: Sequence[Changes], first: int, deals: int
) -> tuple[list[Ruleset | None], list[Tables]]:
    """Runs on a worker. Each trial has `deals` of its own, which are played by each plan's players.

    Returns each trial's rules, and each plan's logs. An unplayable trial has no rules, and plays the printed ones.
    """
    from sims.runs.batches import play_deals  # these load Numba, and a report does without that
    from sims.runs.tables import arrow_table

    rulesets = [playable(plans[0].ruleset, changes) for changes in trials]
    played: list[list[Any]] = [[] for _ in plans]
    for number, ruleset in enumerate(rulesets, first):
        for plan, games in zip(plans, played):
            trial = replace(plan, ruleset=ruleset or plan.ruleset, detailed_games=MAX_GAMES)
            games += play_deals(trial, range(number * deals, (number + 1) * deals))
    names = [name for name in TABLES if name != "moves"]
    return rulesets, [{name: arrow_table(name, plan, games) for name in names} for plan, games in zip(plans, played)]


@dataclass
class _PooledRun:
    """It has as much of a run as the measures read."""

    ruleset: Ruleset
    players: list[str]
    parts: list[Tables]

    def frame(self, name: str, games: range) -> pd.DataFrame:
        import pyarrow as pa

        rows = pa.concat_tables((tables[name] for tables in self.parts), promote_options="default")
        return rows.to_pandas(use_threads=False)


class PooledLogs(Logs):
    def __init__(self, plan: Plan, parts: list[Tables], rulesets: list[Ruleset], deals: int) -> None:
        run = _PooledRun(plan.ruleset, [player.name for player in plan.players], parts)
        super().__init__(cast(Run, run), range(sum(len(tables["games"]) for tables in parts)))
        self._rulesets = rulesets
        self._trial = self.deals // deals  # of each game

    def of_rules(self, number: Callable[[Ruleset], int]) -> np.ndarray:
        return np.array(list(map(number, self._rulesets)))[self._trial]

    def retraced(self, read: Callable[[Run, np.ndarray], Any]) -> tuple[int, None]:
        return 0, None

    def by_trial(self, measures: Sequence[Measure | Derived]) -> pd.DataFrame:
        """Returns a row for each trial, and a column for each figure's id. A figure that a trial lacks is NaN."""
        count = int(self.games["players"].iloc[0])
        columns: dict[str, pd.Series] = {}
        for measure in measures:
            if isinstance(measure, Measure):
                columns |= self._means(measure, count)
        if (left_when_settled in measures or out_of_it in measures) and self.games["rounds"].max() > 1:
            for name, by_game in rough_tension(self, count).items():
                columns[figure_id(name, count)] = pd.Series(by_game).groupby(self._trial).mean()
        return pd.DataFrame(columns, range(len(self._rulesets)), dtype=float)

    def _means(self, measure: Measure, count: int) -> dict[str, pd.Series]:
        seen = measure.observe(self)
        weights = 1.0 if seen.weights is None else np.asarray(seen.weights, float)
        trials = self._trial[seen.rows["at"].to_numpy()]
        rows = seen.rows[["players", *measure.keys]].assign(
            trial=trials, value=np.asarray(seen.values, float), weight=weights
        )
        if seen.where is not None:
            rows = rows[np.asarray(seen.where, bool)]
        means = {}
        for (_, *subject), own in rows.groupby(["players", *measure.keys], observed=True):
            sums = own.groupby("trial")[["value", "weight"]].sum()
            means[figure_id(measure.name, count, subject)] = sums["value"] / sums["weight"].where(sums["weight"] != 0)
        return means
