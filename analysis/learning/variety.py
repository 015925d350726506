"""Variety in a lesson, so that the player copes with what studies and designers will ask of it."""

from collections.abc import Collection, Sequence
from typing import Any, TypeVar

import numpy as np

from sims.engine.position import Setup
from sims.errors import InputError
from sims.rules.loading import load_ruleset
from sims.rules.playable import check_player_count
from sims.rules.schema import Ruleset
from sims.rules.vocabulary import COIN
from sims.runs.deals import deals_for
from sims.runs.plan import MAX_SEED, Intervention

Option = TypeVar("Option")

_FORCED, _BANNED = 0.2, 0.1  # shares of the deals
_EFFECTS = {"draw": 3, "money": 5, "income": 3, "points": 8, "free_terraces": 3, "actions": 1, "rivals_discard": 2}
_COUNTED = {"largest_group": 9, "restaurants": 4, "restaurant_kinds": 3, "restaurants_served": 4, "income": 9}


def varied_deals(setup: Setup, games: int, chance: np.random.Generator) -> np.ndarray:
    """In some, a seat must keep an objective or go without a card, as in a study's experiments."""
    deals, names = deals_for(int(chance.integers(MAX_SEED)), Intervention(), setup, np.arange(games)), setup.names
    deals["focal_seat"], luck = chance.integers(setup.players, size=games), chance.random(games)
    deals["forced_objective"] = np.where(luck < _FORCED, chance.integers(len(names.objectives), size=games), -1)
    bans = (("restaurants", names.restaurants), ("rows", names.rows))
    for index, (kind, cards) in enumerate(bans):
        is_banned = (luck > 1 - _BANNED) & (np.arange(games) % len(bans) == index)
        deals["bans"][kind] = is_banned << chance.integers(len(cards), size=games)
    return deals


def unlearned_seats(count: int, games: int, share: float, chance: np.random.Generator) -> np.ndarray:
    """By game, the seats that the heuristic plays. A player that meets only itself counts on rivals like it."""
    learners = np.where(chance.random(games) < share, chance.integers(1, count // 2 + 1, size=games), count)
    places = chance.permuted(np.tile(np.arange(count), (games, 1)), axis=1)
    return (places >= learners[:, None]) @ (1 << np.arange(count))


def neighbour(ruleset: Ruleset, counts: Sequence[int], chance: np.random.Generator) -> tuple[Ruleset, int]:
    """A variant with a few changes at random, and its player count."""
    count, settings = int(chance.choice(counts)), dict[str, Any]()
    changes = (_switch, _switch, _seat_bonus, _new_restaurant, _new_pigeon, _new_goals, _other_numbers)
    for index in chance.choice(len(changes), 3, replace=False):
        settings |= changes[index](ruleset, count, chance)
    if count == 4 and chance.random() < 0.2:
        count, settings["players.5"] = 5, {"ring": 0, "end_restaurants": 16, "majority_points": [12, 8, 5, 2, 0]}
    try:
        check_player_count(variant := load_ruleset(ruleset, settings), count)
    except InputError:
        return ruleset, counts[-1]
    return variant, count


def _pick(options: Collection[Option], chance: np.random.Generator) -> Option:
    return list(options)[chance.integers(len(options))]


def _up_to(most: int, chance: np.random.Generator) -> int:
    return int(chance.integers(most)) + 1


def _switch(ruleset: Ruleset, count: int, chance: np.random.Generator) -> dict[str, Any]:
    timing = "finish_round" if ruleset.rules.end_timing == "immediate" else "immediate"
    options = [
        ("end_timing", timing), ("end_timing", timing), ("end_timing", timing), ("builds_per_turn", 2),
        ("turn_order", "snake_first_round"), ("turn_order", "rotating_start"), ("row_reading", "next_unplaced"),
        ("hand_limit", 5 + _up_to(4, chance)), ("starting_income", 2), ("market_size", 2 + _up_to(3, chance)),
        ("end_rows", _up_to(4, chance)), ("actions_per_turn", 3),
    ]  # fmt: skip
    key, value = _pick(options, chance)
    return {f"rules.{key}": value}


def _seat_bonus(ruleset: Ruleset, count: int, chance: np.random.Generator) -> dict[str, Any]:
    key, most = _pick([("bonus_points", 20), ("bonus_cards", 3), ("bonus_income", 1)], chance)
    return {f"players.{count}.{key}": sorted(chance.integers(most + 1, size=count).tolist())}


def _effects(chance: np.random.Generator) -> dict[str, int]:
    return {
        effect: _up_to(_EFFECTS[effect], chance)
        for effect in (_pick(_EFFECTS, chance) for _ in range(_up_to(2, chance)))
    }


def _new_restaurant(ruleset: Ruleset, count: int, chance: np.random.Generator) -> dict[str, Any]:
    ingredients = [card for card in ruleset.resources if "/" not in card and card != COIN]
    cost = [_pick(ingredients, chance) for _ in range(1 + _up_to(4, chance))]
    card = {"copies": _up_to(3, chance), "row": _pick(ruleset.rows, chance), "length": len(cost), "cost": cost}
    card |= {"income": _up_to(6, chance) - 1, "points": _up_to(4 * len(cost), chance)}
    bonus = {"points": _up_to(3, chance), "per": {"count": _pick(_COUNTED, chance)}}
    powers: list[dict[str, Any]] = [{}, {"on_open": _effects(chance)}, {"bonus": bonus}]
    return {"restaurants.made_up": card | _pick(powers, chance)}


def _new_pigeon(ruleset: Ruleset, count: int, chance: np.random.Generator) -> dict[str, Any]:
    when = _pick(["kept", "drawn"], chance)
    return {"pigeons.made_up": {"copies": 1 + _up_to(5, chance), "when": when, "effects": _effects(chance)}}


def _new_goals(ruleset: Ruleset, count: int, chance: np.random.Generator) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for counted, most in _COUNTED.items():
        need = {"count": counted, "at_least": most - 2 + _up_to(3, chance)}
        settings[f"objectives.made_up_{counted}"] = {
            "points": 2 + _up_to(10, chance),
            "kind": "counts",
            "needs": [need],
        }
        settings[f"majority_cards.made_up_{counted}"] = [counted, "north", "fountain"]
    return settings


def _other_numbers(ruleset: Ruleset, count: int, chance: np.random.Generator) -> dict[str, Any]:
    table, kind = ruleset.as_data()["players"][str(count)], _pick(ruleset.restaurants, chance)
    options: list[dict[str, Any]] = [
        {f"restaurants.{kind}.income": _up_to(8, chance) - 1, f"restaurants.{kind}.points": _up_to(16, chance)},
        {f"objectives.{name}.points": _up_to(15, chance) for name in ruleset.objectives},
        {f"players.{count}.majority_points": [2 * points for points in table["majority_points"]]},
        {f"players.{count}.end_restaurants": max(table["end_restaurants"] - 4 + _up_to(5, chance), 1)},
    ]
    return _pick(options, chance)
