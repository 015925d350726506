"""How the expert chooses: the heuristic names a few moves, and a network says what each is really worth."""

import math

from sims.engine import state
from sims.engine.chance import nth
from sims.engine.moves import Moves
from sims.engine.rulebook import Rules
from sims.engine.state import GameState
from sims.native.compiler import kernel, shared
from sims.native.lowering import local
from sims.native.structs import Array
from sims.players.compiled.choosing import choose, list_moves, weigh
from sims.players.compiled.expert.candidates import MARGIN, Candidates, find_candidates, tame_pigeons
from sims.players.compiled.expert.network import (
    CARDS,
    OBJECTIVES,
    TERRACES,
    Expert,
    answer,
)
from sims.players.compiled.expert.planning import (
    ExpertPlan,
    RankedCandidates,
    describe,
    note_expert_move,
)
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.needs import penalty_of
from sims.players.compiled.planning import TurnPlan
from sims.players.compiled.scores import Scores, pick
from sims.players.compiled.weights import LEARNED, Weights

_ACTION_MARGIN, _ONLY_THE_BEST = 16.0, 1e-6
_MOST_BEHIND = 8.0


@kernel
def _network_for(game: GameState) -> int:
    if game.phase in (state.BUILDING, state.PLACING_FREE):
        return TERRACES
    return OBJECTIVES if game.phase in (state.CHOOSING, state.KEEPING) else CARDS


@kernel
def _margin(rules: Rules, game: GameState) -> float:
    """How far below the heuristic's best a move is still considered. Its views on ending the game are the strongest."""
    if game.phase == state.ACTING:
        return math.inf if game.opened + 2 >= rules.end_restaurants else _ACTION_MARGIN
    if game.phase == state.BLOCKING:
        return _ONLY_THE_BEST  # no network has learned where to block
    if game.phase == state.KEEPING and penalty_of(rules, game.seats[game.seat], game.offered) == 0:
        return _ONLY_THE_BEST  # to keep it risks nothing, which the network has seen too seldom to know
    return math.inf if _network_for(game) == OBJECTIVES else MARGIN


@kernel
def _score(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, plan: TurnPlan,
    moves: Moves, margin: float, scores: Scores,
) -> None:  # fmt: skip
    scores.margin, scores.of_every_cell = margin, margin == math.inf
    weigh(rules, lookups, game, w, plan, moves, scores)
    tame_pigeons(game, moves, scores)


@kernel
def _ask_guide(
    rules: Rules, lookups: Lookups, game: GameState, expert: Expert, plan: ExpertPlan, guided: Array[float]
) -> float:
    """Gives the guide's scores for the candidates, and returns its best of all."""
    moves, scores, best = local(Moves), local(Scores), -math.inf
    list_moves(rules, game, moves)
    _score(rules, lookups, game, expert.guide, plan.guide, moves, math.inf, scores)
    for place in range(moves.size):
        best = max(best, scores.of[place])
        for index in range(plan.ranking.question.count):
            if moves.codes[place] == plan.ranking.moves[index]:
                guided[index] = scores.of[place]
    return best


@shared
def rank(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, expert: Expert, plan: ExpertPlan, moves: Moves
) -> None:
    """A player whose weights are not the guide's leans as far from the expert's worths as from the guide's scores."""
    own, found, ranking, margin = local(Scores), local(Candidates), plan.ranking, _margin(rules, game)
    _score(rules, lookups, game, w, plan.own, moves, margin, own)
    if plan.own.made == game.decisions:
        plan.has_notes = plan.has_build_context = False
    find_candidates(rules, game, moves, own, nth(game.seats[game.seat].stream, game.decisions), margin, found)
    question = ranking.question
    question.count, question.network, ranking.worths[0] = found.count, _network_for(game), 0.0
    for index in range(found.count):
        ranking.moves[index], ranking.behind[index] = moves.codes[found.places[index]], own.of[found.places[index]]
    best = _ask_guide(rules, lookups, game, expert, plan, ranking.behind) if expert.leans else ranking.behind[0]
    if found.count == 1:
        return
    for index in range(found.count):
        score = ranking.behind[index]
        gap = min(score - best, 0.0)
        ranking.behind[index] = gap / (1 - gap / _MOST_BEHIND)
        ranking.worths[index] = 0.5 * ranking.behind[index] + own.of[found.places[index]] - score
    describe(rules, lookups, game, expert, plan)
    answer(expert.networks[question.network], question, 1)
    for index in range(found.count):
        ranking.worths[index] += question.answers[index][0]


@kernel
def favourite(ranking: RankedCandidates) -> int:
    best = 0
    for index in range(1, ranking.question.count):
        if ranking.worths[index] > ranking.worths[best]:
            best = index
    return best


@kernel
def choose_expertly(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, expert: Expert, plan: ExpertPlan, moves: Moves
) -> int:
    """`moves` is scratch."""
    if not list_moves(rules, game, moves):
        return moves.codes[0]
    ranking, scores = plan.ranking, local(Scores)
    rank(rules, lookups, game, w, expert, plan, moves)
    best = favourite(ranking)
    if w.temperature > 0:
        scores.best, scores.count = ranking.worths[best], ranking.question.count
        for index in range(scores.count):
            scores.contenders[index], scores.of[index] = index, ranking.worths[index]
        best = pick(scores, w.temperature, nth(nth(game.seats[game.seat].stream, game.decisions), 0))
    note_expert_move(game, expert, plan, ranking.moves[best])
    return ranking.moves[best]


@kernel
def choose_as(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, expert: Expert, plan: ExpertPlan, moves: Moves
) -> int:
    """The move of any player that the kernels run."""
    if w.method == LEARNED:
        return choose_expertly(rules, lookups, game, w, expert, plan, moves)
    return choose(rules, lookups, game, w, plan.own, moves)
