"""Ratings and the meta-game from pairwise results, with intervals by resampling groups of deals."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from analysis.stats.intervals import ALPHA, mean_interval

ELO = 400 / np.log(10)
_RESAMPLES = 200


def bradley_terry(ahead: np.ndarray) -> np.ndarray:
    """Ratings with mean 0, from `ahead[i, j]`, the times that i finished ahead of j.

    One imagined tie between each pair keeps a player who never wins at a finite rating.
    """
    ahead = ahead + 0.5 * (1 - np.eye(len(ahead)))
    met = ahead + ahead.T
    strength = np.zeros(len(ahead))
    for _ in range(100):  # Newton's method
        chance = special.expit(strength[:, None] - strength)
        curvature = met * chance * (1 - chance)
        step = np.linalg.solve(np.diag(curvature.sum(axis=1)) - curvature + 1, (ahead - met * chance).sum(axis=1))
        strength += step / max(np.abs(step).max(), 1)
        if np.abs(step).max() < 1e-9:
            break
    return ELO * (strength - strength.mean())


def equilibrium(advantage: np.ndarray) -> np.ndarray:
    """The most even of the mixes that no player beats, so that identical players share their weight."""
    # The shortest p ≥ 0 with advantage·p ≤ 0 and sum ≥ 1: least-distance programming, by non-negative least squares.
    size = len(advantage)
    constraints = np.vstack([-advantage + 1e-9, np.eye(size), np.ones(size)])
    system = np.vstack([constraints.T, np.eye(2 * size + 1)[-1]])
    target = np.eye(size + 1)[-1]
    from scipy import optimize  # slow to import, and workers do without it

    residual = system @ optimize.nnls(system, target, maxiter=100 * size)[0] - target
    mix = np.where(residual[:-1] > 1e-4 * residual[:-1].max(), residual[:-1], 0)
    return mix / mix.sum()


def _advantage(ahead: np.ndarray) -> np.ndarray:
    """The chance of finishing ahead, less a half; 0 for a pair that never met."""
    return (ahead - ahead.T) / np.maximum(ahead + ahead.T, 1e-9) / 2


@dataclass(frozen=True)
class Duels:
    names: list[str]
    ahead: np.ndarray  # by group of deals, player and rival

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Duels":
        names = list(dict.fromkeys(table["player"]))
        group = pd.factorize(table["group"], sort=True)[0]
        ahead = np.zeros((group.max() + 1, len(names), len(names)))
        player, rival = (pd.Index(names).get_indexer(table[column]) for column in ("player", "rival"))
        ahead[group, player, rival] = table["estimate"] * table["count"]
        return cls(names, ahead)

    @property
    def all_met(self) -> bool:
        total = self.ahead.sum(axis=0)
        return bool((total + total.T + np.eye(len(total)) > 0).all())

    def ratings(self) -> pd.DataFrame:
        """Rates the players. One who always or never finishes ahead of the main group has a bound on one side only."""
        total = self.ahead.sum(axis=0)
        from scipy.sparse import csgraph

        _, group = csgraph.connected_components(total > 0, connection="strong")
        main = group == np.bincount(group).argmax()

        def rated(ahead: np.ndarray) -> np.ndarray:
            ratings = bradley_terry(ahead)
            return ratings - ratings[main].mean()

        estimate = rated(total)
        groups = len(self.ahead)
        # This is the jackknife's error.
        error = np.std([rated(total - left_out) for left_out in self.ahead], axis=0) * np.sqrt(groups - 1)
        low, high = mean_interval(estimate, error, groups)
        won = total[:, main].sum(axis=1)
        lost = total[main].sum(axis=0)
        # Were its chance of one upset in a group of deals any larger, we would have seen one.
        upset = 1 - ALPHA ** (1 / groups)
        gap = ELO * np.log((1 - upset) / upset)
        above = ~main & (won > 0) & (lost == 0)
        below = ~main & (won == 0) & (lost > 0)
        estimate = np.select([above, below], [estimate[main].min() + gap, estimate[main].max() - gap], estimate)
        low = np.select([above, below], [estimate, -np.inf], low)
        high = np.select([above, below], [np.inf, estimate], high)
        return pd.DataFrame({"player": self.names, "estimate": estimate, "low": low, "high": high})

    def pooled(self, originals: Mapping[str, str]) -> "Duels":
        """Pools the results of copies of one player. An equilibrium would otherwise go wholly to the luckiest."""
        same = np.array([[originals[one] == originals[other] for other in self.names] for one in self.names])
        mean = same / same.sum(axis=1, keepdims=True)
        return Duels(self.names, mean @ self.ahead @ mean)

    def equilibrium(self, among: Sequence[str]) -> pd.DataFrame:
        chosen = self._indices(among)
        ahead = self.ahead[:, chosen][:, :, chosen]
        return _resampled([self.names[index] for index in chosen], ahead, lambda total: equilibrium(_advantage(total)))

    def best_response(self, among: Sequence[str]) -> pd.DataFrame:
        """Finds the best reply to the equilibrium. The mix, reply and gain each use a different third of the deals."""
        chosen = self._indices(among)
        first, second = (_advantage(self.ahead[third::3].sum(axis=0))[:, chosen] for third in range(2))
        mix = equilibrium(first[chosen])
        reply = int((second @ mix).argmax())
        return _resampled([self.names[reply]], self.ahead[2::3], lambda total: [_advantage(total)[reply, chosen] @ mix])

    def _indices(self, names: Sequence[str]) -> list[int]:
        return [index for index, name in enumerate(self.names) if name in names]


def _resampled(names: list[str], groups: np.ndarray, statistic: Callable[[np.ndarray], ArrayLike]) -> pd.DataFrame:
    """Returns a statistic of the summed groups, with a bootstrap interval from resampling them."""
    weights = np.random.default_rng(0).multinomial(len(groups), np.full(len(groups), 1 / len(groups)), _RESAMPLES)
    estimate = np.asarray(statistic(groups.sum(axis=0)))
    low, high = np.quantile(
        [np.asarray(statistic(sample)) for sample in np.tensordot(weights, groups, 1)], [0.025, 0.975], axis=0
    )
    return pd.DataFrame(
        {"player": names, "estimate": estimate, "low": np.minimum(low, estimate), "high": np.maximum(high, estimate)}
    )
