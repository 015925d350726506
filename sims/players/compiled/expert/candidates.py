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
_ALONE, _DRAWS, _FIRST_KIND = -1, limits.MAX_ROWS, limits.MAX_ROWS + 1  # families; a terrace's is its row
MARGIN = 5.0  # points below the best, beyond which a family gets no second place
_CROWDING = (0.6, 0.8, 3.0)  # points off for each terrace, draw or site of a family that is in already


class Candidates(Struct):
    count: int
    places: Annotated[Array[Int16], MOST_ITEMS]  # among the legal moves


class _Entry(Struct):
    place: Int16
    family: Int16
    score: float


class _Pool(Struct):
    of: Annotated[Array[_Entry], _POOL]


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
def _fill_pool(rules: Rules, game: GameState, moves: Moves, scores: Scores, luck: int, pool: Array[_Entry]) -> int:
    """With the two best cells for each restaurant. Luck breaks ties, so that no side of the square is favoured."""
    size, subject = 0, -1
    for contender in range(scores.count):
        place = scores.contenders[contender]
        move = moves.codes[place]
        score = scores.of[place] + shifted_down(move * (luck | 1), 48) * 1e-11
        if move >> SUBJECT_SHIFT != subject:
            subject, size = move >> SUBJECT_SHIFT, size + 2
            pool[size - 2].family = pool[size - 1].family = _family(rules, game, move)
            pool[size - 2].score = pool[size - 1].score = -math.inf
        best, second = pool[size - 2], pool[size - 1]
        if score > best.score:
            second.place, second.score, best.place, best.score = best.place, best.score, place, score
        elif score > second.score:
            second.place, second.score = place, score
    return size


@kernel
def find_candidates(
    rules: Rules, game: GameState, moves: Moves, scores: Scores, luck: int, margin: float, found: Candidates
) -> None:
    """The first is the heuristic's own choice."""
    pool, top, found.count = local(_Pool).of, -math.inf, 0
    size = _fill_pool(rules, game, moves, scores, luck, pool)
    while found.count < MOST_ITEMS:
        best, most = -1, top - margin if found.count else top
        for index in range(size):
            if pool[index].score > most:
                best, most = index, pool[index].score
        if best < 0:
            break
        top, family = max(top, most), pool[best].family
        found.places[found.count], pool[best].score = pool[best].place, -math.inf
        found.count += 1
        crowding = _CROWDING[(family >= _DRAWS) + (family > _DRAWS)]
        for index in range(size if family != _ALONE else 0):
            if pool[index].family == family:
                score = pool[index].score - crowding
                pool[index].score = score if score > top - MARGIN else -math.inf
    if found.count == 0:  # weights that overflow leave no score to go by
        found.count, found.places[0] = 1, 0
