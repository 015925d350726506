"""What each card shows, deck by deck."""

from typing import Any

import numpy as np

from reports.box.rulebook import resource_name, slashed
from reports.charts.regions import is_a_region, region_of
from reports.prototype.order import Order
from reports.prototype.square import small_map, widest_square
from reports.wording import Words, capital
from reports.wording.cards import count_text, objective_text, pigeon_text, power_text
from sims.rules.counts import Count
from sims.rules.limits import MAX_ROW_LENGTH
from sims.rules.schema import Objective
from sims.rules.square import Square
from sims.rules.vocabulary import COIN, DECOR

Face = dict[str, Any]

# For what is not counted on the square, by how the count's name starts. Any other count has a parasol.
_PICTURES = {
    "facade": ("restaurant", "neighbours", "own_neighbours", "corners", "sides"),
    "pigeon": ("pigeons",),
    "resource-coin": ("money", "income"),
    "resource-bread": ("cards",),
}


def decks(order: Order, words: Words) -> list[dict[str, Any]]:
    """Gives each deck that has a card to print."""
    found = []
    for deck, face_of in _FACES.items():
        cards = [face_of(name, order, words) | {"copies": copies} for name, copies in order.copies(deck).items()]
        if cards:
            found.append({"kind": deck, "name": words(f"prototype.{deck}"), "cards": cards})
    return found


def _ingredients(keys: list[str], words: Words) -> list[tuple[str, str]]:
    """Gives each one's picture and name."""
    return [(f"resource-{key}", resource_name(words, key)) for key in keys]


def _resource(name: str, order: Order, words: Words) -> Face:
    parts = _ingredients(name.split("/"), words)
    if name == COIN:
        meaning = "coin"
    elif len(parts) > 1:
        meaning = "wild"
    else:
        meaning = "ingredient"
    return {"name": " / ".join(capital(part) for _, part in parts), "parts": parts, "text": words(f"meaning.{meaning}")}


def _pigeon(name: str, order: Order, words: Words) -> Face:
    return {"name": words.name("pigeon", name), "text": pigeon_text(words, order.ruleset.pigeon_cards[name])}


def restaurant_face(name: str, order: Order, words: Words) -> Face:
    card = order.ruleset.restaurants[name]
    return {
        "name": words.name("restaurant", name),
        "cost": _ingredients(list(card.cost), words),
        "points": words.number(card.points, "whole"),
        "income": ("+" if card.income >= 0 else "") + words.number(card.income, "whole"),
        "length": card.length,
        "row": capital(words("prototype.row", name=words.name("row", card.row))),
        "text": power_text(words, card),
    }


def _objective(name: str, order: Order, words: Words) -> Face:
    card = order.ruleset.objectives[name]
    rules = order.ruleset.rules
    notes = []
    if card.shape:
        notes.append(words("prototype.mirrored" if rules.mirror_shapes else "prototype.turned"))
    if rules.penalty_for(card.points):
        notes.append(words("prototype.unclaimed", points=rules.penalty_for(card.points)))
    return {
        "name": words.name("objective", name),
        "points": str(card.points),
        "text": objective_text(words, card),
        "notes": notes,
        "art": _art_of_objective(card, order),
    }


def _art_of_objective(card: Objective, order: Order) -> dict[str, Any]:
    square = widest_square(order)
    count = card.count or 0
    if card.shape:
        return {"shape": card.shape}
    if card.needs:
        return _art_of_count(card.needs[0].name, square)
    if card.kind == "each_decor_type":
        return small_map(square, np.logical_or.reduce([region_of(square, decor) for decor in DECOR]))
    if card.kind == "each_row":
        return {"taken": [count for _ in order.ruleset.rows]}
    if card.kind == "rows_emptied":
        return {"taken": [MAX_ROW_LENGTH if row < count else 0 for row in range(len(order.ruleset.rows))]}
    region = region_of(square, card.decor or card.half or "tiles")
    return small_map(square, region, with_halves=card.kind == "each_quarter")


def _art_of_count(name: str, square: Square) -> dict[str, Any]:
    if is_a_region(name):
        return small_map(square, region_of(square, name))
    return {"picture": next((picture for picture, starts in _PICTURES.items() if name.startswith(starts)), "parasol")}


def _majority_card(name: str, order: Order, words: Words) -> Face:
    majorities = [
        {
            "name": words.name("majority", majority),
            "text": capital(count_text(words, Count.named(majority))),
            "art": _art_of_count(majority, widest_square(order)),
        }
        for majority in order.ruleset.majority_cards[name]
    ]
    notes = [
        f"{words.name('players', count)}: {slashed(order.ruleset.table(count).majority_points)}"
        for count in order.counts
    ]
    return {"name": words.name("majority_card", name), "majorities": majorities, "notes": notes}


_FACES = {
    "resources": _resource,
    "objectives": _objective,
    "pigeons": _pigeon,
    "majority_cards": _majority_card,
    "restaurants": restaurant_face,
}
