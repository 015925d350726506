"""A trained player as Python calls it: its scores for a position's moves, and its judge of where they lead."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sims.engine.position import Position, Setup
from sims.engine.state import GameState
from sims.native.compiler import Entry
from sims.native.structs import Array
from sims.players.compiled.expert import choosing, rollouts
from sims.players.compiled.expert.evaluation import Outlook
from sims.players.compiled.expert.network import Expert
from sims.players.compiled.expert.shape import NETWORKS
from sims.players.compiled.weights import WEIGHING, Weights
from sims.players.heuristic import Heuristic, compiled_weights, lookups_for, set_weights
from sims.players.learned import Learned, Networks
from sims.players.style import Style
from sims.players.weights import default_weights

_rank, _judge_moves = Entry(choosing.rank), Entry(rollouts.judge_moves)
_PAIRED = ("context", "gist", "item", "mixed")  # the layers that `add_products` reads
_WIN, _POINT = 32.0, 0.35  # a player that only cared to win would play at random once a game is settled


def worths_of(chances: np.ndarray, leads: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """In points, roughly. Chances are scaled by the `usual` one, so that a long shot still counts."""
    return _WIN * chances / (0.4 + 2.4 * usual * (1 - usual)) + _POINT * leads


def compiled_expert(style: Style, setup: Setup) -> Expert:
    assert style.learned
    case = style.learned.case_for(setup.ruleset, setup.players)
    leans = style.weights_for(setup.ruleset, setup.players) != default_weights() | case.weights
    return _compiled(style.learned, style.learned.header.when.index(case), leans)


@lru_cache(maxsize=16)
def _compiled(learned: Learned, index: int, leans: bool) -> Expert:
    expert, case = Expert(), learned.header.when[index]
    set_weights(expert.guide, default_weights() | case.weights)
    set_weights(expert.plain, default_weights() | learned.header.weights)
    expert.guide.method, expert.leans = WEIGHING, leans
    _lay_out(learned.sets[case.networks], expert)
    return expert


def _lay_out(networks: Networks, expert: Expert) -> None:
    for name, array in networks.items():
        network, part = name.split(".")
        if part in _PAIRED:
            array = np.pad(array, ((0, len(array) % 2), (0, 0))).reshape(-1, 2, array.shape[1]).swapaxes(1, 2).ravel()
        getattr(expert.networks[NETWORKS.index(network)], part).fill(array)


@dataclass(frozen=True)
class Trained:
    setup: Setup
    weights: Weights
    expert: Expert

    @classmethod
    def of(cls, style: Style, setup: Setup) -> "Trained":
        return cls(setup, compiled_weights(style, setup), compiled_expert(style, setup))

    @property
    def heuristic(self) -> Heuristic:
        return Heuristic(self.setup, self.weights)

    def candidates(self, position: Position) -> dict[int, float]:
        """The moves that it considers, each with its worth in points."""
        moves, ranking = position.moves(), choosing.RankedCandidates()
        if moves.size < 2:
            return dict.fromkeys(position.legal(), 0.0)
        _rank(self.setup.rules, lookups_for(self.setup), position.game, self.weights, self.expert, moves, ranking)
        return dict(zip(ranking.moves.data[: ranking.question.count].tolist(), ranking.worths.data.tolist()))

    def choice(self, position: Position) -> int:
        worths = self.candidates(position)
        return max(worths, key=worths.__getitem__)

    def scores(self, position: Position) -> NDArray[np.float64]:
        """In the order of `position.legal()`. Moves that it does not consider come last, in the heuristic's order."""
        worths, scores = self.candidates(position), self.heuristic.scores(position)
        scores += min(worths.values(), default=0) - 1 - scores.max(initial=-np.inf)
        return np.array([worths.get(move, score) for move, score in zip(position.legal(), scores)])

    def outlooks(
        self,
        position: Position,
        moves: Sequence[int],
        worlds: np.ndarray,
        turns: int,
        viewer: int | None = None,
        hasty: bool = False,
    ) -> np.ndarray:
        """The `Outlook` after each move (rows) in each world (columns), its turn, and `turns` more.

        The worlds are dealt from the view of the seat to move, or of `viewer`. If `hasty`, the heuristic plays the
        further turns, which takes a third of the time.
        """
        outlooks = Array.of(Outlook, len(moves) * len(worlds))
        codes, streams = (Array[int](np.dtype(int), np.array(each, np.int64)) for each in (moves, worlds))
        _judge_moves(
            self.setup.rules, lookups_for(self.setup), position.game, self.weights, self.expert,
            position.game.seat if viewer is None else viewer,
            codes, streams, turns, hasty, Array.of(GameState, len(moves)), outlooks,
        )  # fmt: skip
        return outlooks.data.reshape(len(worlds), len(moves)).T
