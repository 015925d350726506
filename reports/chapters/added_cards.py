"""The cards that a ruleset adds to the box: what each says, and its verdict."""

from collections.abc import Iterator, Sequence

from analysis.checks.estimates import VERDICTS, Card, Estimate
from reports.chapter import PrintedTable
from reports.wording import Words
from reports.wording.cards import objective_text, pigeon_text, restaurant_text
from reports.writing.problems import with_a_figure
from reports.writing.writer import ChapterWriter
from sims.rules.loading import shipped_ruleset
from sims.rules.schema import Ruleset


def write(writer: ChapterWriter, checks: Sequence[Estimate]) -> None:
    words = writer.words
    cards = list(_added(writer.study.ruleset, words))
    if not cards:
        return

    rows = []
    for card, text in cards:
        verdicts = {check.verdict for check in with_a_figure(checks) if check.card == card}
        worst = next((verdict for verdict in VERDICTS if verdict in verdicts), "untested")
        rows.append([words.card_name(card), text, words(f"verdict.{worst}")])

    writer.ask("added_cards")
    writer.tell("added_cards")
    header = [words(f"column.{key}") for key in ("card", "says", "verdict")]
    writer.print_table(PrintedTable("", header, rows, 3, in_place=True))


def _added(ruleset: Ruleset, words: Words) -> Iterator[tuple[Card, str]]:
    """Yields the cards that the ruleset adds or rewrites, each with its text."""
    box = shipped_ruleset("published")
    for name, restaurant in ruleset.restaurants.items():
        if restaurant.copies and (name not in box.restaurants or restaurant.all_powers):
            yield ("restaurant", name), restaurant_text(words, restaurant)
    for name, pigeon in ruleset.pigeon_cards.items():
        if pigeon.copies and not isinstance(ruleset.pigeons[name], int):
            yield ("pigeon", name), pigeon_text(words, pigeon)
    for name, objective in ruleset.objectives.items():
        if name not in box.objectives or objective.needs:
            goal = objective_text(words, objective)
            yield ("objective", name), words("says.objective", goal=goal, points=objective.points)
    for name, majorities in ruleset.majority_cards.items():
        if majorities != box.majority_cards.get(name):
            listed = "; ".join(words.name("majority", majority) for majority in majorities)
            yield ("majority", name), words("says.majority_card", majorities=listed)
