"""Rollouts as Python asks for them: some moves in each of some worlds, or one game turn by turn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sims.engine.native.compiler import Entry
from sims.engine.native.structs import Array
from sims.engine.position import Position
from sims.engine.state import NOTHING
from sims.players.compiled.prospects import Prospects
from sims.players.compiled.rollouts import Rollout, play_rollouts
from sims.players.mind import Mind, guide_for
from sims.rules.limits import MAX_PLAYERS, MAX_ROUNDS

_play_rollouts = Entry(play_rollouts)
_TO_THE_END = (MAX_ROUNDS + 1) * MAX_PLAYERS


def worlds_for(stream: int, decision: int, count: int) -> NDArray[np.int64]:
    return np.random.default_rng([stream % 2**64, decision]).integers(-(2**63), 2**63, count)


def wins_at_the_end(mind: Mind, position: Position, moves: Sequence[int], worlds: NDArray[np.int64]) -> Any:
    """The mover's share of the win, after each move (rows) in each world (columns)."""
    return _play(mind, position, np.array(moves)[:, None], worlds, _TO_THE_END, seats=0)[0]["win"]


def glimpses(mind: Mind, position: Position, moves: Sequence[int], worlds: Any, turns: Any) -> tuple[Any, Any]:
    """The `Rollout` and every seat's `Prospects`: by move, by world, and as each count of `turns` is reached."""
    starts = np.where(np.arange(len(turns)) == 0, np.array(moves)[:, None, None], NOTHING)
    return _play(mind, position, starts, np.array(worlds)[:, None], turns, mind.edition.players)


def watch(mind: Mind, start: Position, world: int) -> Any:
    """Every seat's `Prospects` before each turn of a whole game. The last row holds the final scores."""
    rules, first = mind.edition.rules, start.legal()[mind.scores(start).argmax()]
    turns = np.arange(rules.players, (rules.max_rounds + 1) * rules.players + 1)  # the objectives are chosen first
    rollouts, prospects = glimpses(mind, start, [first], [world], turns)
    return prospects[0, 0, : rollouts["over"].argmax() + 1].copy()


def _play(mind: Mind, position: Position, moves: Any, worlds: Any, turns: Any, seats: int) -> tuple[Any, Any]:
    edition, asked = mind.edition, np.broadcast(moves, worlds, turns)
    rollouts, prospects = Array.of(Rollout, asked.size), Array.of(Prospects, asked.size * seats)
    table = rollouts.data.reshape(asked.shape)
    table["move"], table["world"], table["turns"] = moves, worlds, turns
    _play_rollouts(edition.rules, guide_for(edition), position.game, mind.weights, rollouts, prospects)
    return table, prospects.data.reshape(*asked.shape, seats)
