"""The paired difference: a change in a mean between two runs that played the same deals."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.stats.intervals import mean_interval
from analysis.stats.sums import columns_of, variance_of


class PairedSums(NamedTuple):
    """Sums over deals, with a row for each thing that is compared. In a deal, y is the total and n the count."""

    before: pd.DataFrame  # y, n, yy, yn, nn, deals and games
    after: pd.DataFrame
    products: pd.DataFrame  # yy, yn, ny and nn, where the first letter is from before

    @classmethod
    def of_deals(cls, pairs: list[tuple[np.ndarray, np.ndarray]]) -> "PairedSums":
        """Makes the sums from pairs of arrays that each hold one value for each deal."""

        def sums(y: np.ndarray) -> list[float]:
            return [y.sum(), len(y), y @ y, y.sum(), len(y), len(y), len(y)]

        columns = ["y", "n", "yy", "yn", "nn", "deals", "games"]
        before = pd.DataFrame([sums(old) for old, _ in pairs], columns=columns, dtype=float)
        after = pd.DataFrame([sums(new) for _, new in pairs], columns=columns, dtype=float)
        products = [[old @ new, old.sum(), new.sum(), len(old)] for old, new in pairs]
        return cls(before, after, pd.DataFrame(products, columns=["yy", "yn", "ny", "nn"], dtype=float))


def paired_difference(sums: PairedSums) -> pd.DataFrame:
    """After less before, with the cluster-robust error of the difference and Student's t interval.

    `unpaired_error` is the error that runs on different deals would have had.
    """
    both = sums.before.index[sums.before.index.isin(sums.after.index)]
    old = columns_of(sums.before.reindex(both))
    new = columns_of(sums.after.reindex(both))
    products = columns_of(sums.products.reindex(both, fill_value=0))
    with np.errstate(all="ignore"):  # a mean of nothing is NaN
        before = old["y"] / old["n"]
        after = new["y"] / new["n"]
        shared = products["yy"] - after * products["yn"] - before * products["ny"] + before * after * products["nn"]
        most = np.maximum(old["deals"], new["deals"])
        covariance = shared / (old["n"] * new["n"]) * most / np.maximum(most - 1, 1)
    unpaired = variance_of(old) + variance_of(new)
    variance = unpaired - 2 * covariance
    error = np.sqrt(np.where((variance > 1e-9 * unpaired) & (unpaired > 0), variance, 0))  # any less is rounding

    deals = np.minimum(old["deals"], new["deals"]).astype(int)
    games = np.minimum(old["games"], new["games"]).astype(int)
    low, high = mean_interval(after - before, error, deals)
    change = {"before": before, "after": after, "estimate": after - before, "low": low, "high": high}
    doubt = {"error": error, "unpaired_error": np.sqrt(unpaired), "deals": deals, "games": games}
    return pd.DataFrame(change | doubt, both)
