"""The ways in which one printed number or rule can be moved, and how awkward a set of changes is to print."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from analysis.measures.endings import restaurants_cannot_end
from analysis.pricing.reprints import Changes, scaled
from sims.errors import InputError
from sims.rules.keys import differences, matches, split_key
from sims.rules.loading import changed, nearest_shipped, shipped_ruleset
from sims.rules.playable import beyond_a_hand
from sims.rules.schema import Ruleset
from sims.rules.switches import RULES

BONUSES = ("bonus_points", "bonus_cards", "bonus_income")
ALL_OBJECTIVES = "objectives.*"  # stands for new points on many of them
BACK = "back"  # the way of a move that undoes a change
_MOST_UNDONE = 12  # a ruleset that differs from the shipped ones in more keys is a game of its own
_NEAR_END = 3  # restaurants more or fewer. A last round can hide so few, so further moves are measured apart
_FURTHEST_END = 7

_A_CHANGE = 1.5  # the awkwardness of one plain change
_ANOTHER_KEY = 0.3
_A_CUT = 4.0  # a card is taken out of the game
_UNUSUAL = {"finish_round": -0.5, "one_more_round": 0.5, "immediate": 0.5, "lowest_score_first": 1.0}
_UNUSUAL_RULES = {"rules.build_for": 2.0, "rules.row_reading": 1.0, "rules.builds_per_turn": 1.0, ALL_OBJECTIVES: 8.0}
_A_ROW = 1.5  # it takes a new board for every player


class Move(NamedTuple):
    lever: str  # a ruleset takes one move of each
    way: str  # up, down, back, or the value that it chooses
    changes: Changes
    steps: float = 1.0  # the moves of one lever and one way are taken to act in proportion to this


def rule_of(key: str) -> str:
    """Keys that are read aloud as one change share this: a number at every table size, or all of one card."""
    table, *rest = split_key(key)
    if table == "players":
        return "bonus" if rest[-1] in BONUSES else rest[-1]
    return key if table == "rules" else f"{table}.{rest[0]}"


def felt_at(count: int, changes: Changes) -> Changes:
    """Returns the changes that bear on this table size, without those for other player counts."""
    return {key: value for key, value in changes.items() if not matches(key, f"players.[!{count}]")}


def playable(ruleset: Ruleset, changes: Changes) -> Ruleset | None:
    """Returns the changed rules, unless they are refused, or put a card or the usual end of the game out of reach."""
    try:
        variant = changed(ruleset, changes)
    except InputError:
        return None
    for count in ruleset.player_counts:
        if restaurants_cannot_end(variant, count) and not restaurants_cannot_end(ruleset, count):
            return None
    return variant if set(beyond_a_hand(variant)) <= set(beyond_a_hand(ruleset)) else None


def moves_from(ruleset: Ruleset, counts: Sequence[int], last_rounds: Iterable[int]) -> list[Move]:
    """Lists a move each way for every lever, playable or not. `last_rounds` are the values to try for `end_round`."""
    moves = [*_of_rules(ruleset), *_of_restaurants(ruleset), *_of_other_cards(ruleset)]
    for last in dict.fromkeys([*last_rounds, 0]):
        if last != ruleset.rules.end_round:
            moves.append(Move("rules.end_round", str(last), {"rules.end_round": last}))
    for count in counts:
        moves += _at_table(ruleset, count)
    return moves


def moves_back(ruleset: Ruleset, former: Ruleset) -> list[Move]:
    """Lists a move for each key that both rulesets have, and print differently. It gives the former value."""
    pairs = differences(ruleset, former).items()
    return [Move(key, BACK, {key: old}) for key, (new, old) in pairs if new is not None and old is not None]


def moves_to_the_box(ruleset: Ruleset) -> list[Move]:
    """Lists the moves that undo a variant's own edits, which are the first suspects for any problem."""
    moves = moves_back(ruleset, shipped_ruleset(nearest_shipped(ruleset)))
    return moves if len(moves) <= _MOST_UNDONE else []


def _either_way(lever: str, printed: dict[str, int], step: int = 0) -> Iterator[Move]:
    """Moves these numbers together, by a step or else by about a third of each."""
    for way, sign in (("down", -1), ("up", 1)):
        changes = {key: value + sign * (step or max(round(abs(value) / 3), 1)) for key, value in printed.items()}
        if min(changes.values()) >= 0 or min(printed.values()) < 0:  # only a drawback is moved below 0
            yield Move(lever, way, changes)


def _scaled_moves(key: str, printed: tuple[Any, ...], factors: Iterable[float]) -> Iterator[Move]:
    for factor in factors:
        for values in scaled(printed, (factor,)):
            yield Move(key, "up" if factor > 1 else "down", {key: values}, abs(math.log2(factor)))


