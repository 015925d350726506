"""A style's heuristic as Python calls it: its scores for a position's moves, and its reasons for one."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sims.engine.moves import Moves
from sims.engine.position import Position, Setup
from sims.native.compiler import Entry
from sims.players.compiled import choosing
from sims.players.compiled.lookups import Lookups, make_lookups
from sims.players.compiled.planning import TurnPlan
from sims.players.compiled.scores import Scores
from sims.players.compiled.weights import LEARNED, UNIFORM, WEIGHING, Weights
from sims.players.style import Style

_weigh = Entry(choosing.weigh)

# The weights behind each reason that a player can give.
REASONS = {
    "income": ("income",),
    "restaurant_points": ("restaurant_points", "opening", "opening_early"),
    "new_row": ("new_row", "cheap_row", "fresh_tiles", "fresh_tiles_now"),
    "collecting": ("collecting", "spare_card", "wild_card"),
    "coins": ("coin_card", "early_coin", "keep_coin"),
    "room": ("room", "site_room", "self_blocking"),
    "terrace_points": ("terrace_points", "tile", "points_ahead"),
    "blocking": ("blocking", "cover", "site_snug"),
    "squatting": ("squatting",),
    "pigeon": ("pigeon", "site_pigeons"),
    "majority": ("majority",),
    "objective": ("objective", "common_objective", "claiming", "claim_common", "keeping"),
    "ending": ("ending", "closing", "haste", "impatience", "double_opening"),
}
_WORTH_SAYING = 0.1
_USUAL_WAIT = 3.2  # draws: `patience` allows for so long a wait, which is that of the rarest ingredient in the box


@lru_cache(maxsize=32)
def lookups_for(setup: Setup) -> Lookups:
    return make_lookups(setup.rules, setup.ruleset)


def compiled_weights(style: Style, setup: Setup) -> Weights:
    weights = Weights()
    weights.method = UNIFORM if style.uniform else LEARNED if style.learned else WEIGHING
    weights.temperature = style.temperature
    set_weights(weights, style.weights_for(setup.ruleset, setup.players), setup)
    return weights


def set_weights(weights: Weights, values: dict[str, float], setup: Setup) -> None:
    for name, value in values.items():
        setattr(weights, name, value)
    lookups = lookups_for(setup)
    patience = np.clip(weights.patience, 0.1, 0.95)
    kept = patience * (1 - weights.scarcity * lookups.slot_rarity.data)
    turns_late = np.maximum(lookups.wait_for.data - _USUAL_WAIT, 0) / (1 + setup.rules.actions_per_turn)
    kept_while_waiting = (patience**turns_late).round(6)  # rounded, so that every processor gives the same
    by_slot = weights.hopefulness.by_slot.data
    by_slot[:, 0] = 1
    by_slot[:, 1] = kept.clip(0.05, 0.97) * kept_while_waiting
    by_slot[:, 2] = (kept + weights.market).clip(0.05, 0.97)
    weights.hopefulness.as_last_copy.fill(
        1 / (1 + abs(weights.last_copy) * np.arange(len(weights.hopefulness.as_last_copy)))
    )


@dataclass
class Heuristic:
    setup: Setup
    weights: Weights

    @classmethod
    def of(cls, style: Style, setup: Setup) -> "Heuristic":
        return cls(setup, compiled_weights(style, setup))

    def scores(self, position: Position, moves: Moves | None = None) -> NDArray[np.float64]:
        """In points, in the order of `position.legal()`."""
        moves = moves or position.moves()
        scores = Scores()
        scores.margin, scores.of_every_cell = np.inf, True
        if self.weights.method != UNIFORM and moves.size:
            _weigh(self.setup.rules, lookups_for(self.setup), position.game, self.weights, TurnPlan(), moves, scores)
        return scores.of.data[: moves.size].copy()

    def prefers(self, position: Position, move: int) -> bool:
        scores = self.scores(position)
        return bool(scores.any() and scores[position.legal().index(move)] == scores.max())

    def reasons(self, position: Position, move: int, most: int = 2) -> list[tuple[str, float]]:
        """The concerns without which the move would lose most of its edge over the average legal move.

        Measuring by removal keeps the scoring itself free of any bookkeeping.
        """
        moves, index = position.moves(), position.legal().index(move)

        def edge(heuristic: Heuristic) -> float:
            scores = heuristic.scores(position, moves)
            return float(scores[index] - np.median(np.delete(scores, index))) if moves.size > 1 else 0.0

        whole, found = edge(self), []
        for reason, names in REASONS.items():
            without = self.weights.copy()
            for name in names:
                setattr(without, name, 0.0)
            found.append((reason, whole - edge(Heuristic(self.setup, without))))
        return sorted((each for each in found if each[1] >= _WORTH_SAYING), key=lambda each: -each[1])[:most]
