"""The one test of whether something moved, and the error rates of a test that looks at its games several times."""

import itertools
import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from analysis.stats.intervals import ALPHA, FEWEST_DEALS, critical


def bonferroni_t_test(
    difference: ArrayLike, error: ArrayLike, deals: ArrayLike = math.inf, among: int = 1, alpha: float = ALPHA
) -> np.ndarray:
    """Whether a difference is clearly not 0, by Student's two-sided t-test.

    Bonferroni's rule shares the error rate `among` all the differences that were looked at.
    """
    is_beyond_chance = np.abs(difference) > critical(deals, alpha / among) * np.asarray(error)
    return is_beyond_chance & (np.asarray(deals) >= FEWEST_DEALS)


def alpha_spending_looks(first: int, most: int) -> Iterator[tuple[int, float]]:
    """The games and the error rate at each look of a sequential test whose games double.

    Look k spends ALPHA / (k (k + 1)). These sum to ALPHA, so an interval holds wherever play stops.
    """
    for look in itertools.count(1):
        games = min(first * 2 ** (look - 1), most)
        yield games, ALPHA / (look * (look + 1))
        if games == most:
            return
