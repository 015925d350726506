"""Wins and points by seat."""

from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, each_of, measure
from sims.rules.vocabulary import SCORE_PARTS


@measure("share", "seat")
def seat_win_share(logs: Logs) -> Observations:
    """The share of games that each seat wins."""
    return Observations(logs.seats, logs.seats["win"])


@measure("gain", "seat")
def seat_compensation(logs: Logs) -> Observations:
    """The bonus that would bring a seat's mean score level with the first seat's."""
    seats = logs.seats
    return Observations(seats, logs.by_seat(seats["total"])[seats["at"], 0] - seats["total"], where=seats["seat"] > 0)


@measure("gain", "seat", "source")
def seat_lead_by_source(logs: Logs) -> Observations:
    """Each seat's lead over its rivals, in the points from each source."""
    leads = {name: logs.over_rivals(logs.seats[name]) for name in (*SCORE_PARTS, "bonus")}
    return each_of(logs.seats[["at", "players", "seat"]], "source", leads)


MEASURES = (
    seat_win_share,
    seat_compensation,
    seat_lead_by_source,
)
