"""Every check that one run's games can pass or fail. Those that take an experiment are in `study/verdicts.py`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.checks.estimates import Estimate, Figures, Play, estimates_of
from analysis.checks.tolerances import Tolerances
from analysis.checks.verdicts import Band, with_verdicts
from analysis.measures import endings, majorities, runaway, seats, usage
from analysis.measures.measure import Measure
from analysis.measures.measured_run import Derived, MeasuredRun, plain_measures
from analysis.stats.intervals import ALPHA, Interval, interval


@dataclass(frozen=True)
class Check:
    kind: str  # of problem
    measure: Measure | Derived
    band: Callable[[pd.DataFrame, Tolerances], Band | None]  # for the measure's table; None passes no verdict
    needs_strong_play: bool = False  # other players may pass over a card that is good

    def applies_to(self, play: Play) -> bool:
        """A study's mixed play passes no verdict."""
        return play == "strong" or (play == "" and not self.needs_strong_play)


def _no_stalls(table: pd.DataFrame, tolerances: Tolerances) -> Band:
    """An ending that never happens may be a safety net, so it is judged only if the user asks."""
    stalled, rarest = (table["end_reason"] == endings.STALLED).to_numpy(), tolerances.ending or np.nan
    return Band(np.where(stalled, -np.inf, rarest), np.where(stalled, tolerances.stalls, np.inf), 0.03)


def _wanted_length(table: pd.DataFrame, tolerances: Tolerances) -> Band | None:
    return Band(*tolerances.rounds, 0.5) if tolerances.rounds else None


def _even_seats(table: pd.DataFrame, tolerances: Tolerances) -> Band:
    even = 1 / table["players"]
    return Band(even - tolerances.seat, even + tolerances.seat, tolerances.seat, even)


def _no_runaway(table: pd.DataFrame, tolerances: Tolerances) -> Band:
    return Band(-np.inf, tolerances.runaway, 0.1)


def _few_out_of_it(table: pd.DataFrame, tolerances: Tolerances) -> Band:
    return Band(-np.inf, tolerances.out_of_it, 0.1)


def _alive(table: pd.DataFrame, tolerances: Tolerances) -> Band:
    return Band(tolerances.dead, np.inf, 0.005, room=0.1)


def _majorities_matter(table: pd.DataFrame, tolerances: Tolerances) -> Band:
    return Band(*tolerances.majorities, 0.05, room=0.02)


def _majorities_leave_room(table: pd.DataFrame, tolerances: Tolerances) -> Band:
    return Band(-np.inf, tolerances.majorities[1], 0.05, room=0.1)


def _cards_favour_no_seat(table: pd.DataFrame, tolerances: Tolerances) -> Band:
    return Band(-np.inf, tolerances.majority_card, tolerances.majority_card)


CHECKS: tuple[Check, ...] = (
    Check("seat", seats.seat_win_share, _even_seats),
    Check("ending", endings.end_reason_share, _no_stalls),
    Check("length", endings.mean_rounds, _wanted_length),
    Check("runaway", runaway.left_when_settled, _no_runaway),
    Check("out_of_it", runaway.out_of_it, _few_out_of_it),
    Check("majority", majorities.majorities_decide, _majorities_matter),
    Check("majority", majorities.majority_share_of_lead, _majorities_leave_room),
    Check("majority", majorities.card_seat_spread, _cards_favour_no_seat),
    Check("restaurant", usage.restaurant_taken, _alive, needs_strong_play=True),
    Check("row", usage.row_taken, _alive, needs_strong_play=True),
    Check("pigeon", usage.pigeon_taken, _alive, needs_strong_play=True),
)


def observed(measured: MeasuredRun, measure: Measure | Derived, tolerances: Tolerances, play: Play) -> Figures:
    """A measure in a run. Each row's verdict is `info`, unless a check of it applies to such games."""
    table = measured.derived(measure, ALPHA) if isinstance(measure, Derived) else measured.mean(measure)
    check = next((each for each in CHECKS if each.measure is measure and each.applies_to(play)), None)

    def bounds(alpha: float) -> Interval:
        if isinstance(measure, Measure):
            return interval(table, measure.unit, alpha)
        widened = measured.derived(measure, alpha)
        return widened["low"].to_numpy(float), widened["high"].to_numpy(float)

    band = check.band(table, tolerances) if check and len(table) else None
    return Figures(
        measure.name,
        measure.unit,
        measure.keys,
        with_verdicts(table, measure.unit, band, bounds=bounds),
        "observed",
        run_games=len(measured.run),
        kind=check.kind if check else "",
        play=play,
    )


def checked(measured: MeasuredRun, tolerances: Tolerances, play: Play, kind: str | None = None) -> list[Estimate]:
    """The estimates that these games pass a verdict on, of every kind or of one."""
    measures = [each.measure for each in CHECKS if each.applies_to(play) and kind in (None, each.kind)]
    measured.read(plain_measures(measures))
    found = estimates_of(observed(measured, each, tolerances, play) for each in measures)
    return [each for each in found if each.verdict != "info"]
