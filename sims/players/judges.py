"""Judges of positions: what a move is worth to its player in one guess at the hidden cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from sims.engine.position import Position
from sims.players.forecast import Forecast
from sims.players.heuristic import Heuristic
from sims.players.rollouts import short_rollouts

_ROUNDS_AHEAD = (1, 2)  # playing further adds as much noise as news
_WIN = 5.0  # a win in points, as a multiple of the forecast's error


class Judge(Protocol):
    def worths(self, position: Position, moves: Sequence[int], worlds: NDArray[np.int64]) -> NDArray[np.float64]:
        """In points, for each move (rows) in each world (columns). A world is a stream for `Position.redealt`."""


@dataclass(frozen=True)
class ForecastJudge:
    """Plays on for two rounds, and forecasts the mover's chance of winning after each of its next turns."""

    heuristic: Heuristic

    def worths(self, position: Position, moves: Sequence[int], worlds: NDArray[np.int64]) -> NDArray[np.float64]:
        turns = [1 + rounds * position.setup.players for rounds in _ROUNDS_AHEAD]
        rollouts, features = short_rollouts(self.heuristic, position, moves, worlds, turns)
        chances, error = Forecast.of(self.heuristic).chances(features)
        mine = chances[..., position.game.seat]
        # The margin of a finished game still tells how its neighbours would have gone.
        return _WIN * error.mean() * np.where(rollouts["over"], (rollouts["win"] + mine) / 2, mine).mean(axis=-1)
