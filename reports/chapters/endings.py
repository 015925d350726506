"""What ends the game and when, what the sudden end costs, and who sets it off."""

from dataclasses import replace
from typing import Any

from analysis.checks.estimates import Figures
from analysis.measures import endings as measures
from reports.chapters import ways_to_end
from reports.charts import plots
from reports.charts.chart import ENDING_COLOURS
from reports.findings import Finding
from reports.writing import pictures, tables
from reports.writing.answer import Answer
from reports.writing.problems import tell_problems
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
    """Tells what usually ends the game, and after how many rounds."""
    reasons = writer.answer_with_mixed(measures.end_reason_share)
    length = _length(writer)
    usual = [max(reasons.at(count), key=lambda share: share.estimate) for count in reasons.counts]
    for reason in dict.fromkeys(share.subject["end_reason"] for share in usual):
        shares = [share for share in usual if share.subject["end_reason"] == reason]
        writer.tell("usual_end", found=shares, how=_how(writer, reason))
    if length:
        writer.tell("length", found=length.findings)
    minutes = writer.answer(measures.minutes)
    if minutes.with_enough_deals():
        writer.tell("minutes", found=minutes.with_enough_deals(), seconds=writer.study.tolerances.move_seconds)
    tell_problems(writer, [*reasons.findings, *length.findings, *minutes.findings])
    _tell_unused_endings(writer, reasons)

    _draw_rounds(writer, reasons, usual)
    rounds = writer.answer(measures.rounds_by_end_reason)
    ender_wins = writer.answer(measures.ender_win_share_by_reason)
    writer.print_table(tables.grid(writer.words, "endings", [reasons, rounds, ender_wins]))


def _tell_unused_endings(writer: ChapterWriter, reasons: Answer) -> None:
    """Tells which endings no game had, and where the restaurants cannot end a game at all."""
    ruleset = writer.study.ruleset
    if reasons.with_enough_deals():
        unseen = []
        for name in ruleset.rules.end_reasons:
            shares = reasons.at(end_reason=name)
            if name != measures.STALLED and not any(share.estimate for share in shares):
                unseen.append(shares[0])
        if unseen:
            writer.tell("unused_ends", found=unseen)

    for count in writer.study.counts:
        if measures.restaurants_cannot_end(ruleset, count):
            cause = writer.tell("unreachable", n=count, needed=ruleset.table(count).end_restaurants)
            writer.diagnosis("ending").cause.append(cause)


def _draw_rounds(writer: ChapterWriter, reasons: Answer, usual: list[Finding]) -> None:
    """Draws the games' lengths by ending. `usual` holds the commonest ending at each table size."""
    words = writer.words
    spread = writer.study.reference.shares_of_games(measures.games_by_ending)
    writer.keep_table("rounds_by_ending", spread)
    labels = {}
    for share in reasons.findings:
        reason = share.subject["end_reason"]
        name = words.name("end_reason", reason)
        labels[share.players, reason] = words("panel.ending", share=share, name=name)
    drawing = plots.histograms(spread, words, "rounds", words("axis.rounds"), "end_reason", ENDING_COLOURS, labels)

    usual_reasons = {share.subject["end_reason"] for share in usual}
    is_one = len(usual_reasons) == 1 and all(share.low > 0.5 for share in usual)
    title = "one_ending" if is_one else "several_endings"
    writer.draw("rounds_by_ending", drawing, title, usual=usual[0])


def _how(writer: ChapterWriter, reason: str) -> str:
    """Says how a game comes to end for this reason."""
    rules = writer.study.ruleset.rules
    return writer.words(f"how.{reason}", count=rules.end_rows, rounds=rules.max_rounds, last=rules.end_round)


def _length(writer: ChapterWriter) -> Answer:
    """Records the mean number of rounds, with a study's mixed play beside it."""
    study = writer.study

    def recorded(figures: Figures) -> Answer:
        table = measures.within_the_rules(study.ruleset, figures.table)
        return writer.record(figures._replace(table=table))

    mixed = recorded(study.observe_styles(measures.mean_rounds)) if study.has_mixed_play else None
    return replace(recorded(study.observe(measures.mean_rounds)), mixed=mixed)


def _who(writer: ChapterWriter) -> None:
    """Tells which seats end the game, and how often the player who ends it wins."""
    enders = writer.answer(measures.seat_ends_game)
    wins = writer.answer(measures.ender_win_share)
    if writer.study.ruleset.rules.end_round and not any(finding.estimate for finding in enders.findings):
        writer.tell("nobody_ends")
        return
    extremes = writer.tell_spread("ender", enders)
    if wins.with_enough_deals():
        writer.tell("ender_wins", found=wins.with_enough_deals())
    drawing = pictures.seat_columns(enders, writer.words, pictures.even_share)
    writer.draw(enders.name, drawing, "ender" if extremes else "enders_alike", **extremes)


def _sudden_end(writer: ChapterWriter) -> None:
    """Tells what a sudden end costs the seats that miss their last turn."""
    if writer.study.ruleset.rules.end_timing != "immediate":
        writer.tell("rounds_finish")
        shift = with_the_round_played_out(writer, writer.largest_table, 0, undone=True)
        if shift and shift.sign:
            writer.tell("if_sudden", shift=shift)
        return

    missed = writer.answer(measures.seat_misses_turn)
    cost = writer.answer(measures.seat_points_missed)
    last: dict[str, Any] = {"players": writer.largest_table, "seat": writer.largest_table - 1}
    rotates = writer.study.ruleset.rules.start_moves
    shared = missed.with_enough_deals(writer.largest_table)
    turns = missed.one(**last)
    points = cost.one(**last)
    if rotates and shared:
        writer.tell("missed_turn_shared", found=shared, first=shared[0])
        writer.remark("missed_turns")
    elif turns and points:
        writer.tell("missed_turn", turns=turns, points=points)
        shift = with_the_round_played_out(writer, **last)
        if shift and shift.has_enough_deals:
            writer.tell("played_out" if shift.sign else "played_out_unclear", shift=shift)
        writer.remark("missed_turns")

    title = "later_seats_pay" if cost.extremes(writer.largest_table) and not rotates else "missed_points"
    writer.draw(cost.name, pictures.seat_columns(cost, writer.words), title)
    writer.print_table(tables.grid(writer.words, "missed", [missed, cost]))
