"""How a style chooses: a score in points for each legal move, then a choice among the best."""

import math
from typing import Annotated

from sims.engine import moves as verbs
from sims.engine import state
from sims.engine.chance import below, fraction, nth
from sims.engine.moves import MAX_MOVES, Moves, cell_of, subject_of, verb_of
from sims.engine.rulebook import Rules
from sims.engine.state import Game
from sims.native.compiler import kernel
from sims.native.lowering import local
from sims.native.structs import Array, Int16, Struct
from sims.players.compiled.building import weigh_building
from sims.players.compiled.collecting import Wishlist, loss_of_card, make_wishlist, worth_of_card, worth_of_deck
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.objectives import weigh_objectives, worth_of_claiming, worth_of_keeping
from sims.players.compiled.opening import unclaimed_ground, worth_of_opening, worth_of_site
from sims.players.compiled.priorities import Priorities, set_priorities
from sims.players.compiled.spending import worth_of_building
from sims.players.compiled.weights import UNIFORM, Weights

_NEGLIGIBLE = 6.0  # temperatures below the best, where a move's chance is under 1 in 400 of the best's


class Scores(Struct):
    of: Annotated[Array[float], MAX_MOVES]
    contenders: Annotated[Array[Int16], MAX_MOVES]


@kernel
def _weigh_sites(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities,
    worth: float, first: int, moves: Moves, scores: Array[float],
) -> int:  # fmt: skip
    """Scores one restaurant's sites, the best of them at `worth`. Returns the index after its last."""
    kind, ground, best, end = subject_of(moves.codes[first]), unclaimed_ground(game), -math.inf, first
    while end < moves.size and verb_of(moves.codes[end]) == verbs.OPEN and subject_of(moves.codes[end]) == kind:
        cell = cell_of(moves.codes[end])
        scores[end] = worth_of_site(rules, lookups, game, w, priorities, ground, rules.kinds[kind].length, cell)
        best = max(best, scores[end])
        end += 1
    for index in range(first, end):
        scores[index] += worth - best
    return end


@kernel
def _weigh_cards_and_actions(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities, moves: Moves, scores: Array[float]
) -> None:
    wishlist, weighed, index = local(Wishlist), False, 0
    make_wishlist(rules, lookups, game, w, priorities, wishlist)
    overflow = w.full_hand * (game.seats[game.seat].hand.size >= rules.hand_limit)
    while index < moves.size:
        verb, subject = verb_of(moves.codes[index]), subject_of(moves.codes[index])
        if verb == verbs.OPEN:
            if not weighed:
                weigh_objectives(rules, lookups, game, w, priorities)
                weighed = True
            worth = worth_of_opening(rules, lookups, game, w, priorities, wishlist, subject)
            index = _weigh_sites(rules, lookups, game, w, priorities, worth, index, moves, scores)
            continue
        if verb == verbs.DRAW:
            scores[index] = worth_of_card(rules, lookups, w, priorities, wishlist, subject) - overflow
        elif verb == verbs.DRAW_DECK:
            scores[index] = worth_of_deck(rules, lookups, game, w, priorities, wishlist) - overflow
        elif verb == verbs.DISCARD:
            scores[index] = -loss_of_card(rules, lookups, game, w, priorities, wishlist, subject)
        elif verb == verbs.BUILD:
            scores[index] = worth_of_building(rules, lookups, game, w, priorities, wishlist)
        elif verb == verbs.CLAIM:
            scores[index] = worth_of_claiming(rules, game, w, priorities, subject)
        elif verb == verbs.PIGEON_OBJECTIVE:
            # It uses no action, so it goes before any other move or not at all.
            scores[index] = 1000.0 if w.objective_pigeon * priorities.turns > 3 else -1000.0
        else:
            scores[index] = 0.0
        index += 1


@kernel
def _weigh_objective_cards(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities, moves: Moves, scores: Array[float]
) -> None:
    for index in range(moves.size):
        verb, card = verb_of(moves.codes[index]), subject_of(moves.codes[index])
        if verb == verbs.KEEP:
            scores[index] = worth_of_keeping(rules, lookups, game, w, priorities, card)
        else:
            scores[index] = worth_of_claiming(rules, game, w, priorities, card) if verb == verbs.PIGEON_CLAIM else 0.0


@kernel
def weigh(rules: Rules, lookups: Lookups, game: Game, w: Weights, moves: Moves, scores: Array[float]) -> None:
    priorities = local(Priorities)
    building = game.phase == state.BUILDING or game.phase == state.PLACING_FREE
    may_open = verb_of(moves.codes[moves.size - 1]) in (verbs.OPEN, verbs.PIGEON_OBJECTIVE)
    set_priorities(rules, lookups, game, w, priorities, building or may_open)
    if building:
        weigh_building(rules, lookups, game, w, priorities, moves, scores)
    elif game.phase in (state.ACTING, state.DRAWING, state.DISCARDING):
        _weigh_cards_and_actions(rules, lookups, game, w, priorities, moves, scores)
    else:
        _weigh_objective_cards(rules, lookups, game, w, priorities, moves, scores)


@kernel
def _pick(scores: Scores, size: int, temperature: float, luck: int) -> int:
    """A softmax choice. At temperature 0, moves that tie for best are equally likely."""
    temperature = max(temperature, 1e-9)
    best = -math.inf
    for index in range(size):
        best = max(best, scores.of[index])
    count = 0
    for index in range(size):
        scores.contenders[count] = index
        count += scores.of[index] >= best - _NEGLIGIBLE * temperature
    if count <= 1:
        return scores.contenders[0]
    total = 0.0
    for place in range(count):
        total += math.exp((scores.of[scores.contenders[place]] - best) / temperature)
        scores.of[place] = total
    target, place = fraction(luck) * total, 0
    while place < count - 1 and scores.of[place] <= target:
        place += 1
    return scores.contenders[place]


@kernel
def choose(rules: Rules, lookups: Lookups, game: Game, w: Weights, moves: Moves) -> int:
    if moves.size == 1:
        return moves.codes[0]
    luck = nth(game.seats[game.seat].stream, game.decisions)
    if w.method == UNIFORM:
        return moves.codes[below(luck, moves.size)]
    scores = local(Scores)
    weigh(rules, lookups, game, w, moves, scores.of)
    return moves.codes[_pick(scores, moves.size, w.temperature, luck)]
