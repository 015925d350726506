"""How the expert chooses: the heuristic names a few moves, and a network says what each is really worth."""

import math
from typing import Annotated

from sims.engine import state
from sims.engine.chance import nth
from sims.engine.moves import Moves
from sims.engine.rulebook import Rules
from sims.engine.state import GameState
from sims.native.compiler import kernel
from sims.native.layers import standardise
from sims.native.lowering import clear, local
from sims.native.structs import Array, Int32, Struct
from sims.players.compiled.choosing import weigh
from sims.players.compiled.expert.candidates import MARGIN, Candidates, find_candidates, tame_pigeons
from sims.players.compiled.expert.card_moves import CardMove, read_card_move
from sims.players.compiled.expert.network import CARDS, MOST_ITEMS, OBJECTIVES, TERRACES, Expert, Question, answer
from sims.players.compiled.expert.objective_moves import ObjectiveMove, read_objective_move
from sims.players.compiled.expert.situation import Notes, Situation, read_situation
from sims.players.compiled.expert.terrace_moves import Surroundings, TerraceMove, read_terrace_move, survey_surroundings
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.scores import Scores, pick
from sims.players.compiled.weights import Weights

_ACTION_MARGIN = 16.0
_MOST_BEHIND = 8.0


class RankedCandidates(Struct):
    """The candidates of one decision. Their number is the question's."""

    question: Question
    moves: Annotated[Array[Int32], MOST_ITEMS]
    behind: Annotated[Array[float], MOST_ITEMS]  # by the heuristic; large gaps are shrunk
    worths: Annotated[Array[float], MOST_ITEMS]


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
    return math.inf if _network_for(game) == OBJECTIVES else MARGIN


@kernel
def _describe(rules: Rules, lookups: Lookups, game: GameState, expert: Expert, ranking: RankedCandidates) -> None:
    question, notes, seen, around = ranking.question, local(Notes), local(Situation), local(Surroundings)
    network, w = expert.networks[question.network], expert.plain
    card_move, terrace_move, objective_move = local(CardMove), local(TerraceMove), local(ObjectiveMove)
    read_situation(rules, lookups, game, w, notes, seen)
    question.context_size = standardise(question.context, seen, network.context_offsets, network.context_scales)
    if question.network == TERRACES:
        survey_surroundings(rules, game, around)
    for index in range(question.count):
        move, behind, inputs = ranking.moves[index], ranking.behind[index], question.items[index]
        if question.network == CARDS:
            clear(card_move)
            card_move.behind, card_move.is_best = behind, behind > -1e-3
            read_card_move(rules, lookups, game, w, notes, seen.own, move, card_move)
            question.item_size = standardise(inputs, card_move, network.item_offsets, network.item_scales)
        elif question.network == TERRACES:
            clear(terrace_move)
            terrace_move.behind, terrace_move.is_best = behind, behind > -1e-3
            read_terrace_move(rules, lookups, game, notes, around, move, terrace_move)
            question.item_size = standardise(inputs, terrace_move, network.item_offsets, network.item_scales)
        else:
            clear(objective_move)
            objective_move.behind, objective_move.is_best = behind, behind > -1e-3
            read_objective_move(rules, lookups, game, w, notes, move, objective_move)
            question.item_size = standardise(inputs, objective_move, network.item_offsets, network.item_scales)


@kernel
def _score(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, moves: Moves, margin: float, scores: Scores
) -> None:
    scores.margin = margin
    weigh(rules, lookups, game, w, moves, scores)
    tame_pigeons(game, moves, scores)


@kernel
def rank(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, expert: Expert, moves: Moves, ranking: RankedCandidates
) -> None:
    """A player whose weights are not the guide's leans as far from the expert's worths as from the guide's scores."""
    own, guided, found, question = local(Scores), local(Scores), local(Candidates), ranking.question
    margin = _margin(rules, game)
    _score(rules, lookups, game, w, moves, margin, own)
    find_candidates(rules, game, moves, own, nth(game.seats[game.seat].stream, game.decisions), margin, found)
    question.count, question.network = found.count, _network_for(game)
    ranking.moves[0], ranking.worths[0] = moves.codes[found.places[0]], 0.0
    if found.count == 1:
        return
    best = own.of[found.places[0]]
    if expert.leans:
        _score(rules, lookups, game, expert.guide, moves, math.inf, guided)
        best = -math.inf
        for place in range(moves.size):
            best = max(best, guided.of[place])
    for index in range(found.count):
        place = found.places[index]
        score = guided.of[place] if expert.leans else own.of[place]
        ranking.moves[index], gap = moves.codes[place], min(score - best, 0.0)
        ranking.behind[index] = gap / (1 - gap / _MOST_BEHIND)
        ranking.worths[index] = 0.5 * ranking.behind[index] + own.of[place] - score
    _describe(rules, lookups, game, expert, ranking)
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
def choose_expertly(rules: Rules, lookups: Lookups, game: GameState, w: Weights, expert: Expert, moves: Moves) -> int:
    if moves.size == 1:
        return moves.codes[0]
    ranking, scores = local(RankedCandidates), local(Scores)
    rank(rules, lookups, game, w, expert, moves, ranking)
    best = favourite(ranking)
    if w.temperature > 0:
        scores.best, scores.count = ranking.worths[best], ranking.question.count
        for index in range(scores.count):
            scores.contenders[index], scores.of[index] = index, ranking.worths[index]
        best = pick(scores, w.temperature, nth(nth(game.seats[game.seat].stream, game.decisions), 0))
    return ranking.moves[best]
