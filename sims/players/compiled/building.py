"""Weighs the moves of a build: which cell, which tile, and when to spend coins and pigeons."""

import math
from typing import Annotated

from sims.engine import moves as verbs
from sims.engine.moves import Moves, cell_of, subject_of, verb_of
from sims.engine.native.bitboard import STRIDE, Bitboard, no_cells
from sims.engine.native.bits import members
from sims.engine.native.compiler import kernel
from sims.engine.native.lowering import local
from sims.engine.native.structs import Array, Struct
from sims.engine.pigeons import COINS_WORTH, COVERS_PER_CROWD
from sims.engine.rulebook import MOST_PIGEONS, Rules
from sims.engine.state import NOTHING, PLACING_FREE, Game
from sims.engine.terraces import beside, buildable_restaurants, crowd_cells, next_price, plain_cells, row_of
from sims.players.compiled.aims import weigh_objectives
from sims.players.compiled.guide import Guide
from sims.players.compiled.outlook import Outlook, pull_at, worth_of_ending
from sims.players.compiled.spending import Shop, cost_of_coins, spare_money, worth_of_budget, worth_of_tile
from sims.players.compiled.weights import Weights
from sims.rules import limits

_MOST_COINS_AT_ONCE = 4


class Survey(Struct):
    """The square as it bears on the next terrace."""

    virgin: Bitboard  # free cells that no restaurant reaches
    rivals_room: Bitboard
    own_room: Bitboard
    pigeons: Bitboard
    near_pigeons: Bitboard
    nearish_pigeons: Bitboard
    pigeon_worth: float
    start: Annotated[Array[float], limits.MAX_ROWS]  # for each row, a build that starts with its tile


@kernel
def _survey(rules: Rules, game: Game, w: Weights, outlook: Outlook, survey: Survey) -> None:
    own = rivals = no_cells()
    for restaurant in range(game.opened):
        if game.openings[restaurant].owner == game.seat:
            own |= game.plots[restaurant].reach
        else:
            rivals |= game.plots[restaurant].reach
    usable = game.free & ~game.contested
    survey.virgin, survey.own_room, survey.rivals_room = usable & ~own & ~rivals, usable & own, usable & rivals
    survey.pigeons = rules.pigeon_cells & game.free if game.pigeons.size else no_cells()
    survey.near_pigeons = beside(survey.pigeons & survey.virgin)
    survey.nearish_pigeons = beside(survey.near_pigeons & survey.virgin) | survey.near_pigeons
    survey.pigeon_worth = w.pigeon * (0.4 + 0.6 * outlook.future) + outlook.majority_pull[MOST_PIGEONS]


@kernel
def _neighbours_in(cells: Bitboard, cell: int) -> int:
    return (cell - 1 in cells) + (cell + 1 in cells) + (cell - STRIDE in cells) + (cell + STRIDE in cells)


@kernel
def _worth_of_cell(
    guide: Guide, game: Game, w: Weights, outlook: Outlook, survey: Survey, restaurant: int, cell: int
) -> float:
    reach, aims = game.plots[restaurant].reach, pull_at(guide, outlook, cell)
    room = w.room * _neighbours_in(survey.virgin, cell)
    room += w.blocking * _neighbours_in(survey.rivals_room & ~reach, cell)
    room -= w.self_blocking * _neighbours_in(survey.own_room & ~reach, cell)
    near = 0.6 * (cell in survey.near_pigeons) + 0.4 * (cell in survey.nearish_pigeons)
    worth = aims + room * outlook.future + survey.pigeon_worth * ((cell in survey.pigeons) + w.near_pigeon * near)
    for shape in range(outlook.shapes):
        worth += outlook.shape_pull[shape] * (cell in outlook.shape_cells[shape])
    if cell not in game.free:
        worth += w.cover + 0.5 * aims
    return worth + w.squatting * (game.openings[restaurant].owner != game.seat)


