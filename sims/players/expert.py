"""A trained player as Python calls it: its scores for a position's moves, and its judge of where they lead."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sims.engine.position import Position, Setup
from sims.engine.state import GameState
from sims.native.compiler import Entry
from sims.native.interpreted import LARGEST_INPUT
from sims.native.structs import Array
from sims.players.compiled.expert import choosing, rollouts
from sims.players.compiled.expert.evaluation import Outlook
from sims.players.compiled.expert.network import Expert
from sims.players.compiled.expert.planning import ExpertPlan
from sims.players.compiled.expert.shape import NETWORKS
from sims.players.compiled.weights import LEARNED, WEIGHING, Weights
from sims.players.heuristic import Heuristic, compiled_weights, lookups_for, set_weights
from sims.players.learned import Learned, Networks
from sims.players.style import Style, load_style
from sims.players.weights import default_weights

_rank, _judge_moves = Entry(choosing.rank), Entry(rollouts.judge_moves)
_PAIRED = ("context", "gist", "item", "mixed")  # the layers that `add_products` reads
_WIN, _POINT = 32.0, 0.25  # a player that only cared to win would play at random once a game is settled


def worths_of(chances: np.ndarray, leads: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """In points, roughly. Chances are scaled by the `usual` one, so that a long shot still counts."""
    return _WIN * chances / (0.4 + 2.4 * usual * (1 - usual)) + _POINT * leads


def worlds_for(stream: int, decision: int, count: int) -> NDArray[np.int64]:
    """A world is a stream that deals the hidden cards, as `Position.redealt` takes it."""
    return np.random.default_rng([stream % 2**64, decision]).integers(-(2**63), 2**63, count)


def compiled_expert(style: Style, setup: Setup) -> Expert:
    assert style.learned
    case = style.learned.case_for(setup.ruleset, setup.players)
    leans = style.weights_for(setup.ruleset, setup.players) != default_weights() | case.weights
    return _compiled(style.learned, style.learned.header.when.index(case), leans, setup)


@lru_cache(maxsize=16)
def _compiled(learned: Learned, index: int, leans: bool, setup: Setup) -> Expert:
    expert, case = Expert(), learned.header.when[index]
    set_weights(expert.guide, default_weights() | case.weights, setup)
    set_weights(expert.plain, default_weights() | learned.header.weights, setup)
    expert.guide.method, expert.leans = WEIGHING, leans
    _lay_out(learned.sets[case.networks], expert)
    return expert


def rests_of(offsets: np.ndarray, scales: np.ndarray) -> np.ndarray:
    """A network's inputs for features of 0. The kernels take these off, so that they can skip such features."""
    return (-offsets * scales).clip(-LARGEST_INPUT, LARGEST_INPUT).astype(np.int16)


def _lay_out(networks: Networks, expert: Expert) -> None:
    networks = dict(networks)
    for index, name in enumerate(NETWORKS):
        expert.networks[index].width = len(networks[f"{name}.item_bias"])
    for name in (f"{network}.{layer}" for network in NETWORKS for layer in ("context", "item")):
        rests = networks[f"{name}_rests"] = rests_of(networks[f"{name}_offsets"], networks[f"{name}_scales"])
        networks[f"{name}_bias"] = (networks[f"{name}_bias"] + rests.astype(np.int64) @ networks[name]).astype(np.int32)
    for name, array in networks.items():
        network, part = name.split(".")
        if part in _PAIRED:
            array = np.pad(array, ((0, len(array) % 2), (0, 0))).reshape(-1, 2, array.shape[1]).swapaxes(1, 2).ravel()
        getattr(expert.networks[NETWORKS.index(network)], part).fill(array)


@dataclass(frozen=True)
class Trained:
    """A player with a judge of positions. A style that has no networks borrows the expert's judge."""

    setup: Setup
    weights: Weights
    expert: Expert

    @classmethod
    def of(cls, style: Style, setup: Setup) -> "Trained":
        expert = compiled_expert(style, setup) if style.learned else shipped_expert(setup).expert
        return cls(setup, compiled_weights(style, setup), expert)

    @property
    def is_learned(self) -> bool:
        return self.weights.method == LEARNED

    @property
    def heuristic(self) -> Heuristic:
        return Heuristic(self.setup, self.weights)

    def candidates(self, position: Position) -> dict[int, float]:
        """The moves that it considers, each with its worth in points."""
        moves, plan = position.moves(), ExpertPlan()
        if moves.size < 2:
            return dict.fromkeys(position.legal(), 0.0)
        _rank(self.setup.rules, lookups_for(self.setup), position.game, self.weights, self.expert, plan, moves)
        ranking = plan.ranking
        return dict(zip(ranking.moves.data[: ranking.question.count].tolist(), ranking.worths.data.tolist()))

    def choice(self, position: Position) -> int:
        return position.legal()[self.scores(position).argmax()]

    def scores(self, position: Position) -> NDArray[np.float64]:
        """In the order of `position.legal()`. Moves that it does not consider come last, in the heuristic's order."""
        scores = self.heuristic.scores(position)
        if not self.is_learned:
            return scores
        worths = self.candidates(position)
        scores += min(worths.values(), default=0) - 1 - scores.max(initial=-np.inf)
        return np.array([worths.get(move, score) for move, score in zip(position.legal(), scores)])

    def outlooks(
        self,
        position: Position,
        moves: Sequence[int],
        worlds: np.ndarray,
        turns: int,
        viewer: int | None = None,
        later: Weights | None = None,
    ) -> np.ndarray:
        """The `Outlook` after each move (rows) in each world (columns), its turn, and `turns` more.

        The worlds are dealt from the view of the seat to move, or of `viewer`. The further turns are played with
        the weights `later`, or else as the first is.
        """
        outlooks = Array.of(Outlook, len(moves) * len(worlds))
        codes, streams = (Array[int](np.dtype(int), np.array(each, np.int64)) for each in (moves, worlds))
        _judge_moves(
            self.setup.rules, lookups_for(self.setup), position.game, self.weights, later or self.weights, self.expert,
            position.game.seat if viewer is None else viewer,
            codes, streams, turns, Array.of(GameState, len(moves)), outlooks,
        )  # fmt: skip
        return outlooks.data.reshape(len(worlds), len(moves)).T


@lru_cache(maxsize=16)
def shipped_expert(setup: Setup) -> Trained:
    return Trained.of(load_style("expert"), setup)