def _of_rules(ruleset: Ruleset) -> Iterator[Move]:
    for name, printed in ruleset.rules:
        key = f"rules.{name}"
        if RULES[name].step:
            yield from _either_way(key, {key: printed}, RULES[name].step)
        for level in RULES[name].levels:
            if level != printed:
                yield Move(key, str(level).lower(), {key: level})


def _at_table(ruleset: Ruleset, count: int) -> Iterator[Move]:
    table = ruleset.table(count)
    key = f"players.{count}.end_restaurants"
    usual = min(table.end_restaurants, sum(card.copies for card in ruleset.restaurants.values()))
    for steps in range(1, _FURTHEST_END + 1):
        yield Move(key, "down" if steps <= _NEAR_END else "far_down", {key: usual - steps}, steps / 2)
        yield Move(key, "up", {key: usual + steps}, steps / 2)
    yield from _scaled_moves(f"players.{count}.majority_points", table.majority_points, (0.5, 0.75, 1.5, 2))
    for kind in BONUSES:
        key = f"players.{count}.{kind}"
        if any(getattr(table, kind)):
            yield Move(key, "down", {key: [0] * count})


def bonus_moves(count: int, kind: str) -> list[Move]:
    """Lists the bonuses of one card or one income, each from another seat on."""
    key = f"players.{count}.{kind}"
    return [Move(key, f"from_{first}", {key: [0] * first + [1] * (count - first)}) for first in range(1, count)]


def _of_restaurants(ruleset: Ruleset) -> Iterator[Move]:
    """The cards of a row stand in for each other, so they are also moved together."""
    deck = {name: card for name, card in ruleset.restaurants.items() if card.copies}
    for row in ruleset.rows:
        names = [name for name, card in deck.items() if card.row == row]
        for number in ("copies", "income", "points") if len(names) > 1 else ():
            printed = {f"restaurants.{name}.{number}": getattr(deck[name], number) for name in names}
            yield from _either_way(f"restaurants.{'+'.join(sorted(names))}.{number}", printed)
    for name, card in deck.items():
        for number in ("copies", "income", "points", "length"):
            key = f"restaurants.{name}.{number}"
            yield from _either_way(key, {key: getattr(card, number)}, int(number == "length"))


def _of_other_cards(ruleset: Ruleset) -> Iterator[Move]:
    """One objective is seen in too few games to move the whole, so they are only moved together."""
    for name, row in ruleset.rows.items():
        yield from _scaled_moves(f"rows.{name}.points", row.points, (2 / 3, 3 / 2))
        yield from _scaled_moves(f"rows.{name}.cost", row.cost, (2 / 3, 3 / 2))
    for factor in (0.5, 1.5, 2, 3) if ruleset.objectives else ():
        points = {
            f"objectives.{name}.points": math.ceil(card.points * factor) for name, card in ruleset.objectives.items()
        }
        yield Move("objectives.*.points", "up" if factor > 1 else "down", points, abs(factor - 1))
    for deck, copies in (("pigeons", ruleset.pigeon_deck), ("resources", ruleset.resources)):
        for name, count in copies.items():
            if count and "/" not in name:
                yield from _either_way(f"{deck}.{name}", {f"{deck}.{name}": count})


def changes_by_rule(changes: Changes) -> dict[str, Changes]:
    """Groups changes as a designer would count them. New points for many objectives are one change."""
    prices = [key for key in changes if matches(key, "objectives.*.points")]
    groups: dict[str, Changes] = {}
    for key, value in changes.items():
        is_one_of_many = key in prices and len(prices) > _MOST_UNDONE
        groups.setdefault(ALL_OBJECTIVES if is_one_of_many else rule_of(key), {})[key] = value
    return groups


def awkwardness(changes: Changes, printed: dict[str, Any]) -> float:
    """Says how much these changes are to print and to teach. `printed` has the ruleset's values, by key."""
    total = 0.0
    for rule, own in changes_by_rule(changes).items():
        sizes = [_size_of_change(printed.get(key), value) for key, value in own.items()]
        total += _A_ROW * rule.startswith("rows.")
        total += _A_CUT * any(key.endswith(".copies") and not value for key, value in own.items())
        total += _A_CHANGE + _UNUSUAL_RULES.get(rule, 0) + _ANOTHER_KEY * min(len(own) - 1, 4) + max(sizes)
    return total


def _size_of_change(old: Any, new: Any) -> float:
    if isinstance(new, str):
        return _UNUSUAL.get(new, 0)
    if isinstance(new, list) and isinstance(old, list):
        old = sum(value for value in old if isinstance(value, int))
        new = sum(value for value in new if isinstance(value, int))
    if isinstance(new, int) and isinstance(old, int) and old:
        least = min(old, new, 0)
        return abs(math.log((new - least + 1) / (old - least + 1)))
    return 0.3
