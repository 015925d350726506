"""Passing a verdict on each row of a table of estimates."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analysis.stats.intervals import ALPHA, FEWEST_DEALS, interval


class Band(NamedTuple):
    """What is tolerated. Each field is one number, or one for each row; a row with NaN gets no verdict."""

    low: Any
    high: Any
    scale: float  # a miss of this size is a problem of severity 1
    reference: Any = math.nan  # the ideal, for sentences and charts
    room: Any = 0.0  # how far inside the band a remedy should bring the figure


def judged(
    table: pd.DataFrame, unit: str, band: Band | None, alpha: float = ALPHA, looks: int = 1,
    bounds: Callable[[float], tuple[Any, Any]] | None = None,
) -> pd.DataFrame:  # fmt: skip
    """Adds a verdict to each row. `bounds` gives the intervals at an error rate, where they are not those of a mean.

    To call one row of many a problem takes an interval widened for them all (Bonferroni). To call each of them fine
    does not, since that claim is wrong if any one part of it is. Both allow for every look that the games may get.
    """
    if band is None or table.empty:
        return table.assign(verdict="info")
    bounds = bounds or (lambda rate: interval(table, unit, rate))
    floor, ceiling = (np.broadcast_to(np.asarray(bound, float), len(table)) for bound in band[:2])
    tested, estimate = ~np.isnan(floor) & ~np.isnan(ceiling), table["estimate"].to_numpy()
    miss, enough = np.fmax(floor - estimate, estimate - ceiling), table["deals"].to_numpy() >= FEWEST_DEALS
    # A claim of fine is about one side at a time, so half of its interval's error rate goes unused.
    low, high = np.where(miss > 0, bounds(alpha / max(tested.sum(), 1) / looks), bounds(min(alpha, 2 * alpha / looks)))
    outside, inside = enough & ((low > ceiling) | (high < floor)), enough & (low >= floor) & (high <= ceiling)
    verdict = np.select([~tested, outside, inside], ["info", "problem", "fine"], "inconclusive")
    with np.errstate(all="ignore"):
        # The interval narrows as the root of the games, until it clears the nearer bound.
        towards = np.where((estimate - ceiling > floor - estimate) == (miss < 0), high - estimate, estimate - low)
        growth = np.fmin(towards / np.abs(miss), 30) ** 2
    growth, scale = np.fmax(growth, FEWEST_DEALS / table["deals"].to_numpy()), max(band.scale, 1e-3)
    # A remedy has to clear the tolerance by its room, and by half of the interval.
    room = np.fmax(band.room, np.subtract(*bounds(alpha)[::-1]) / 4)
    return table.assign(
        verdict=verdict, floor=floor, ceiling=ceiling, reference=band.reference,
        severity=np.nan_to_num(miss / scale), uncured=np.nan_to_num((miss + room) / scale), growth=growth,
    )  # fmt: skip
