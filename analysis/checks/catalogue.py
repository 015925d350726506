"""Every check of a game, with its tolerances and its place in the scorecard. Nothing else lists them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import numpy as np
import pandas as pd
from pydantic import AfterValidator, BeforeValidator, Field

from analysis.checks.estimates import Play
from analysis.checks.verdicts import Band
from analysis.measures import endings, majorities, races, runaway, seats, strategies, tension, usage
from analysis.measures.measure import Measure
from analysis.measures.measured_run import Derived
from sims.files.models import Real, Share, Whole
from sims.rules.keys import is_list


def _is_a_pair(pair: Any) -> Any:
    if pair is not None and not (is_list(pair) and len(pair) == 2):
        raise ValueError("give the least and the most that you want, as in [8.5, 9.5]")
    return pair


def _smaller_first(pair: tuple[float, float] | None) -> tuple[float, float] | None:
    if pair and pair[0] > pair[1]:
        raise ValueError("write the smaller number first")
    return pair


Points = Annotated[Real, Field(ge=0, le=1000)]
Few = Annotated[Whole, Field(ge=0, le=20)]
Shares = Annotated[tuple[Share, Share], AfterValidator(_smaller_first)]
Lengths = Annotated[tuple[Points, Points] | None, BeforeValidator(_is_a_pair), AfterValidator(_smaller_first)]
WantedShares = Annotated[tuple[Share, Share] | None, BeforeValidator(_is_a_pair), AfterValidator(_smaller_first)]
Wanted = Annotated[tuple[Real, Real], BeforeValidator(_is_a_pair), AfterValidator(_smaller_first)]


@dataclass(frozen=True)
class Tolerance:
    """How far from ideal is still fine. Users set it by its key, and a brief states it as a target."""

    key: str
    type: Any
    default: Any
    reason: str  # for that default


@dataclass(frozen=True)
class Check:
    """A check with a `measure` needs only plain games. Any other takes an experiment, which applies its tolerances."""

    name: str  # of its figure
    kind: str  # of problem
    area: str  # its row in the scorecard
    tolerances: tuple[Tolerance, ...]
    measure: Measure | Derived | None = None
    band: Callable[..., Band | None] | None = None  # from the measure's table and the tolerances' values, in order
    is_headline: bool = False  # its figure stands for its area, or for each card of its kind
    is_of_use: bool = False  # it asks whether a card is ever taken, which only strong players can show
    is_in_wins: bool = False  # it is what a card adds to the chance of winning

    def applies_to(self, play: Play) -> bool:
        """A study's mixed play passes no verdict, and the underdog's games pass only their own."""
        if "underdog" in (play, self.name):
            return play == self.name
        return play == "strong" or (play != "mixed" and not self.is_of_use)


def observed_check(
    measure: Measure | Derived,
    kind: str,
    area: str,
    band: Callable[..., Band | None],
    *tolerances: Tolerance,
    **flags: bool,
) -> Check:
    return Check(measure.name, kind, area, tolerances, measure, band, **flags)


def _even_seats(table: pd.DataFrame, seat: float) -> Band:
    even = 1 / table["players"]
    return Band(even - seat, even + seat, scale=seat, reference=even)


def _no_stalls(table: pd.DataFrame, stalls: float, ending: float) -> Band:
    """An ending that never happens may be a safety net, so it is judged only if the user asks."""
    is_stall = (table["end_reason"] == endings.STALLED).to_numpy()
    rarest = ending or np.nan
    return Band(np.where(is_stall, -np.inf, rarest), np.where(is_stall, stalls, np.inf), scale=0.03)


def _wanted(scale: float, table: pd.DataFrame, span: tuple[float, float] | None) -> Band | None:
    return Band(*span, scale=scale) if span else None


def _target(measure: Measure, type: Any, scale: float, **flags: bool) -> Check:
    """Makes the check of a figure that has no right value, unless a designer states one."""
    tolerance = Tolerance(measure.name, type, None, _A_CHOICE)
    return observed_check(measure, "target", "targets", partial(_wanted, scale), tolerance, **flags)


def _still_in_it(table: pd.DataFrame, multiple: float) -> Band:
    return Band(multiple, np.inf, scale=0.1, reference=1.0)


def _at_most(table: pd.DataFrame, share: float) -> Band:
    return Band(-np.inf, share, scale=0.1)


def _alive(table: pd.DataFrame, dead: float) -> Band:
    return Band(dead, np.inf, scale=0.005, room=0.1)


def _majorities_matter(table: pd.DataFrame, shares: tuple[float, float]) -> Band:
    return Band(*shares, scale=0.05, room=0.02)


def _majorities_leave_room(table: pd.DataFrame, shares: tuple[float, float]) -> Band:
    return Band(-np.inf, shares[1], scale=0.05, room=0.1)


def _cards_favour_no_seat(table: pd.DataFrame, spread: float) -> Band:
    return Band(-np.inf, spread, scale=spread)


_A_CHOICE = "that is the designer's choice"
# The tolerances that several checks share.
_CARD = Tolerance("card", Share, 0.33, "one card should not be a third of a win")
_MUST_HAVE = Tolerance("must_have", Share, 0.5, "a card is no choice if passing it up halves your chances")
_RELIANCE = Tolerance("reliance", Points, 0.5, "nobody recovers from half a score behind")
_DEAD = Tolerance("dead", Share, 0.01, "most groups would never see it used")
_MAJORITIES = Tolerance(
    "majorities", Shares, (0.02, 0.5), "one source should neither be idle nor outweigh all the others"
)
_MAJORITY_CARD = Tolerance("majority_card", Share, 0.05, "players would notice the card deciding for them")

# In the order of the scorecard's rows.
CHECKS: tuple[Check, ...] = (
    observed_check(
        seats.seat_win_share,
        "seat",
        "seats",
        _even_seats,
        Tolerance("seat", Share, 0.02, "it is one game in fifty"),
        is_headline=True,
    ),
    Check(
        "objective_edge",
        "objective",
        "objectives",
        (Tolerance("objective", Points, 3.0, "it is all that the cheapest objective prints"),),
        is_headline=True,
    ),
    Check(
        "objective_met",
        "objective",
        "objectives",
        (Tolerance("reach", Share, 0.1, "to be dealt it is a plain penalty"),),
    ),
    observed_check(
        majorities.majorities_decide, "majority", "majorities", _majorities_matter, _MAJORITIES, is_headline=True
    ),
    observed_check(majorities.majority_share_of_lead, "majority", "majorities", _majorities_leave_room, _MAJORITIES),
    observed_check(majorities.card_seat_spread, "majority", "majorities", _cards_favour_no_seat, _MAJORITY_CARD),
    Check("card_decides", "majority", "majorities", (_MAJORITIES,)),
    Check("card_favours_seat", "majority", "majorities", (_MAJORITY_CARD,)),
    Check(
        "card_no_contest",
        "majority",
        "majorities",
        (Tolerance("tied", Share, 0.5, "a contest should usually have a winner"),),
    ),
    observed_check(
        endings.end_reason_share,
        "ending",
        "endings",
        _no_stalls,
        Tolerance("stalls", Share, 0.005, "a game must end"),
        Tolerance("ending", Share, 0.0, "an unused ending may be a safety net"),
    ),
    observed_check(
        endings.mean_rounds,
        "length",
        "endings",
        partial(_wanted, 0.5),
        Tolerance("rounds", Lengths, None, _A_CHOICE),
        is_headline=True,
    ),
    Check(
        "viable_routes",
        "strategy",
        "routes",
        (
            Tolerance("routes", Few, 3, "fewer than three is hardly a choice"),
            Tolerance("viable", Share, 0.67, "nobody would choose a way that wins less"),
        ),
        is_headline=True,
    ),
    Check(
        "restaurant_gap",
        "restaurant",
        "restaurants",
        (
            Tolerance("peer", Points, 3.0, "it is all that a middling restaurant prints"),
            Tolerance("no_peer", Share, 0.05, "a dearer card rightly gives more for each copy"),
        ),
        is_headline=True,
    ),
    Check("restaurant_strength", "restaurant", "restaurants", (_CARD, _MUST_HAVE), is_in_wins=True),
    Check("restaurant_reliance", "restaurant", "restaurants", (_RELIANCE,)),
    observed_check(usage.restaurant_taken, "restaurant", "restaurants", _alive, _DEAD, is_of_use=True),
    observed_check(
        races.race,
        "race",
        "restaurants",
        _still_in_it,
        Tolerance("race", Share, 0.5, "to be a turn late for a card should not halve your chances"),
        is_of_use=True,
    ),
    Check("row_reliance", "row", "rows", (_RELIANCE,), is_headline=True),
    observed_check(usage.row_taken, "row", "rows", _alive, _DEAD, is_of_use=True),
    Check(
        "pigeon_edge",
        "pigeon",
        "pigeons",
        (
            Tolerance(
                "pigeon",
                Points,
                6.0,
                "one blind draw should not gain more over another than the dearest objective pays",
            ),
        ),
        is_headline=True,
    ),
    Check("pigeon_strength", "pigeon", "pigeons", (_CARD, _MUST_HAVE), is_in_wins=True),
    observed_check(usage.pigeon_taken, "pigeon", "pigeons", _alive, _DEAD, is_of_use=True),
    observed_check(
        runaway.left_when_settled,
        "runaway",
        "tension",
        _at_most,
        Tolerance("runaway", Share, 0.33, "the last third should still matter"),
        is_headline=True,
    ),
    observed_check(
        runaway.out_of_it,
        "out_of_it",
        "out_of_it",
        _at_most,
        Tolerance(
            "out_of_it", Share, 0.15, "above it, about every other game of four has someone who only waits for the end"
        ),
        is_headline=True,
    ),
    _target(endings.minutes, Lengths, 2.5, is_headline=True),
    _target(tension.margin, WantedShares, 0.02),
    _target(strategies.objective_share, WantedShares, 0.02),
    _target(strategies.majority_share, WantedShares, 0.02),
    _target(strategies.underdog, Lengths, 0.1),
)

CHECK_NAMED = {check.name: check for check in CHECKS}
TOLERANCES = {tolerance.key: tolerance for check in CHECKS for tolerance in check.tolerances}
AREAS = tuple(dict.fromkeys(check.area for check in CHECKS))
AREA_OF_KIND = {check.kind: check.area for check in CHECKS}
HEADLINE_OF_AREA = {check.area: check.name for check in CHECKS if check.is_headline}
