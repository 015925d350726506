"""Every check that one run's games can pass or fail. Those that take an experiment are in `experiments/judging.py`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import partial

import numpy as np
import pandas as pd

from analysis.checks.tolerances import Tolerances
from analysis.checks.verdicts import Band
from analysis.measures import endings, majorities, objectives, runaway, seats, strategies, usage
from analysis.measures.means import mean
from analysis.measures.measure import Derived, Measure
from sims.runs.run import Run


class Scope(Enum):
    """The games in which a check passes verdicts. A study's mixed play passes none."""

    ANY = "strong play, and a user's own run"
    STRONG = "strong play"
    SCREEN = "a user's own run, where it can raise an alarm but clear no card: only an experiment can"
    NONE = "none; the band only gives a sentence its reference"


@dataclass(frozen=True)
class Check:
    kind: str  # of problem; `remedies.LEVERS` has what `balance` tries for each
    measure: Measure | Derived
    band: Callable[[pd.DataFrame, Tolerances, Run], Band | None]  # for the measure's table; None passes no verdict
    scope: Scope = Scope.ANY


def _no_stalls(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    """An ending that never happens may be a safety net, so it is judged only if the user asks."""
    stalled, rarest = (table["end_reason"] == endings.STALLED).to_numpy(), tolerances.ending or np.nan
    return Band(np.where(stalled, -np.inf, rarest), np.where(stalled, tolerances.stalls, np.inf), 0.03)


def _wanted_length(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band | None:
    return Band(*tolerances.rounds, 0.5) if tolerances.rounds else None


def _even_seats(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    even = 1 / table["players"]
    return Band(even - tolerances.seat, even + tolerances.seat, tolerances.seat, even)


def _no_runaway(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    return Band(-np.inf, tolerances.runaway, 0.1)


def _alive(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    return Band(tolerances.dead, np.inf, 0.005, room=0.1)


def _majorities_matter(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    return Band(*tolerances.majorities, 0.05, room=0.02)


def _majorities_leave_room(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    return Band(-np.inf, tolerances.majorities[1], 0.05, room=0.1)


def _cards_favour_no_seat(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    return Band(-np.inf, tolerances.majority_card, tolerances.majority_card)


def _modest_restaurant(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    return Band(-np.inf, tolerances.restaurant, 0.25)


def _beside(overall: Measure, table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    keys = ["players", *overall.keys]
    return Band(np.nan, np.nan, 1.0, table[keys].merge(mean(run, overall), "left", keys)["estimate"].to_numpy())


def _no_gift(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    middle = table.groupby("players")["estimate"].transform("median")
    return Band(-np.inf, middle + tolerances.objective, tolerances.objective / 3, middle)


def _no_trap(table: pd.DataFrame, tolerances: Tolerances, run: Run) -> Band:
    return Band(-tolerances.trap, np.inf, 1.0)


CHECKS: tuple[Check, ...] = (
    Check("seat", seats.seat_win_share, _even_seats),
    Check("ending", endings.end_reason_share, _no_stalls),
    Check("length", endings.mean_rounds, _wanted_length),
    Check("runaway", runaway.left_when_settled, _no_runaway),
    Check("majority", majorities.majorities_decide, _majorities_matter),
    Check("majority", majorities.majority_share_of_lead, _majorities_leave_room),
    Check("majority", majorities.card_seat_spread, _cards_favour_no_seat),
    Check("restaurant", usage.restaurant_taken, _alive, Scope.STRONG),
    Check("row", usage.row_taken, _alive, Scope.STRONG),
    Check("pigeon", usage.pigeon_taken, _alive, Scope.STRONG),
    Check("restaurant", strategies.restaurant_rate, _modest_restaurant, Scope.SCREEN),
    Check("objective", objectives.objective_payout, _no_gift, Scope.SCREEN),
    Check("objective", objectives.objective_net_when_kept, _no_trap, Scope.SCREEN),
    Check("majority", majorities.card_seat_win_share, partial(_beside, seats.seat_win_share), Scope.NONE),
    Check("majority", majorities.card_player_win_share, partial(_beside, strategies.player_win_share), Scope.NONE),
)


def sources_of_checks(checks: Iterable[Check] | None = None) -> list[Measure]:
    """The measures to read for some checks; by default, for those that any run can be put to."""
    checks = [each for each in CHECKS if each.scope != Scope.STRONG] if checks is None else checks
    measures = [each.measure for each in checks]
    return [source for each in measures for source in (each.sources if isinstance(each, Derived) else [each])]
