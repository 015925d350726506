"""A style whose opinion a user's player asks for."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sims.engine.position import Position, Setup
from sims.errors import InputError, quoted
from sims.players.choosers import as_played_by
from sims.players.expert import Trained
from sims.players.parameters import without_parameters
from sims.players.player import Player
from sims.players.style import Style

_FORGONE = 100.0  # points below every other move, for one that a style goes without


@dataclass(frozen=True)
class Scorer:
    style: Style
    player: Trained

    def scores(self, position: Position) -> NDArray[np.float64]:
        """Gives the points of each move, in the order of `position.legal()`."""
        allowed = as_played_by(self.style, position)
        scores = self.player.scores(allowed)
        if allowed is position:
            return scores
        by_move = dict(zip(allowed.legal(), scores))
        forgone = scores.min() - _FORGONE
        return np.array([by_move.get(move, forgone) for move in position.legal()])


def scorer_for(source: object, setup: Setup) -> Scorer:
    """Loads a style by its name or its file. A file may change, so it is read each time."""
    if not isinstance(source, str | Path):
        raise InputError(f"scores takes a style's name or file, not {quoted(source)}")
    is_file = "." in without_parameters(str(source))[0]
    load = _scorer.__wrapped__ if is_file else _scorer
    return load(source, setup)


@lru_cache(maxsize=64)
def _scorer(source: str | Path, setup: Setup) -> Scorer:
    player = Player.of_style(source)
    player.check_fits(setup.ruleset)
    assert player.style
    return Scorer(player.style, Trained.of(player.style, setup))
