"""Rollouts as Python asks for them: some moves in each of some worlds, or one game turn by turn."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sims.engine.position import Position
from sims.engine.state import GameState
from sims.native.compiler import Entry
from sims.native.structs import Array
from sims.players.compiled.features import Features
from sims.players.compiled.rollouts import Rollout, play_rollouts
from sims.players.heuristic import Heuristic, lookups_for

_play_rollouts = Entry(play_rollouts)


def worlds_for(stream: int, decision: int, count: int) -> NDArray[np.int64]:
    return np.random.default_rng([stream % 2**64, decision]).integers(-(2**63), 2**63, count)


def short_rollouts(
    heuristic: Heuristic, position: Position, moves: Any, worlds: Any, turns: Any
) -> tuple[np.ndarray, np.ndarray]:
    """The `Rollout` and every seat's `Features`: by move, by world, and as each count of `turns` is reached."""
    setup, seats = heuristic.setup, heuristic.setup.players
    shape = (len(moves), len(worlds), len(turns))
    rollouts, features = Array.of(Rollout, math.prod(shape)), Array.of(Features, math.prod(shape) * seats)
    moves, worlds, turns = (Array(np.dtype(int), np.array(each, np.int64)) for each in (moves, worlds, turns))
    _play_rollouts(
        setup.rules, lookups_for(setup), position.game, heuristic.weights,
        moves, worlds, turns, Array.of(GameState, len(moves)), rollouts, features,
    )  # fmt: skip
    return rollouts.data.reshape(shape), features.data.reshape(*shape, seats)


def watch(heuristic: Heuristic, start: Position, world: int) -> np.ndarray:
    """Every seat's `Features` before each turn of a whole game. The last row holds the final scores."""
    rules, first = heuristic.setup.rules, start.legal()[heuristic.scores(start).argmax()]
    turns = np.arange(rules.players, (rules.max_rounds + 1) * rules.players + 1)  # the objectives are chosen first
    rollouts, features = short_rollouts(heuristic, start, [first], [world], turns)
    return features[0, 0, : rollouts["over"].argmax() + 1].copy()
