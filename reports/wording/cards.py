"""What a card says, written from its data."""

from collections import Counter
from collections.abc import Mapping

from analysis.checks.estimates import Card
from reports.wording import Words
from sims.rules.counts import Count
from sims.rules.effects import Pigeon
from sims.rules.playable import beyond_a_hand, has_stand_in
from sims.rules.schema import Objective, Restaurant, Ruleset


def effects_text(words: Words, effects: Mapping[str, int]) -> str:
    told = [words(f"does.{name}", count=number) for name, number in effects.items() if number]
    return words.listed(told) or words("does.nothing")


def count_text(words: Words, count: Count) -> str:
    if count.half:
        return words("says.in_half", half=words.name("side", count.half))
    if count.decor:
        return words("says.beside", decor=words.name("majority", count.decor))
    counted = words(f"counted.{count.count}")
    return words("says.of_row", counted=counted, row=words.name("row", count.row)) if count.row else counted


def objective_text(words: Words, card: Objective) -> str:
    if card.needs:
        text = "; ".join(
            words("says.need", counted=count_text(words, need), count=need.at_least) for need in card.needs
        )
        return text[0].upper() + text[1:]
    places = {"decor": words.name("each", card.decor), "half": words.name("side", card.half)}
    return words(f"goal.{card.kind}", count=card.count, **places)


def pigeon_text(words: Words, card: Pigeon) -> str:
    text = words(f"says.{card.moment}", effects=effects_text(words, card.effects))
    return f"{text} {words('says.claims')}" if card.claims else text


def power_text(words: Words, card: Restaurant) -> str:
    """Tells a restaurant's powers. The text is empty for a plain restaurant."""
    told = [words("says.on_open", effects=effects_text(words, card.on_open))] if card.on_open else []
    if card.bonus:
        told.append(words("says.bonus", count=card.bonus.points, counted=count_text(words, card.bonus.per)))
    return " ".join(told)


def printed_parts(words: Words, ruleset: Ruleset, card: Card) -> dict[str, str]:
    """Gives what a card prints, in short, with a part for each thing that a price may change."""
    kind, name = card
    if kind == "restaurant":
        restaurant = ruleset.restaurants[name]
        amounts = Counter(words.name("ingredient", ingredient) for ingredient in restaurant.cost)
        cost = " + ".join(
            f"{ingredient} ×{count}" if count > 1 else ingredient for ingredient, count in amounts.items()
        )
        return {
            "points": words("prints.points", count=restaurant.points),
            "income": words("prints.income", count=restaurant.income),
            "cost": words("prints.cost", cost=cost),
            "power": _in_quotes(words, power_text(words, restaurant)),
        }
    if kind == "objective":
        objective = ruleset.objectives[name]
        goal = _in_quotes(words, objective_text(words, objective))
        if objective.shape:
            goal = words("prints.shape", shape="/".join(objective.shape))
        return {"points": words("prints.points", count=objective.points), "goal": goal}
    if kind == "pigeon":
        return {"effects": _in_quotes(words, pigeon_text(words, ruleset.pigeon_cards[name]))}
    if kind == "row":
        return {"points": words("prints.row", points=", ".join(map(str, ruleset.rows[name].points)))}
    majorities = ruleset.majority_cards[name]
    return {majority: _in_quotes(words, words.name("majority", majority)) for majority in majorities}


def _in_quotes(words: Words, text: str) -> str:
    return text and words("common.quoted", name=text.removesuffix("."))


def restaurant_text(words: Words, card: Restaurant) -> str:
    cost = ", ".join(words.name("ingredient", ingredient) for ingredient in card.cost)
    row = words.name("row", card.row)
    plain = words("says.restaurant", cost=cost, points=card.points, income=card.income, row=row)
    return f"{plain} {power_text(words, card)}".strip()


def unholdable_cards(words: Words, ruleset: Ruleset) -> list[str]:
    """Gives a sentence for each restaurant that takes more ingredients than a hand holds."""
    own_words = Words(words.lang, ruleset)
    sentences = []
    for key, cards in beyond_a_hand(ruleset).items():
        message = "says.needs_a_pigeon" if has_stand_in(ruleset, cards) else "says.cannot_be_opened"
        name = own_words.name("restaurant", key)
        sentences.append(words(message, name=name, cards=cards, limit=ruleset.rules.hand_limit))
    return sentences
