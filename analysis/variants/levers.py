"""The printed numbers that bear on each kind of problem. Seats have their own search, in `seat_search.py`."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from analysis.checks.estimates import Estimate
from sims.rules.schema import Ruleset
from sims.rules.vocabulary import EFFECTS

_MOST_STEPS = 15


class Lever(NamedTuple):
    key: str
    values: list[Any]  # mildest first


def _restaurant(problem: Estimate, ruleset: Ruleset) -> Iterator[Lever]:
    key, card = f"restaurants.{problem.about}", ruleset.restaurants[problem.about]
    rarest_first = sorted(ruleset.ingredients, key=lambda name: ruleset.resources.get(name, 0))
    yield from _effects(f"{key}.on_open", card.on_open or {}, problem, least=0)
    if card.bonus:
        yield _steps(f"{key}.bonus.points", card.bonus.points, 0 if problem.is_too_high else 3 * card.bonus.points)
    if problem.is_too_high:
        yield _steps(f"{key}.points", card.points, 0)
        yield _steps(f"{key}.income", card.income, 0)
        more = [name for name in rarest_first if name not in card.cost][
            : max(ruleset.rules.hand_limit - len(card.cost), 0)
        ]
        yield Lever(f"{key}.cost", [[*card.cost, *more[:count]] for count in range(1, len(more) + 1)])
    else:
        # Repeats of an ingredient go first, and then the rarest.
        kept = sorted(
            enumerate(card.cost), key=lambda each: (card.cost[: each[0]].count(each[1]), -rarest_first.index(each[1]))
        )
        yield Lever(f"{key}.cost", [[name for _, name in kept[:count]] for count in range(len(kept) - 1, 0, -1)])
        yield _steps(f"{key}.income", card.income, max(kind.income for kind in ruleset.restaurants.values()))
        yield _steps(f"{key}.points", card.points, max(kind.points for kind in ruleset.restaurants.values()))


def _row(problem: Estimate, ruleset: Ruleset) -> Iterator[Lever]:
    key, row = f"rows.{problem.about}", ruleset.rows[problem.about]
    factors = (0.8, 0.65, 0.5, 0.35, 0.25, 0.15, 0.1) if problem.is_too_high else (1.25, 1.5, 2, 3, 5)
    yield _scaled(f"{key}.points", row.points, factors)
    yield _scaled(f"{key}.cost", row.cost, tuple(1 / each for each in factors[:5]))


def _pigeon(problem: Estimate, ruleset: Ruleset) -> Iterator[Lever]:
    key, card = f"pigeons.{problem.about}", ruleset.pigeon_cards[problem.about]
    yield from _effects(f"{key}.effects", card.effects, problem, least=int(len(card.effects) == 1))
    yield _steps(key, card.copies, 1 if problem.is_too_high else 3 * card.copies)


def _effects(key: str, effects: Mapping[str, int], problem: Estimate, least: int) -> Iterator[Lever]:
    for name, number in effects.items():
        end = min(least, number) if problem.is_too_high else min(3 * number, EFFECTS[name])
        yield _steps(f"{key}.{name}", number, end)


def _objective(problem: Estimate, ruleset: Ruleset) -> Iterator[Lever]:
    """An easier goal. A price is found by playing at it, in `cards/fair_price.py`."""
    key, card = f"objectives.{problem.about}", ruleset.objectives[problem.about]
    if card.count:
        yield _steps(f"{key}.count", card.count, 1)
    if card.needs:
        needs = [need.model_dump(exclude_none=True) for need in card.needs]
        numbers = _scaled(key, tuple(need.at_least for need in card.needs), (0.9, 0.8, 0.65, 0.5, 0.35, 0.2)).values
        yield Lever(f"{key}.needs", [[need | {"at_least": n} for need, n in zip(needs, each)] for each in numbers])


def _majority(problem: Estimate, ruleset: Ruleset) -> Iterator[Lever]:
    factors = (0.8, 0.65, 0.5, 0.35, 0.25, 0.15, 0.1) if problem.is_too_high else (1.5, 2, 3, 5, 10)
    yield _scaled(f"players.{problem.players}.majority_points", ruleset.table(problem.players).majority_points, factors)


def _length(problem: Estimate, ruleset: Ruleset) -> Iterator[Lever]:
    yield _moved_end(ruleset, problem.players, sooner=problem.is_too_high)
    yield _steps("rules.end_rows", ruleset.rules.end_rows, 1 if problem.is_too_high else len(ruleset.rows))
    hand = ruleset.rules.starting_hand
    yield _steps("rules.starting_hand", hand, max(ruleset.rules.hand_limit, hand) if problem.is_too_high else 0)


def _ending(problem: Estimate, ruleset: Ruleset) -> Iterator[Lever]:
    reason = problem.subject.get("end_reason")
    yield _moved_end(ruleset, problem.players, sooner=reason in ("restaurants", "round_limit"))
    if reason in ("terraces", "round_limit"):
        yield _steps("rules.end_rows", ruleset.rules.end_rows, 1)
    if reason in ("board_full", "round_limit") and ruleset.rules.end_full == "both":
        yield Lever("rules.end_full", ["restaurants"])


def _runaway(problem: Estimate, ruleset: Ruleset) -> Iterator[Lever]:
    yield _moved_end(ruleset, problem.players, sooner=True)
    yield _steps("rules.starting_income", ruleset.rules.starting_income, ruleset.rules.starting_income + 3)
    yield _scaled(
        f"players.{problem.players}.majority_points", ruleset.table(problem.players).majority_points, (1.5, 2, 3)
    )


LEVERS: dict[str, Callable[[Estimate, Ruleset], Iterator[Lever]]] = {
    "restaurant": _restaurant,
    "row": _row,
    "pigeon": _pigeon,
    "objective": _objective,
    "majority": _majority,
    "length": _length,
    "ending": _ending,
    "runaway": _runaway,
}


def _moved_end(ruleset: Ruleset, players: int, sooner: bool) -> Lever:
    to_end, supply = ruleset.table(players).end_restaurants, sum(kind.copies for kind in ruleset.restaurants.values())
    return _steps(f"players.{players}.end_restaurants", to_end, max(to_end // 2, 1) if sooner else max(supply, to_end))


def _scaled(key: str, printed: tuple[Any, ...], factors: tuple[float, ...]) -> Lever:
    """Nothing that is printed falls to 0, and an income space stays one."""
    scaled = (
        tuple(each if each in ("+", 0) else max(round(each * factor), 1) for each in printed) for factor in factors
    )
    return Lever(key, [list(each) for each in dict.fromkeys(scaled) if each != printed])


def _steps(key: str, start: int, end: int) -> Lever:
    """Whole numbers from beside `start` to `end`; a long way is taken in equal ratios."""
    if abs(end - start) <= _MOST_STEPS:
        values = np.linspace(start, end, abs(end - start) + 1)
    else:
        values = np.geomspace(start + 1, end + 1, _MOST_STEPS + 1) - 1
    return Lever(key, [value for value in dict.fromkeys(np.rint(values).astype(int).tolist()) if value != start])
