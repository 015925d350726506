"""When the winner is known, who is out of it by half-time, and how close the finish is."""

from analysis.measures import tension as measures
from analysis.measures.runaway import left_when_settled, out_of_it
from reports.charts import panels
from reports.writing import pictures
from reports.writing.answer import Answer
from reports.writing.problems import tell_problems
from reports.writing.writer import ChapterWriter

MEASURES = measures.MEASURES
_USUALLY = 2 / 3


def write(writer: ChapterWriter) -> None:
    writer.ask("too_early")
    _settled(writer)
    writer.ask("out_of_it")
    _out_of_it(writer)


def _settled(writer: ChapterWriter) -> None:
    """Tells how early the winner is known and how close the finish is, and draws the leader's win share by round."""
    settled = writer.answer(left_when_settled)
    early = writer.answer(measures.early_income_win_share)
    _tell_verdicts(writer, "runaway", settled)
    problems = settled.findings.problems
    rich = early.one(problems[0].players if problems else writer.largest_table)
    if rich:
        writer.tell("early_income", rich=rich, rounds=measures.EARLY)

    margin = writer.answer(measures.winning_margin)
    close = writer.answer(measures.close_finish)
    share = writer.answer(measures.margin)
    tell_problems(writer, share.findings)
    if margin.with_enough_deals() and close.with_enough_deals():
        closeness = writer.sentence(
            "closeness", margin=margin.with_enough_deals(), close=close.with_enough_deals(), points=measures.CLOSE
        )
        closeness += " " + writer.sentence("margin", found=share.with_enough_deals())
        if writer.section.answer:
            writer.section.remarks.append(closeness)
        else:
            writer.section.answer.append(closeness)

    leaders = writer.record(pictures.common_rounds(writer.study.observe(measures.leader_win_share)))
    usually = next(
        (finding for finding in leaders.with_enough_deals(writer.largest_table) if finding.low > _USUALLY), None
    )
    drawing = pictures.curves(leaders, writer.words, "round", pictures.even_share)
    writer.draw(leaders.name, drawing, "leader_holds" if usually else "leader", usually=usually)


def _out_of_it(writer: ChapterWriter) -> None:
    """Tells how often a player is out of it from half-time on and, if that is a problem, what goes with it."""
    words = writer.words
    out = writer.answer(out_of_it)
    poor = writer.answer(measures.lowest_income_win_share)
    _tell_verdicts(writer, "out_of_it", out)
    problems = out.findings.problems
    lowest = poor.one(problems[0].players) if problems else None
    if lowest:
        writer.tell("poor_start", poor=lowest, rounds=measures.EARLY)

    shown = []
    for answer in (writer.answer(left_when_settled), out):
        if answer:
            marks = {finding.players: finding for finding in answer.findings}
            band = answer.findings[0].tolerance
            shown.append(panels.Panel(words(f"panel.{answer.name}"), marks, band=band))
    rows = {count: words.name("players", count) for count in out.counts}
    drawing = panels.dots(shown, rows, words) if shown else None
    writer.draw(out.name, drawing, "many_out" if problems else "few_out", found=problems)


def _tell_verdicts(writer: ChapterWriter, key: str, answer: Answer) -> None:
    tell_problems(writer, answer.findings)
    writer.tell_verdicts(key, [finding for finding in answer.findings if finding.verdict != "problem"])
