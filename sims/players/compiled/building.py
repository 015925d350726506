"""Weighs the moves of a build: which terrace, and when to spend coins and pigeons."""

import math

from sims.engine import moves as verbs
from sims.engine.legal import offer_cells
from sims.engine.moves import Moves, pigeon_of, subject_of, verb_of
from sims.engine.pigeons import in_hand
from sims.engine.rulebook import Rules
from sims.engine.state import ANY_RESTAURANT, NOTHING, PLACING_FREE, GameState
from sims.engine.terraces import buildable_restaurants, crowd_cells, next_price, plain_cells, row_of
from sims.native.bits import members
from sims.native.compiler import kernel
from sims.native.lowering import clear, local
from sims.players.compiled.cells import CellWorths, Survey, survey_square, weigh_cells
from sims.players.compiled.collecting import rows_with_room
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.objectives import EVERY_CARD, weigh_objectives
from sims.players.compiled.powers import gain_from_not_waiting, worth_of_free_tiles
from sims.players.compiled.priorities import Priorities, weigh_majorities, worth_of_ending
from sims.players.compiled.scores import Scores, shortlist
from sims.players.compiled.spending import Shop, cost_of_coins, spare_money, stock, worth_of_budget, worth_of_tile
from sims.players.compiled.weights import Weights

_MOST_COINS_AT_ONCE = 4


@kernel
def _price_rows(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, shop: Shop
) -> None:
    seat = game.seats[game.seat]
    for row in members(shop.rows):
        price, taken = next_price(rules, seat, row), seat.taken[row]
        shop.start[row] = 0.0
        if game.phase == PLACING_FREE:
            if game.free_terrace_for == ANY_RESTAURANT:
                shop.start[row] = worth_of_free_tiles(rules, game, w, priorities, 1 << row, game.free_terraces)
        elif price <= game.budget:
            worth = worth_of_tile(rules, lookups, w, priorities, row, taken)
            empties_last_row = taken + 1 == rules.rows[row].length and seat.rows_emptied + 1 == rules.end_rows
            if empties_last_row and game.end_reason == NOTHING:
                worth += worth_of_ending(rules, lookups, game, w, worth, 1)
            shop.start[row] = worth + worth_of_budget(shop, game.budget - price, row)


@kernel
def _gain_from_money(game: GameState, w: Weights, priorities: Priorities, shop: Shop, least: int, most: int) -> float:
    gain, plain = -math.inf, worth_of_budget(shop, game.budget, NOTHING)
    for money in range(least, most + 1):
        richer = worth_of_budget(shop, game.budget + money, NOTHING)
        gain = max(gain, richer - plain - cost_of_coins(w, priorities, money))
    return gain


@kernel
def _worth_of_gain(best_terrace: float, gain: float) -> float:
    """What gains nothing is never spent, whatever the temperature."""
    return best_terrace + gain if gain > 0 else gain - 10.0


@kernel
def _best_with_crowd(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities,
    survey: Survey, shop: Shop, covers: int,
) -> float:  # fmt: skip
    seat, best, moves, found = game.seats[game.seat], -10.0, local(Moves), local(CellWorths)
    moves.size, survey.way_worth[1], survey.may_cover = 0, 0.0, True
    for restaurant in members(buildable_restaurants(rules, game, seat) & ~game.crowded):
        if next_price(rules, seat, survey.stalls[restaurant].row) <= game.budget:
            cells = crowd_cells(rules, game, restaurant, covers) & ~plain_cells(game, restaurant)
            offer_cells(moves, verbs.TERRACE, restaurant, cells)
    weigh_cells(lookups, game, w, priorities, survey, moves, moves.size, local(Scores).of, found)
    for restaurant in members(found.restaurants):
        row = survey.stalls[restaurant].row
        start = shop.start[row]
        if not shop.rows >> row & 1:
            start = worth_of_tile(rules, lookups, w, priorities, row, seat.taken[row])
        best = max(best, start + found.best[restaurant])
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
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities,
    survey: Survey, shop: Shop, pigeon: int, best_terrace: float,
) -> float:  # fmt: skip
    effects, gain = rules.pigeons[pigeon], 0.0
    if lookups.new_pigeons >> pigeon & 1:
        gain = gain_from_not_waiting(rules, lookups, game, priorities, pigeon)
    if effects.money:
        gain += _gain_from_money(game, w, priorities, shop, effects.money, _money_to_weigh(rules, game))
    if effects.free_terraces:
        if best_terrace > 0 and not effects.money:
            return -10.0  # the tiles that are left after paying are the dearer ones
        gain += worth_of_free_tiles(rules, game, w, priorities, rows_with_room(rules, game), effects.free_terraces)
    if effects.covers:
        crowding = _best_with_crowd(rules, lookups, game, w, priorities, survey, shop, effects.covers)
        if gain == 0:
            return crowding
        gain += max(crowding - best_terrace, -abs(w.keep_crowd) * priorities.future)
    return _worth_of_gain(best_terrace, gain)


