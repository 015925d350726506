"""The rules of one variant at one table size, written from its data."""

from typing import Any

from banquete._table.components import tiles_of
from banquete._table.words import TableWords
from reports.wording.cards import pigeon_text, restaurant_text
from sims.engine.position import Setup
from sims.rules.switches import RULES, Switches


def told_rules(setup: Setup, words: TableWords) -> dict[str, str]:
    """Gives the sentences that differ from one variant to another, by what they are about."""
    rules = setup.ruleset.rules
    keys = {
        "penalty": [{0.0: "no_penalty", 1.0: "whole_penalty"}.get(rules.objective_penalty, "part_penalty")],
        "shapes": ["mirrored" if rules.mirror_shapes else "turned"],
        "whose": [f"for_{rules.build_for}"],
        "order": [rules.turn_order],
        "ending": ["end", f"full_{rules.end_full}", rules.end_timing, *_added_to("end", rules)],
    }
    values = dict(rules) | {"to_open": setup.ruleset.table(setup.players).end_restaurants}
    told = {}
    for about, sentences in keys.items():
        told[about] = " ".join(words(f"rules.{key}", **values) for key in sentences)
    return told


def _added_to(part: str, rules: Switches) -> list[str]:
    """Lists the keys of the rules that this part of the rulebook tells only where they are not at their defaults."""
    changed = rules.model_dump(exclude_defaults=True)
    return [key for key, rule in RULES.items() if rule.rulebook == part and key in changed]


def rules_in_words(setup: Setup, words: TableWords) -> list[dict[str, Any]]:
    """Writes the rulebook as a list of parts, each with a `title`, a `text` and a list of `items`."""
    ruleset = setup.ruleset
    rules = setup.ruleset.rules
    table = setup.ruleset.table(setup.players)

    told = told_rules(setup, words)

    def part(title: str, keys: list[str], items: list[str] | None = None) -> dict[str, Any]:
        values = dict(rules) | {"places": " / ".join(map(str, table.majority_points))}
        if "ending" not in keys:  # that has its added rules already, since the lessons tell them too
            keys = keys + _added_to(title, rules)
        text = " ".join(told.get(key) or words(f"rules.{key}", **values) for key in keys)
        return {"title": words(f"rules.{title}_title"), "text": text, "items": items or []}

    seat_bonuses = [
        words(f"rules.{key}", amounts=" / ".join(map(str, getattr(table, key))))
        for key in ("bonus_cards", "bonus_income", "bonus_points")
        if any(getattr(table, key))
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
            costs=" ".join(str(tile["price"]) for tile in tiles_of(setup, row)),
            scores=" ".join(str(tile["points"]) for tile in tiles_of(setup, row)),
        )
        for row, name in enumerate(setup.names.rows)
    ]
    pigeons = [
        f"{words.name('pigeon', name)} × {card.copies}: {pigeon_text(words, card)}"
        for name, card in ruleset.pigeon_cards.items()
        if card.copies
    ]
    return [
        part("aim", ["aim"]),
        part("start", ["start", "order"], seat_bonuses),
        part("turn", ["turn", "refresh"] if rules.market_refresh else ["turn"]),
        part("opening", ["opening"], restaurants),
        part("building", ["building", "whose", "placing"], rows),
        *([part("pigeons", ["pigeons"], pigeons)] if pigeons else []),
        part("objectives", ["objectives", "penalty", "shapes"]),
        part("end", ["ending", "scoring"]),
    ]
