"""The best cells of each restaurant in a build. They are found once, and again only where they may have changed."""

import math

from sims.engine import moves as verbs
from sims.engine.moves import Moves, move_of
from sims.engine.rulebook import Rules
from sims.engine.state import GameState
from sims.engine.terraces import (
    terrace_cells,
)
from sims.native.bits import members
from sims.native.compiler import inlined, kernel
from sims.players.compiled.cells import (
    NO_CELL,
    Stall,
    cell_of_rank,
    rank_cell,
    set_stall,
    tiles_after_next,
    weigh_cells,
    worth_of_rank,
)
from sims.players.compiled.planning import TurnPlan
from sims.players.compiled.scores import Scores
from sims.players.compiled.weights import Weights


@kernel
def weigh_restaurants(rules: Rules, game: GameState, w: Weights, plan: TurnPlan, restaurants: int) -> None:
    """Finds their best cells."""
    may_cover, roomy = game.covers_waiting != 0 or game.crowded != 0, plan.roomy & ~restaurants
    for restaurant in members(restaurants):
        stall, cells = plan.stalls[restaurant], terrace_cells(rules, game, restaurant)
        set_stall(rules, game, w, plan.priorities, plan.survey, restaurant, stall)
        weigh_cells(game, w, plan.survey, stall, cells, may_cover)
        roomy |= (stall.best != NO_CELL) << restaurant
    plan.weighed, plan.outdated, plan.roomy = plan.weighed | restaurants, plan.outdated & ~restaurants, roomy


@inlined
def _worth_of_terrace(plan: TurnPlan, stall: Stall, rank: int) -> float:
    return worth_of_rank(stall, rank) + plan.shop.start[stall.row]


@kernel
def find_best_terrace(rules: Rules, game: GameState, w: Weights, plan: TurnPlan, takers: int) -> float:
    """Only the restaurant that seems the best is weighed again if it is outdated, as in Minoux's lazy greedy search."""
    while takers & plan.roomy:
        leader, best = 0, -math.inf
        for restaurant in members(takers & plan.roomy):
            worth = _worth_of_terrace(plan, plan.stalls[restaurant], plan.stalls[restaurant].best)
            leader, best = restaurant if worth > best else leader, max(best, worth)
        stall = plan.stalls[leader]
        is_short_of_pigeon = plan.survey.way_worth != 0 and stall.steps != tiles_after_next(rules, game, stall.row)
        if not (plan.outdated >> leader & 1 or is_short_of_pigeon):
            return best
        weigh_restaurants(rules, game, w, plan, 1 << leader)
    return -math.inf


@inlined
def _offer(move: int, worth: float, least: float, moves: Moves, scores: Scores) -> None:
    """If it is worth enough."""
    moves.codes[moves.size], scores.of[moves.size] = move, worth
    moves.size += worth >= least


@kernel
def offer_best_cells(plan: TurnPlan, takers: int, moves: Moves, scores: Scores) -> None:
    least = scores.best - scores.margin
    for restaurant in members(takers & plan.roomy):
        stall = plan.stalls[restaurant]
        for rank in (stall.best, stall.second):
            move = move_of(verbs.TERRACE, restaurant, cell_of_rank(stall, rank))
            _offer(move, _worth_of_terrace(plan, stall, rank), least, moves, scores)


@kernel
def offer_every_cell(
    rules: Rules, game: GameState, w: Weights, plan: TurnPlan, takers: int, moves: Moves, scores: Scores
) -> None:
    for restaurant in members(takers):
        stall = plan.stalls[restaurant]
        set_stall(rules, game, w, plan.priorities, plan.survey, restaurant, stall)
        for cell in terrace_cells(rules, game, restaurant):
            rank = rank_cell(game, w, plan.survey, stall, cell, True)
            move = move_of(verbs.TERRACE, restaurant, cell)
            _offer(move, _worth_of_terrace(plan, stall, rank), -math.inf, moves, scores)
