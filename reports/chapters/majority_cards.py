"""Whether each majority card should be kept, changed or cut, and why."""

from analysis.cards.verdicts import card_figures, cards_of
from analysis.experiments.study import Study
from analysis.pricing.prices import Prices
from reports.writing import price_list, tables
from reports.writing.problems import tell_card_verdicts
from reports.writing.writer import ChapterWriter


def judge(writer: ChapterWriter, study: Study, prices: Prices) -> list[price_list.Line]:
    """Tells the verdict on each majority card, and returns their lines of the price list."""
    words = writer.words
    answers = writer.record_all(card_figures(study, "majority"))
    checks = [finding for answer in answers for finding in answer.findings]
    lines = price_list.lines_of(writer, cards_of(study.ruleset, ["majority"]), checks, prices)
    tell_card_verdicts(writer, "majority_cards", checks)
    rows = [
        [
            words.card_name(line.card),
            _why(writer, line),
            words(f"action.{line.action}"),
            words.figure(line.figure) if line.figure else "–",
        ]
        for line in lines
    ]
    table = tables.titled(words, "majority_cards", ["card", "reason", "action", "in_points"], rows, 2)
    writer.print_table(table)
    return lines


def _why(writer: ChapterWriter, line: price_list.Line) -> str:
    """Gives a short reason for the card's verdict, since the answer has told each problem in full."""
    if line.worst and line.verdict == "problem":
        return line.worst.text
    return price_list.reason(writer.words, line)
