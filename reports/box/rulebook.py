"""The rules of one variant, written from its data, for one table size or several."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from reports.wording import Words
from reports.wording.cards import objective_text, pigeon_text, restaurant_text
from sims.rules.counts import Count
from sims.rules.effects import Power
from sims.rules.schema import Ruleset
from sims.rules.switches import RULES, Switches
from sims.rules.vocabulary import COIN, COUNTS, WHENS

_SEAT_BONUSES = ("bonus_cards", "bonus_income", "bonus_points")


@dataclass
class RulebookPart:
    key: str
    title: str
    paragraphs: list[str]
    cards: list[str]  # a line for each card or row that it is about, for a reader who does not have those at hand


def rulebook(ruleset: Ruleset, counts: Sequence[int], words: Words) -> list[RulebookPart]:
    """Writes the rules for these numbers of players. A part with nothing to say is left out."""
    rules = ruleset.rules
    told = told_rules(ruleset, counts, words)
    places = _by_table(words, {count: slashed(ruleset.table(count).majority_points) for count in counts}, counts)

    def say(*keys: str, **more: Any) -> str:
        return " ".join(told.get(key) or words(f"rules.{key}", **dict(rules), **more) for key in keys)

    has_several_rings = len({ruleset.table(count).ring for count in counts}) > 1
    drawing = ["draw"] if rules.market_size else ["blind_draw"]
    if 0 < rules.market_refresh <= rules.market_size:
        drawing.append("refresh")
    turn = say("turn", count=rules.actions_per_turn)
    if rules.actions_per_turn > 1:
        turn += " " + say("builds", count=min(rules.builds_per_turn, rules.actions_per_turn))
    scoring = ["scoring", "less_penalties"] if rules.objective_penalty else ["scoring"]
    if has_bonus_points(ruleset, counts):
        scoring.append("bonuses")

    paragraphs = {
        "aim": [say("aim")],
        "start": [
            say("rings" if has_several_rings else "ring"),
            say("decks", "market") if rules.market_size else say("decks"),
            say("start"),
            *_seat_bonuses(ruleset, counts, words),
            say("first_objectives"),
        ],
        "turn": [say("round", "order"), turn, say(*drawing, "hand")],
        "opening": [say("opening"), say("site")],
        "building": [say("building", "whose"), say("buying"), say("placing")],
        "pigeons": [say("pigeons")] if ruleset.pigeon_deck else [],
        "objectives": [say("objectives", "penalty"), say("counting", "shapes")],
        "majorities": [say("majorities", places=places), say("ties")],
        "end": [say("ending")],
        "scoring": [say(*scoring), say("winner")],
        "cards": _small_print(ruleset, words),
    }
    cards = card_lines(ruleset, words)
    parts = []
    for key, texts in paragraphs.items():
        if key != "end":  # that has its added rules already, since the lessons tell them too
            texts += map(say, _added_to(key, rules))
        if texts:
            parts.append(RulebookPart(key, words(f"rules.{key}_title"), texts, [*cards[key].values()]))
    return parts


def told_rules(ruleset: Ruleset, counts: Sequence[int], words: Words) -> dict[str, str]:
    """Gives the sentences that differ from one variant to another, by what they are about."""
    rules = ruleset.rules
    keys = {
        "penalty": [{0.0: "no_penalty", 1.0: "whole_penalty"}.get(rules.objective_penalty, "part_penalty")],
        "shapes": ["mirrored" if rules.mirror_shapes else "turned"],
        "whose": [f"for_{rules.build_for}"],
        "order": [rules.turn_order],
        "ending": ["end", f"full_{rules.end_full}", rules.end_timing, *_added_to("end", rules)],
    }
    to_open = _by_table(words, {count: ruleset.table(count).end_restaurants for count in counts}, counts)
    told = {}
    for about, sentences in keys.items():
        told[about] = " ".join(words(f"rules.{key}", to_open=to_open, **dict(rules)) for key in sentences)
    return told


def _by_table(words: Words, values: Mapping[int, object], counts: Sequence[int]) -> str:
    """Words what depends on the number of players, as in "11 (2 players) or 13 (3 players)"."""
    if len(set(values.values())) == 1 and len(values) == len(counts):
        return str(next(iter(values.values())))
    *first, last = (words("rules.at_table", value=value, n=count) for count, value in values.items())
    return words("rules.or", first=", ".join(first), last=last) if first else last


def slashed(numbers: Sequence[int]) -> str:
    return "\xa0/\xa0".join(map(str, numbers))


def resource_name(words: Words, card: str) -> str:
    return words("common.coin") if card == COIN else words.name("resource", card)


def rows_in_order(ruleset: Ruleset) -> list[str]:
    """Lists the rows as a player's board has them, with the cheapest first."""
    return sorted(ruleset.rows, key=lambda name: ruleset.rows[name].cost[0])


def has_bonus_points(ruleset: Ruleset, counts: Sequence[int]) -> bool:
    return "bonus" in ruleset.score_parts or any(any(ruleset.table(count).bonus_points) for count in counts)


