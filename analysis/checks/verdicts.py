"""Passing a verdict on each row of a table of estimates."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.stats.intervals import ALPHA, FEWEST_DEALS, Interval, Numbers, interval


class Band(NamedTuple):
    """What is tolerated. Each field is one number, or one for each row; a row with NaN gets no verdict."""

    low: Numbers
    high: Numbers
    scale: float  # a miss of this size is a problem of severity 1
    reference: Numbers = math.nan  # the ideal, for sentences and charts
    room: Numbers = 0.0  # how far inside the band a remedy should bring the figure


def equivalence_test(
    wide: Interval, plain: Interval, tolerated: Interval, has_enough_games: Numbers, slack: Numbers = 0.0
) -> np.ndarray:
    """The verdict on each figure, by two one-sided tests against the ends of what is tolerated.

    It is a problem if its `wide` interval lies wholly outside. It is fine if its `plain` interval lies wholly inside,
    or no further out than `slack`.
    """
    floor, ceiling = tolerated
    is_outside = (wide[0] > ceiling) | (wide[1] < floor)
    is_inside = (plain[0] >= floor - slack) & (plain[1] <= ceiling + slack)
    return np.select([has_enough_games & is_outside, has_enough_games & is_inside], ["problem", "fine"], "inconclusive")


def with_verdicts(
    table: pd.DataFrame,
    unit: str,
    band: Band | None,
    alpha: float = ALPHA,
    looks: int = 1,
    bounds: Callable[[float], Interval] | None = None,
) -> pd.DataFrame:
    """Adds a verdict to each row. `bounds` gives the intervals at an error rate, where they are not those of a mean.

    To call one row of many a problem takes an interval widened for them all (Bonferroni). To call each of them fine
    does not, since that claim is wrong if any one part of it is. Both allow for every look that the games may get.
    """
    if band is None or table.empty:
        return table.assign(verdict="info")
    bounds = bounds or (lambda rate: interval(table, unit, rate))
    floor = np.broadcast_to(np.asarray(band.low, float), len(table))
    ceiling = np.broadcast_to(np.asarray(band.high, float), len(table))
    is_tested = ~np.isnan(floor) & ~np.isnan(ceiling)
    estimate = table["estimate"].to_numpy()
    deals = table["deals"].to_numpy()

    wide = bounds(alpha / max(is_tested.sum(), 1) / looks)
    # A claim of fine is about one side at a time, so half of its interval's error rate goes unused.
    plain = bounds(min(alpha, 2 * alpha / looks))
    verdict = equivalence_test(wide, plain, (floor, ceiling), deals >= FEWEST_DEALS)
    verdict = np.where(is_tested, verdict, "info")

    miss = np.fmax(floor - estimate, estimate - ceiling)
    low, high = np.where(miss > 0, wide, plain)
    with np.errstate(all="ignore"):
        # The interval narrows as the root of the games, until it clears the nearer bound.
        is_nearer_the_ceiling = estimate - ceiling > floor - estimate
        is_inside = miss < 0
        is_bound_above = is_nearer_the_ceiling == is_inside
        towards = np.where(is_bound_above, high - estimate, estimate - low)
        growth = np.fmin(towards / np.abs(miss), 30) ** 2

    # A remedy has to clear the tolerance by its room, and by half of the interval's margin.
    low, high = bounds(alpha)
    room = np.fmax(band.room, (high - low) / 4)
    scale = max(band.scale, 1e-3)
    return table.assign(
        verdict=verdict,
        floor=floor,
        ceiling=ceiling,
        reference=band.reference,
        scale=scale,
        severity=np.nan_to_num(miss / scale),
        shortfall=np.nan_to_num((miss + room) / scale),
        growth=np.fmax(growth, FEWEST_DEALS / deals),
    )
