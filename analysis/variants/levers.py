"""The printed numbers that bear on each kind of problem. Seats have their own search, and so do cards."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from analysis.checks.estimates import Estimate
from analysis.pricing.drafts import scaled, whole_steps
from sims.rules.schema import Ruleset


class Lever(NamedTuple):
    key: str
    values: list[Any]  # mildest first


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
    "majority": _majority,
    "length": _length,
    "ending": _ending,
    "runaway": _runaway,
}


def _moved_end(ruleset: Ruleset, players: int, sooner: bool) -> Lever:
    to_end, supply = ruleset.table(players).end_restaurants, sum(kind.copies for kind in ruleset.restaurants.values())
    return _steps(f"players.{players}.end_restaurants", to_end, max(to_end // 2, 1) if sooner else max(supply, to_end))


def _scaled(key: str, printed: tuple[int, ...], factors: tuple[float, ...]) -> Lever:
    return Lever(key, scaled(printed, factors))


def _steps(key: str, start: int, end: int) -> Lever:
    return Lever(key, whole_steps(start, end))
