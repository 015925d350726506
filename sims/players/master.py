"""Looking ahead with a trained player: `search`, with that player's opinions and its judge."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sims.engine.position import Position
from sims.players.expert import Trained, worths_of
from sims.players.search import search

_MOST_CANDIDATES = 8


@dataclass(frozen=True)
class LearnedJudge:
    """The mover finishes its turn, the heuristic plays each rival's, and the network judges where that leads."""

    player: Trained

    def worths(self, position: Position, moves: Sequence[int], worlds: NDArray[np.int64]) -> NDArray[np.float64]:
        outlooks = self.player.outlooks(position, moves, worlds, position.setup.players - 1, hasty=True)
        chances, leads = (outlooks[each][..., position.game.seat] for each in ("chances", "leads"))
        return worths_of(chances, leads, chances.mean())


def master_move(player: Trained, position: Position, budget: int) -> int:
    """Every decision gets the whole budget, since rollouts better the expert's draws about as much as its actions."""
    return search(player, LearnedJudge(player), position, budget, _MOST_CANDIDATES, shares={})
