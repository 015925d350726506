"""Weighs a turn's actions: to draw, to open, to build or to claim."""

import math
from typing import Annotated

from sims.engine import moves as verbs
from sims.engine.legal import market_cards
from sims.engine.market import deck_has_cards
from sims.engine.moves import Moves, pigeon_of, subject_of, verb_of
from sims.engine.restaurants import sites
from sims.engine.rulebook import Rules
from sims.engine.state import NOTHING, GameState
from sims.native.bits import members, popcount
from sims.native.compiler import kernel
from sims.native.lowering import copy_into, local
from sims.native.structs import Array, Int16, Struct
from sims.players.compiled.cells import paint_pulls
from sims.players.compiled.collecting import (
    rows_with_room,
)
from sims.players.compiled.drawing import size_up_hand, weigh_draws
from sims.players.compiled.effects import gain_from_not_waiting, worth_of_action, worth_of_objective
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.objectives import worth_of_claiming
from sims.players.compiled.opening import worth_of_opening
from sims.players.compiled.planning import TurnPlan, weigh_regions
from sims.players.compiled.priorities import Priorities, next_budget
from sims.players.compiled.scores import Scores, shortlist
from sims.players.compiled.sites import weigh_sites
from sims.players.compiled.spending import spare_money, stock_plainly, worth_of_building
from sims.players.compiled.weights import Weights
from sims.rules.limits import MAX_RESTAURANT_KINDS

_DRAW_RISE = 1.25  # within a turn, the best card on offer seldom gains more in worth
_ROUNDING = 0.001  # the best site's score is its restaurant's worth, but for less than this


class _Openings(Struct):
    """Where each restaurant's sites begin among the moves, and where the last one's end."""

    starts: Annotated[Array[Int16], MAX_RESTAURANT_KINDS + 1]
    count: int


@kernel
def _weigh_openings(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, plan: TurnPlan,
    openings: _Openings, moves: Moves, scores: Scores,
) -> int:  # fmt: skip
    """Returns the places of the restaurants that may contend. Only their sites are weighed, and often there is none."""
    priorities = plan.priorities
    for place in range(openings.count):
        first = openings.starts[place]
        kind = subject_of(moves.codes[first])
        scores.of[first] = worth_of_opening(rules, lookups, game, w, priorities, plan.wishlist, plan.shop, kind)
        scores.best = max(scores.best, scores.of[first] - _ROUNDING)
    hopeful, least = 0, scores.best - scores.margin - _ROUNDING
    for place in range(openings.count):
        hopeful |= (scores.of[openings.starts[place]] >= least) << place
    if hopeful:
        priorities = local(Priorities)
        copy_into(priorities, plan.priorities)  # the pulls that are added here must not stay in the plan
        weigh_regions(rules, lookups, game, w, priorities)
        paint_pulls(lookups, priorities, plan.survey)
    for place in members(hopeful):
        first, end = openings.starts[place], openings.starts[place + 1]
        best = weigh_sites(rules, lookups, game, w, priorities, plan.survey.pulls, moves, first, end - first, scores.of)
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
    saved = worth_of_action(lookups, priorities) * (1 + priorities.future)
    return w.objective_pigeon * priorities.turns > 3 or further > saved


@kernel
def weigh_actions(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, plan: TurnPlan, moves: Moves, scores: Scores
) -> None:
    priorities, openings, draws = plan.priorities, local(_Openings), deck_has_cards(game) + popcount(market_cards(game))
    index, openings.count, build = draws, 0, NOTHING
    while index < moves.size:
        verb, subject, worth = verb_of(moves.codes[index]), subject_of(moves.codes[index]), 0.0
        if verb == verbs.OPEN:
            end = index + len(sites(rules, game, rules.kinds[subject].length))
            openings.starts[openings.count], openings.starts[openings.count + 1] = index, end
            index, openings.count = end, openings.count + 1
            continue
        if verb == verbs.BUILD:
            build, worth = index, -math.inf
        elif verb == verbs.CLAIM:
            worth = worth_of_claiming(rules, game, w, priorities, subject)
        elif verb != verbs.DONE:
            # A pigeon uses no action, so it goes before any other move or not at all.
            worth = 1000.0 if _plays_now(rules, lookups, game, w, priorities, pigeon_of(verb, subject)) else -1000.0
        scores.of[index], scores.best = worth, max(scores.best, worth)
        index += 1
    if (build != NOTHING or openings.count) and not plan.has_shop:
        most = next_budget(rules, game) + spare_money(rules, game) + lookups.most_income
        stock_plainly(rules, lookups, game, w, priorities, plan.shop, rows_with_room(rules, game), most)
        plan.has_shop = True
    if build != NOTHING:
        scores.of[build] = worth_of_building(rules, lookups, game, w, priorities, openings.count > 0, plan.shop)
        scores.best = max(scores.best, scores.of[build])
    may_draw = scores.best - scores.margin <= _DRAW_RISE * abs(plan.best_draw)
    if may_draw or openings.count:
        size_up_hand(rules, lookups, game, w, plan)
    if may_draw:
        weigh_draws(rules, lookups, game, w, plan, moves, draws, scores)
    hopeful = _weigh_openings(rules, lookups, game, w, plan, openings, moves, scores) if openings.count else 0
    shortlist(scores, 0, draws if may_draw else 0)
    shortlist(scores, draws, openings.starts[0] if openings.count else moves.size)
    for place in members(hopeful):
        shortlist(scores, openings.starts[place], openings.starts[place + 1])
    if openings.count:
        shortlist(scores, openings.starts[openings.count], moves.size)
