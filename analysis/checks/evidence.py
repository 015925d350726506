"""A run's games, judged against one set of tolerances."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from analysis.checks.catalogue import CHECKS, Check, Scope, sources_of_checks
from analysis.checks.estimates import Estimate, Figures
from analysis.checks.tolerances import Tolerances
from analysis.checks.verdicts import judged
from analysis.measures.means import games_by_count, keep_what_was_read, mean, read_sums
from analysis.measures.measure import Derived, Measure
from analysis.stats.intervals import ALPHA
from sims.runs.layout import EXPERIMENTS, experiments_of
from sims.runs.run import Run
from sims.runs.workers import Workers

STRONG = "strong"  # the experiment with the reference player in every seat
_JUDGED_IN = {"strong": (Scope.ANY, Scope.STRONG), "mixed": (), "": (Scope.ANY, Scope.SCREEN)}


@dataclass
class Evidence:
    run: Run
    tolerances: Tolerances = field(default_factory=Tolerances)
    is_strong: bool = False
    workers: Workers | None = field(default=None, repr=False)  # who help to read a long run
    _arms: dict[str, "Evidence"] = field(default_factory=dict, repr=False)

    @cached_property
    def counts(self) -> list[int]:
        """The player counts that were played."""
        return sorted(games_by_count(self.run))

    @property
    def reference(self) -> "Evidence":
        """The games that pass the verdicts: a study's strong play, or else these."""
        return self.arms(STRONG).get(STRONG, self)

    @property
    def play(self) -> str:
        """Whose games these are: `strong` or `mixed` in a study, and empty in a user's own run."""
        return "strong" if self.is_strong else "" if self.reference is self else "mixed"

    def read(self, measures: Iterable[Measure]) -> None:
        """Reads the logs once for all of these, where asking for each in turn would read them each time."""
        read_sums(self.run, measures, self.workers)

    def keep(self) -> None:
        """Stores the sums of what has been read, here and in the arms, for the next report."""
        for each in (self, *self._arms.values()):
            keep_what_was_read(each.run)

    def table(self, measure: Measure | Derived) -> pd.DataFrame:
        """With a verdict on each row, which is `info` unless the measure has a check in these games."""
        bounds = None
        if isinstance(measure, Derived):
            table = measure.table(self.run, ALPHA)

            def bounds(alpha: float) -> Any:
                return measure.table(self.run, alpha)[["low", "high"]].to_numpy(float).T

        else:
            table = mean(self.run, measure)
        if not (check := _check_of(measure)) or table.empty:
            return table.assign(verdict="info")
        table = judged(table, measure.unit, check.band(table, self.tolerances, self.run), bounds=bounds)
        passes = check.scope in _JUDGED_IN[self.play] and (check.scope != Scope.SCREEN or table["severity"] > 0)
        return table.assign(verdict=table["verdict"].where(pd.Series(passes, table.index), "info"))

    def figures(self, measure: Measure | Derived) -> Figures:
        check = _check_of(measure)
        return Figures(
            measure.name, measure.unit, measure.keys, self.table(measure), "observed", len(self.run),
            check.kind if check else "", self.play, "strong_" * self.is_strong,
        )  # fmt: skip

    def checked(self, kind: str | None = None) -> list[Estimate]:
        """The estimates that these games pass a verdict on, of every kind or of one."""
        checks = [each for each in CHECKS if each.scope in _JUDGED_IN[self.play] and kind in (None, each.kind)]
        self.read(sources_of_checks(checks))
        return [each for check in checks for each in self.figures(check.measure).estimates() if each.verdict != "info"]

    def arms(self, experiment: str) -> dict[str, "Evidence"]:
        """A study's other runs, by the arms' names. Empty if it lacks the experiment, or they were all deleted."""
        folders, root = self._experiments.get(experiment, {}), self.run.path / EXPERIMENTS
        if not any((root / folder).exists() for folder in folders.values()):
            return {}
        for folder in set(folders.values()) - self._arms.keys():
            self._arms[folder] = Evidence(Run(root / folder), self.tolerances, experiment == STRONG, self.workers)
        return {name: self._arms[folder] for name, folder in folders.items()}

    def note_arms(self, experiment: str, folders: dict[str, str], runs: list[Run]) -> None:
        """For a study that is still being played."""
        self._experiments[experiment] = folders
        self._arms |= {run.path.name: Evidence(run, self.tolerances, workers=self.workers) for run in runs}

    @cached_property
    def _experiments(self) -> dict[str, dict[str, str]]:
        return dict(experiments_of(self.run.path, self.run.manifest))


def _check_of(measure: Measure | Derived) -> Check | None:
    return next((each for each in CHECKS if each.measure is measure), None)
