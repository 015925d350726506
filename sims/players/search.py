"""Looking ahead: the heuristic's best few moves are each played out in worlds dealt from the mover's view."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sims.engine import moves as verbs
from sims.engine.native.compiler import Entry
from sims.engine.native.structs import Array
from sims.engine.notation import parts
from sims.engine.position import Position
from sims.engine.state import CHOOSING, DISCARDING, DRAWING, KEEPING
from sims.players.compiled.rollouts import Rollout, play_rollouts
from sims.players.mind import Mind, guide_for
from sims.rules.limits import MAX_ROUNDS

_play_rollouts = Entry(play_rollouts)

MOST_CANDIDATES = 8
_SAME_KIND = 3  # cells for one restaurant, or sites for one kind
_HOPELESS = 10.0  # points below the heuristic's best
_MARGIN_SCALE = 14.0  # margins tell more than wins do, but beyond about this many points more is no better
_ROUNDS_AHEAD = 2  # playing further adds more noise than news
_TRUST = 0.15  # in the heuristic: the worlds that its score counts for, per unit of their variance


def worlds_for(stream: int, decision: int, count: int) -> NDArray[np.int64]:
    return np.random.default_rng([stream % 2**64, decision]).integers(-(2**63), 2**63, count)


def roll_out(
    mind: Mind, position: Position, moves: Sequence[int], worlds: NDArray[np.int64], rounds: int = MAX_ROUNDS
) -> np.ndarray:
    """The `margin` and `win` of each move (rows) in each world (columns), at most `rounds` later."""
    rollouts = Array.of(Rollout, len(moves) * len(worlds))
    table = rollouts.data.reshape(len(moves), len(worlds))
    table["move"], table["world"] = np.array(moves)[:, None], worlds
    table["last_round"] = position.game.round + rounds
    _play_rollouts(mind.edition.rules, guide_for(mind.edition), position.game, mind.weights, rollouts)
    return table


def shortlist(legal: list[int], scores: NDArray[np.float64], most: int, spread: float = _HOPELESS) -> list[int]:
    """Indices of the best moves, without letting one restaurant's many cells crowd out the other choices."""
    seen: Counter[tuple[int, int]] = Counter()
    ranked = []
    for index in np.argsort(-scores, kind="stable").tolist():
        verb, subject, _ = parts(legal[index])
        kind = (verb, subject)
        if scores[index] >= scores.max() - spread and seen[kind] < _SAME_KIND:
            ranked.append((scores[index] - seen[kind] * (verb == verbs.OPEN), index))
            seen[kind] += 1
    return [index for _, index in sorted(ranked, key=lambda each: -each[0])[:most]]


def search(mind: Mind, position: Position, budget: int) -> int:
    """Sequential halving. A decision gets about `budget` rollouts."""
    legal, scores, game = position.legal(), mind.scores(position), position.game
    if game.phase in (DRAWING, DISCARDING):  # rollouts seldom better the heuristic's choice of a card
        budget //= 3
    alive = np.array(shortlist(legal, scores, max(min(MOST_CANDIDATES, budget // 10), 2)))
    stages = math.ceil(math.log2(len(alive)))
    worlds = worlds_for(game.seats[game.seat].stream, game.decisions, budget + stages)
    rounds = MAX_ROUNDS if game.phase in (CHOOSING, KEEPING) else _ROUNDS_AHEAD  # an objective pays off late
    results = np.empty((len(alive), 0))
    for _ in range(stages):
        fresh = worlds[results.shape[1] :][: max(budget // (stages * len(alive)), 1)]
        margins = roll_out(mind, position, [legal[index] for index in alive], fresh, rounds)["margin"]
        results = np.hstack([results, _MARGIN_SCALE * np.tanh(margins / _MARGIN_SCALE)])
        # The more the worlds disagree, the more the heuristic's opinion counts beside them.
        noise = (results - results.mean(axis=0)).var(axis=1).mean()
        belief = results.sum(axis=1) + (3 + _TRUST * noise) * scores[alive]
        kept = np.argsort(-belief, kind="stable")[: math.ceil(len(alive) / 2)]
        alive, results = alive[kept], results[kept]
    return legal[alive[0]]
