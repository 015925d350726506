"""What ends the game and when, what the sudden end costs, and who sets it off."""

from dataclasses import replace
from typing import Any

from analysis.checks.estimates import Figures
from analysis.measures import endings as measures
from reports.chapters import ways_to_end
from reports.charts import plots
from reports.charts.chart import ENDING_COLOURS
from reports.writing import pictures, tables
from reports.writing.answer import Answer
from reports.writing.problems import tell_problems
from reports.writing.remedies import tell_remedy
from reports.writing.shifts import with_the_round_played_out
from reports.writing.writer import ChapterWriter

MEASURES = measures.MEASURES
MIXED_MEASURES = (measures.end_reason_share, measures.mean_rounds)


def write(writer: ChapterWriter) -> None:
    writer.ask("end_reasons")
    _what_and_when(writer)
    writer.ask("other_endings")
    ways_to_end.write(writer)
    writer.ask("missed_turns")
    _sudden_end(writer)
    writer.ask("ender")
    _who(writer)


def _what_and_when(writer: ChapterWriter) -> None:
    study = writer.study
    words = writer.words
    ruleset = writer.study.ruleset
    reasons = writer.answer_with_mixed(measures.end_reason_share)
    length = _length(writer)
    usual = [max(reasons.at(count), key=lambda each: each.estimate) for count in reasons.counts]
    for reason in dict.fromkeys(each.subject["end_reason"] for each in usual):
        found = [each for each in usual if each.subject["end_reason"] == reason]
        writer.tell("usual_end", found=found, how=_how(writer, reason))
    if length:
        writer.tell("length", found=length.findings)
    tell_problems(writer, [*reasons.findings, *length.findings])
    tell_remedy(writer, "length")
    unused = [
        name for name in ruleset.rules.end_reasons if not any(each.estimate for each in reasons.at(end_reason=name))
    ]
    if reasons.solid() and (unseen := [reasons.at(end_reason=name)[0] for name in unused if name != measures.STALLED]):
        writer.tell("unused_ends", found=unseen)
    for count in (each for each in study.counts if measures.restaurants_cannot_end(ruleset, each)):
        cause = writer.tell("unreachable", n=count, needed=ruleset.table(count).end_restaurants)
        writer.diagnosis("ending").cause.append(cause)

    spread = writer.keep_table("rounds_by_ending", study.reference.shares_of_games(measures.games_by_ending))
    labels = {
        (each.players, each.subject["end_reason"]): words(
            "panel.ending", share=each, name=words.name("end_reason", each.subject["end_reason"])
        )
        for each in reasons.findings
    }
    drawing = plots.histograms(spread, words, "rounds", words("axis.rounds"), "end_reason", ENDING_COLOURS, labels)
    is_one = len({each.subject["end_reason"] for each in usual}) == 1 and all(each.low > 0.5 for each in usual)
    writer.draw("rounds_by_ending", drawing, "one_ending" if is_one else "several_endings", usual=usual[0])
    by_reason = map(writer.answer, (measures.rounds_by_end_reason, measures.ender_win_share_by_reason))
    writer.print_table(tables.grid(words, "endings", [reasons, *by_reason]))


def _how(writer: ChapterWriter, reason: str) -> str:
    ruleset = writer.study.ruleset
    return writer.words(
        f"how.{reason}", count=ruleset.rules.end_rows, rounds=ruleset.rules.max_rounds, last=ruleset.rules.end_round
    )


def _length(writer: ChapterWriter) -> Answer:
    study = writer.study

    def recorded(figures: Figures) -> Answer:
        return writer.record(figures._replace(table=measures.within_the_rules(study.ruleset, figures.table)))

    mixed = recorded(study.observe_styles(measures.mean_rounds)) if study.has_mixed_play else None
    return replace(recorded(study.observe(measures.mean_rounds)), mixed=mixed)


def _who(writer: ChapterWriter) -> None:
    enders = writer.answer(measures.seat_ends_game)
    wins = writer.answer(measures.ender_win_share)
    if writer.study.ruleset.rules.end_round and not any(each.estimate for each in enders.findings):
        writer.tell("nobody_ends")
        return
    extremes = writer.tell_spread("ender", enders)
    if wins.solid():
        writer.tell("ender_wins", found=wins.solid())
    drawing = pictures.seat_columns(enders, writer.words, pictures.even_share)
    writer.draw(enders.name, drawing, "ender" if extremes else "enders_alike", **extremes)


def _sudden_end(writer: ChapterWriter) -> None:
    if writer.study.ruleset.rules.end_timing != "immediate":
        writer.tell("rounds_finish")
        shift = with_the_round_played_out(writer, writer.largest, 0, undone=True)
        if shift and shift.sign:
            writer.tell("if_sudden", shift=shift)
        return
    missed = writer.answer(measures.seat_misses_turn)
    cost = writer.answer(measures.seat_points_missed)
    last: dict[str, Any] = {"players": writer.largest, "seat": writer.largest - 1}
    rotates = writer.study.ruleset.rules.start_moves
    if rotates and (found := missed.solid(writer.largest)):
        writer.tell("missed_turn_shared", found=found, first=found[0])
        writer.remark("missed_turns")
    elif (turns := missed.one(**last)) and (points := cost.one(**last)):
        writer.tell("missed_turn", turns=turns, points=points)
        shift = with_the_round_played_out(writer, **last)
        if shift and shift.is_solid:
            writer.tell("played_out" if shift.sign else "played_out_unclear", shift=shift)
        writer.remark("missed_turns")
    title = "later_seats_pay" if cost.extremes(writer.largest) and not rotates else "missed_points"
    writer.draw(cost.name, pictures.seat_columns(cost, writer.words), title)
    writer.print_table(tables.grid(writer.words, "missed", [missed, cost]))
