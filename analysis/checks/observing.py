"""The figures of one run's games, with the verdicts that take no experiment."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from analysis.checks.catalogue import CHECK_NAMED, CHECKS
from analysis.checks.estimates import Estimate, Figures, Play, estimates_of, figure_id
from analysis.checks.tolerances import Tolerances
from analysis.checks.verdicts import Band, with_verdicts
from analysis.measures.endings import MOVE_SECONDS, minutes
from analysis.measures.measure import Measure
from analysis.measures.measured_run import Derived, MeasuredRun, plain_measures
from analysis.measures.named import MEASURE_NAMED
from analysis.stats.intervals import ALPHA, Interval, interval

_IN_PERCENT = ("share", "percent", "edge")


def observed(measured: MeasuredRun, measure: Measure | Derived, tolerances: Tolerances, play: Play) -> Figures:
    """Works out a measure in a run. Each row's verdict is `info`, unless a check or a target applies to it."""
    table = measured.derived(measure, ALPHA) if isinstance(measure, Derived) else measured.mean(measure)
    if measure is minutes:
        table[["estimate", "low", "high", "error"]] *= tolerances.move_seconds / MOVE_SECONDS

    def bounds(alpha: float) -> Interval:
        if isinstance(measure, Measure):
            return interval(table, measure.unit, alpha)
        widened = measured.derived(measure, alpha)
        return widened["low"].to_numpy(float), widened["high"].to_numpy(float)

    kind = ""
    band = None
    check = CHECK_NAMED.get(measure.name)
    if check and check.band and check.measure is measure and check.applies_to(play):
        kind = check.kind
        values = [getattr(tolerances, tolerance.key) for tolerance in check.tolerances]
        band = check.band(table, *values) if len(table) else None
    if measure in targeted(tolerances) and play != "mixed":
        kind = kind or "target"
        band = _with_targets(band, table, measure, tolerances)
    table_with_verdicts = with_verdicts(table, measure.unit, band, bounds=bounds)
    return Figures(
        measure.name, measure.unit, measure.keys, table_with_verdicts, "observed", len(measured.run), kind, play
    )


def targeted(tolerances: Tolerances) -> list[Measure | Derived]:
    """Returns the measures that have a target by id."""
    names = dict.fromkeys(key.partition("/")[0] for key in tolerances.figures)
    return [MEASURE_NAMED[name] for name in names if name in MEASURE_NAMED]


def _with_targets(band: Band | None, table: pd.DataFrame, measure: Measure | Derived, tolerances: Tolerances) -> Band:
    band = band or Band(np.nan, np.nan, 0.02 if measure.unit in _IN_PERCENT else 0.5)
    low = np.full(len(table), band.low, float)
    high = np.full(len(table), band.high, float)
    for at, (players, *subject) in enumerate(table[["players", *measure.keys]].itertuples(index=False)):
        target = tolerances.target_for(figure_id(measure.name, players, subject))
        if target:
            low[at], high[at] = target
    return band._replace(low=low, high=high)


def checked_measures(play: Play, kind: str | None = None) -> list[Measure | Derived]:
    """The measures that such games pass a verdict on, of every kind of problem or of one."""
    return [
        check.measure for check in CHECKS if check.measure and check.applies_to(play) and kind in (None, check.kind)
    ]


def checked(measured: MeasuredRun, tolerances: Tolerances, play: Play, kind: str | None = None) -> list[Estimate]:
    """The estimates that these games pass a verdict on, of every kind or of one."""
    measures = checked_measures(play, kind) + ([] if kind else targeted(tolerances))
    return judged(measured, list(dict.fromkeys(measures)), tolerances, play)


def judged(
    measured: MeasuredRun, measures: Sequence[Measure | Derived], tolerances: Tolerances, play: Play
) -> list[Estimate]:
    """Returns those figures of these measures that get a verdict."""
    measured.read(plain_measures(measures))
    estimates = estimates_of(observed(measured, measure, tolerances, play) for measure in measures)
    return [estimate for estimate in estimates if estimate.verdict != "info"]
