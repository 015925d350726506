"""The cards that a comparison adds or changes: the figure and the verdict on each, and what would be fair."""

from dataclasses import replace

import pandas as pd

from analysis.pricing.price_list import PriceList
from reports.chapters import cards, cost_curve
from reports.writing import price_list
from reports.writing.problems import tell_problems
from reports.writing.writer import ChapterWriter
from sims.rules.keys import values_by_key


def write(writer: ChapterWriter, priced: PriceList) -> None:
    words = writer.words
    writer.ask("changed_cards")
    findings = writer.include(priced.estimates, "", words)
    lines = price_list.lines_of(writer, priced.cards, findings, priced.prices)
    tell_problems(writer, findings)
    price_list.tell_remedies(writer, lines, most_told=len(lines))
    for verdict in ("fine", "inconclusive", "untested"):
        with_verdict = [line for line in lines if line.verdict == verdict]
        if with_verdict:
            writer.rest_on(finding for line in with_verdict for finding in line.findings)
            names = words.listed(_with_figure(writer, line) for line in with_verdict)
            writer.tell(f"card_{verdict}", name=names, count=len(with_verdict))

    if "restaurant" in priced.tests:
        cards.tell_misjudged(writer, priced.tests["restaurant"].study)

    writer.ask("changed_card_figures")
    writer.tell("changed_card_figures")
    table = price_list.full_table(words, lines, "changed_cards")
    writer.print_table(replace(table, in_place=True))
    writer.keep_table("price_list", price_list.as_frame(words, lines))

    printed = values_by_key(priced.ruleset)
    steps = [(key, printed.get(key, True), new) for key, new in priced.prices.changes.items()]
    writer.keep_table("fair_numbers", pd.DataFrame(steps, columns=["key", "old", "new"]))
    if "restaurant" in priced.tests:
        cost_curve.write(writer, priced.tests["restaurant"].study)


def _with_figure(writer: ChapterWriter, line: price_list.Line) -> str:
    """Returns the card's name, with its figure if it has one."""
    name = writer.words.card_name(line.card)
    return writer.sentence("card_with_figure", name=name, figure=line.figure) if line.figure else name
