"""Every check that a run's own games can pass or fail. Reports, Trust and `balance` all follow `CHECKS`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from analysis.checks import remedies
from analysis.checks.estimates import Estimate
from analysis.checks.remedies import Remedy
from analysis.checks.tolerances import Tolerances
from analysis.checks.verdicts import Band
from analysis.measures import endings, majorities, objectives, seats, strategies
from analysis.measures.means import mean
from analysis.measures.measure import Measure
from sims.runs.run import Run


@dataclass(frozen=True)
class Check:
    measure: Measure
    band: Callable[[pd.DataFrame, Tolerances, Run], Band | None]  # for the measure's table; None passes no verdict
    remedies: Callable[[Estimate, Run], Iterable[Remedy]] = lambda problem, run: ()  # what `balance` tries
    mended_by: tuple[str, ...] = ("players",)  # one change should mend all problems that agree in these columns


def _ending_in_reach(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    stalled = (table["end_reason"] == endings.STALLED).to_numpy()
    return Band(np.where(stalled, -np.inf, tolerances.ending), np.where(stalled, tolerances.stalls, np.inf), 0.03)


def _wanted_length(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band | None:
    return Band(*tolerances.rounds, 0.5) if tolerances.rounds else None


def _even_seats(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    even = 1 / table["players"]
    return Band(even - tolerances.seat, even + tolerances.seat, tolerances.seat, even)


def _no_dominance(table: pd.DataFrame, tolerances: Tolerances, run: Run, mixed_skill: bool) -> Band | None:
    """Each of its two measures is judged in one kind of run: with players of other skill, or without."""
    if strategies.mixes_skill(run) != mixed_skill or table["player"].nunique() == 1:
        return None
    even = 1 / table["players"]
    return Band(-np.inf, even + tolerances.player, tolerances.player, even)


def _modest_restaurant(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    return Band(-np.inf, tolerances.restaurant, 0.25)


def _card_favours_no_seat(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    return _near(seats.seat_win_share, table, tolerances.majority_card, run)


def _card_favours_no_player(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band | None:
    return _near(strategies.player_win_share, table, tolerances.majority_card, run) if run.players[1:] else None


def _near(overall: Measure, table: pd.DataFrame, tolerance: float, run: Run) -> Band:
    # A card's games are part of the overall figure, so treating that as exact errs on the safe side.
    keys = ["players", *overall.keys]
    usual = table[keys].merge(mean(run, overall), "left", keys)["estimate"].to_numpy()
    return Band(usual - tolerance, usual + tolerance, tolerance, usual)


def _no_gift(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    middle = table.groupby("players")["estimate"].transform("median")
    return Band(-np.inf, middle + tolerances.objective, tolerances.objective / 3, middle)


def _no_trap(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    return Band(-tolerances.trap, np.inf, 1.0)


CHECKS: tuple[Check, ...] = (
    Check(endings.end_reason_share, _ending_in_reach, remedies.other_ending, ("players", "end_reason")),
    Check(endings.mean_rounds, _wanted_length, remedies.other_length),
    Check(seats.seat_win_share, _even_seats, remedies.starting_points),
    Check(strategies.player_win_share, partial(_no_dominance, mixed_skill=False), remedies.levers_on_styles),
    Check(strategies.style_win_share, partial(_no_dominance, mixed_skill=True), remedies.levers_on_styles),
    Check(strategies.restaurant_rate, _modest_restaurant, remedies.restaurant_points, ("restaurant",)),
    Check(majorities.card_seat_win_share, _card_favours_no_seat),
    Check(majorities.card_player_win_share, _card_favours_no_player),
    Check(objectives.objective_payout, _no_gift, remedies.objective_numbers, ("objective",)),
    Check(objectives.objective_net_when_kept, _no_trap, remedies.objective_numbers, ("objective",)),
)


def checked_measures() -> list[Measure]:
    return [check.measure for check in CHECKS]
