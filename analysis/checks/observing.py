"""The figures of one run's games, with the verdicts that take no experiment."""

from analysis.checks.catalogue import CHECK_NAMED, CHECKS
from analysis.checks.estimates import Estimate, Figures, Play, estimates_of
from analysis.checks.tolerances import Tolerances
from analysis.checks.verdicts import with_verdicts
from analysis.measures.measure import Measure
from analysis.measures.measured_run import Derived, MeasuredRun, plain_measures
from analysis.stats.intervals import ALPHA, Interval, interval


def observed(measured: MeasuredRun, measure: Measure | Derived, tolerances: Tolerances, play: Play) -> Figures:
    """Works out a measure in a run. Each row's verdict is `info`, unless a check of it applies to such games."""
    table = measured.derived(measure, ALPHA) if isinstance(measure, Derived) else measured.mean(measure)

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
    table_with_verdicts = with_verdicts(table, measure.unit, band, bounds=bounds)
    return Figures(
        measure.name, measure.unit, measure.keys, table_with_verdicts, "observed", len(measured.run), kind, play
    )


def checked_measures(play: Play, kind: str | None = None) -> list[Measure | Derived]:
    """The measures that such games pass a verdict on, of every kind of problem or of one."""
    return [
        check.measure for check in CHECKS if check.measure and check.applies_to(play) and kind in (None, check.kind)
    ]


def checked(measured: MeasuredRun, tolerances: Tolerances, play: Play, kind: str | None = None) -> list[Estimate]:
    """The estimates that these games pass a verdict on, of every kind or of one."""
    measures = checked_measures(play, kind)
    measured.read(plain_measures(measures))
    estimates = estimates_of(observed(measured, measure, tolerances, play) for measure in measures)
    return [estimate for estimate in estimates if estimate.verdict != "info"]
