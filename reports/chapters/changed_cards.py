"""The cards that a comparison adds or changes: the verdict on each, and the numbers at which it would be fair."""

import pandas as pd

from analysis.variants.changed_cards import ChangedCards
from reports.chapters import added_cards, fair_price
from reports.findings import Findings
from reports.writing.instructions import instruction
from reports.writing.problems import tell_problems
from reports.writing.writer import ChapterWriter
from sims.rules.keys import values_by_key
from sims.rules.schema import Ruleset


def write(writer: ChapterWriter, cards: ChangedCards, ruleset: Ruleset) -> None:
    writer.ask("changed_cards")
    found = writer.include(cards.verdicts, "", writer.words)
    tell_problems(writer, found)
    _fair_numbers(writer, cards, ruleset)
    fair_price.tell_prices_played(writer, cards.prices_played, [figure for _, figure in cards.nearest])
    _the_others(writer, found)
    added_cards.write(writer, found)


def _fair_numbers(writer: ChapterWriter, cards: ChangedCards, ruleset: Ruleset) -> None:
    words, printed, rows = writer.words, values_by_key(ruleset), []
    for price in writer.include(cards.prices, "", words):
        writer.tell("fair_price", price=price, now=ruleset.objectives[price.subject["objective"]].points)
    for points, figure in cards.nearest:
        (worth,) = writer.include([figure], "at_fair_number_", words, is_verdict=False)
        key = f"objectives.{worth.about}.points"
        writer.tell("near_price" if figure.verdict == "fine" else "nearer_price", worth=worth, points=points)
        rows.append({"key": key, "old": printed[key], "new": points})
    for changes, figure in cards.fair:
        steps = [{"key": key, "old": printed[key], "new": new} for key, new in changes.items()]
        (proof,) = writer.include([figure], "at_fair_number_", words, is_verdict=False)
        # An easier goal is tested for how often it is met, and not for its worth.
        key = "fairer_number" if figure.severity > 0 else "easier_goal" if figure.kind == "objective" else "fair_number"
        told = " ".join(instruction(words, step) for step in steps)
        writer.tell(key, name=words.called(figure), changes=told, proof=proof.text)
        rows += steps
    writer.keep_table("fair_numbers", pd.DataFrame(rows, columns=["key", "old", "new"]))


def _the_others(writer: ChapterWriter, found: Findings) -> None:
    names: dict[str, list[str]] = {"card_fine": [], "card_open": []}
    for kind, name in dict.fromkeys((each.kind, each.about) for each in found):
        own = [each for each in found if (each.kind, each.about) == (kind, name)]
        if "problem" not in (verdicts := {each.verdict for each in own}):
            writer.rest_on(own)
            names["card_fine" if verdicts == {"fine"} else "card_open"].append(writer.words.name(kind, name))
    for key, some in names.items():
        if some:
            writer.tell(key, name=writer.words.listed(some), count=len(some))
