"""The legal moves of many games in the engine's codes, and the kernels that describe them, as Python calls them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sims.engine.moves import MAX_MOVES
from sims.native.compiler import Entry
from sims.native.structs import Array, Struct
from sims.players.compiled.columns import facts, gains, listing, opinions, progress
from sims.players.compiled.expert.planning import ExpertPlan
from sims.players.compiled.planning import TurnPlan
from sims.players.compiled.weights import LEARNED, UNIFORM
from sims.players.heuristic import lookups_for
from sims.players.scorers import Scorer
from sims.players.waiting import Waiting

_list_legal_moves = Entry(listing.list_legal_moves)
_pick_best_moves = Entry(listing.pick_best_moves)
_describe_games = Entry(facts.describe_games)
_weigh_every_move = Entry(opinions.weigh_every_move)
_rank_every_move = Entry(opinions.rank_every_move)

# Each of these kernels fills in a struct for every move. It is compiled when one of its fields is first read.
_DESCRIBERS: dict[type[Struct], Any] = {
    facts.MoveFacts: Entry(facts.describe_moves),
    gains.Gains: Entry(gains.describe_gains),
    gains.Shortfall: Entry(gains.describe_shortfalls),
    progress.Progress: Entry(progress.describe_progress),
}
_STRUCTS: list[type[Struct]] = [*_DESCRIBERS, facts.GameFacts]
_STRUCT_WITH = {field: struct for struct in _STRUCTS for field in struct.layout}


def _array(values: np.ndarray) -> Array[Any]:
    return Array(values.dtype, values)


class MoveTable:
    """A row for each legal move, game after game. It reads the games where they lie, so they must not move on."""

    def __init__(self, waiting: Waiting) -> None:
        self.waiting = waiting
        self.starts = np.empty(len(waiting) + 1, np.int64)
        codes = np.empty(len(waiting) * MAX_MOVES, np.int32)  # memory that is never written costs nothing
        self._games = (waiting.games, _array(waiting.places), _array(self.starts))
        _list_legal_moves(waiting.setup.rules, *self._games, _array(codes))
        self.codes = codes[: self.starts[-1]].copy()
        self._moves = (waiting.setup.rules, *self._games, _array(self.codes))
        self._described: dict[type[Struct], np.ndarray] = {}

    def field(self, name: str) -> np.ndarray:
        """Gives a field of any of the kernels' structs, for each move. The struct is filled in once."""
        struct = _STRUCT_WITH[name]
        if struct not in self._described:
            self._described[struct] = self._describe(struct)
        values = self._described[struct][name]
        return self.for_each_move(values) if struct is facts.GameFacts else values

    def for_each_move(self, by_game: np.ndarray) -> np.ndarray:
        return np.repeat(by_game, self.starts[1:] - self.starts[:-1])

    def scores(self, scorer: Scorer) -> NDArray[np.float64]:
        """Gives what `scorer.scores` would for each game."""
        if scorer.style.without:  # its legal moves are not the game's
            return np.concatenate([scorer.scores(decision.position) for decision in self.waiting])
        points = np.zeros(len(self.codes))
        lookups = lookups_for(self.waiting.setup)
        weights = scorer.player.weights
        if weights.method != UNIFORM:
            _weigh_every_move(*self._moves, lookups, weights, TurnPlan(), _array(points))
        if weights.method == LEARNED:
            _rank_every_move(*self._moves, lookups, weights, scorer.player.expert, ExpertPlan(), _array(points))
        return points

    def best_moves(self, scores: NDArray[np.float64]) -> list[int]:
        """Gives the code of each game's best move. There must be a score for each move, and none may be NaN."""
        assert scores.shape == self.codes.shape
        picked = np.zeros(len(self.waiting), np.int64)
        _pick_best_moves(*self._games, _array(scores), _array(picked))
        return self.codes[picked].tolist()

    def _describe(self, struct: type[Struct]) -> np.ndarray:
        if struct is facts.GameFacts:
            described = Array.of(struct, len(self.waiting))
            _describe_games(self.waiting.setup.rules, self.waiting.games, _array(self.waiting.places), described)
        else:
            described = Array.of(struct, len(self.codes))
            _DESCRIBERS[struct](*self._moves, described)
        return described.data
