"""How games end, how long they last, and who gains from the ending."""

from analysis.measures import endings as measures
from analysis.measures.means import distribution
from reports.chapters.writer import ChapterWriter
from reports.charts import plots

MEASURES = measures.MEASURES


def write(writer: ChapterWriter) -> None:
    evidence, words = writer.evidence, writer.words
    writer.ask("end_reasons")
    reasons = writer.answer(measures.end_reason_share)
    stalls = reasons.at(end_reason=measures.STALLED)
    writer.show(reasons.highest(), [each for each in reasons.findings.problems if each not in stalls])
    for count in evidence.counts:
        if measures.restaurants_cannot_end(evidence.run.ruleset, count):
            writer.note("unreachable", n=count, needed=evidence.run.ruleset.table(count).end_restaurants)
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
    run = writer.evidence.run
    table = measures.within_the_rules(run.ruleset, writer.evidence.table(measures.mean_rounds))
    length = writer.add(measures.mean_rounds.name, measures.mean_rounds.unit, (), table)
    writer.show(length.findings, writer.answer(measures.rounds_by_end_reason).highest(writer.most))
    spread = writer.keep("rounds_share", distribution(run, measures.games_by_length))
    axes = (writer.words("axis.rounds"), writer.words("axis.games"))
    writer.chart("length", plots.curves(length.findings[-1].text, spread, writer.words, "rounds", "share", axes))
