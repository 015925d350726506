"""A run's games, judged against one set of tolerances."""

from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from analysis.checks.catalogue import CHECKS, Check, checked_measures
from analysis.checks.estimates import Estimate, Figures
from analysis.checks.tolerances import Tolerances
from analysis.checks.verdicts import judged
from analysis.measures.means import games_by_count, mean, means
from analysis.measures.measure import Measure
from sims.runs.layout import EXPERIMENTS
from sims.runs.run import Run


@dataclass
class Evidence:
    run: Run
    tolerances: Tolerances = field(default_factory=Tolerances)
    _arms: dict[str, "Evidence"] = field(default_factory=dict, repr=False)

    @cached_property
    def counts(self) -> list[int]:
        """The player counts that were played."""
        return sorted(games_by_count(self.run))

    def table(self, measure: Measure) -> pd.DataFrame:
        """With a verdict on each row, which is `info` unless the measure has a check."""
        table, check = mean(self.run, measure), next((each for each in CHECKS if each.measure is measure), None)
        return judged(
            table, measure.unit, check.band(table, self.tolerances, self.run) if check and len(table) else None
        )

    def figures(self, measure: Measure) -> Figures:
        return Figures(measure.name, measure.unit, measure.keys, self.table(measure), "observed", len(self.run))

    @cached_property
    def by_check(self) -> dict[Check, list[Estimate]]:
        means(self.run, checked_measures())  # reads the logs once for all
        return {
            check: [each for each in self.figures(check.measure).estimates() if each.verdict != "info"]
            for check in CHECKS
        }

    @property
    def verdicts(self) -> list[Estimate]:
        """Every estimate that the run's own games can pass a verdict on."""
        return [each for estimates in self.by_check.values() for each in estimates]

    def arm(self, folder: str) -> "Evidence":
        """Another run of the same study."""
        if folder not in self._arms:
            self._arms[folder] = Evidence(Run(self.run.path / EXPERIMENTS / folder), self.tolerances)
        return self._arms[folder]
