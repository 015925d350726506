"""Is a seat favoured, and by how many points?"""

import pandas as pd

from analysis.chapter import Chapter
from analysis.draft import Draft, even_share, zero
from analysis.findings import Band
from analysis.inquiry import Inquiry, judges
from analysis.logs import Logs
from analysis.tally import Seen, measure


@measure("share", "seat")
def seat_win_share(logs: Logs) -> Seen:
    return Seen(logs.seats, logs.seats["win"])


@judges(seat_win_share)
def _fair(inquiry: Inquiry, table: pd.DataFrame) -> Band:
    even, tolerance = 1 / table["players"], inquiry.tolerances.seat
    return Band(even - tolerance, even + tolerance, tolerance, even)


@measure("gain", "seat")
def seat_compensation(logs: Logs) -> Seen:
    """The bonus that would bring a seat's mean score level with the first seat's."""
    seats = logs.seats
    return Seen(seats, logs.by_seat(seats["total"])[seats["at"], 0] - seats["total"], seats["seat"] > 0)


def write(inquiry: Inquiry) -> Chapter:
    draft = Draft("seats", inquiry)
    draft.ask("seat_favoured")
    shares = draft.answer(seat_win_share)
    draft.show(shares.problems_or(shares.highest()), shares.highest())
    draft.note("seat_tolerance", tolerance=100 * inquiry.tolerances.seat)
    draft.dots(shares, shares.highest(), "win_share", reference=even_share, ranked=False)

    draft.ask("compensation")
    bonus = draft.answer(seat_compensation)
    draft.show(bonus.highest())
    draft.dots(bonus, bonus.highest(), "points", reference=zero, ranked=False)
    return draft.done()
