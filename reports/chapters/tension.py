"""When the winner is known, and how close the finish is."""

from analysis.measures import tension as measures
from analysis.measures.means import distribution
from analysis.measures.runaway import left_when_settled
from reports.chapters import pictures
from reports.chapters.problems import tell_problems
from reports.chapters.writer import ChapterWriter
from reports.charts import panels, plots

MEASURES = measures.MEASURES
_USUALLY = 2 / 3


def write(writer: ChapterWriter) -> None:
    words, tolerance = writer.words, writer.evidence.tolerances.runaway
    writer.ask("too_early")
    settled, early = writer.answer(left_when_settled), writer.answer(measures.early_income_win_share)
    tell_problems(writer, settled.findings)
    writer.tell_verdicts("runaway", [each for each in settled.findings if each.verdict != "problem"], most=tolerance)
    problems = settled.findings.problems
    if rich := early.one(problems[0].players if problems else writer.most):
        writer.diagnosis("runaway").cause.append(writer.tell("early_income", rich=rich, rounds=measures.EARLY))
    margin, close, _ = map(writer.answer, (measures.winning_margin, measures.close_finish, measures.level_on_points))
    if margin.solid() and close.solid():
        writer.tell("closeness", margin=margin.solid(), close=close.solid(), points=measures.CLOSE)
    writer.answer(measures.decided_at)
    writer.remark("runaway_tolerance", tolerance=tolerance)

    if problems:
        shown = panels.Panel("", {each.players: each for each in settled.findings}, band=problems[0].tolerance)
        rows = {count: words.name("players", count) for count in shown.marks}
        writer.draw(settled.name, panels.dots([shown], rows, words), "settled_early", found=problems)
    leaders = writer.answer(measures.leader_win_share)
    usually = next((each for each in leaders.solid(writer.most) if each.low > _USUALLY), None)
    drawing = pictures.by_round(leaders, words, "round", pictures.even_share)
    writer.draw(leaders.name, drawing, "leader_holds" if usually else "leader", usually=usually)
    spread = writer.keep_each(
        "margin_share", lambda each: distribution(each.run, measures.games_by_margin, measures.CLOSE)
    )
    writer.offer("margins", plots.lines(spread, words, "margin", "share", words("axis.margin")))
