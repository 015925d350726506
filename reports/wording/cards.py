"""What a card says, written from its data."""

from collections import Counter
from collections.abc import Mapping

from analysis.checks.estimates import Card
from reports.wording import Words
from sims.rules.counts import Count
from sims.rules.effects import Pigeon, Power
from sims.rules.playable import beyond_a_hand, has_stand_in
from sims.rules.schema import Objective, Restaurant, Ruleset
from sims.rules.vocabulary import WHENS


def effects_text(words: Words, effects: Mapping[str, int]) -> str:
    told = []
    for name, number in effects.items():
        if number:
            told.append(words(f"does.{name}" if number > 0 else f"does.{name}_less", count=abs(number)))
    return words.listed(told) or words("does.nothing")


def count_text(words: Words, count: Count, number: int = 0, is_of_a_restaurant: bool = False) -> str:
    """Names what is counted, in the singular if the `number` is 1."""
    key = f"counted.{count.count}"
    if is_of_a_restaurant and words.has(f"{key}_here"):
        key += "_here"
    counted = words(key, count=number)
    if count.half:
        return words("narrowed.half", counted=counted, name=words.name("side", count.half))
    if count.decor:
        return words("narrowed.decor", counted=counted, name=words.name("majority", count.decor))
    return words("narrowed.row", counted=counted, name=words.name("row", count.row)) if count.row else counted


def _sentence(words: Words, moment: str, power: Power) -> str:
    """Tells a power: when, only if, for each, and what."""

    def term(key: str, count: Count, number: int) -> str:
        return words(f"terms.{key}", count=number, counted=count_text(words, count, number, moment in WHENS))

    clauses = [words(f"acts.{moment}")]
    condition = power.only_if
    if condition and condition.place:
        clauses.append(words(f"terms.{condition.place}"))
    if condition and condition.counted:
        bounds = condition.model_dump(include={"at_least", "at_most"}, exclude_none=True)
        clauses += [term(bound, condition.counted, number) for bound, number in bounds.items()]
    if power.per:
        clauses.append(term("per", power.per, power.per.every or 1))
    if power.per and power.per.up_to:
        clauses.append(words("terms.up_to", count=power.per.up_to))
    if power.limit:
        clauses.append(words("terms.limit", count=power.limit))
    return f"{', '.join(clauses)}: {effects_text(words, power.effects)}."


def objective_text(words: Words, card: Objective) -> str:
    if card.needs:
        text = "; ".join(
            words("says.need", counted=count_text(words, need), count=need.at_least) for need in card.needs
        )
        return text[0].upper() + text[1:]
    places = {"decor": words.name("each", card.decor), "half": words.name("side", card.half)}
    return words(f"goal.{card.kind}", count=card.count, **places)


def pigeon_text(words: Words, card: Pigeon) -> str:
    sentences = [_sentence(words, card.moment, card.power)]
    if card.claims:
        sentences.append(words("terms.claims"))
    if card.points_if_kept:
        sentences.append(words("terms.points_if_kept", count=card.points_if_kept))
    return " ".join(sentences)


def power_text(words: Words, card: Restaurant) -> str:
    """Tells a restaurant's powers. The text is empty for a plain restaurant."""
    return " ".join(_sentence(words, power.when, power) for power in card.all_powers)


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
