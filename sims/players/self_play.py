"""A trained player's games against itself, as NumPy arrays of examples."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sims.engine.position import Edition
from sims.engine.state import Deal, Game
from sims.native.compiler import Entry
from sims.native.structs import Array
from sims.players.compiled.expert import self_play
from sims.players.compiled.expert.network import MOST_ITEMS, Expert
from sims.players.compiled.expert.self_play import Decision, Practice, TurnStart
from sims.players.heuristic import lookups_for

_practise = Entry(self_play.practise)
_ROUNDS, _DECISIONS = 30, 1000  # room for a usual game; longer ones leave deals unplayed


def practise(
    edition: Edition, expert: Expert, deals: Any, unlearned: Any, studied: Sequence[float], straying: float
) -> tuple[Any, Any]:
    """Each `Decision` that was studied, and each `TurnStart`. The last arguments are those of `Practice`."""
    practice = Practice()
    practice.studied.fill(studied)
    practice.straying = straying
    decisions = Array.of(Decision, int(len(deals) * _DECISIONS * max(studied[:2])) + 10 * len(deals))
    turns = Array.of(TurnStart, len(deals) * _ROUNDS * edition.players)
    _practise(
        edition.rules, lookups_for(edition), expert.copy(), Array(Deal, deals), Array[int](np.dtype(int), unlearned),
        practice, Array.of(Game, MOST_ITEMS), decisions, turns,
    )  # fmt: skip
    return decisions.data[: practice.decisions], turns.data[: practice.turns]
