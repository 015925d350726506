"""Wins and points by seat."""

from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, measure


@measure("share", "seat")
def seat_win_share(logs: Logs) -> Observations:
    return Observations(logs.seats, logs.seats["win"])


@measure("gain", "seat")
def seat_compensation(logs: Logs) -> Observations:
    """The bonus that would bring a seat's mean score level with the first seat's."""
    seats = logs.seats
    return Observations(seats, logs.by_seat(seats["total"])[seats["at"], 0] - seats["total"], seats["seat"] > 0)


MEASURES = (
    seat_win_share,
    seat_compensation,
)
