"""The changes to printed numbers that might mend a problem. Each remedy is one key's values, mildest first."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from analysis.findings import Finding
from analysis.logs import Logs
from sims.rules.schema import Ruleset
from sims.runs.run import Run

_MOST_STEPS = 15
_GAMES_TO_RESCORE = 50_000


class Remedy(NamedTuple):
    key: str
    values: list[Any]
    may_overshoot: bool = False  # then the strongest value need not be the best


def remedies(problem: Finding, run: Run) -> Iterator[Remedy]:
    """`run` holds games of the ruleset as it stands, with the problem's player count."""
    ruleset, subject, players = run.ruleset, problem.subject, problem.players
    table, too_high = ruleset.table(players), _is_too_high(problem)
    to_end, supply = table.end_restaurants, sum(kind.copies for kind in ruleset.restaurants.values())
    sooner = _steps(f"players.{players}.end_restaurants", to_end, max(to_end // 2, 1))
    later = _steps(f"players.{players}.end_restaurants", to_end, max(supply, to_end))
    if problem.measure == "seat_win_share":
        # Players who see a bonus end the game at other moments, so less is needed than scoring again suggests.
        bonus = _levelling_bonus(run, players)
        shares = [[round(points * share) for points in bonus] for share in (0.6, 0.7, 0.8, 0.9, 1)]
        yield Remedy(f"players.{players}.bonus_points", shares, may_overshoot=True)
    elif "objective" in subject:
        name, card = subject["objective"], ruleset.objectives[subject["objective"]]
        if card.count and not too_high:
            yield _steps(f"objectives.{name}.count", card.count, max(card.count // 2, 1))
        yield _steps(f"objectives.{name}.points", card.points, 1)
    elif "restaurant" in subject:
        name = subject["restaurant"]
        yield _steps(f"restaurants.{name}.points", ruleset.restaurants[name].points, 0)
    elif problem.measure == "mean_rounds":
        yield sooner if too_high else later
        rows = ruleset.rules.end_rows
        yield _steps("rules.end_rows", rows, 1 if too_high else len(ruleset.rows))
    elif "end_reason" in subject:
        yield sooner if subject["end_reason"] in ("restaurants", "round_limit") else later
        if subject["end_reason"] in ("terraces", "round_limit"):
            yield _steps("rules.end_rows", ruleset.rules.end_rows, 1)
    elif problem.measure in ("style_win_share", "player_win_share"):
        yield from _levers_on_styles(ruleset, players)
        yield from (Remedy(each.key, each.values[:2]) for each in (sooner, later))


def _is_too_high(problem: Finding) -> bool:
    ceiling = problem.tolerance and problem.tolerance[1]
    return ceiling is not None and problem.estimate > ceiling  # type: ignore[operator]


def _steps(key: str, start: int, end: int) -> Remedy:
    """Whole numbers from beside `start` to `end`; a long way is taken in equal ratios."""
    if abs(end - start) <= _MOST_STEPS:
        values = np.linspace(start, end, abs(end - start) + 1)
    else:
        values = np.geomspace(start + 1, end + 1, _MOST_STEPS + 1) - 1
    return Remedy(key, [value for value in dict.fromkeys(np.rint(values).astype(int).tolist()) if value != start])


def _levers_on_styles(ruleset: Ruleset, players: int) -> Iterator[Remedy]:
    """No one number belongs to a style, so try those that the styles lean on."""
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


def _levelling_bonus(run: Run, players: int) -> list[int]:
    """Scores the stored games again under bonuses, a point at a time, while the seats' wins grow more even."""
    logs = Logs(run, range(min(len(run), _GAMES_TO_RESCORE)))
    seats = logs.seats
    standing = logs.by_seat(seats["total"] - seats["bonus"] + seats["tiles"] / 1000)[:, :players]

    def unevenness(bonus: tuple[int, ...]) -> float:
        scores = standing + bonus
        first = scores == scores.max(axis=1, keepdims=True)
        return float((first / first.sum(axis=1, keepdims=True)).mean(axis=0).var())

    bonus = (0,) * players
    while True:
        nearby = [tuple(np.add(bonus, more).tolist()) for more in itertools.product((0, 1), repeat=players)]
        if (best := min(nearby[:-1], key=unevenness)) == bonus:
            return [each - min(bonus) for each in bonus]
        bonus = best
