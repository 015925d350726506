"""When the winner is known, and how close the finish is."""

from analysis.measures import tension as measures
from analysis.measures.runaway import left_when_settled
from reports.charts import panels
from reports.writing import pictures
from reports.writing.problems import tell_problems
from reports.writing.writer import ChapterWriter

MEASURES = measures.MEASURES
_USUALLY = 2 / 3


def write(writer: ChapterWriter) -> None:
    words, tolerance = writer.words, writer.study.tolerances.runaway
    writer.ask("too_early")
    settled, early = writer.answer(left_when_settled), writer.answer(measures.early_income_win_share)
    tell_problems(writer, settled.findings)
    writer.tell_verdicts("runaway", [each for each in settled.findings if each.verdict != "problem"], most=tolerance)
    problems = settled.findings.problems
    if rich := early.one(problems[0].players if problems else writer.largest):
        writer.diagnosis("runaway").cause.append(writer.tell("early_income", rich=rich, rounds=measures.EARLY))
    margin, close = writer.answer(measures.winning_margin), writer.answer(measures.close_finish)
    if margin.solid() and close.solid():
        writer.tell("closeness", margin=margin.solid(), close=close.solid(), points=measures.CLOSE)
    writer.remark("runaway_tolerance", tolerance=tolerance)

    if problems:
        shown = panels.Panel("", {each.players: each for each in settled.findings}, band=problems[0].tolerance)
        rows = {count: words.name("players", count) for count in shown.marks}
        writer.draw(settled.name, panels.dots([shown], rows, words), "settled_early", found=problems)
    leaders = writer.record(pictures.common_rounds(writer.study.observe(measures.leader_win_share)))
    usually = next((each for each in leaders.solid(writer.largest) if each.low > _USUALLY), None)
    drawing = pictures.curves(leaders, words, "round", pictures.even_share)
    writer.draw(leaders.name, drawing, "leader_holds" if usually else "leader", usually=usually)
