"""The rules of one variant at one table size, written from its data."""

from typing import Any

from banquete._table.words import TableWords
from reports.wording.cards import pigeon_text, restaurant_text
from sims.engine.position import Setup


def rules_in_words(setup: Setup, words: TableWords) -> list[dict[str, Any]]:
    """Each part has a `title`, a `text` and a list of `items`."""
    ruleset, rules, table = setup.ruleset, setup.ruleset.rules, setup.ruleset.table(setup.players)

    def part(title: str, keys: list[str], items: list[str] | None = None) -> dict[str, Any]:
        values = dict(rules) | {"to_open": table.end_restaurants, "places": " / ".join(map(str, table.majority_points))}
        text = " ".join(words(f"rules.{key}", **values) for key in keys)
        return {"title": words(f"rules.{title}_title"), "text": text, "items": items or []}

    seat_bonuses = [
        words(f"rules.{key}", amounts=" / ".join(map(str, amounts)))
        for key in ("bonus_cards", "bonus_income", "bonus_points")
        if any(amounts := getattr(table, key))
    ]
    restaurants = [
        f"{words.name('restaurant', name)} × {card.copies}: {restaurant_text(words, card)}"
        for name, card in ruleset.restaurants.items()
        if card.copies
    ]
    rows = [
        words(
            "rules.row",
            name=words.name("row", name),
            costs=" ".join(map(str, row.cost)),
            scores=" ".join(map(str, row.scores(rules)[1:])),
        )
        for name, row in ruleset.rows.items()
    ]
    pigeons = [
        f"{words.name('pigeon', name)} × {card.copies}: {pigeon_text(words, card)}"
        for name, card in ruleset.pigeon_cards.items()
        if card.copies
    ]
    penalty = {0.0: "no_penalty", 1.0: "whole_penalty"}.get(rules.objective_penalty, "part_penalty")
    ending = ["end", f"full_{rules.end_full}", rules.end_timing]
    if rules.end_round:
        ending.append("end_round")
    return [
        part("start", ["start", rules.turn_order], seat_bonuses),
        part("turn", ["turn", "refresh"] if rules.market_refresh else ["turn"]),
        part("opening", ["opening"], restaurants),
        part("building", ["building", f"for_{rules.build_for}", "placing"], rows),
        *([part("pigeons", ["pigeons"], pigeons)] if pigeons else []),
        part("objectives", ["objectives", penalty, "mirrored" if rules.mirror_shapes else "turned"]),
        part("end", [*ending, "scoring"]),
    ]
