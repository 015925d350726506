"""Estimates that compare arms on shared deals, and lines through them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from analysis.stats.intervals import ALPHA, critical


class Effects(NamedTuple):
    """What each of some things adds to an outcome. Only their differences are known."""

    estimates: pd.Series
    influence: pd.DataFrame  # of each deal on each estimate

    def less(self, level: float, of: Sequence[Any]) -> tuple[pd.Series, pd.DataFrame]:
        """Each estimate less a level that varies as the mean `of` some does, and the covariance of the differences."""
        influence = self.influence.sub(self.influence[list(of)].mean(axis=1), axis=0)
        return self.estimates - level, influence.T @ influence

    def from_the_middle(self, among: Sequence[Any]) -> tuple[pd.Series, pd.DataFrame]:
        """Each estimate less the median of those `among`, which varies about as the mean of their middle third does."""
        ranked = self.estimates.loc[list(among)].sort_values()
        third = len(ranked) // 3
        return self.less(ranked.median(), list(ranked.index[third : len(ranked) - third]))


def effects_within(design: Any, outcomes: np.ndarray, groups: np.ndarray, deals: np.ndarray, names: Any) -> Effects:
    """Least squares with a fixed effect for each group of rows, and errors that are clustered by deal.

    `design` is a sparse matrix, with a row for each outcome and a column for each name.
    """
    members = indicators(groups).T
    sizes = members.sum(axis=1)
    totals = (members @ design).toarray()
    means = totals / sizes[:, None]
    inverse = np.linalg.pinv((design.T @ design).toarray() - totals.T @ means, rtol=1e-9, hermitian=True)

    def within_groups(values: np.ndarray) -> np.ndarray:
        return values - members.T @ (members @ values / sizes)

    estimates = inverse @ (design.T @ within_groups(outcomes))
    by_deal = indicators(deals).T * within_groups(outcomes - design @ estimates)
    scores = (by_deal @ design).toarray()
    return Effects(pd.Series(estimates, names), pd.DataFrame(scores @ inverse, columns=names))


def indicators(codes: np.ndarray, columns: int | None = None) -> Any:
    """A sparse matrix with a row for each code, and a 1 in its column. Without `columns`, codes may be any labels."""
    from scipy import sparse  # slow to import, and workers do without it

    places = codes if columns else pd.factorize(codes)[0]
    shape = (len(codes), columns or places.max() + 1)
    return sparse.csr_array((np.ones(len(codes)), (np.arange(len(codes)), places)), shape)


def from_the_middle(values: pd.DataFrame, among: Sequence[Any]) -> tuple[pd.Series, pd.DataFrame]:
    """Each column's mean less the median of the columns `among`, and the covariance of those differences.

    A row is a deal, and a column may lack some. Every arm that played a deal helps to tell that deal's own luck, which
    takes about half the games that comparing each arm with one baseline would.
    """
    deals, arms = np.nonzero(values.notna().to_numpy())
    outcomes = values.to_numpy(float)[deals, arms]
    design = indicators(arms, len(values.columns))
    return effects_within(design, outcomes, deals, deals, values.columns).from_the_middle(among)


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
    xs = np.asarray(x, float)
    ys = np.asarray(y, float)
    # SciPy has this too, but to import it takes longer than a chapter does.
    slopes = [np.median((ys - own_y)[xs != own_x] / (xs - own_x)[xs != own_x]) for own_x, own_y in zip(xs, ys)]
    slope = float(np.median(slopes))
    return slope, float(np.median(ys - slope * xs))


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

    def excess(tail: float) -> float:
        if special.chdtr(freedom, statistic) <= tail:
            return 0.0
        return special.chndtrinc(statistic, freedom, tail)

    estimate, low, high = (
        float(np.sqrt(excess(tail) / (columns - 1) / (1 / variance).sum())) for tail in (0.5, 1 - alpha / 2, alpha / 2)
    )
    return estimate, low, high
