"""Does turn order matter, and why?"""

import itertools

from analysis.measures import seats as measures
from reports.findings import Finding
from reports.writing import pictures, tables
from reports.writing.answer import Answer
from reports.writing.remedies import tell_remedy
from reports.writing.shifts import with_the_round_played_out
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
    count = unfair[-1].players if unfair else writer.largest
    extremes = shares.extremes(count)
    if extremes:
        writer.tell("seats_gap", **extremes, even=1 / count)
    elif found := shares.at(count):
        writer.tell("seats_alike" if found[0].is_solid else "seats_so_far", found=found, first=found[0])
    if unfair and extremes:
        writer.diagnosis("seat").summary += [words("tell.seats_unfair", found=unfair), writer.section.answer[-1]]
        _explain(writer, extremes["highest"])
        tell_remedy(writer, "seat")
    drawing = pictures.seat_columns(shares, words, pictures.even_share)
    writer.draw("seat_win_share", drawing, _pattern(shares), rings=words("shows.rings") if shares.mixed else "")
    writer.print_table(tables.grid(words, "seats", [shares, bonus]))


def _explain(writer: ChapterWriter, best: Finding) -> None:
    diagnosis = writer.diagnosis("seat")
    sources = writer.look_up(writer.study.observe(measures.seat_lead_by_source))
    for source in sources.ranked(best.players, **best.subject)[:1]:
        if source.sign > 0:
            diagnosis.cause.append(writer.tell("seats_source", seat=best, source=source))
    shift = with_the_round_played_out(writer, best.players, best.subject["seat"])
    if shift and shift.sign < 0 and not writer.study.ruleset.rules.start_moves:
        diagnosis.cause.append(writer.tell("seats_turn_fewer"))


def _pattern(shares: Answer) -> str:
    seats = [shares.at(count) for count in shares.counts]
    if all(one.clearly_above(following) for each in seats for one, following in itertools.pairwise(each)):
        return "later_seats_lose"
    if not shares.findings.problems:
        return "seats_even" if {each.verdict for each in shares.findings} == {"fine"} else "no_seat_clear"
    return "seats_uneven"
