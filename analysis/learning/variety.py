"""Variety in a lesson, so that the player copes with what studies and designers will ask of it."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import TypeVar

import numpy as np

from analysis.learning.card_edits import Settings, card_edits, plain_ingredients
from sims.engine.position import Setup
from sims.errors import InputError
from sims.rules.effects import makes_sense
from sims.rules.loading import changed
from sims.rules.schema import Ruleset
from sims.rules.vocabulary import EFFECTS, END_TIMINGS, PLACES, TURN_ORDERS, WHENS
from sims.runs.deals import deals_for
from sims.runs.plan import MAX_SEED, Intervention

Option = TypeVar("Option")

_FORCED = 0.25  # the share of the deals with a forced objective
_RESTRICTED = 0.15  # the share of the deals with a ban
_WITH_CARD_EDITS = 0.5  # the share of the variants with other changes too
_TRIES = 10
_MOST_ROUNDS = 40
_FIFTH_SEAT = 0.25
_FIVE_SEATS = {"ring": 0, "end_restaurants": 16, "majority_points": [12, 8, 5, 2, 0]}
_COUNTED = {"largest_group": 9, "restaurants": 4, "restaurant_kinds": 3, "restaurants_served": 4, "income": 9}
_COUNTED |= {"neighbours": 3, "longest_line": 5, "decor_touched": 4}


def varied_deals(setup: Setup, games: int, chance: np.random.Generator) -> np.ndarray:
    """Returns deals for a lesson.

    In some, a seat must keep an objective, go without cards or open one first, as in a study's experiments.
    """
    deals = deals_for(int(chance.integers(MAX_SEED)), Intervention(), setup, np.arange(games))
    deals["focal_seat"] = chance.integers(setup.players, size=games)
    luck = chance.random(games)
    objectives = chance.integers(len(setup.names.objectives), size=games)
    deals["must_keep"][np.arange(games), deals["focal_seat"]] = np.where(luck < _FORCED, objectives, -1)
    for deal in np.flatnonzero(luck > 1 - _RESTRICTED):
        ban, cards = _restriction(setup, chance)
        deals["bans"][ban][deal] = cards
    return deals


def _restriction(setup: Setup, chance: np.random.Generator) -> tuple[str, int]:
    """Picks a ban at random, and returns its field of `Bans` and its set of cards."""
    rows = setup.rules.kinds.data["row"][: setup.rules.kind_count]
    kind = int(chance.integers(len(rows)))
    of_its_row = sum(1 << other for other in np.flatnonzero(rows == rows[kind]).tolist())
    options = [("restaurants", 1 << kind), ("restaurants", of_its_row), ("rows", 1 << int(rows[kind]))]
    if setup.rules.kinds[kind].cost.bit_count() <= setup.rules.hand_limit:
        options.append(("at_first", ~(1 << kind)))
    return _pick(options, chance)


def unlearned_seats(count: int, games: int, share: float, chance: np.random.Generator) -> np.ndarray:
    """By game, the seats that the heuristic plays. A player that meets only itself counts on rivals like it."""
    learners = np.where(chance.random(games) < share, chance.integers(1, count // 2 + 1, size=games), count)
    places = chance.permuted(np.tile(np.arange(count), (games, 1)), axis=1)
    return (places >= learners[:, None]) @ (1 << np.arange(count))


def made_up_variant(
    ruleset: Ruleset, counts: Sequence[int], changes: int, chance: np.random.Generator
) -> tuple[Ruleset, int]:
    """A variant with about so many changes at random, and its player count. It keeps `build_for`.

    Its cards may be edited as well. With no other changes, they always are.
    """
    for _ in range(_TRIES):
        count = int(chance.choice(counts))
        variant = ruleset
        settings: Settings = {"rules.max_rounds": max(_MOST_ROUNDS, ruleset.rules.end_round)}
        if count == 4 and 5 not in ruleset.player_counts and chance.random() < _FIFTH_SEAT:
            count = 5
            variant = changed(ruleset, {"players.5": _FIVE_SEATS})
        if not changes or chance.random() < _WITH_CARD_EDITS:
            settings |= card_edits(variant, chance)
        for change in chance.choice(len(_CHANGES), changes, replace=False):
            settings |= _CHANGES[change](variant, count, chance)
        with suppress(InputError):  # two changes may not fit together
            return changed(variant, settings), count
    return ruleset, counts[-1]


def _pick(options: Collection[Option], chance: np.random.Generator) -> Option:
    return list(options)[chance.integers(len(options))]


def _up_to(most: int, chance: np.random.Generator) -> int:
    return int(chance.integers(most)) + 1


def _ending(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    return {"rules.end_timing": _pick([timing for timing in END_TIMINGS if timing != ruleset.rules.end_timing], chance)}


def _turn_order(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    return {"rules.turn_order": _pick([*TURN_ORDERS[1:], "lowest_score_first"], chance)}


def _length(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    key = f"players.{count}.end_restaurants"
    usual = ruleset.table(count).end_restaurants
    options: list[Settings] = [
        {key: 2 + _up_to(usual, chance)},
        {key: usual + _up_to(6, chance) - 3},
        {"rules.end_rows": _up_to(len(ruleset.rows), chance)},
    ]
    return _pick(options, chance)


def _last_round(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    settings = {"rules.end_round": 2 + _up_to(6, chance) + _up_to(7, chance)}
    if chance.random() < 0.4:
        settings[f"players.{count}.end_restaurants"] = 50
    return settings


def _switch(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    options = [
        ("builds_per_turn", 2), ("row_reading", "next_unplaced"), ("mirror_shapes", True),
        ("hand_limit", 3 + _up_to(8, chance)), ("market_size", _up_to(7, chance) - 1),
        ("objective_penalty", 0), ("objective_penalty", 0.5),
    ]  # fmt: skip
    key, value = _pick(options, chance)
    return {f"rules.{key}": value}


def _actions(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    return {"rules.actions_per_turn": _pick([1, 1, 3, 3, 3, 4], chance)}


def _start(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    return {"rules.starting_income": _pick([0, 1, 2, 2, 3, 4, 6], chance), "rules.starting_hand": _up_to(8, chance) - 1}


def _small_decks(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    """Draws one change that leaves fewer restaurants, objectives, pigeons or resources, or that widens the ring."""
    kinds = chance.permutation(list(ruleset.restaurants)).tolist()
    objectives = chance.permutation(list(ruleset.objectives)).tolist()
    kept = 1 + _up_to(4, chance)
    copies = 1 + _up_to(5, chance)
    few_kinds = {f"restaurants.{kind}.copies": copies if place < kept else 0 for place, kind in enumerate(kinds)}
    options: list[Settings] = [
        few_kinds,
        few_kinds | {f"players.{count}.end_restaurants": _up_to(kept * copies, chance) + 1},
        {f"objectives.{name}": False for name in objectives[10 + _up_to(4, chance) :]},
        {f"pigeons.{name}": _up_to(2, chance) - 1 for name, card in ruleset.pigeons.items() if isinstance(card, int)},
        {"resources": {card: -(-copies * 2 // 3) for card, copies in ruleset.resources.items()}},
        {"resources": {card: _up_to(2 * copies + 1, chance) for card, copies in ruleset.resources.items()}},
        {f"players.{count}.ring": ruleset.table(count).ring + _up_to(3, chance)},
    ]
    return _pick(options, chance)


def _one_source(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    """Makes one source of points give none, or several times as many."""
    times = _pick([0, 2, 2, 3, 4, 6], chance)
    table = ruleset.table(count)
    options: list[Settings] = [
        {f"players.{count}.majority_points": [times * points for points in table.majority_points]},
        {f"objectives.{name}.points": max(times * card.points, 1) for name, card in ruleset.objectives.items()},
        {f"restaurants.{name}.points": times * card.points for name, card in ruleset.restaurants.items()},
        {
            f"rows.{name}.points": [space if space == "+" else times * int(space) for space in row.points]
            for name, row in ruleset.rows.items()
        },
    ]
    return _pick(options, chance)


def _economy(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    """Draws one change to the incomes of all restaurants, or to the costs of all rows."""
    cards = ruleset.restaurants.items()
    rise = _pick([-1, 1, 2], chance)
    options: list[Settings] = [
        {f"restaurants.{name}.income": 0 for name, _ in cards},
        {f"restaurants.{name}.income": 2 * card.income for name, card in cards},
        {f"restaurants.{name}.income": max(card.income + rise, 0) for name, card in cards},
        {f"rows.{name}.cost": [max(price + rise, 1) for price in row.cost] for name, row in ruleset.rows.items()},
    ]
    return _pick(options, chance)


def _seat_bonus(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    key, most = _pick([("bonus_points", 20), ("bonus_cards", 3), ("bonus_income", 1)], chance)
    return {f"players.{count}.{key}": sorted(chance.integers(most + 1, size=count).tolist())}


def _effects(chance: np.random.Generator, when: str) -> dict[str, int]:
    """One effect in ten is a drawback. Those that act again and again are smaller."""
    names = [name for name in EFFECTS if makes_sense(when, name) and not (when == "kept" and name == "ingredients")]
    is_repeated = when not in ("opened", "drawn", "kept")
    effects = {}
    for _ in range(1 if is_repeated else _up_to(2, chance)):
        name = _pick(names, chance)
        number = _up_to((EFFECTS[name].usual + 2) // 3 if is_repeated else EFFECTS[name].usual, chance)
        effects[name] = -number if EFFECTS[name].may_be_negative and chance.random() < 0.1 else number
    return effects


def _terms(chance: np.random.Generator, share_with_per: float) -> Settings:
    terms: Settings = {}
    if chance.random() < 0.25:
        counted = _pick(_COUNTED, chance)
        bound = {"count": counted, _pick(["at_least", "at_most"], chance): _up_to(_COUNTED[counted], chance)}
        terms["only_if"] = {"place": _pick(PLACES, chance)} if chance.random() < 0.4 else bound
    if chance.random() < share_with_per:
        counted = _pick(_COUNTED, chance)
        terms["per"] = {"count": counted, "every": _up_to(1 + _COUNTED[counted] // 3, chance)}
    return terms


def _power(chance: np.random.Generator) -> Settings:
    when = _pick([*WHENS, *["opened", "end"] * 4], chance)
    terms = _terms(chance, share_with_per=1.0 if when == "end" else 0.1)
    return {"powers": [{"when": when, "effects": _effects(chance, when)} | terms]}


def _new_restaurant(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    ingredients = plain_ingredients(ruleset)
    cost = [_pick(ingredients, chance) for _ in range(1 + _up_to(4, chance))]
    card = {"copies": _up_to(3, chance), "row": _pick(ruleset.rows, chance), "length": len(cost), "cost": cost}
    card |= {"income": _up_to(6, chance) - 1, "points": _up_to(_pick([4, 4, 10], chance) * len(cost), chance)}
    if chance.random() < 0.6:
        card |= _power(chance)
    return {"restaurants.made_up": card}


def _new_powers(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    kinds = {_pick(ruleset.restaurants, chance) for _ in range(_up_to(4, chance))}
    settings: Settings = {}
    for kind in sorted(kinds):
        for key, power in _power(chance).items():
            settings[f"restaurants.{kind}.{key}"] = power
    return settings


def _new_pigeon(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    when = _pick(["kept", "drawn"], chance)
    card = {"copies": 1 + _up_to(5, chance), "when": when, "effects": _effects(chance, when)}
    return {"pigeons.made_up": card | _terms(chance, share_with_per=0.1)}


def _new_goals(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    """Makes up an objective and a majority card for each thing in `_COUNTED`."""
    settings: Settings = {}
    for counted, most in _COUNTED.items():
        need = {"count": counted, "at_least": most - 2 + _up_to(3, chance)}
        settings[f"objectives.made_up_{counted}"] = {
            "points": 2 + _up_to(10, chance),
            "kind": "counts",
            "needs": [need],
        }
        settings[f"majority_cards.made_up_{counted}"] = [counted, "north", "fountain"]
    return settings


def _other_numbers(ruleset: Ruleset, count: int, chance: np.random.Generator) -> Settings:
    kind = _pick(ruleset.restaurants, chance)
    options: list[Settings] = [
        {f"restaurants.{kind}.income": _up_to(8, chance) - 1},
        {f"restaurants.{kind}.points": _up_to(30, chance)},
        {f"objectives.{name}.points": _up_to(15, chance) for name in ruleset.objectives},
    ]
    return _pick(options, chance)


_CHANGES = (
    _ending, _ending, _turn_order, _length, _length, _last_round, _last_round, _switch, _actions, _start, _small_decks,
    _one_source, _economy, _seat_bonus, _new_restaurant, _new_powers, _new_pigeon, _new_goals, _other_numbers,
)  # fmt: skip
