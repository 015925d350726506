"""Two runs on the same deals: what moved, and what did not."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from analysis.checks.estimates import Figures
from analysis.checks.tolerances import Tolerances
from analysis.checks.verdicts import Band, with_verdicts
from analysis.measures.endings import mean_rounds
from analysis.measures.measure import Measure
from analysis.measures.measured_run import MeasuredRun, Tables
from analysis.stats.intervals import ALPHA, mean_interval
from analysis.stats.significance import bonferroni_t_test

CANDIDATE = "candidate"  # the name of the player that differs between the two


@dataclass(frozen=True)
class Comparison:
    before: MeasuredRun
    after: MeasuredRun
    alpha: float = ALPHA

    def changes(self, measures: Sequence[Measure], among: int = 1) -> Tables:
        """Works out each measure's change, and marks the rows that clearly `moved`.

        The marks hold family-wise, over every row of every measure in `among` comparisons.
        """
        tables = self.after.changes_from(self.before, measures)
        family = max(sum(map(len, tables.values())), 1) * among
        for table in tables.values():
            estimate = table["estimate"]
            error = table["error"]
            deals = table["deals"]
            table["low"], table["high"] = mean_interval(estimate, error, deals, self.alpha)
            table["moved"] = bonferroni_t_test(estimate, error, deals, family, self.alpha)
        return tables

    def sized_changes(self, measures: Sequence[Measure], tolerances: Tolerances) -> Tables:
        """Works out the changes, and judges whether each is too large to ignore, for better or worse."""
        tables = self.changes(measures)
        family = sum(map(len, tables.values()))
        for measure, table in tables.items():
            small = _small_change(measure, tolerances)
            alpha = self.alpha * max(len(table), 1) / family
            band = Band(-small, small, small)
            tables[measure] = with_verdicts(table, _change_unit(measure), band, alpha)
        return tables


def change_figures(measure: Measure, table: pd.DataFrame, prefix: str = "") -> Figures:
    """Makes figures of one of a comparison's tables, with ids that say `change_in_`."""
    return Figures(measure.name, _change_unit(measure), measure.keys, table, "experiment", prefix=f"{prefix}change_in_")


def _change_unit(measure: Measure) -> str:
    return "edge" if measure.unit == "share" else "gain"


def _small_change(measure: Measure, tolerances: Tolerances) -> float:
    if measure.unit == "share":
        return tolerances.share
    return tolerances.length if measure is mean_rounds else tolerances.points
