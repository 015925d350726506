"""Small edits such as a designer makes. Each number of each card moves on its own, so none can be known by heart."""

from typing import Any

import numpy as np

from sims.rules.limits import MAX_COST
from sims.rules.schema import Restaurant, Ruleset
from sims.rules.vocabulary import COIN, END_TIMINGS

Settings = dict[str, Any]

_BOLDNESS = (0.08, 0.2, 0.45)  # the chance that any one number moves


def plain_ingredients(ruleset: Ruleset) -> list[str]:
    return [card for card in ruleset.resources if "/" not in card and card != COIN]


def card_edits(ruleset: Ruleset, chance: np.random.Generator) -> Settings:
    """Some of the restaurants' numbers, the rows, the deck, the hand and the market, moved at random."""
    boldness = chance.choice(_BOLDNESS)
    options = _table_edits(ruleset, chance) | _row_edits(ruleset, chance)
    for name, card in ruleset.restaurants.items():
        for key, value in _restaurant_edits(ruleset, card, chance).items():
            options[f"restaurants.{name}.{key}"] = value
    edits = {key: value for key, value in options.items() if chance.random() < boldness}

    if chance.random() < boldness:
        edits["resources"] = {card: _moved(copies, 3, chance) for card, copies in ruleset.resources.items()}
    if chance.random() < boldness:
        edits["restaurants.added"] = _added_restaurant(ruleset, chance)
    if chance.random() < 0.3:
        edits["rules.end_timing"] = str(chance.choice(END_TIMINGS))
    return edits


def _moved(number: int, most: int, chance: np.random.Generator, least: int = 0) -> int:
    """Returns the number moved up or down by 1 to `most`, and more often by little."""
    step = 1 + int(chance.triangular(0, 0, most))
    return max(number + step * int(chance.choice([-1, 1])), least)


def _table_edits(ruleset: Ruleset, chance: np.random.Generator) -> Settings:
    return {
        "rules.hand_limit": _moved(ruleset.rules.hand_limit, 3, chance, least=3),
        "rules.market_size": _moved(ruleset.rules.market_size, 4, chance),
    }


def _row_edits(ruleset: Ruleset, chance: np.random.Generator) -> Settings:
    name = str(chance.choice(list(ruleset.rows)))
    row = ruleset.rows[name]
    rise = int(chance.choice([-1, 1]))
    times = chance.choice([0.5, 1.5, 2])
    return {
        f"rows.{name}.cost": [max(price + rise, 1) for price in row.cost],
        f"rows.{name}.points": [space if space == "+" else int(times * int(space)) for space in row.points],
    }


def _restaurant_edits(ruleset: Ruleset, card: Restaurant, chance: np.random.Generator) -> Settings:
    """Draws an income, points, copies and a cost near a restaurant's own, and one time in four a row at random."""
    edits: Settings = {
        "income": _moved(card.income, 3, chance),
        "points": _moved(card.points, int(chance.choice([4, 8, 16])), chance),
        "copies": _moved(card.copies, 3, chance),
        "cost": _edited_cost(ruleset, list(card.cost), chance),
    }
    if chance.random() < 0.25:
        edits["row"] = str(chance.choice(list(ruleset.rows)))
    return edits


def _edited_cost(ruleset: Ruleset, cost: list[str], chance: np.random.Generator) -> list[str]:
    size = min(_moved(len(cost), 2, chance, least=1), MAX_COST)
    if chance.random() < 0.25:
        size = len(cost)
        cost.pop(chance.integers(len(cost)))
    kept = chance.permutation(cost).tolist()[:size]
    return kept + chance.choice(plain_ingredients(ruleset), size - len(kept)).tolist()


def _added_restaurant(ruleset: Ruleset, chance: np.random.Generator) -> Settings:
    """Makes up a restaurant, which may be a bargain or a swindle, and may cost more cards than a hand holds."""
    size = int(chance.integers(1, 10))
    ingredients = chance.permutation(plain_ingredients(ruleset) * 2).tolist()
    return {
        "copies": int(chance.integers(1, 4)),
        "row": str(chance.choice(list(ruleset.rows))),
        "length": min(size, 5),
        "income": int(chance.integers(size + 1)),
        "points": int(chance.integers(3 * size + 1)),
        "cost": ingredients[:size],
    }
