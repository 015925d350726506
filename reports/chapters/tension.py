"""How close the finish is, and when the winner is decided."""

from analysis.measures import tension as measures
from analysis.measures.means import distribution
from analysis.measures.runaway import left_when_settled
from reports.chapters.writer import ChapterWriter
from reports.charts import plots

MEASURES = measures.MEASURES


def write(writer: ChapterWriter) -> None:
    evidence, words = writer.evidence, writer.words
    writer.ask("closeness")
    margin, close = writer.answer(measures.winning_margin), writer.answer(measures.close_finish)
    writer.show(margin.findings, close.at(writer.most), writer.answer(measures.level_on_points).at(writer.most))
    spread = writer.keep_each(
        "margin_share", lambda each: distribution(each.run, measures.games_by_margin, measures.CLOSE)
    )
    axes = (words("axis.margin"), words("axis.games"))
    writer.chart("margins", plots.curves(close.findings[-1].text, spread, words, "margin", "share", axes))

    writer.ask("decided")
    leaders = writer.answer(measures.leader_win_share)
    writer.show(writer.answer(measures.decided_at).findings)
    # Rounds that few games reach would only add noise to the chart.
    solid = leaders.table[leaders.table["games"] >= 0.1 * leaders.table.groupby("players")["games"].transform("max")]
    last = solid.query("players == @writer.most")["round"].max()
    for middle in leaders.at(writer.most, round=(last + 1) // 2):
        axes = (words("axis.round"), words("axis.leader_wins"))
        writer.chart(leaders.name, plots.curves(middle.text, solid, words, "round", "share", axes))
    writer.note("sample", games=writer.reference.run.detailed_games)

    writer.ask("too_early")
    settled = writer.answer(left_when_settled)
    writer.show(settled.findings)
    writer.note("runaway_tolerance", tolerance=evidence.tolerances.runaway)

    writer.ask("runaway")
    if early := writer.answer(measures.early_income_win_share):
        writer.show(early.findings)
        writer.note("observed")
