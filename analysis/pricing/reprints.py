"""Other ways to print a card, in order from the mildest change to the most drastic."""

from typing import Any, NamedTuple

import numpy as np

from sims.rules.counts import Per
from sims.rules.limits import MAX_POINTS

Changes = dict[str, Any]  # new values, by dotted key

DEAREST = 4 / 3  # of the highest number that the rest of a deck prints: no reprint prints more
_MOST_STEPS = 12


class Reprint(NamedTuple):
    changes: Changes
    step: float  # how far it is from the printed card
    awkwardness: float = 0.0  # in steps: a plainer reprint is worth missing the aim by this much


class Ladder(NamedTuple):
    reprints: list[Reprint]
    first_step: float  # the best guess
    is_in_points: bool = False  # a step is then about the points by which the card's figure moves

    @classmethod
    def of_rungs(cls, rungs: list[Changes], first: int = 0) -> "Ladder":
        """Makes a ladder of equal steps, for changes whose effect cannot be foreseen."""
        return cls([Reprint(changes, number) for number, changes in enumerate(rungs, 1)], first + 1)


def whole_steps(start: int, end: int) -> list[int]:
    """Returns whole numbers from `start`, which is left out, to `end`. A long way is taken in equal ratios."""
    if abs(end - start) <= _MOST_STEPS:
        values = np.linspace(start, end, abs(end - start) + 1)
    else:
        values = np.geomspace(start + 1, end + 1, _MOST_STEPS + 1) - 1
    return [value for value in dict.fromkeys(np.rint(values).astype(int).tolist()) if value != start]


def scaled(printed: tuple[Any, ...], factors: tuple[float, ...]) -> list[list[Any]]:
    """Returns the distinct new lists that the factors make of these numbers.

    No number falls to 0, and a 0 or an income space stays as it is.
    """

    def times(value: Any, factor: float) -> Any:
        return value if value in ("+", 0) else max(round(value * factor), 1)

    versions = [tuple(times(value, factor) for value in printed) for factor in factors]
    return [list(version) for version in dict.fromkeys(versions) if version != printed]


def weaker_effects(key: str, effects: dict[str, int]) -> list[tuple[Changes, float]]:
    """Returns ever smaller effects, each with the share left. The numbers shrink together, and one effect stays."""
    largest = max(map(abs, effects.values()))
    weaker = []
    for number in whole_steps(largest, min(largest, 1)):
        numbers = {name: round(old * number / largest) for name, old in effects.items()}
        left = np.mean([numbers[name] / old for name, old in effects.items() if old])
        changes = {f"{key}.{name}": new for name, new in numbers.items() if new != effects[name]}
        weaker.append((changes, float(left)))
    return weaker


def rarer_counts(key: str, per: Per | None) -> list[tuple[Changes, float]]:
    """Returns ways to make a power count ever fewer times, each with the share left."""
    if not per:
        return []
    every = per.every or 1
    return [({f"{key}.every": new}, every / new) for new in whole_steps(every, min(3 * every, MAX_POINTS))]
