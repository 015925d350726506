"""A trained player's games against itself, as NumPy arrays of examples."""

from collections.abc import Sequence

import numpy as np

from sims.engine.position import Setup
from sims.engine.state import Deal, GameState
from sims.native.compiler import Entry
from sims.native.structs import Array
from sims.players.compiled.expert import self_play
from sims.players.compiled.expert.network import MOST_ITEMS, Expert
from sims.players.compiled.expert.self_play import Practice, StudiedDecision, TurnStart
from sims.players.heuristic import lookups_for

_practise = Entry(self_play.practise)
_ROUNDS, _DECISIONS = 30, 1000  # room for a usual game; longer ones leave deals unplayed


def practise(
    setup: Setup, expert: Expert, deals: np.ndarray, unlearned: np.ndarray,
    studied: Sequence[float], searched: float, exploration: float,
) -> tuple[np.ndarray, np.ndarray]:  # fmt: skip
    """Each `StudiedDecision` that was studied, and each `TurnStart`. The last arguments are those of `Practice`."""
    practice = Practice()
    practice.studied.fill(studied)
    practice.searched = searched
    practice.exploration = exploration
    decisions = Array.of(StudiedDecision, int(len(deals) * _DECISIONS * max(studied[:2])) + 10 * len(deals))
    turns = Array.of(TurnStart, len(deals) * _ROUNDS * setup.players)
    _practise(
        setup.rules, lookups_for(setup), expert.copy(), Array(Deal, deals), Array[int](np.dtype(int), unlearned),
        practice, Array.of(GameState, MOST_ITEMS), decisions, turns,
    )  # fmt: skip
    return decisions.data[: practice.decisions], turns.data[: practice.turns]
