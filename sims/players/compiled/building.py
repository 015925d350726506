"""Weighs the moves of a build: which terrace, and when to spend coins and pigeons."""

import math

from sims.engine import moves as verbs
from sims.engine.legal import affordable_restaurants, offer_rest_of_build
from sims.engine.moves import Moves, pigeon_of, subject_of, verb_of
from sims.engine.pigeons import in_hand
from sims.engine.rulebook import Rules
from sims.engine.state import ANY_RESTAURANT, BUILDING, PLACING_FREE, GameState
from sims.engine.terraces import (
    buildable_restaurants,
    crowd_cells,
    plain_cells,
    row_of,
    takers_of_free_terrace,
)
from sims.native.bits import members
from sims.native.compiler import kernel
from sims.native.lowering import clear, local
from sims.players.compiled.cells import (
    Stall,
    set_stall,
    weigh_cells,
    worth_of_rank,
)
from sims.players.compiled.collecting import rows_with_room
from sims.players.compiled.effects import gain_from_not_waiting, worth_of_free_tiles
from sims.players.compiled.ending import may_hasten_end, worth_of_ending
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.planning import TurnPlan
from sims.players.compiled.priorities import Priorities
from sims.players.compiled.scores import Scores, shortlist
from sims.players.compiled.spending import (
    Shop,
    cost_of_coins,
    price_in_row,
    rows_bought,
    spare_money,
    stock,
    worth_of_budget,
    worth_of_tile,
    worth_with_tile,
)
from sims.players.compiled.stalls import find_best_terrace, offer_best_cells, offer_every_cell, weigh_restaurants
from sims.players.compiled.weights import Weights

_MOST_COINS_AT_ONCE = 4
_NARROW = 1.0  # a margin, in points, so small that no other row is likely to be within it


@kernel
def _price_rows(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, shop: Shop
) -> None:
    seat = game.seats[game.seat]
    for row in members(shop.rows):
        price, taken = price_in_row(rules, game, priorities, row), seat.taken[row]
        shop.start[row] = 0.0
        if game.phase == PLACING_FREE:
            if game.free_terrace_for == ANY_RESTAURANT:
                shop.start[row] = worth_of_free_tiles(rules, game, w, priorities, 1 << row, game.free_terraces)
        elif price <= game.budget:
            worth = worth_of_tile(rules, lookups, w, priorities, row, taken)
            with_cell = worth_with_tile(shop.baskets, game.budget, row, price, worth + shop.cell_worth[row])
            shop.start[row] = with_cell - shop.cell_worth[row]
            empties_last_row = taken + 1 == rules.rows[row].length and seat.rows_emptied + 1 == rules.end_rows
            if empties_last_row and may_hasten_end(rules, game):
                shop.start[row] += worth_of_ending(rules, lookups, game, w, priorities, worth, 1)


@kernel
def _gain_from_money(game: GameState, w: Weights, priorities: Priorities, shop: Shop, least: int, most: int) -> float:
    gain, plain = -math.inf, worth_of_budget(shop.baskets, game.budget)
    for money in range(least, most + 1):
        richer = worth_of_budget(shop.baskets, game.budget + money)
        gain = max(gain, richer - plain - cost_of_coins(w, priorities, money))
    return gain


@kernel
def _worth_of_gain(best_terrace: float, gain: float) -> float:
    """What gains nothing is never spent, whatever the temperature."""
    return best_terrace + gain if gain > 0 else gain - 10.0


@kernel
def _best_with_crowd(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, plan: TurnPlan, takers: int, covers: int
) -> float:
    seat, survey, priorities, stall, best = game.seats[game.seat], plan.survey, plan.priorities, local(Stall), -10.0
    for restaurant in members(takers & ~game.crowded):
        cells = crowd_cells(rules, game, restaurant, covers) & ~plain_cells(game, restaurant)
        if cells:
            set_stall(rules, game, w, priorities, survey, restaurant, stall)
            stall.steps = 0
            weigh_cells(game, w, survey, stall, cells, True)
            start = plan.shop.start[stall.row]
            if not plan.shop.rows >> stall.row & 1:
                start = worth_of_tile(rules, lookups, w, priorities, stall.row, seat.taken[stall.row])
            best = max(best, start + worth_of_rank(stall, stall.best))
    return best - w.keep_crowd * priorities.future - 0.01


@kernel
def _money_to_weigh(rules: Rules, game: GameState) -> int:
    """A few coins at a time, or all of one pigeon's."""
    most = _MOST_COINS_AT_ONCE
    for pigeon in members(in_hand(game.seats[game.seat]) & rules.money_pigeons):
        most = max(most, rules.pigeons[pigeon].money)
    return min(spare_money(rules, game), most)