@kernel
def _choose_rows(
    rules: Rules, game: GameState, w: Weights, survey: Survey, found: CellWorths, spare: int, shop: Shop
) -> None:
    """Those of the restaurants on offer and, with money to spare, those beyond the budget."""
    shop.rows = 0
    clear(shop.cell_worth)
    for restaurant in members(found.restaurants):
        row = survey.stalls[restaurant].row
        shop.cell_worth[row] = max(shop.cell_worth[row], w.follow_up * max(found.best[restaurant], 0.0))
        shop.rows |= 1 << row
    others = buildable_restaurants(rules, game, game.seats[game.seat]) & ~found.restaurants
    for restaurant in members(others if spare else 0):
        row = row_of(rules, game, restaurant)
        if not shop.rows >> row & 1 and plain_cells(game, restaurant):
            shop.rows |= 1 << row
            shop.cell_worth[row] = w.tile_promise


@kernel
def weigh_building(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, moves: Moves, scores: Scores
) -> None:
    survey, shop, found, terraces = local(Survey), local(Shop), local(CellWorths), moves.size
    while terraces and verb_of(moves.codes[terraces - 1]) != verbs.TERRACE:  # they come first
        terraces -= 1
    if terraces or in_hand(game.seats[game.seat]) & rules.crowd_pigeons:
        weigh_majorities(rules, game, w, priorities, True)
        weigh_objectives(rules, lookups, game, w, priorities, EVERY_CARD)
        survey_square(rules, lookups, game, w, priorities, survey)
    weigh_cells(lookups, game, w, priorities, survey, moves, terraces, scores.of, found)
    spare = _money_to_weigh(rules, game)
    _choose_rows(rules, game, w, survey, found, spare, shop)
    stock(rules, lookups, game, w, priorities, shop, game.budget + spare)
    _price_rows(rules, lookups, game, w, priorities, shop)

    for restaurant in members(found.restaurants):
        scores.best = max(scores.best, found.best[restaurant] + shop.start[survey.stalls[restaurant].row])
    best_terrace = max(scores.best, 0.0)
    for index in range(terraces, moves.size):
        verb, worth = verb_of(moves.codes[index]), 0.0
        if verb == verbs.COIN:
            worth = _worth_of_gain(best_terrace, _gain_from_money(game, w, priorities, shop, 1, spare))
        elif verb != verbs.DONE:
            pigeon = pigeon_of(verb, subject_of(moves.codes[index]))
            worth = _worth_of_pigeon(rules, lookups, game, w, priorities, survey, shop, pigeon, best_terrace)
        scores.of[index], scores.best = worth, max(scores.best, worth)

    first = 0
    for restaurant in members(found.restaurants):
        start = shop.start[survey.stalls[restaurant].row]
        if found.best[restaurant] + start >= scores.best - scores.margin:
            shortlist(scores, first, found.end[restaurant], start)
        first = found.end[restaurant]
    shortlist(scores, terraces, moves.size, 0.0)
