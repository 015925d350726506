"""Each seat's chance of winning, as the shipped expert judges it. They hold if it plays every seat from there."""

import numpy as np
from numpy.typing import NDArray

from sims.engine.position import Position, Setup
from sims.engine.retracing import StoredGame
from sims.engine.scoring import SEES_ALL
from sims.engine.state import NOTHING
from sims.native.compiler import Entry
from sims.native.structs import Array, Int32, kind_of
from sims.players.compiled.expert.evaluation import Outlook
from sims.players.compiled.expert.retracing import judge_rounds
from sims.players.expert import shipped_expert, worlds_for
from sims.players.heuristic import lookups_for

_judge_rounds = Entry(judge_rounds)
_WORLDS = 32


def chances_in(position: Position, viewer: int = SEES_ALL, worlds: int = _WORLDS) -> NDArray[np.float64]:
    """As one seat sees the position, or with every hand in view. Nobody sees the order of the decks."""
    position = position.copy()
    position.game.decisions = 0  # it seeds the tie-breaks, and counts choices that only a rival knew it had
    outlooks = shipped_expert(position.setup).outlooks(position, [NOTHING], worlds_for(0, 0, worlds), 0, viewer)
    return outlooks["chances"][0, :, : position.setup.players].mean(axis=0)


def chances_after_rounds(setup: Setup, stored: np.ndarray, codes: np.ndarray, rounds: int) -> NDArray[np.float64]:
    """By round and seat, for games whose moves have been retraced. Only the `rounds` that another follows count."""
    outlooks, expert = Array.of(Outlook, rounds), shipped_expert(setup).expert
    moves = Array[int](kind_of(Int32), codes)
    count = _judge_rounds(setup.rules, lookups_for(setup), expert, Array(StoredGame, stored), moves, outlooks)
    return outlooks.data["chances"][:count, : setup.players]
