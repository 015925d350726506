"""Who will win a game that is cut short: a regression on a style's own games, so it suits any ruleset."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sims.engine.position import Position, Setup, plain_deal
from sims.native.compiler import Entry
from sims.native.structs import Array
from sims.players.compiled.features import Features
from sims.players.compiled.forecast import SIGNS, STAGES, Coefficients, Prediction, Signs, foretell
from sims.players.compiled.weights import Weights
from sims.players.heuristic import Heuristic
from sims.players.rollouts import watch

Floats = NDArray[np.float64]

_TURNS_WATCHED = 25_000  # more hardly lessen the error
_RIDGE = 1e-4
_foretell = Entry(foretell)


@dataclass(frozen=True)
class Forecast:
    """Its methods take `Features` with the seats on the last axis."""

    fitted: Coefficients

    @staticmethod
    def of(heuristic: Heuristic) -> "Forecast":
        return _fitted(heuristic.setup, heuristic.weights.data.tobytes())

    def scores(self, features: np.ndarray) -> tuple[Floats, Floats]:
        """Each seat's final score, less the table's mean, and the usual error of those."""
        outlooks = self.outlooks(features)
        return outlooks["scores"][..., : features.shape[-1]], outlooks["error"]

    def chances(self, features: np.ndarray) -> tuple[Floats, Floats]:
        """Each seat's chance of winning, and the usual error of the scores behind it."""
        outlooks = self.outlooks(features)
        return outlooks["chances"][..., : features.shape[-1]], outlooks["error"]

    def outlooks(self, features: np.ndarray) -> np.ndarray:
        flat, players = np.ascontiguousarray(features).ravel(), features.shape[-1]
        outlooks = Array.of(Prediction, len(flat) // players)
        _foretell(self.fitted, players, Array(Features, flat), Array(Signs, flat.view(Signs.dtype)), outlooks)
        return outlooks.data.reshape(features.shape[:-1])


def watched_games(heuristic: Heuristic, turns: int, seed: int = 0) -> tuple[np.ndarray, Floats, Floats]:
    """Before each turn of its games against itself: the features, the turns left, and the final scores."""
    deal, games, seen = plain_deal(), [], 0
    deal.resources, deal.objectives, deal.pigeons, deal.majority = range(4 * seed, 4 * seed + 4)
    while seen < turns:
        games.append(watch(heuristic, Position.dealt(heuristic.setup, deal), deal.number + (seed << 32)))
        deal.number, seen = len(games), seen + len(games[-1])
    left = np.concatenate([np.arange(len(game) - 1.0, 0, -1) for game in games])
    finals = np.concatenate([np.tile(game["score"][-1], (len(game) - 1, 1)) for game in games])
    return np.concatenate([game[:-1] for game in games]), left, _centred(finals, -1)


@lru_cache(maxsize=32)
def _fitted(setup: Setup, weights: bytes) -> Forecast:
    heuristic = Heuristic(setup, Weights(np.frombuffer(weights, Weights.dtype).reshape(()).copy()))
    features, turns, finals = watched_games(heuristic, _TURNS_WATCHED)
    fitted = Coefficients()
    forecast = Forecast(fitted)
    fitted.clock.data[:] = _regress(forecast.outlooks(features)["clock"], turns, 1 / (1 + features["to_open"][:, 0]))
    outlooks = forecast.outlooks(features)
    left, stages = outlooks["left"], outlooks["stages"][:, : setup.players]
    signs = np.concatenate([features.view((float, SIGNS)), np.ones((*features.shape, 1))], axis=-1)
    rows = _centred(stages[..., None] * signs[..., None, :], 1).reshape(finals.size, -1)
    gains = _regress(rows, finals.ravel(), np.repeat(1 / (10 + left) ** 2, setup.players))
    fitted.gains.data[:] = gains.reshape(STAGES, -1)
    errors = np.sqrt(np.mean((finals - (rows @ gains).reshape(finals.shape)) ** 2, axis=1))
    error = _regress(np.stack([np.ones_like(left), left], axis=1), errors, 1 / (10 + left) ** 2)
    fitted.error, fitted.error_per_turn = error
    return forecast


def _regress(rows: Floats, targets: Floats, weights: Floats) -> Floats:
    """Ridge regression. Rounding hides the last digits, which depend on the number of threads."""
    weighted = rows.T * weights
    square = weighted @ rows
    square += np.diag(_RIDGE * np.diag(square) + 1e-9)
    return np.linalg.solve(square, weighted @ targets).astype(float).round(4)


def _centred(values: Floats, axis: int) -> Floats:
    return values - values.mean(axis=axis, keepdims=True)
