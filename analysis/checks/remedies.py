"""The changes to printed numbers that might mend a problem. Each remedy is one key's values, mildest first.

Each function takes the problem, and a run of the ruleset as it stands with the problem's player count.
"""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from analysis.checks.estimates import Estimate
from analysis.measures.logs import Logs
from sims.rules.schema import Ruleset
from sims.runs.run import Run

_MOST_STEPS = 15
_GAMES_TO_RESCORE = 50_000


class Remedy(NamedTuple):
    key: str
    values: list[Any]
    may_overshoot: bool = False  # then the strongest value need not be the best


def starting_points(problem: Estimate, run: Run) -> Iterator[Remedy]:
    # Players who see a bonus end the game at other moments, so less is needed than scoring again suggests.
    bonus = _levelling_bonus(run, problem.players)
    shares = [[round(points * share) for points in bonus] for share in (0.6, 0.7, 0.8, 0.9, 1)]
    yield Remedy(f"players.{problem.players}.bonus_points", shares, may_overshoot=True)


def objective_numbers(problem: Estimate, run: Run) -> Iterator[Remedy]:
    name = problem.subject["objective"]
    card = run.ruleset.objectives[name]
    if card.count and not problem.is_too_high:
        yield _steps(f"objectives.{name}.count", card.count, max(card.count // 2, 1))
    yield _steps(f"objectives.{name}.points", card.points, 1)


def restaurant_points(problem: Estimate, run: Run) -> Iterator[Remedy]:
    name = problem.subject["restaurant"]
    yield _steps(f"restaurants.{name}.points", run.ruleset.restaurants[name].points, 0)


def other_length(problem: Estimate, run: Run) -> Iterator[Remedy]:
    yield _moved_end(run.ruleset, problem.players, sooner=problem.is_too_high)
    yield _steps("rules.end_rows", run.ruleset.rules.end_rows, 1 if problem.is_too_high else len(run.ruleset.rows))


def other_ending(problem: Estimate, run: Run) -> Iterator[Remedy]:
    reason = problem.subject["end_reason"]
    yield _moved_end(run.ruleset, problem.players, sooner=reason in ("restaurants", "round_limit"))
    if reason in ("terraces", "round_limit"):
        yield _steps("rules.end_rows", run.ruleset.rules.end_rows, 1)


def _moved_end(ruleset: Ruleset, players: int, sooner: bool) -> Remedy:
    to_end, supply = ruleset.table(players).end_restaurants, sum(kind.copies for kind in ruleset.restaurants.values())
    return _steps(f"players.{players}.end_restaurants", to_end, max(to_end // 2, 1) if sooner else max(supply, to_end))


def _steps(key: str, start: int, end: int) -> Remedy:
    """Whole numbers from beside `start` to `end`; a long way is taken in equal ratios."""
    if abs(end - start) <= _MOST_STEPS:
        values = np.linspace(start, end, abs(end - start) + 1)
    else:
        values = np.geomspace(start + 1, end + 1, _MOST_STEPS + 1) - 1
    return Remedy(key, [value for value in dict.fromkeys(np.rint(values).astype(int).tolist()) if value != start])


def levers_on_styles(problem: Estimate, run: Run) -> Iterator[Remedy]:
    """No one number belongs to a style, so try those that the styles lean on."""
    ruleset, players = run.ruleset, problem.players
    places = ruleset.table(players).majority_points
    yield Remedy(f"players.{players}.majority_points", [[round(each * k) for each in places] for k in (0.75, 0.5)])
    for name in sorted(ruleset.pigeons, key=lambda name: name != "free_terrace")[:1]:
        yield _steps(f"pigeons.{name}", ruleset.pigeons[name], 0)
    richest = max(
        ruleset.restaurants, key=lambda name: ruleset.restaurants[name].income * ruleset.restaurants[name].copies
    )
    income = ruleset.restaurants[richest].income
    yield _steps(f"restaurants.{richest}.income", income, max(income - 1, 0))
    yield _steps("rules.starting_income", ruleset.rules.starting_income, ruleset.rules.starting_income + 1)
    for sooner in (True, False):
        key, values, _ = _moved_end(ruleset, players, sooner)
        yield Remedy(key, values[:2])


def _levelling_bonus(run: Run, players: int) -> list[int]:
    """Scores the stored games again under bonuses, a point at a time, while the seats' wins grow more even."""
    logs = Logs(run, range(min(len(run), _GAMES_TO_RESCORE)))
    seat, given = (logs.seats[column].to_numpy() for column in ("seat", "bonus"))

    def unevenness(bonus: tuple[int, ...]) -> float:
        first = logs.winners_with(np.array(bonus)[seat] - given)[:, :players]
        return float((first / first.sum(axis=1, keepdims=True)).mean(axis=0).var())

    bonus = (0,) * players
    while True:
        nearby = [tuple(np.add(bonus, more).tolist()) for more in itertools.product((0, 1), repeat=players)]
        if (best := min(nearby[:-1], key=unevenness)) == bonus:
            return [each - min(bonus) for each in bonus]
        bonus = best
