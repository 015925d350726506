"""Looking ahead: a player's best few moves are each played out in worlds dealt from its view, and judged."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sims.engine import moves as verbs
from sims.engine.position import Position
from sims.players.expert import Trained, worlds_for, worths_of

_MOST_CANDIDATES = 8
_ROLLOUTS_FOR_A_CANDIDATE = 10
_SAME_KIND = 3  # cells for one restaurant, or sites for one kind
_HOPELESS = 12.0  # points below the player's best
_TRUST = 0.15  # in the player's own opinion: the worlds that its score counts for, per unit of their variance
_WORLDS_AT_ONCE = 256  # bounds the memory of a large budget


def shortlist(legal: list[int], scores: NDArray[np.float64], most: int, spread: float = _HOPELESS) -> list[int]:
    """Indices of the best moves, without letting one restaurant's many cells crowd out the other choices."""
    seen: Counter[int] = Counter()
    ranked, points, least = [], scores.tolist(), float(scores.max()) - spread
    for index in np.argsort(-scores, kind="stable").tolist():
        kind = legal[index] >> verbs.SUBJECT_SHIFT
        if points[index] >= least and seen[kind] < _SAME_KIND:
            ranked.append((points[index] - seen[kind] * (legal[index] >> verbs.VERB_SHIFT == verbs.OPEN), index))
            seen[kind] += 1
    return [index for _, index in sorted(ranked, key=lambda each: -each[0])[:most]]


def _worths(player: Trained, position: Position, moves: Sequence[int], worlds: np.ndarray) -> np.ndarray:
    """In points, by move and world. The mover finishes its turn, and a heuristic plays one for each rival."""
    rivals = player.expert.guide if player.is_learned else player.weights
    outlooks = player.outlooks(position, moves, worlds, position.setup.players - 1, later=rivals)
    chances, leads = (outlooks[each][..., position.game.seat] for each in ("chances", "leads"))
    return worths_of(chances, leads, chances.mean())


def search(player: Trained, position: Position, budget: int) -> int:
    """Sequential halving. A decision gets about `budget` rollouts."""
    legal, scores, game = position.legal(), player.scores(position), position.game
    alive = np.array(shortlist(legal, scores, min(max(budget // _ROLLOUTS_FOR_A_CANDIDATE, 2), _MOST_CANDIDATES)))
    stages = math.ceil(math.log2(len(alive)))
    worlds = worlds_for(game.seats[game.seat].stream, game.decisions, budget + stages)
    results = np.empty((len(alive), 0))
    for _ in range(stages):
        fresh = worlds[results.shape[1] :][: max(budget // (stages * len(alive)), 1)]
        for start in range(0, len(fresh), _WORLDS_AT_ONCE):
            more = _worths(player, position, [legal[index] for index in alive], fresh[start : start + _WORLDS_AT_ONCE])
            results = np.hstack([results, more])
        # The more the worlds disagree, the more the player's own opinion counts beside them.
        noise = (results - results.mean(axis=0)).var(axis=1).mean()
        belief = results.sum(axis=1) + (0.5 + _TRUST * noise) * scores[alive]
        kept = np.argsort(-belief, kind="stable")[: math.ceil(len(alive) / 2)]
        alive, results = alive[kept], results[kept]
    return legal[alive[0]]
