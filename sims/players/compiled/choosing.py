"""How a style chooses: a score in points for each legal move, then a choice among the best."""

import math

from sims.engine import moves as verbs
from sims.engine import state
from sims.engine.chance import below, nth
from sims.engine.legal import affordable_restaurants, legal
from sims.engine.moves import Moves, subject_of, verb_of
from sims.engine.rulebook import Rules
from sims.engine.state import GameState
from sims.native.compiler import kernel, shared
from sims.native.lowering import local
from sims.players.compiled.actions import weigh_actions
from sims.players.compiled.blocking import weigh_blocks
from sims.players.compiled.building import weigh_building
from sims.players.compiled.drawing import size_up_hand, weigh_discards, weigh_draws
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.objectives import worth_of_claiming, worth_of_keeping
from sims.players.compiled.planning import TurnPlan, bring_up_to_date, is_building, note_move
from sims.players.compiled.priorities import Priorities
from sims.players.compiled.scores import Scores, pick, shortlist
from sims.players.compiled.weights import UNIFORM, Weights

_NEGLIGIBLE = 6.0  # temperatures below the best, where a move's chance is under 1 in 400 of the best's
_CARELESS = 0.25  # a temperature at which a restaurant's third cell has a chance that matters


@kernel
def _weigh_objective_cards(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, moves: Moves, scores: Scores
) -> None:
    for index in range(moves.size):
        verb, card = verb_of(moves.codes[index]), subject_of(moves.codes[index])
        if verb == verbs.KEEP:
            worth = worth_of_keeping(rules, lookups, game, w, priorities, card)
        else:
            worth = worth_of_claiming(rules, game, w, priorities, card) if verb == verbs.PIGEON_CLAIM else 0.0
        scores.of[index], scores.best = worth, max(scores.best, worth)
    shortlist(scores, 0, moves.size)


@kernel
def list_moves(rules: Rules, game: GameState, moves: Moves) -> bool:
    """Lists what `weigh` needs, and says whether there may be a choice. If not, the one legal move is listed."""
    if game.phase == state.BUILDING and affordable_restaurants(rules, game):
        return True
    legal(rules, game, moves)
    return moves.size > 1


@shared
def weigh(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, plan: TurnPlan, moves: Moves, scores: Scores
) -> None:
    """`scores` has its margin. In a build that is under way, `moves` are left with those that were weighed."""
    bring_up_to_date(rules, lookups, game, w, plan)
    scores.best, scores.count, scores.contenders[0] = -math.inf, 0, 0
    if is_building(game):
        weigh_building(rules, lookups, game, w, plan, moves, scores)
    elif game.phase == state.ACTING:
        weigh_actions(rules, lookups, game, w, plan, moves, scores)
    elif game.phase in (state.DRAWING, state.DISCARDING):
        size_up_hand(rules, lookups, game, w, plan)
        if game.phase == state.DRAWING:
            weigh_draws(rules, lookups, game, w, plan, moves, moves.size, scores)
            shortlist(scores, 0, moves.size)
        else:
            weigh_discards(rules, lookups, game, w, plan, moves, scores)
    elif game.phase == state.BLOCKING:
        weigh_blocks(rules, game, moves, scores)
    else:
        _weigh_objective_cards(rules, lookups, game, w, plan.priorities, moves, scores)


@kernel
def choose(rules: Rules, lookups: Lookups, game: GameState, w: Weights, plan: TurnPlan, moves: Moves) -> int:
    """`moves` is scratch."""
    luck = nth(game.seats[game.seat].stream, game.decisions)
    if w.method == UNIFORM:
        legal(rules, game, moves)
        return moves.codes[below(luck, moves.size)]
    if not list_moves(rules, game, moves):
        return moves.codes[0]
    scores, temperature = local(Scores), max(w.temperature, 1e-9)  # at 0, moves that tie are equally likely
    scores.margin, scores.of_every_cell = _NEGLIGIBLE * temperature, temperature > _CARELESS
    weigh(rules, lookups, game, w, plan, moves, scores)
    move = moves.codes[pick(scores, temperature, luck)]
    note_move(game, plan, move)
    return move
