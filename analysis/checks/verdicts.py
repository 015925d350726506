"""Passing a verdict on each row of a table of estimates."""

import math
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


def judged(table: pd.DataFrame, unit: str, band: Band | None, alpha: float = ALPHA) -> pd.DataFrame:
    """Adds a verdict to each row. They hold family-wise (Bonferroni) over all the rows that get one."""
    if band is None:
        return table.assign(verdict="info")
    floor, ceiling = (np.broadcast_to(np.asarray(bound, float), len(table)) for bound in band[:2])
    tested, estimate = ~np.isnan(floor) & ~np.isnan(ceiling), table["estimate"].to_numpy()
    low, high = interval(table, unit, alpha / max(tested.sum(), 1))
    enough = table["deals"].to_numpy() >= FEWEST_DEALS
    outside, inside = enough & ((low > ceiling) | (high < floor)), enough & (low >= floor) & (high <= ceiling)
    verdict = np.select([~tested, outside, inside], ["info", "problem", "fine"], "inconclusive")
    miss = np.fmax(floor - estimate, estimate - ceiling)
    with np.errstate(all="ignore"):
        # The interval narrows as the root of the games, until it clears the nearer bound.
        towards = np.where((estimate - ceiling > floor - estimate) == (miss < 0), high - estimate, estimate - low)
        growth = np.fmin(towards / np.abs(miss), 30) ** 2
    growth = np.fmax(growth, FEWEST_DEALS / table["deals"].to_numpy())
    return table.assign(
        verdict=verdict, floor=floor, ceiling=ceiling, reference=band.reference,
        severity=np.nan_to_num(miss / max(band.scale, 1e-3)), growth=growth,
    )  # fmt: skip