@kernel
def _worth_of_pigeon(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, plan: TurnPlan,
    takers: int, pigeon: int, best_terrace: float,
) -> float:  # fmt: skip
    effects, priorities, shop, gain = rules.pigeons[pigeon], plan.priorities, plan.shop, 0.0
    if lookups.new_pigeons >> pigeon & 1:
        gain = gain_from_not_waiting(rules, lookups, game, priorities, pigeon)
    if effects.money:
        gain += _gain_from_money(game, w, priorities, shop, effects.money, _money_to_weigh(rules, game))
    if effects.free_terraces:
        if best_terrace > 0 and not effects.money:
            return -10.0  # the tiles that are left after paying are the dearer ones
        gain += worth_of_free_tiles(rules, game, w, priorities, rows_with_room(rules, game), effects.free_terraces)
    if effects.covers:
        crowding = _best_with_crowd(rules, lookups, game, w, plan, takers, effects.covers)
        if gain == 0:
            return crowding
        gain += max(crowding - best_terrace, -abs(w.keep_crowd) * priorities.future)
    return _worth_of_gain(best_terrace, gain)


@kernel
def _choose_rows(
    rules: Rules, game: GameState, w: Weights, plan: TurnPlan, takers: int, spare: int, shop: Shop
) -> None:
    """Those of the restaurants on offer and, with money to spare, those beyond the budget."""
    shop.rows = 0
    clear(shop.cell_worth)
    for restaurant in members(takers & plan.roomy):
        stall = plan.stalls[restaurant]
        cell_worth = w.follow_up * max(worth_of_rank(stall, stall.best), 0.0)
        shop.cell_worth[stall.row] = max(shop.cell_worth[stall.row], cell_worth)
        shop.rows |= 1 << stall.row
    for restaurant in members(buildable_restaurants(rules, game, game.seats[game.seat]) & ~takers if spare else 0):
        row = row_of(rules, game, restaurant)
        if not shop.rows >> row & 1 and plain_cells(game, restaurant):
            shop.rows |= 1 << row
            shop.cell_worth[row] = w.tile_promise


@kernel
def _goes_on_in_row(
    rules: Rules, game: GameState, w: Weights, plan: TurnPlan, takers: int, moves: Moves, scores: Scores
) -> bool:
    """If the budget was all meant for the row of the last tile, only the cell is left to choose."""
    if not plan.basket_rows or verb_of(plan.last_move) != verbs.TERRACE or game.phase != BUILDING:
        return False
    row = row_of(rules, game, subject_of(plan.last_move))
    may_end_game = game.seats[game.seat].rows_emptied + 1 == rules.end_rows
    if plan.basket_rows != 1 << row or may_end_game or scores.margin >= _NARROW or scores.of_every_cell:
        return False
    takers &= game.of_row[row]
    weigh_restaurants(rules, game, w, plan, takers & ~plan.weighed)
    plan.shop.start[row] = 0.0
    scores.best = find_best_terrace(rules, game, w, plan, takers)
    if scores.best <= -1:  # so poor a cell that stopping may be better
        return False
    offer_best_cells(plan, takers, moves, scores)
    shortlist(scores, 0, moves.size)
    return True


@kernel
def weigh_building(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, plan: TurnPlan, moves: Moves, scores: Scores
) -> None:
    """It lists the moves too: all the legal ones if the scores ask for every cell, and else the best few."""
    takers = takers_of_free_terrace(rules, game) if game.phase == PLACING_FREE else affordable_restaurants(rules, game)
    moves.size = 0
    if _goes_on_in_row(rules, game, w, plan, takers, moves, scores):
        return
    priorities, shop, spare = plan.priorities, plan.shop, _money_to_weigh(rules, game)
    weigh_restaurants(rules, game, w, plan, takers if scores.of_every_cell else takers & ~plan.weighed)
    _choose_rows(rules, game, w, plan, takers, spare, shop)
    stock(rules, lookups, game, w, priorities, shop, game.budget + spare)
    _price_rows(rules, lookups, game, w, priorities, shop)
    plan.basket_rows = rows_bought(shop.baskets, game.budget) if game.phase == BUILDING else 0
    scores.best = find_best_terrace(rules, game, w, plan, takers)
    if scores.of_every_cell:
        offer_every_cell(rules, game, w, plan, takers, moves, scores)
    else:
        offer_best_cells(plan, takers, moves, scores)

    terraces, best_terrace = moves.size, max(scores.best, 0.0)
    if game.phase == BUILDING:
        offer_rest_of_build(rules, game, moves)
    for index in range(terraces, moves.size):
        verb, worth = verb_of(moves.codes[index]), 0.0
        if verb == verbs.COIN:
            worth = _worth_of_gain(best_terrace, _gain_from_money(game, w, priorities, shop, 1, spare))
        elif verb != verbs.DONE:
            pigeon = pigeon_of(verb, subject_of(moves.codes[index]))
            worth = _worth_of_pigeon(rules, lookups, game, w, plan, takers, pigeon, best_terrace)
        scores.of[index], scores.best = worth, max(scores.best, worth)
    shortlist(scores, 0, moves.size)
