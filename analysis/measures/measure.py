"""A measure: what to observe in each game, to be averaged."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from analysis.measures.logs import Logs


class Observations(NamedTuple):
    """Rows with `at`, `players` and its keys, a value for each, and those that count."""

    rows: pd.DataFrame
    values: ArrayLike
    where: ArrayLike | None = None
    weights: ArrayLike | None = None  # the mean is the sum of values over the sum of weights


@dataclass(frozen=True)
class Measure:
    """A mean for each player count and each value of the keys."""

    name: str
    unit: str
    keys: tuple[str, ...]
    observe: Callable[[Logs], Observations]


def measure(unit: str, *keys: str) -> Callable[[Callable[[Logs], Observations]], Measure]:
    """Returns a decorator that makes a function into a `Measure`, whose id is the function's name.

    The unit says how its figures print: `points` is any plain number, `gain` adds a sign, and `share` is in percent.
    """
    return lambda observe: Measure(observe.__name__, unit, keys, observe)


def nothing(logs: Logs, *keys: str) -> Observations:
    """Returns empty observations that have these keys."""
    return Observations(logs.games[["at", "players"]][:0].assign(**dict.fromkeys(keys, "")), np.zeros(0))


def each_of(
    rows: pd.DataFrame, key: str, values: Mapping[str, ArrayLike], where: ArrayLike | None = None
) -> Observations:
    """Observes each row once for each entry of `values`, and puts the entry's name in a new column, `key`."""
    size = len(rows)
    names = list(values)
    repeated = pd.concat([rows] * len(names) or [rows[:0]], ignore_index=True)
    labels = pd.Categorical.from_codes(np.repeat(np.arange(len(names), dtype=np.int16), size), names)
    mask = None if where is None else np.tile(np.asarray(where), len(names))
    all_values = np.concatenate([np.zeros(0), *map(np.asarray, values.values())])
    return Observations(repeated.assign(**{key: labels}), all_values, where=mask)
