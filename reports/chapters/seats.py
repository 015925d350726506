"""Does turn order matter, and why?"""

import itertools

from analysis.measures import seats as measures
from reports.findings import Finding
from reports.writing import pictures, tables
from reports.writing.answer import Answer
from reports.writing.writer import ChapterWriter

MEASURES = measures.MEASURES
MIXED_MEASURES = (measures.seat_win_share,)


def write(writer: ChapterWriter) -> None:
    words = writer.words
    tolerance = writer.study.tolerances.seat
    writer.ask("seat_favoured")
    shares = writer.answer_with_mixed(measures.seat_win_share)
    bonus = writer.answer(measures.seat_compensation)

    unfair = writer.tell_verdicts("seats", shares.findings, tolerance=100 * tolerance)["problem"]
    count = unfair[-1].players if unfair else writer.largest_table
    extremes = shares.extremes(count)
    seats = shares.at(count)
    if extremes:
        writer.tell("seats_gap", **extremes, even=1 / count)
    elif seats:
        key = "seats_alike" if seats[0].has_enough_deals else "seats_so_far"
        writer.tell(key, found=seats, first=seats[0])
    if unfair and extremes:
        writer.diagnosis("seat").summary += [words("tell.seats_unfair", found=unfair), writer.section.answer[-1]]
        _explain(writer, extremes["highest"])

    drawing = pictures.seat_columns(shares, words, pictures.even_share)
    writer.draw("seat_win_share", drawing, _pattern(shares), rings=words("shows.rings") if shares.mixed else "")
    writer.print_table(tables.grid(words, "seats", [shares, bonus]))


def _explain(writer: ChapterWriter, best: Finding) -> None:
    """Tells where the best seat's lead shows. That is no cause: the chapter on levers finds those."""
    sources = writer.look_up(writer.study.observe(measures.seat_lead_by_source))
    ranked = sources.ranked(best.players, **best.subject)
    if ranked and ranked[0].sign > 0:
        writer.tell("seats_source", seat=best, source=ranked[0])


def _pattern(shares: Answer) -> str:
    """Returns the key of the chart title that fits the seats' win shares."""
    neighbours = [pair for count in shares.counts for pair in itertools.pairwise(shares.at(count))]
    if all(seat.clearly_above(following) for seat, following in neighbours):
        return "later_seats_lose"
    if not shares.findings.problems:
        return "seats_even" if {finding.verdict for finding in shares.findings} == {"fine"} else "no_seat_clear"
    return "seats_uneven"
