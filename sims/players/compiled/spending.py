"""What a budget buys from the rows of tiles."""

from typing import Annotated

from sims.engine.hands import coins_in
from sims.engine.pigeons import COINS_WORTH, can_play
from sims.engine.rulebook import COINS, MOST_MONEY, Rules
from sims.engine.state import NOTHING, Game
from sims.native.bits import members
from sims.native.compiler import kernel
from sims.native.lowering import copy_into, local
from sims.native.structs import Array, Int8, Struct
from sims.players.compiled.collecting import Wishlist
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.priorities import Priorities
from sims.players.compiled.weights import Weights
from sims.rules import limits


class _Basket(Struct):
    taken: Annotated[Array[Int8], limits.MAX_ROWS]


class Shop(Struct):
    rows: int  # those with a cell to build on
    cell_worth: Annotated[Array[float], limits.MAX_ROWS]  # what such a cell should add
    start: Annotated[Array[float], limits.MAX_ROWS]  # a build that starts with the row's next tile


@kernel
def worth_of_tile(rules: Rules, lookups: Lookups, w: Weights, priorities: Priorities, row: int, taken: int) -> float:
    printed = rules.rows[row]
    points = printed.score[taken + 1] - printed.score[taken]
    income = printed.gives_income[taken] + w.income_ahead * lookups.income_ahead[row][taken]
    ahead = w.points_ahead * lookups.points_ahead[row][taken] * priorities.future
    return w.terrace_points * points + priorities.income_worth * income + ahead + w.tile + priorities.row_pull[row]


@kernel
def worth_of_budget(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities, shop: Shop, budget: int, bought: int
) -> float:
    """Spends it on the best worth for the money, tile by tile, after one tile of the row `bought`, if any."""
    taken, rows, total = local(_Basket).taken, shop.rows, 0.0
    copy_into(taken, game.seats[game.seat].taken)
    if bought != NOTHING:
        taken[bought] += 1
    while True:
        best, best_worth, best_price = NOTHING, 0.0, 1
        for row in members(rows):
            if taken[row] == rules.rows[row].length or rules.rows[row].price[taken[row]] > budget:
                rows ^= 1 << row
                continue
            price = rules.rows[row].price[taken[row]]
            worth = worth_of_tile(rules, lookups, w, priorities, row, taken[row]) + shop.cell_worth[row]
            if worth * best_price > best_worth * price:
                best, best_worth, best_price = row, worth, price
        if best == NOTHING:
            return total
        total += best_worth
        budget -= best_price
        taken[best] += 1


@kernel
def spare_money(rules: Rules, game: Game) -> int:
    seat = game.seats[game.seat]
    return coins_in(rules, seat.hand) + (COINS_WORTH * seat.playable[COINS] if can_play(seat, COINS) else 0)


@kernel
def cost_of_coins(w: Weights, priorities: Priorities, money: int) -> float:
    """What is given up by spending money that could be kept."""
    kept_to_the_end = priorities.majority_pull[MOST_MONEY] * (1 - priorities.future)
    return money * (w.keep_coin * priorities.future + kept_to_the_end + 0.01)


@kernel
def worth_of_rows(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities, rows: int, budget: int
) -> float:
    """What a budget buys from these rows, on average cells."""
    shop = local(Shop)
    shop.rows = rows
    for row in members(rows):
        shop.cell_worth[row] = w.tile_promise
    return worth_of_budget(rules, lookups, game, w, priorities, shop, budget, NOTHING)


@kernel
def worth_of_building(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities, wishlist: Wishlist
) -> float:
    income, spare = game.seats[game.seat].income, spare_money(rules, game)
    worth = worth_of_rows(rules, lookups, game, w, priorities, wishlist.rows_with_room, income)
    if spare:
        richer = worth_of_rows(rules, lookups, game, w, priorities, wishlist.rows_with_room, income + spare)
        worth = max(worth, richer - cost_of_coins(w, priorities, spare))
    if worth <= 0:
        return -10.0
    worth = w.building * worth + w.build
    if game.actions_left == 1:
        return worth
    # Opening first adds income; building first leaves an action to claim with.
    to_claim = w.build_to_claim * (1 - priorities.future) * (game.seats[game.seat].personal != 0)
    return worth + to_claim - w.build_last - w.open_first * worth * (wishlist.fewest_missing == 0)
