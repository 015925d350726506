"""Looking ahead with a trained player: its best moves are played out, and its judge values where they lead."""

import numpy as np
from numpy.typing import NDArray

from sims.engine.position import Position
from sims.engine.state import ACTING, BUILDING, PLACING_FREE
from sims.players.expert import Trained, worths_of
from sims.players.rollouts import worlds_for
from sims.players.search import shortlist

_MOST_CANDIDATES, _MOST_CELLS, _FINALISTS = 6, 10, 3
_CLOSE = 1.5  # points behind the best, within which a move is worth a longer look
_DOUBT = 0.5  # the variance of the error that is left after the short look


def master_move(player: Trained, position: Position, budget: int) -> int:
    """Each candidate is judged at the end of its turn. If it is close, about `budget` rollouts then play a round on."""
    legal, scores, game = position.legal(), player.scores(position), position.game
    is_building = game.phase in (BUILDING, PLACING_FREE)
    alive = np.array(shortlist(legal, scores, _MOST_CELLS if is_building else _MOST_CANDIDATES, spread=8.0))
    if len(alive) == 1:
        return legal[alive[0]]
    worlds = worlds_for(game.seats[game.seat].stream, game.decisions, 2 * budget + 2)

    def worths(some: NDArray[np.int64], count: int, turns: int) -> NDArray[np.float64]:
        outlooks = player.outlooks(position, [legal[index] for index in some], worlds[: max(count, 2)], turns)
        chances = outlooks["chances"][..., game.seat]
        found = worths_of(chances, outlooks["leads"][..., game.seat], chances.mean())
        return found - found.mean(axis=0)

    # Little chance is left in a build, and there the judge knows more than the player's first thought.
    weight, count = (0.75, budget // 40) if is_building else (0.5, budget // 12)
    belief = weight * worths(alive, count, 0).mean(axis=1) + (1 - weight) * scores[alive]
    close = [index for index in np.argsort(-belief, kind="stable") if belief[index] > belief.max() - _CLOSE]
    alive, belief = alive[close[:_FINALISTS]], belief[close[:_FINALISTS]]
    if len(alive) > 1 and game.phase == ACTING:
        results = worths(alive, budget // len(alive), position.edition.players)
        error = results.var(axis=1, ddof=1).mean() / results.shape[1]
        belief += (results.mean(axis=1) - belief) * _DOUBT / (_DOUBT + error)
    return legal[alive[belief.argmax()]]
