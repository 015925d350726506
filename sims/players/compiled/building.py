"""Weighs the moves of a build: which terrace, and when to spend coins and pigeons."""

import math

from sims.engine import moves as verbs
from sims.engine.legal import offer_cells
from sims.engine.moves import Moves, verb_of
from sims.engine.pigeons import COINS_WORTH, COVERS_PER_CROWD, can_play
from sims.engine.rulebook import CROWD, Rules
from sims.engine.state import NOTHING, PLACING_FREE, Game
from sims.engine.terraces import buildable_restaurants, crowd_cells, next_price, plain_cells, row_of
from sims.native.bits import members
from sims.native.compiler import kernel
from sims.native.lowering import clear, local
from sims.players.compiled.cells import Cells, Survey, survey_square, weigh_cells
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.objectives import EVERY_CARD, weigh_objectives
from sims.players.compiled.priorities import Priorities, weigh_majorities, worth_of_ending
from sims.players.compiled.scores import Scores, shortlist
from sims.players.compiled.spending import Shop, cost_of_coins, spare_money, stock, worth_of_budget, worth_of_tile
from sims.players.compiled.weights import Weights

_MOST_COINS_AT_ONCE = 4


@kernel
def _price_rows(rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities, shop: Shop) -> None:
    seat = game.seats[game.seat]
    for row in members(shop.rows):
        price, taken = next_price(rules, seat, row), seat.taken[row]
        shop.start[row] = 0.0
        if price <= game.budget and game.phase != PLACING_FREE:
            worth = worth_of_tile(rules, lookups, w, priorities, row, taken)
            empties_last_row = taken + 1 == rules.rows[row].length and seat.rows_emptied + 1 == rules.end_rows
            if empties_last_row and game.end_reason == NOTHING:
                worth += worth_of_ending(rules, lookups, game, w, worth, 1)
            shop.start[row] = worth + worth_of_budget(shop, game.budget - price, row)


@kernel
def _gain_from_money(game: Game, w: Weights, priorities: Priorities, shop: Shop, least: int, most: int) -> float:
    gain, plain = -math.inf, worth_of_budget(shop, game.budget, NOTHING)
    for money in range(least, most + 1):
        richer = worth_of_budget(shop, game.budget + money, NOTHING)
        gain = max(gain, richer - plain - cost_of_coins(w, priorities, money))
    return gain


@kernel
def _best_with_crowd(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities, survey: Survey, shop: Shop
) -> float:
    seat, best, moves, found = game.seats[game.seat], -10.0, local(Moves), local(Cells)
    moves.size, survey.way_worth[1], survey.may_cover = 0, 0.0, True
    for restaurant in members(buildable_restaurants(rules, game, seat) & ~game.crowded):
        if next_price(rules, seat, survey.stalls[restaurant].row) <= game.budget:
            cells = crowd_cells(rules, game, restaurant, COVERS_PER_CROWD) & ~plain_cells(game, restaurant)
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
def _choose_rows(rules: Rules, game: Game, w: Weights, survey: Survey, found: Cells, spare: int, shop: Shop) -> None:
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
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities, moves: Moves, scores: Scores
) -> None:
    survey, shop, found, terraces = local(Survey), local(Shop), local(Cells), moves.size
    while terraces and verb_of(moves.codes[terraces - 1]) != verbs.TERRACE:  # they come first
        terraces -= 1
    if terraces or can_play(game.seats[game.seat], CROWD):
        weigh_majorities(rules, game, w, priorities, True)
        weigh_objectives(rules, lookups, game, w, priorities, EVERY_CARD)
        survey_square(rules, lookups, game, w, priorities, survey)
    weigh_cells(lookups, game, w, priorities, survey, moves, terraces, scores.of, found)
    spare = min(spare_money(rules, game), _MOST_COINS_AT_ONCE)
    _choose_rows(rules, game, w, survey, found, spare, shop)
    stock(rules, lookups, game, w, priorities, shop, game.budget + spare)
    _price_rows(rules, lookups, game, w, priorities, shop)

    for restaurant in members(found.restaurants):
        scores.best = max(scores.best, found.best[restaurant] + shop.start[survey.stalls[restaurant].row])
    best_terrace = max(scores.best, 0.0)
    for index in range(terraces, moves.size):
        verb, worth = verb_of(moves.codes[index]), 0.0
        if verb == verbs.PIGEON_CROWD:
            worth = _best_with_crowd(rules, lookups, game, w, priorities, survey, shop)
        elif verb != verbs.DONE:
            gain = _gain_from_money(game, w, priorities, shop, 1 if verb == verbs.COIN else COINS_WORTH, spare)
            # Money that buys nothing is never spent, whatever the temperature.
            worth = best_terrace + gain if gain > 0 else gain - 10.0
        scores.of[index], scores.best = worth, max(scores.best, worth)

    first = 0
    for restaurant in members(found.restaurants):
        start = shop.start[survey.stalls[restaurant].row]
        if found.best[restaurant] + start >= scores.best - scores.margin:
            shortlist(scores, first, found.end[restaurant], start)
        first = found.end[restaurant]
    shortlist(scores, terraces, moves.size, 0.0)
