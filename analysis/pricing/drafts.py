"""Other ways to print a card, in order from the mildest change to the most drastic."""

from typing import Any, NamedTuple

import numpy as np

Changes = dict[str, Any]  # new values, by dotted key

DEAREST = 4 / 3  # of the highest number that the rest of a deck prints: no draft prints more
_MOST_STEPS = 12


class Draft(NamedTuple):
    changes: Changes
    step: float  # how far it is from the printed card
    awkwardness: float = 0.0  # in steps: a plainer draft is worth missing the aim by this much


class Ladder(NamedTuple):
    drafts: list[Draft]
    first_step: float  # the best guess
    is_in_points: bool = False  # a step is then about the points by which the card's figure moves

    @classmethod
    def of_rungs(cls, rungs: list[Changes], first: int = 0) -> "Ladder":
        """For changes whose effect cannot be foreseen."""
        return cls([Draft(changes, number) for number, changes in enumerate(rungs, 1)], first + 1)


def whole_steps(start: int, end: int) -> list[int]:
    """Whole numbers from beside `start` to `end`; a long way is taken in equal ratios."""
    if abs(end - start) <= _MOST_STEPS:
        values = np.linspace(start, end, abs(end - start) + 1)
    else:
        values = np.geomspace(start + 1, end + 1, _MOST_STEPS + 1) - 1
    return [value for value in dict.fromkeys(np.rint(values).astype(int).tolist()) if value != start]


def scaled(printed: tuple[Any, ...], factors: tuple[float, ...]) -> list[list[Any]]:
    """Nothing that is printed falls to 0, and an income space stays one."""
    lists = (
        tuple(each if each in ("+", 0) else max(round(each * factor), 1) for each in printed) for factor in factors
    )
    return [list(each) for each in dict.fromkeys(lists) if each != printed]


def weaker_effects(key: str, effects: dict[str, int]) -> list[tuple[Changes, float]]:
    """All the numbers shrink together, and one effect always stays. Each comes with the share that is left."""
    largest = max(effects.values())
    weaker = []
    for number in whole_steps(largest, min(largest, 1)):
        numbers = {name: round(old * number / largest) for name, old in effects.items()}
        left = np.mean([numbers[name] / old for name, old in effects.items() if old])
        weaker.append(({f"{key}.{name}": new for name, new in numbers.items() if new != effects[name]}, float(left)))
    return weaker
