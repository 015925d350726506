"""The scores of the legal moves, the few that contend for the choice, and the choice among those."""

from typing import Annotated

from sims.engine.chance import fraction
from sims.engine.moves import MAX_MOVES
from sims.native.compiler import inlined, kernel
from sims.native.structs import Array, Int16, Struct


class Scores(Struct):
    """Only the contenders are sure to be scored in full, so that little time goes on hopeless moves."""

    margin: float  # a move contends if it is within this many points of the best
    of_every_cell: bool  # and not only of each restaurant's two best
    best: float
    count: int
    contenders: Annotated[Array[Int16], MAX_MOVES]
    of: Annotated[Array[float], MAX_MOVES]


@inlined
def shortlist(scores: Scores, first: int, end: int) -> None:
    """Lists those of these moves that contend. The best must be known by now."""
    count, least = scores.count, scores.best - scores.margin
    for index in range(first, end):
        scores.contenders[count] = index
        count += scores.of[index] >= least
    scores.count = count


@inlined
def _odds(gap: float) -> float:
    """Nearly its exponential, for a gap of 0 or less, and the same on every processor."""
    part = max(gap, -16.0) * (1 / 16)
    odds = 1 + part * (1 + part * (1 / 2 + part * (1 / 6)))
    for _ in range(4):
        odds *= odds
    return odds


@kernel
def pick(scores: Scores, temperature: float, luck: int) -> int:
    """A softmax choice among the contenders."""
    if scores.count <= 1:
        return scores.contenders[0]
    total = 0.0
    for place in range(scores.count):
        score = scores.of[scores.contenders[place]]
        total += _odds((score - scores.best) / temperature)
        scores.of[place] = total
    target, place = fraction(luck) * total, 0
    while place < scores.count - 1 and scores.of[place] <= target:
        place += 1
    return scores.contenders[place]
