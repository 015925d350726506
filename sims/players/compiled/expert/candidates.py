"""The few moves that the expert thinks about: the heuristic's best, without too many of one kind."""

import math
from typing import Annotated

from sims.engine import moves as verbs
from sims.engine.moves import SUBJECT_SHIFT, Moves, plays_pigeon, subject_of, verb_of
from sims.engine.rulebook import Rules
from sims.engine.state import ACTING, GameState
from sims.engine.terraces import row_of
from sims.native.bits import shifted_down
from sims.native.compiler import kernel
from sims.native.lowering import local
from sims.native.structs import Array, Int16, Struct
from sims.players.compiled.expert.network import MOST_ITEMS
from sims.players.compiled.scores import Scores
from sims.rules import limits

_POOL = 2 * (limits.MAX_RESOURCE_KINDS + limits.MAX_OBJECTIVES + limits.MAX_RESTAURANTS + limits.MAX_PIGEON_KINDS)
_DRAWS, _ALONE, _FIRST_KIND = range(limits.MAX_ROWS, limits.MAX_ROWS + 3)  # families; a terrace's is its row
MARGIN = 5.0  # points below the best, beyond which a family gets no second place
_CROWDING = (0.6, 0.8, 0.0, 3.0)  # points off for each terrace, draw, other move or site of a family that is in already


class Candidates(Struct):
    count: int
    places: Annotated[Array[Int16], MOST_ITEMS]  # among the legal moves


class _Pool(Struct):
    scores: Annotated[Array[float], _POOL]
    places: Annotated[Array[Int16], _POOL]
    families: Annotated[Array[Int16], _POOL]
    crowding: Annotated[Array[float], _FIRST_KIND + limits.MAX_RESTAURANT_KINDS]  # points off, by family
    size: int


@kernel
def tame_pigeons(game: GameState, moves: Moves, scores: Scores) -> None:
    """As an action, the heuristic plays a pigeon at once or never. Where all moves contend, it is near the best."""
    best, first = -math.inf, moves.size
    while game.phase == ACTING and plays_pigeon(verb_of(moves.codes[first - 1])):
        first -= 1
    if first < moves.size:
        for index in range(first):
            best = max(best, scores.of[index])
        for index in range(first, moves.size):
            scores.of[index] = best + (1.0 if scores.of[index] > 0 else -1.0)


@kernel
def _family(rules: Rules, game: GameState, move: int) -> int:
    verb = verb_of(move)
    if verb == verbs.TERRACE:
        return row_of(rules, game, subject_of(move))
    if verb == verbs.OPEN:
        return _FIRST_KIND + subject_of(move)
    return _DRAWS if verb in (verbs.DRAW, verbs.DRAW_DECK) else _ALONE


@kernel
def _fill_pool(rules: Rules, game: GameState, moves: Moves, scores: Scores, luck: int, pool: _Pool) -> None:
    """With the two best cells for each restaurant. Luck breaks ties, so that no side of the square is favoured."""
    size, subject, copies = 0, -1, 0
    for contender in range(scores.count):
        place = scores.contenders[contender]
        move = moves.codes[place]
        score = scores.of[place] + shifted_down(move * (luck | 1), 48) * 1e-11
        subject, copies = move >> SUBJECT_SHIFT, 1 + copies * (move >> SUBJECT_SHIFT == subject)
        if copies <= 2:
            pool.scores[size], pool.places[size], pool.families[size] = score, place, _family(rules, game, move)
            pool.crowding[pool.families[size]] = 0.0
            size += 1
        elif score > min(pool.scores[size - 2], pool.scores[size - 1]):
            worse = size - 1 - (pool.scores[size - 2] < pool.scores[size - 1])
            pool.scores[worse], pool.places[worse] = score, place
    pool.size = size


@kernel
def find_candidates(
    rules: Rules, game: GameState, moves: Moves, scores: Scores, luck: int, margin: float, found: Candidates
) -> None:
    """The first is the heuristic's own choice."""
    pool, top, found.count = local(_Pool), -math.inf, 0
    _fill_pool(rules, game, moves, scores, luck, pool)
    while found.count < MOST_ITEMS:
        best, most = 0, -math.inf
        for index in range(pool.size):
            score = pool.scores[index] - pool.crowding[pool.families[index]]
            best, most = best + (index - best) * (score > most), max(most, score)
        if not most > top - margin:
            break
        top, family = max(top, most), pool.families[best]
        if pool.crowding[family] and most <= top - MARGIN:
            pool.crowding[family] = math.inf
            continue
        found.places[found.count], pool.scores[best] = pool.places[best], -math.inf
        pool.crowding[family] += _CROWDING[(family >= _DRAWS) + (family >= _ALONE) + (family > _ALONE)]
        found.count += 1
    if found.count == 0:  # weights that overflow leave no score to go by
        found.count, found.places[0] = 1, 0
