"""Who will win a game that is cut short: a regression on a style's own games, so it suits any ruleset."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sims.engine.position import Edition, Position, plain_deal
from sims.players.compiled.features import Features
from sims.players.compiled.weights import Weights
from sims.players.heuristic import Heuristic
from sims.players.rollouts import watch

Floats = NDArray[np.float64]

_TURNS_WATCHED = 25_000  # more hardly lessen the error
_RIDGE = 1e-4
_LEAST_DOUBT = 1.0  # in points


@dataclass(frozen=True)
class Forecast:
    """Its methods take `Features` with the seats on the last axis."""

    clock: Floats  # coefficients for the turns left in the game
    gains: Floats  # for the final score, by stage of the game and sign
    doubt: Floats  # the error of that score: at the end, and for each turn left

    @staticmethod
    def of(heuristic: Heuristic) -> "Forecast":
        return _fitted(heuristic.edition, heuristic.weights.data.tobytes())

    def scores(self, features: Any) -> tuple[Floats, Floats]:
        """Each seat's final score, less the table's mean, and the usual error of those."""
        left = _turns_left(features, self.clock)
        scores = np.einsum("...f,sf,...s->...", _signs(features), self.gains, _stages(features, left))
        return _centred(scores, -1), np.maximum(self.doubt[0] + self.doubt[1] * left, _LEAST_DOUBT)

    def chances(self, features: Any) -> tuple[Floats, Floats]:
        """Each seat's chance of winning, and the usual error of the scores behind it."""
        scores, doubt = self.scores(features)
        odds = np.exp((scores - scores.max(axis=-1, keepdims=True)) / doubt[..., None])
        return odds / odds.sum(axis=-1, keepdims=True), doubt


def watched_games(heuristic: Heuristic, turns: int, seed: int = 0) -> tuple[Any, Floats, Floats]:
    """Before each turn of its games against itself: the features, the turns left, and the final scores."""
    deal, games, seen = plain_deal(), [], 0
    deal.resources, deal.objectives, deal.pigeons, deal.majority = range(4 * seed, 4 * seed + 4)
    while seen < turns:
        games.append(watch(heuristic, Position.dealt(heuristic.edition, deal), deal.number + (seed << 32)))
        deal.number, seen = len(games), seen + len(games[-1])
    left = np.concatenate([np.arange(len(game) - 1.0, 0, -1) for game in games])
    finals = np.concatenate([np.tile(game["score"][-1], (len(game) - 1, 1)) for game in games])
    return np.concatenate([game[:-1] for game in games]), left, _centred(finals, -1)


@lru_cache(maxsize=32)
def _fitted(edition: Edition, weights: bytes) -> Forecast:
    heuristic = Heuristic(edition, Weights(np.frombuffer(weights, Weights.dtype).reshape(()).copy()))
    features, turns, finals = watched_games(heuristic, _TURNS_WATCHED)
    clock = _regress(_clock_signs(features), turns, 1 / (1 + features["to_open"][:, 0]))
    left = _turns_left(features, clock)
    signs = _centred(_stages(features, left)[..., None] * _signs(features)[..., None, :], 1)
    rows = signs.reshape(finals.size, -1)
    gains = _regress(rows, finals.ravel(), np.repeat(1 / (10 + left) ** 2, edition.players))
    errors = np.sqrt(np.mean((finals - (rows @ gains).reshape(finals.shape)) ** 2, axis=1))
    doubt = _regress(np.stack([np.ones_like(left), left], axis=1), errors, 1 / (10 + left) ** 2)
    return Forecast(clock, gains.reshape(signs.shape[-2:]), doubt)


def _regress(rows: Floats, targets: Floats, weights: Floats) -> Floats:
    """Ridge regression. Rounding hides the last digits, which depend on the number of threads."""
    weighted = rows.T * weights
    square = weighted @ rows
    square += np.diag(_RIDGE * np.diag(square) + 1e-9)
    return np.linalg.solve(square, weighted @ targets).astype(float).round(4)


def _centred(values: Floats, axis: int) -> Floats:
    return values - values.mean(axis=axis, keepdims=True)


def _signs(features: Any) -> Floats:
    signs = features.view((float, len(Features.layout)))
    return np.concatenate([signs, np.ones_like(signs[..., :1])], axis=-1)


def _stages(features: Any, left: Floats) -> Floats:
    """A sign's worth changes with the seat's own turns left: it has a fixed part, a quick one and a slow one."""
    turns = np.maximum((left[..., None] - features["wait"] - 1) / features.shape[-1] + 0.5, 0)
    return np.stack([np.ones_like(turns), turns / (turns + 0.7), turns / (turns + 4)], axis=-1)


def _turns_left(features: Any, clock: Floats) -> Floats:
    return np.maximum((_clock_signs(features) * clock).sum(axis=-1), 0)


def _clock_signs(features: Any) -> Floats:
    to_open, mover = features["to_open"][..., :1], (features["seat"] * features["is_next"]).sum(axis=-1)
    signs = [np.ones_like(mover), mover, (features["can_open"] / (1 + features["wait"])).sum(axis=-1)]
    signs += [features[name].sum(axis=-1) for name in ("turns", "can_open", "one_short", "cards")]
    signs += [features[name].max(axis=-1) for name in ("tiles", "income")]
    table, going = np.stack(signs, axis=-1), to_open > 0
    parts = [table * going, table * going / (to_open + 0.5), table * np.sqrt(to_open), table[..., :2] * ~going]
    return np.concatenate(parts, axis=-1)