@kernel
def _price_rows(
    rules: Rules, guide: Guide, game: Game, w: Weights, outlook: Outlook, shop: Shop, survey: Survey
) -> None:
    seat = game.seats[game.seat]
    for row in members(shop.rows):
        price, taken = next_price(rules, seat, row), seat.taken[row]
        survey.start[row] = 0.0
        if price <= game.budget and game.phase != PLACING_FREE:
            worth = worth_of_tile(rules, guide, w, outlook, row, taken)
            empties_last_row = taken + 1 == rules.rows[row].length and seat.rows_emptied + 1 == rules.end_rows
            if empties_last_row and game.end_reason == NOTHING:
                worth += worth_of_ending(rules, guide, game, w, worth)
            survey.start[row] = worth + worth_of_budget(rules, guide, game, w, outlook, shop, game.budget - price, row)


@kernel
def _gain_from_money(
    rules: Rules, guide: Guide, game: Game, w: Weights, outlook: Outlook, shop: Shop, least: int
) -> float:
    gain, plain = -math.inf, worth_of_budget(rules, guide, game, w, outlook, shop, game.budget, NOTHING)
    for money in range(least, min(spare_money(rules, game), _MOST_COINS_AT_ONCE) + 1):
        richer = worth_of_budget(rules, guide, game, w, outlook, shop, game.budget + money, NOTHING)
        gain = max(gain, richer - plain - cost_of_coins(w, outlook, money))
    return gain


@kernel
def _best_with_crowd(
    rules: Rules, guide: Guide, game: Game, w: Weights, outlook: Outlook, survey: Survey, shop: Shop
) -> float:
    seat, best = game.seats[game.seat], -10.0
    for restaurant in members(buildable_restaurants(rules, game, seat) & ~game.crowded):
        row = row_of(rules, game, restaurant)
        if next_price(rules, seat, row) <= game.budget:
            start = survey.start[row]
            if not shop.rows >> row & 1:
                start = worth_of_tile(rules, guide, w, outlook, row, seat.taken[row])
            for cell in crowd_cells(rules, game, restaurant, COVERS_PER_CROWD) & ~plain_cells(game, restaurant):
                best = max(best, start + _worth_of_cell(guide, game, w, outlook, survey, restaurant, cell))
    return best - w.keep_crowd * outlook.future - 0.01


@kernel
def weigh_building(
    rules: Rules, guide: Guide, game: Game, w: Weights, outlook: Outlook, moves: Moves, scores: Array[float]
) -> None:
    survey, shop = local(Survey), local(Shop)
    _survey(rules, game, w, outlook, survey)
    if verb_of(moves.codes[0]) == verbs.TERRACE:
        weigh_objectives(rules, guide, game, w, outlook)
    shop.rows = terraces = 0
    for row in range(rules.row_count):
        shop.cell_worth[row] = 0.0
    # Terraces come first among the moves.
    while terraces < moves.size and verb_of(moves.codes[terraces]) == verbs.TERRACE:
        restaurant, cell = subject_of(moves.codes[terraces]), cell_of(moves.codes[terraces])
        row = row_of(rules, game, restaurant)
        scores[terraces] = _worth_of_cell(guide, game, w, outlook, survey, restaurant, cell)
        shop.cell_worth[row] = max(shop.cell_worth[row], w.follow_up * scores[terraces])
        shop.rows |= 1 << row
        terraces += 1
    for restaurant in members(buildable_restaurants(rules, game, game.seats[game.seat]) if spare_money(rules, game) else 0):
        row = row_of(rules, game, restaurant)
        if not shop.rows >> row & 1 and plain_cells(game, restaurant):
            shop.rows |= 1 << row
            shop.cell_worth[row] = w.tile_promise
    _price_rows(rules, guide, game, w, outlook, shop, survey)

    best = 0.0
    for index in range(terraces):
        scores[index] += survey.start[row_of(rules, game, subject_of(moves.codes[index]))]
        best = max(best, scores[index])
    for index in range(terraces, moves.size):
        verb = verb_of(moves.codes[index])
        if verb == verbs.DONE:
            scores[index] = 0.0
        elif verb == verbs.PIGEON_CROWD:
            scores[index] = _best_with_crowd(rules, guide, game, w, outlook, survey, shop)
        else:
            gain = _gain_from_money(rules, guide, game, w, outlook, shop, 1 if verb == verbs.COIN else COINS_WORTH)
            # Money that buys nothing is never spent, whatever the temperature.
            scores[index] = best + gain if gain > 0 else gain - 10.0
