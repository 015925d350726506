"""The cards that a ruleset adds to the box: what each says, and its verdict."""

from collections.abc import Iterator, Sequence

from analysis.checks.estimates import VERDICTS, Estimate
from reports.chapter import PrintedTable
from reports.wording import Words
from reports.wording.cards import objective_text, pigeon_text, restaurant_text
from reports.writing.writer import ChapterWriter
from sims.rules.loading import load_ruleset
from sims.rules.schema import Ruleset


def write(writer: ChapterWriter, checks: Sequence[Estimate]) -> None:
    words, rows = writer.words, []
    if not (cards := list(_added(writer.study.ruleset, words))):
        return
    for kind, name, text in cards:
        found = {each.verdict for each in checks if (each.kind, each.about) == (kind, name)}
        worst = next((each for each in VERDICTS if each in found), "untested")
        rows.append([words.name(kind, name), text, words(f"verdict.{worst}")])
    writer.ask("added_cards")
    writer.tell("added_cards")
    writer.print_table(
        PrintedTable("", [words(f"column.{key}") for key in ("card", "says", "verdict")], rows, 3, in_place=True)
    )


def _added(ruleset: Ruleset, words: Words) -> Iterator[tuple[str, str, str]]:
    box = load_ruleset("published")
    for name, restaurant in ruleset.restaurants.items():
        if restaurant.copies and (name not in box.restaurants or restaurant.on_open or restaurant.bonus):
            yield "restaurant", name, restaurant_text(words, restaurant)
    for name, pigeon in ruleset.pigeon_cards.items():
        if pigeon.copies and not isinstance(ruleset.pigeons[name], int):
            yield "pigeon", name, pigeon_text(words, pigeon)
    for name, objective in ruleset.objectives.items():
        if name not in box.objectives or objective.needs:
            yield (
                "objective",
                name,
                words("says.objective", goal=objective_text(words, objective), points=objective.points),
            )
    for name, majorities in ruleset.majority_cards.items():
        if majorities != box.majority_cards.get(name):
            listed = "; ".join(words.name("majority", each) for each in majorities)
            yield "majority_card", name, words("says.majority_card", majorities=listed)
