"""How games end, how long they last, and who gains from the ending."""

from dataclasses import replace

from analysis.measures import endings as measures
from analysis.measures.means import distribution
from reports.chapters.writer import ChapterWriter
from reports.charts import plots
from sims.rules.vocabulary import END_REASONS

MEASURES = measures.MEASURES


def write(writer: ChapterWriter) -> None:
    evidence, words = writer.evidence, writer.words
    writer.ask("end_reasons")
    reasons = writer.answer(measures.end_reason_share)
    stalls = reasons.at(end_reason=measures.STALLED)
    writer.beside(reasons, reasons.highest(), evidence.tolerances.share)
    writer.show(each for each in reasons.findings.problems if each not in stalls)
    for reason in (each for each in END_REASONS if each != measures.STALLED):
        if not any(each.estimate for each in reasons.at(end_reason=reason)):
            writer.note("ending_unused", reason=words.name("end_reason", reason))
    for count in evidence.counts:
        if measures.restaurants_cannot_end(evidence.run.ruleset, count):
            writer.note("unreachable", n=count, needed=evidence.run.ruleset.table(count).end_restaurants)
    if evidence.tolerances.ending:
        writer.note("ending_tolerance", tolerance=evidence.tolerances.ending)
    title, axis = reasons.highest()[-1].text, words("axis.games")
    writer.chart(reasons.name, plots.stacked(title, reasons.table, words, "players", "end_reason", "share", axis))

    writer.ask("stalls")
    writer.show(stalls)

    writer.ask("length")
    _length_of_games(writer)

    writer.ask("ender")
    by_reason, enders = writer.answer(measures.ender_win_share_by_reason), writer.answer(measures.seat_ends_game)
    writer.show(
        writer.answer(measures.ender_win_share).findings, by_reason.highest(writer.most), enders.highest(writer.most)
    )
    writer.note("ender")

    writer.ask("missed_turns")
    if evidence.run.ruleset.rules.end_timing == "immediate":
        missed, cost = writer.answer(measures.seat_misses_turn), writer.answer(measures.seat_points_missed)
        writer.show(missed.highest(), cost.highest())
        writer.note("missed_turns")
        writer.dots(cost, cost.highest(), "points", ranked=False)
    else:
        writer.note("rounds_finish")


def _length_of_games(writer: ChapterWriter) -> None:
    answers = []
    for evidence in {id(each): each for each in (writer.evidence, writer.reference)}.values():
        figures = evidence.figures(measures.mean_rounds)
        answers += writer.add_all(
            [figures._replace(table=measures.within_the_rules(evidence.run.ruleset, figures.table))]
        )
    length = replace(answers[-1], mixed=answers[0] if answers[1:] else None)
    writer.beside(length, length.findings, writer.evidence.tolerances.length)
    writer.show(writer.answer(measures.rounds_by_end_reason).highest(writer.most))
    spread = writer.keep_each("rounds_share", lambda each: distribution(each.run, measures.games_by_length))
    axes = (writer.words("axis.rounds"), writer.words("axis.games"))
    writer.chart("length", plots.curves(length.findings[-1].text, spread, writer.words, "rounds", "share", axes))