def powers_in_play(ruleset: Ruleset) -> list[tuple[Power, int]]:
    """Gives each power of a pigeon or a restaurant that has any copies, with those copies."""
    powers = [(card.power, card.copies) for card in ruleset.pigeon_cards.values()]
    powers += [(power, card.copies) for card in ruleset.restaurants.values() for power in card.all_powers]
    return [(power, copies) for power, copies in powers if copies]


def _added_to(part: str, rules: Switches) -> list[str]:
    """Lists the keys of the rules that this part of the rulebook tells only where they are not at their defaults."""
    changed = rules.model_dump(exclude_defaults=True)
    return [key for key, rule in RULES.items() if rule.rulebook == part and key in changed]


def _seat_bonuses(ruleset: Ruleset, counts: Sequence[int], words: Words) -> list[str]:
    sentences = []
    for key in _SEAT_BONUSES:
        bonuses = {count: getattr(ruleset.table(count), key) for count in counts}
        given = {count: slashed(by_seat) for count, by_seat in bonuses.items() if any(by_seat)}
        if given:
            sentences.append(words(f"rules.{key}", amounts=_by_table(words, given, counts)))
    return sentences


def _small_print(ruleset: Ruleset, words: Words) -> list[str]:
    """Explains what the ruleset's cards have no room to explain."""
    powers = [power for power, _ in powers_in_play(ruleset)]
    incomes = [card.income for card in ruleset.restaurants.values()]
    incomes += [power.effects.get("income", 0) for power in powers]
    applies = {
        "rules.powers": any(power.when in WHENS for power in powers),
        "rules.conditions": any(power.when == "kept" and power.only_if for power in powers),
        "rules.places": any(power.only_if and power.only_if.place for power in powers),
        "rules.least_income": min(incomes) < 0,
    }
    general = [words(key) for key in applies if applies[key]]

    cards_by_rule: dict[str, list[str]] = defaultdict(list)
    for card, key in _rules_of_cards(ruleset, words):
        if words.has(key) and card not in cards_by_rule[key]:
            cards_by_rule[key].append(card)
    lines = [
        words("rules.for_cards", cards=words.listed(cards), rule=words(key)) for key, cards in cards_by_rule.items()
    ]
    return general + lines


def _rules_of_cards(ruleset: Ruleset, words: Words) -> Iterator[tuple[str, str]]:
    """Gives each card's name, with the key of each rule that may bear on it."""
    powers = [("pigeon", name, card.power) for name, card in ruleset.pigeon_cards.items() if card.copies]
    for name, card in ruleset.restaurants.items():
        powers += [("restaurant", name, power) for power in card.all_powers if card.copies]
    for kind, name, power in powers:
        keys = [f"moment_rule.{power.when}"]
        for effect in filter(power.effects.get, power.effects):
            keys.append(f"effect_rule.{effect}")
            if kind == "restaurant":
                keys.append(f"waiting_rule.{effect}")
        keys += [f"count_rule.{count.count}" for count in power.counts]
        for key in keys:
            yield words.name(kind, name), key
    for name, objective in ruleset.objectives.items():
        for need in objective.needs or ():
            yield words.name("objective", name), f"count_rule.{need.count}"
    for majorities in ruleset.majority_cards.values():
        for majority in majorities:
            if majority in COUNTS or ":" in majority:
                yield words.name("majority", majority), f"count_rule.{Count.named(majority).count}"


def card_lines(ruleset: Ruleset, words: Words) -> dict[str, dict[str, str]]:
    """Gives a line for each card and row, by the part of the rulebook that is about it and then by its key."""
    lines: dict[str, dict[str, str]] = defaultdict(dict)
    for name, restaurant in ruleset.restaurants.items():
        if restaurant.copies:
            text = restaurant_text(words, restaurant)
            lines["opening"][name] = f"{words.name('restaurant', name)} × {restaurant.copies}: {text}"
    for name in rows_in_order(ruleset):
        costs = " ".join(map(str, ruleset.rows[name].cost))
        scores = " ".join(map(str, ruleset.rows[name].scores(ruleset.rules)[1:]))
        lines["building"][name] = words("rules.row", name=words.name("row", name), costs=costs, scores=scores)
    for name, pigeon in ruleset.pigeon_cards.items():
        if pigeon.copies:
            lines["pigeons"][name] = f"{words.name('pigeon', name)} × {pigeon.copies}: {pigeon_text(words, pigeon)}"
    for name, objective in ruleset.objectives.items():
        text = words("says.objective", goal=objective_text(words, objective), points=objective.points)
        shape = [line.replace("#", "■").replace(".", "□") for line in objective.shape or ()]
        lines["objectives"][name] = "\n".join([f"{words.name('objective', name)}: {text}", *shape])
    for name, majorities in ruleset.majority_cards.items():
        names = words.listed(words.name("majority", majority) for majority in majorities)
        text = words("says.majority_card", majorities=names)
        lines["majorities"][name] = f"{words.name('majority_card', name)}. {text}"
    return lines
