"""When the winner is known, who is out of it by half-time, and how close the finish is."""

from analysis.measures import tension as measures
from analysis.measures.runaway import left_when_settled, out_of_it
from reports.charts import panels
from reports.writing import pictures
from reports.writing.answer import Answer
from reports.writing.problems import tell_problems
from reports.writing.remedies import tell_remedy
from reports.writing.writer import ChapterWriter

MEASURES = measures.MEASURES
_USUALLY = 2 / 3


def write(writer: ChapterWriter) -> None:
    writer.ask("too_early")
    _settled(writer)
    writer.ask("out_of_it")
    _out_of_it(writer)


def _settled(writer: ChapterWriter) -> None:
    settled = writer.answer(left_when_settled)
    early = writer.answer(measures.early_income_win_share)
    _tell_verdicts(writer, "runaway", settled)
    problems = settled.findings.problems
    rich = early.one(problems[0].players if problems else writer.largest)
    if rich:
        writer.diagnosis("runaway").cause.append(writer.tell("early_income", rich=rich, rounds=measures.EARLY))
    tell_remedy(writer, "runaway")
    margin = writer.answer(measures.winning_margin)
    close = writer.answer(measures.close_finish)
    if margin.solid() and close.solid():
        closeness = writer.sentence("closeness", margin=margin.solid(), close=close.solid(), points=measures.CLOSE)
        (writer.section.remarks if writer.section.answer else writer.section.answer).append(closeness)
    leaders = writer.record(pictures.common_rounds(writer.study.observe(measures.leader_win_share)))
    usually = next((each for each in leaders.solid(writer.largest) if each.low > _USUALLY), None)
    drawing = pictures.curves(leaders, writer.words, "round", pictures.even_share)
    writer.draw(leaders.name, drawing, "leader_holds" if usually else "leader", usually=usually)


def _out_of_it(writer: ChapterWriter) -> None:
    words = writer.words
    out = writer.answer(out_of_it)
    poor = writer.answer(measures.lowest_income_win_share)
    _tell_verdicts(writer, "out_of_it", out)
    problems = out.findings.problems
    if problems and (lowest := poor.one(problems[0].players)):
        writer.diagnosis("out_of_it").cause.append(writer.tell("poor_start", poor=lowest, rounds=measures.EARLY))
    tell_remedy(writer, "out_of_it")
    shown = [
        panels.Panel(
            words(f"panel.{each.name}"), {one.players: one for one in each.findings}, band=each.findings[0].tolerance
        )
        for each in (writer.answer(left_when_settled), out)
        if each
    ]
    rows = {count: words.name("players", count) for count in out.counts}
    writer.draw(
        out.name,
        panels.dots(shown, rows, words) if shown else None,
        "many_out" if problems else "few_out",
        found=problems,
    )


def _tell_verdicts(writer: ChapterWriter, key: str, answer: Answer) -> None:
    tell_problems(writer, answer.findings)
    writer.tell_verdicts(key, [each for each in answer.findings if each.verdict != "problem"])
