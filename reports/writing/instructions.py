"""How one ruleset differs from another, in a rulebook's words."""

from collections import Counter
from itertools import pairwise
from typing import Any

from analysis.checks.estimates import DECKS, Card
from analysis.levers.moves import ALL_OBJECTIVES, BONUSES, changes_by_rule, rule_of
from reports.box.rulebook import resource_name
from reports.wording import Words
from reports.wording.cards import printed_parts
from sims.rules.keys import differences, split_key
from sims.rules.schema import Ruleset

_KINDS = {deck: kind for kind, deck in DECKS.items()}


def instructions(words: Words, before: Ruleset, after: Ruleset) -> dict[str, str]:
    """Gives a sentence for each change, by `rule_of` its keys. The cards added to a deck are one change."""
    by_rule: dict[str, dict[str, tuple[Any, Any]]] = {}
    differing = differences(before, after)
    prices = _scaled_prices(differing)
    for key, values in differing.items():
        by_rule.setdefault(ALL_OBJECTIVES if key in prices else _change_of(key, before, after), {})[key] = values
    words = Words(words.lang, after)
    return {rule: _instruction(words, rule, keys, before, after) for rule, keys in by_rule.items()}


def _scaled_prices(differing: dict[str, tuple[Any, Any]]) -> dict[str, tuple[int, int]]:
    """Picks the objectives' points if many change, and alike, so that one sentence can give them all."""
    prices = changes_by_rule(differing).get(ALL_OBJECTIVES, {})
    prices = {key: pair for key, pair in prices.items() if None not in pair}
    usual = dict(pair for pair, _ in reversed(Counter(prices.values()).most_common()))
    alike = {key: (old, new) for key, (old, new) in prices.items() if usual[old] == new}
    return alike if ALL_OBJECTIVES in changes_by_rule(alike) else {}


def _change_of(key: str, before: Ruleset, after: Ruleset) -> str:
    table, name, *_ = split_key(key)
    if table in _KINDS and name not in getattr(before, table):
        return f"new.{table}"
    if table == "players" and (name in before.players) != (name in after.players):
        return f"table.{name}"
    return rule_of(key)


def _instruction(words: Words, rule: str, keys: dict[str, tuple[Any, Any]], before: Ruleset, after: Ruleset) -> str:
    """Words one changed rule as an instruction. `keys` holds the old and the new value of each of the rule's keys."""
    table, _, name = rule.partition(".")
    old, new = next(iter(keys.values()))
    if rule == ALL_OBJECTIVES:
        olds, news = zip(*sorted(set(keys.values())))
        others = "" if len(keys) == len(after.objectives) else "_other"
        return words(f"change.every{others}_objective", old=words.listed(olds), new=words.listed(news))
    if table == "new":
        new_cards = [card for card in getattr(after, name) if card not in getattr(before, name)]
        added = [words.card_name((_KINDS[name], card)) for card in new_cards]
        return words("change.new_cards", deck=words(f"deck.{name}"), names=words.listed(added))
    if table == "table":
        return words("change.new_table" if name in after.players else "change.no_table", n=name)
    if table in _KINDS:
        return _card(words, (_KINDS[table], name), before, after)
    if table == "resources":
        return words("change.resources", name=resource_name(words, name), old=old or 0, new=new or 0)
    if table == "board":
        return words("change.board")
    if table == "rules":
        specific = f"change.{name}_{str(new).lower().removesuffix('.0')}"
        key = next(message for message in (specific, f"change.{name}", "change.other") if words.has(message))
        return words(key, name=words.key_name(rule), old=old, new=new, count=new)
    counts = sorted({int(split_key(key)[1]) for key in keys})
    if rule == "bonus":
        return _bonuses(words, counts, before, after)
    return words(
        f"change.{rule}",
        new=_by_table(words, {count: getattr(after.table(count), rule) for count in counts}),
        old=words.listed(_numbers(getattr(before.table(count), rule)) for count in counts),
    )


def _numbers(value: int | tuple[int, ...]) -> str:
    return "/".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _by_table(words: Words, values: dict[int, Any]) -> str:
    return words.listed(words("change.at_table", value=_numbers(value), n=count) for count, value in values.items())


def _bonuses(words: Words, counts: list[int], before: Ruleset, after: Ruleset) -> str:
    """Words the changes to the seats' bonuses at these table sizes, as one step from seat to seat where they allow."""
    sentences = []
    for kind in BONUSES:
        changed = {count: getattr(after.table(count), kind) for count in counts}
        changed = {count: new for count, new in changed.items() if new != getattr(before.table(count), kind)}
        given = {count: bonuses for count, bonuses in changed.items() if any(bonuses)}

        steps: set[int] = set()  # from each seat's bonus to the next's
        for bonuses in given.values():
            steps.update(later - earlier for earlier, later in pairwise(bonuses))
        first_seat_gets_any = any(bonuses[0] for bonuses in given.values())
        if len(steps) == 1 and min(steps) > 0 and not first_seat_gets_any:
            where = "" if list(given) == after.player_counts else f" {words.tables(given)}"
            sentences.append(words(f"change.{kind}_step", count=min(steps), where=where))
        elif given:
            sentences.append(words(f"change.{kind}", new=_by_table(words, given)))
        dropped = changed.keys() - given.keys()
        if dropped:
            sentences.append(words(f"change.no_{kind}", where=words.tables(dropped)))
    return " ".join(sentences)


def _card(words: Words, card: Card, before: Ruleset, after: Ruleset) -> str:
    name = words("common.quoted", name=Words(words.lang, before).card_name(card))
    if card[0] == "row":
        name = words.name("mechanic", f"row/{card[1]}")
    if card[1] not in getattr(after, DECKS[card[0]]):
        return words("change.cut", name=name)
    sentence = reprint(words, name, _parts(words, before, card), _parts(words, after, card))
    if words.card_name(card) == Words(words.lang, before).card_name(card):
        return sentence
    return f"{sentence} {words('change.rename', name=words.card_name(card))}"


def reprint(words: Words, name: str, was: dict[str, str], now: dict[str, str]) -> str:
    """Tells how to reprint a card, from the parts that it prints before and after."""
    new = [text for part, text in now.items() if text and text != was.get(part)]
    old = [text for part, text in was.items() if text and text != now.get(part)]
    if new and old:
        key = "print"
    elif new:
        key = "add"
    elif old:
        key = "drop"
    else:
        key = "other_card"
    return words(f"change.{key}", name=name, new=words.listed(new), old=words.listed(old))


def _parts(words: Words, ruleset: Ruleset, card: Card) -> dict[str, str]:
    """Gives all the parts that a card prints, including those that pricing never changes."""
    kind, name = card
    parts = printed_parts(words, ruleset, card)
    if kind == "restaurant":
        restaurant = ruleset.restaurants[name]
        parts["copies"] = words("prints.copies", count=restaurant.copies)
        parts["length"] = words("prints.length", count=restaurant.length)
        parts["row"] = words("prints.in_row", row=words.name("row", restaurant.row))
    if kind == "pigeon":
        parts["copies"] = words("prints.copies", count=ruleset.pigeon_cards[name].copies)
    if kind == "row":
        parts["cost"] = words("prints.prices", prices=", ".join(map(str, ruleset.rows[name].cost)))
    return parts
