"""How a style chooses: a score in points for each legal move, then a choice among the best."""

import math
from typing import Annotated

from sims.engine import moves as verbs
from sims.engine import state
from sims.engine.chance import below, nth
from sims.engine.moves import Moves, pigeon_of, subject_of, verb_of
from sims.engine.restaurants import sites
from sims.engine.rulebook import Rules
from sims.engine.state import GameState
from sims.native.bits import members
from sims.native.compiler import kernel
from sims.native.lowering import local
from sims.native.structs import Array, Int16, Struct
from sims.players.compiled.aims import set_priorities
from sims.players.compiled.building import weigh_building
from sims.players.compiled.collecting import (
    CardWorths,
    Wishlist,
    loss_of_card,
    make_wishlist,
    weigh_cards,
    worth_of_deck,
)
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.objectives import weigh_objectives, worth_of_claiming, worth_of_keeping
from sims.players.compiled.opening import NextBuild, foresee_build, worth_of_opening
from sims.players.compiled.powers import gain_from_not_waiting, worth_of_action, worth_of_objective
from sims.players.compiled.priorities import Priorities, weigh_majorities
from sims.players.compiled.scores import Scores, pick, shortlist
from sims.players.compiled.sites import weigh_sites
from sims.players.compiled.spending import worth_of_building
from sims.players.compiled.weights import UNIFORM, Weights
from sims.rules.limits import MAX_RESTAURANT_KINDS

_NEGLIGIBLE = 6.0  # temperatures below the best, where a move's chance is under 1 in 400 of the best's
_ROUNDING = 0.001  # the best site's score is its restaurant's worth, but for less than this


class _Openings(Struct):
    """Where each restaurant's sites begin among the moves, and where the last one's end."""

    starts: Annotated[Array[Int16], MAX_RESTAURANT_KINDS + 1]
    count: int
    kinds: int


@kernel
def _weigh_openings(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities,
    wishlist: Wishlist, openings: _Openings, moves: Moves, scores: Scores,
) -> int:  # fmt: skip
    """Returns the places of the restaurants that may contend. Only their sites are weighed, and often there is none."""
    build = local(NextBuild)
    weigh_objectives(rules, lookups, game, w, priorities, lookups.row_objectives)
    foresee_build(rules, lookups, game, w, priorities, wishlist.rows_with_room, openings.kinds, build)
    for place in range(openings.count):
        first = openings.starts[place]
        kind = subject_of(moves.codes[first])
        scores.of[first] = worth_of_opening(rules, lookups, game, w, priorities, wishlist, build, kind)
        scores.best = max(scores.best, scores.of[first] - _ROUNDING)
    hopeful, least = 0, scores.best - scores.margin - _ROUNDING
    for place in range(openings.count):
        hopeful |= (scores.of[openings.starts[place]] >= least) << place
    if hopeful:
        weigh_majorities(rules, game, w, priorities, True)
        weigh_objectives(rules, lookups, game, w, priorities, lookups.region_objectives)
    for place in members(hopeful):
        first, end = openings.starts[place], openings.starts[place + 1]
        best = weigh_sites(rules, lookups, game, w, priorities, moves, first, end - first, scores.of)
        scores.best = max(scores.best, best)
    return hopeful


@kernel
def _plays_now(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, pigeon: int
) -> bool:
    if not rules.claim_pigeons >> pigeon & 1:
        return gain_from_not_waiting(rules, lookups, game, priorities, pigeon) > 0
    # The weight sets one objective against a second claim. More must be worth the action that such a claim saves.
    further = (rules.pigeons[pigeon].objectives - 1) * worth_of_objective(lookups, priorities)
    return w.objective_pigeon * priorities.turns > 3 or further > worth_of_action(lookups, priorities) * (
        1 + priorities.future
    )


@kernel
def _weigh_cards_and_actions(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, moves: Moves, scores: Scores
) -> None:
    wishlist, worths, openings = local(Wishlist), local(CardWorths), local(_Openings)
    make_wishlist(rules, lookups, game, w, priorities, wishlist)
    weigh_cards(rules, lookups, w, priorities, wishlist, worths)
    overflow = w.full_hand * (game.seats[game.seat].hand.size >= rules.hand_limit)
    index = openings.count = openings.kinds = 0
    while index < moves.size:
        verb, subject = verb_of(moves.codes[index]), subject_of(moves.codes[index])
        if verb == verbs.OPEN:
            end = index + len(sites(rules, game, rules.kinds[subject].length))
            openings.starts[openings.count], openings.starts[openings.count + 1] = index, end
            openings.kinds |= 1 << subject
            index, openings.count = end, openings.count + 1
            continue
        if verb == verbs.DRAW:
            worth = worths.of[subject] - overflow
        elif verb == verbs.DRAW_DECK:
            worth = worth_of_deck(rules, game, w, worths) - overflow
        elif verb == verbs.DISCARD:
            worth = -loss_of_card(rules, lookups, game, w, priorities, wishlist, subject)
        elif verb == verbs.BUILD:
            worth = worth_of_building(rules, lookups, game, w, priorities, wishlist)
        elif verb == verbs.CLAIM:
            worth = worth_of_claiming(rules, game, w, priorities, subject)
        elif verb != verbs.DONE:
            # A pigeon uses no action, so it goes before any other move or not at all.
            worth = 1000.0 if _plays_now(rules, lookups, game, w, priorities, pigeon_of(verb, subject)) else -1000.0
        else:
            worth = 0.0
        scores.of[index], scores.best = worth, max(scores.best, worth)
        index += 1
    if openings.count == 0:
        shortlist(scores, 0, moves.size, 0.0)
        return
    hopeful = _weigh_openings(rules, lookups, game, w, priorities, wishlist, openings, moves, scores)
    shortlist(scores, 0, openings.starts[0], 0.0)
    for place in members(hopeful):
        shortlist(scores, openings.starts[place], openings.starts[place + 1], 0.0)
    shortlist(scores, openings.starts[openings.count], moves.size, 0.0)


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
    shortlist(scores, 0, moves.size, 0.0)


@kernel
def weigh(rules: Rules, lookups: Lookups, game: GameState, w: Weights, moves: Moves, scores: Scores) -> None:
    """`moves` are all the legal ones, and `scores` has its margin."""
    priorities = local(Priorities)
    set_priorities(rules, lookups, game, w, priorities)
    scores.best, scores.count, scores.contenders[0] = -math.inf, 0, 0
    if game.phase == state.BUILDING or game.phase == state.PLACING_FREE:
        weigh_building(rules, lookups, game, w, priorities, moves, scores)
    elif game.phase in (state.ACTING, state.DRAWING, state.DISCARDING):
        _weigh_cards_and_actions(rules, lookups, game, w, priorities, moves, scores)
    else:
        _weigh_objective_cards(rules, lookups, game, w, priorities, moves, scores)


@kernel
def choose(rules: Rules, lookups: Lookups, game: GameState, w: Weights, moves: Moves) -> int:
    if moves.size == 1:
        return moves.codes[0]
    luck = nth(game.seats[game.seat].stream, game.decisions)
    if w.method == UNIFORM:
        return moves.codes[below(luck, moves.size)]
    scores, temperature = local(Scores), max(w.temperature, 1e-9)  # at 0, moves that tie are equally likely
    scores.margin = _NEGLIGIBLE * temperature
    weigh(rules, lookups, game, w, moves, scores)
    return moves.codes[pick(scores, temperature, luck)]
