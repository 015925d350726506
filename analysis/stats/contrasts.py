"""Estimates that compare arms on shared deals, and lines through them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from analysis.stats.intervals import ALPHA, critical


def from_the_middle(values: pd.DataFrame, among: Sequence[Any]) -> tuple[pd.Series, pd.DataFrame]:
    """Each column's mean less the median of the columns `among`, and the covariance of those differences.

    A row is a deal, and a column may lack some. Every arm that played a deal helps to tell that deal's own luck, which
    takes about half the games that comparing each arm with one baseline would.
    """
    values = values[values.count(axis=1) > 1]
    seen = values.notna().to_numpy(float)
    arms = seen.sum(axis=1, keepdims=True)

    def within_deal(table: np.ndarray) -> np.ndarray:
        return seen * (table - (table * seen).sum(axis=1, keepdims=True) / arms)

    observed = values.fillna(0).to_numpy(float)
    inverse = np.linalg.pinv(np.diag(seen.sum(axis=0)) - seen.T @ (seen / arms), rtol=1e-9, hermitian=True)
    effects = inverse @ within_deal(observed).sum(axis=0)
    residuals = within_deal(observed - effects)
    chosen = values.columns.get_indexer(among)
    # The median varies about as the mean of the middle third does.
    middle = chosen[np.argsort(effects[chosen])][len(chosen) // 3 : len(chosen) - len(chosen) // 3]
    contrast = np.eye(len(effects))
    contrast[:, middle] -= 1 / len(middle)
    influence = residuals @ inverse @ contrast.T
    covariance = pd.DataFrame(influence.T @ influence, values.columns, values.columns)
    return pd.Series(effects - np.median(effects[chosen]), values.columns), covariance


def root_of_line(x: Sequence[float], y: np.ndarray, covariance: np.ndarray, deals: int) -> tuple[float, float, float]:
    """Where the line through two uncertain points is 0, with Fieller's interval. NaN unless it clearly rises."""
    basis = np.array([[1, 0], [-1, 1]])
    (level, rise) = basis @ y
    scaled = basis @ covariance @ basis.T * critical(deals, ALPHA) ** 2
    a = rise**2 - scaled[1, 1]
    b = level * rise - scaled[0, 1]
    c = level**2 - scaled[0, 0]
    if a <= 0 or rise <= 0:
        return np.nan, np.nan, np.nan
    reach = np.sqrt(max(b * b - a * c, 0))
    root, low, high = (
        float(x[0] + (x[1] - x[0]) * fraction) for fraction in (-level / rise, (-b - reach) / a, (-b + reach) / a)
    )
    return root, low, high


def repeated_median_line(x: Sequence[float], y: Sequence[float]) -> tuple[float, float]:
    """The slope and the level at 0 of Siegel's line, which follows any majority of the points and ignores the rest."""
    if len(set(x)) < 2:
        return 0.0, float(np.median(y))
    from scipy.stats import siegelslopes  # slow to import, and workers do without it

    line = siegelslopes(y, x)
    return float(line.slope), float(line.intercept)


def true_spread(shares: np.ndarray, errors: np.ndarray, alpha: float = ALPHA) -> tuple[float, float, float]:
    """How far rows of shares differ, beyond chance, as a root mean square; with its interval.

    Each row sums to 1 and comes from games of its own. This inverts one chi-squared test over them all.
    """
    rows, columns = shares.shape
    variance = (errors**2).mean(axis=1, keepdims=True)
    if rows < 2 or not variance.all():
        return np.nan, np.nan, np.nan
    usual = (shares / variance).sum(axis=0) / (1 / variance).sum()
    statistic = ((shares - usual) ** 2 / variance).sum() * (columns - 1) / columns
    freedom = (rows - 1) * (columns - 1)

    from scipy import optimize  # slow to import, and workers do without it

    def excess(tail: float) -> float:
        if special.chdtr(freedom, statistic) <= tail:
            return 0.0
        return optimize.brentq(
            lambda shift: special.chndtr(statistic, freedom, shift) - tail, 1e-9, 4 * statistic + 200
        )

    estimate, low, high = (
        float(np.sqrt(excess(tail) / (columns - 1) / (1 / variance).sum())) for tail in (0.5, 1 - alpha / 2, alpha / 2)
    )
    return estimate, low, high
