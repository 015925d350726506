"""What a budget buys from the rows of tiles."""

import math
from typing import Annotated

from sims.engine.hands import coins_in
from sims.engine.pigeons import in_hand
from sims.engine.rulebook import MONEY, Rules
from sims.engine.state import NOTHING, GameState
from sims.native.bits import members
from sims.native.compiler import kernel
from sims.native.lowering import local
from sims.native.structs import Array, Int16, Struct
from sims.players.compiled.collecting import Wishlist
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.powers import gain_from_not_waiting, worth_of_free_tiles
from sims.players.compiled.priorities import Priorities, next_budget
from sims.players.compiled.weights import Weights
from sims.rules import limits

_SHELF = limits.MAX_ROW_LENGTH + 2


class Tile(Struct):
    price: float
    worth: float


class Shop(Struct):
    rows: int  # those with a cell to build on
    cell_worth: Annotated[Array[float], limits.MAX_ROWS]  # what such a cell should add
    start: Annotated[Array[float], limits.MAX_ROWS]  # a build that starts with the row's next tile
    cheapest: float
    tiles: Annotated[Array[Tile], limits.MAX_ROWS * _SHELF]  # each row's, from its next one on


class _Basket(Struct):
    places: Annotated[Array[Int16], limits.MAX_ROWS]


@kernel
def worth_of_tile(rules: Rules, lookups: Lookups, w: Weights, priorities: Priorities, row: int, taken: int) -> float:
    printed = rules.rows[row]
    points = printed.score[taken + 1] - printed.score[taken]
    income = printed.gives_income[taken] + w.income_ahead * lookups.income_ahead[row][taken]
    ahead = w.points_ahead * lookups.points_ahead[row][taken] * priorities.future
    return w.terrace_points * points + priorities.income_worth * income + ahead + w.tile + priorities.row_pull[row]


@kernel
def stock(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, shop: Shop, most: int
) -> None:
    """Works out once what the tiles are worth, as far along each row as a budget of `most` goes."""
    shop.cheapest = math.inf
    for row in members(shop.rows):
        printed, taken, place, left = rules.rows[row], game.seats[game.seat].taken[row], row * _SHELF, most
        while taken < printed.length and printed.price[taken] <= left:
            tile = shop.tiles[place]
            tile.price = printed.price[taken]
            tile.worth = worth_of_tile(rules, lookups, w, priorities, row, taken) + shop.cell_worth[row]
            shop.cheapest = min(shop.cheapest, tile.price)
            left, taken, place = left - printed.price[taken], taken + 1, place + 1
        shop.tiles[place].price, shop.tiles[place].worth = math.inf, 0.0


@kernel
def worth_of_budget(shop: Shop, budget: int, bought: int) -> float:
    """Spends it on the best worth for the money, tile by tile, after one tile of the row `bought`, if any."""
    if budget < shop.cheapest:
        return 0.0
    places, left, total = local(_Basket).places, float(budget), 0.0
    for row in range(limits.MAX_ROWS):
        places[row] = row * _SHELF
    if bought != NOTHING:
        places[bought] += 1
    while left >= shop.cheapest:
        best, best_worth, best_price = NOTHING, 0.0, 1.0
        for row in members(shop.rows):
            tile = shop.tiles[places[row]]
            if tile.price <= left and tile.worth * best_price > best_worth * tile.price:
                best, best_worth, best_price = row, tile.worth, tile.price
        if best == NOTHING:
            break
        total += best_worth
        left -= best_price
        places[best] += 1
    return total


@kernel
def spare_money(rules: Rules, game: GameState) -> int:
    seat = game.seats[game.seat]
    money = coins_in(rules, seat.hand)
    for pigeon in members(in_hand(seat) & rules.money_pigeons):
        money += rules.pigeons[pigeon].money * seat.playable[pigeon]
    return money


@kernel
def cost_of_coins(w: Weights, priorities: Priorities, money: int) -> float:
    """What is given up by spending money that could be kept."""
    kept_to_the_end = priorities.count_pull[MONEY] * (1 - priorities.future)
    return money * (w.keep_coin * priorities.future + kept_to_the_end + 0.01)


@kernel
def stock_plainly(
    rules: Rules,
    lookups: Lookups,
    game: GameState,
    w: Weights,
    priorities: Priorities,
    shop: Shop,
    rows: int,
    most: int,
) -> None:
    """These rows, on average cells."""
    shop.rows = rows
    for row in range(limits.MAX_ROWS):
        shop.cell_worth[row] = w.tile_promise
    stock(rules, lookups, game, w, priorities, shop, most)


@kernel
def worth_of_building(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, wishlist: Wishlist
) -> float:
    income, spare, shop = next_budget(rules, game), spare_money(rules, game), local(Shop)
    stock_plainly(rules, lookups, game, w, priorities, shop, wishlist.rows_with_room, income + spare)
    worth = worth_of_budget(shop, income, NOTHING)
    if spare:
        worth = max(worth, worth_of_budget(shop, income + spare, NOTHING) - cost_of_coins(w, priorities, spare))
    for pigeon in members(in_hand(game.seats[game.seat]) & rules.build_pigeons & lookups.new_pigeons):
        worth += max(gain_from_not_waiting(rules, lookups, game, priorities, pigeon), 0.0)
        worth += worth_of_free_tiles(rules, game, w, priorities, shop.rows, rules.pigeons[pigeon].free_terraces)
    if worth <= 0:
        return -10.0
    worth = w.building * worth + w.build
    if game.actions_left == 1:
        return worth
    # Opening first adds income; building first leaves an action to claim with.
    to_claim = w.build_to_claim * (1 - priorities.future) * (game.seats[game.seat].personal != 0)
    return worth + to_claim - w.build_last - w.open_first * worth * (wishlist.fewest_missing == 0)
