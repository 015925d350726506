"""Weighs the moves of a build: which terrace, and when to spend coins and pigeons."""

import math

from sims.engine import moves as verbs
from sims.engine.moves import Moves, cell_of, move_of, subject_of, verb_of
from sims.engine.pigeons import COINS_WORTH, COVERS_PER_CROWD, can_play
from sims.engine.rulebook import CROWD, Rules
from sims.engine.state import NOTHING, PLACING_FREE, Game
from sims.engine.terraces import buildable_restaurants, crowd_cells, next_price, plain_cells, row_of
from sims.native.bits import members
from sims.native.compiler import kernel
from sims.native.lowering import clear, local
from sims.native.structs import Array
from sims.players.compiled.cells import Survey, survey_square, ways_to_pigeons, worth_of_cell
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.objectives import weigh_objectives
from sims.players.compiled.priorities import Priorities, worth_of_ending
from sims.players.compiled.spending import Shop, cost_of_coins, spare_money, worth_of_budget, worth_of_tile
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
            shop.start[row] = worth + worth_of_budget(
                rules, lookups, game, w, priorities, shop, game.budget - price, row
            )


@kernel
def _gain_from_money(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities, shop: Shop, least: int
) -> float:
    gain, plain = -math.inf, worth_of_budget(rules, lookups, game, w, priorities, shop, game.budget, NOTHING)
    for money in range(least, min(spare_money(rules, game), _MOST_COINS_AT_ONCE) + 1):
        richer = worth_of_budget(rules, lookups, game, w, priorities, shop, game.budget + money, NOTHING)
        gain = max(gain, richer - plain - cost_of_coins(w, priorities, money))
    return gain


@kernel
def _best_with_crowd(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities, survey: Survey, shop: Shop
) -> float:
    seat, best = game.seats[game.seat], -10.0
    for restaurant in members(buildable_restaurants(rules, game, seat) & ~game.crowded):
        row = row_of(rules, game, restaurant)
        if next_price(rules, seat, row) <= game.budget:
            start = shop.start[row]
            if not shop.rows >> row & 1:
                start = worth_of_tile(rules, lookups, w, priorities, row, seat.taken[row])
            for cell in crowd_cells(rules, game, restaurant, COVERS_PER_CROWD) & ~plain_cells(game, restaurant):
                best = max(best, start + worth_of_cell(lookups, game, w, priorities, survey, restaurant, cell))
    return best - w.keep_crowd * priorities.future - 0.01


@kernel
def _weigh_cells(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities,
    survey: Survey, shop: Shop, moves: Moves, scores: Array[float],
) -> int:  # fmt: skip
    """Terraces come first among the moves, restaurant by restaurant. Returns how many there are."""
    index = 0
    while index < moves.size and verb_of(moves.codes[index]) == verbs.TERRACE:
        restaurant, best = subject_of(moves.codes[index]), 0.0
        row, first = row_of(rules, game, restaurant), move_of(verbs.TERRACE, restaurant, 0)
        ways = ways_to_pigeons(rules, game, survey, row)
        while index < moves.size and moves.codes[index] - cell_of(moves.codes[index]) == first:
            cell = cell_of(moves.codes[index])
            scores[index] = worth_of_cell(lookups, game, w, priorities, survey, restaurant, cell)
            scores[index] += survey.way_worth * (cell in ways)
            best = max(best, scores[index])
            index += 1
        shop.cell_worth[row] = max(shop.cell_worth[row], w.follow_up * best)
        shop.rows |= 1 << row
    return index


@kernel
def _add_rows_beyond_budget(rules: Rules, game: Game, w: Weights, shop: Shop) -> None:
    for restaurant in members(buildable_restaurants(rules, game, game.seats[game.seat])):
        row = row_of(rules, game, restaurant)
        if not shop.rows >> row & 1 and plain_cells(game, restaurant):
            shop.rows |= 1 << row
            shop.cell_worth[row] = w.tile_promise


@kernel
def weigh_building(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities, moves: Moves, scores: Array[float]
) -> None:
    survey, shop = local(Survey), local(Shop)
    clear(shop)
    if verb_of(moves.codes[0]) == verbs.TERRACE or can_play(game.seats[game.seat], CROWD):
        weigh_objectives(rules, lookups, game, w, priorities)
        survey_square(rules, game, w, priorities, survey)
    terraces = _weigh_cells(rules, lookups, game, w, priorities, survey, shop, moves, scores)
    if spare_money(rules, game):
        _add_rows_beyond_budget(rules, game, w, shop)
    _price_rows(rules, lookups, game, w, priorities, shop)

    best = 0.0
    for index in range(terraces):
        scores[index] += shop.start[row_of(rules, game, subject_of(moves.codes[index]))]
        best = max(best, scores[index])
    for index in range(terraces, moves.size):
        verb = verb_of(moves.codes[index])
        if verb == verbs.DONE:
            scores[index] = 0.0
        elif verb == verbs.PIGEON_CROWD:
            scores[index] = _best_with_crowd(rules, lookups, game, w, priorities, survey, shop)
        else:
            gain = _gain_from_money(rules, lookups, game, w, priorities, shop, 1 if verb == verbs.COIN else COINS_WORTH)
            # Money that buys nothing is never spent, whatever the temperature.
            scores[index] = best + gain if gain > 0 else gain - 10.0
