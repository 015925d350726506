"""Intervals for a mean whose observations are clustered by deal."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import special

ALPHA = 0.05
FEWEST_DEALS = 30  # below this, the spread of a mean is itself too uncertain to pass a verdict

Numbers = Any  # one number, an array or a pandas column; these functions work on each alike
Interval = tuple[Numbers, Numbers]


def ratio_variance(y: Numbers, n: Numbers, yy: Numbers, yn: Numbers, nn: Numbers, deals: Numbers) -> Numbers:
    """The cluster-robust variance of `y / n`, from sums over deals of each deal's total and count."""
    mean = y / n
    spread = yy - 2 * mean * yn + mean**2 * nn
    spread = np.where(spread > 1e-11 * yy, spread, 0)  # what is smaller is rounding
    return spread / n**2 * deals / np.maximum(deals - 1, 1)


def critical(deals: Numbers, alpha: float) -> Numbers:
    """How many standard errors a two-sided t interval reaches."""
    return special.stdtrit(np.maximum(np.asarray(deals, float) - 1, 1), 1 - np.asarray(alpha) / 2)


def mean_interval(estimate: Numbers, error: Numbers, deals: Numbers, alpha: float = ALPHA) -> Interval:
    """Returns Student's t interval. One deal says nothing of the spread, so its interval is unbounded."""
    reach = np.where(np.asarray(deals) > 1, critical(deals, alpha) * error, np.inf)
    return estimate - reach, estimate + reach


def share_interval(estimate: Numbers, error: Numbers, deals: Numbers, alpha: float = ALPHA) -> Interval:
    """Wilson's interval at the effective sample size, which stays honest at and near 0 and 1."""
    share = np.clip(estimate, 0, 1)
    deals = np.asarray(deals, float)
    with np.errstate(divide="ignore", invalid="ignore"):
        size = np.where((error > 0) & (share > 0) & (share < 1), share * (1 - share) / error**2, deals)
    weight = critical(deals, alpha) ** 2 / size
    centre = (share + weight / 2) / (1 + weight)
    reach = np.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    low = np.where(deals > 1, centre - reach, 0)
    high = np.where(deals > 1, centre + reach, 1)
    return np.clip(low, 0, share), np.clip(high, share, 1)


def interval(table: pd.DataFrame, unit: str, alpha: float = ALPHA) -> Interval:
    """Returns the intervals that suit the unit, for a table with the columns estimate, error and deals."""
    estimate, error, deals = (table[name].to_numpy() for name in ("estimate", "error", "deals"))
    if unit == "share":
        return share_interval(estimate, error, deals, alpha)
    if unit == "edge":  # a few deals that happen to agree do not show that wins never differ
        reach = critical(deals, alpha)
        error = np.where((error == 0) & (deals < FEWEST_DEALS), reach / (deals + reach**2), error)
    return mean_interval(estimate, error, deals, alpha)


def with_interval(table: pd.DataFrame, unit: str) -> pd.DataFrame:
    """Adds the columns low and high, and puts the rows in the order of their player counts."""
    table = table.astype({"estimate": float, "error": float, "deals": int}).fillna({"error": 0})
    low, high = interval(table, unit)
    return table.assign(low=low, high=high).sort_values("players", kind="stable", ignore_index=True)
