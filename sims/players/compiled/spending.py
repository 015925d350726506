"""What a budget buys from the rows of tiles."""

from typing import Annotated

from sims.engine.hands import coins_in
from sims.engine.pigeons import in_hand
from sims.engine.rulebook import MONEY, Rules
from sims.engine.state import GameState
from sims.engine.terraces import discounted, next_price
from sims.native.bits import members
from sims.native.compiler import inlined, kernel
from sims.native.lanes import LANES, copy_lanes, raise_to
from sims.native.lowering import local
from sims.native.structs import Array, Int32, Struct
from sims.players.compiled.effects import gain_from_not_waiting, worth_of_free_tiles
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.priorities import Priorities, next_budget
from sims.players.compiled.weights import Weights
from sims.rules import limits

MOST_BUDGET = 255  # more money than this counts for nothing until some is spent
_POINT = 128  # a basket's worth is a whole number of these parts of a point
_MOST_WORTH = 3000.0  # of one row's tiles, so that a basket's fits in 23 bits


class Baskets(Struct):
    """For each budget, the best tiles that it buys: their worth, and in the lowest bits the set of their rows.

    It is a knapsack problem, solved for `LANES` budgets at once. The first `LANES` places are for budgets below 0.
    """

    of: Annotated[Array[Int32], LANES + MOST_BUDGET + 1]
    most: int  # the largest budget that is filled in


class Shop(Struct):
    baskets: Baskets
    cell_worth: Annotated[Array[float], limits.MAX_ROWS]  # what a cell should add to a tile of the row
    start: Annotated[Array[float], limits.MAX_ROWS]  # a build that starts with the row's next tile
    rows: int  # those with a cell to build on


@kernel
def worth_of_tile(rules: Rules, lookups: Lookups, w: Weights, priorities: Priorities, row: int, taken: int) -> float:
    printed = rules.rows[row]
    points = printed.score[taken + 1] - printed.score[taken]
    income = printed.gives_income[taken] + w.income_ahead * lookups.income_ahead[row][taken]
    ahead = w.points_ahead * lookups.points_ahead[row][taken] * priorities.future
    return w.terrace_points * points + priorities.income_worth * income + ahead + w.tile + priorities.row_pull[row]


@kernel
def price_in_row(rules: Rules, game: GameState, priorities: Priorities, row: int) -> int:
    """Of its next tile, where that is cheapest."""
    return discounted(next_price(rules, game.seats[game.seat], row), priorities.row_discount[row])


@inlined
def copy_baskets(to: Baskets, baskets: Baskets) -> None:
    to.most = baskets.most
    for place in range(0, LANES + baskets.most + 1, LANES):
        copy_lanes(to.of, place, baskets.of, place)


@inlined
def add_row(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities,
    row: int, cell_worth: float, baskets: Baskets,
) -> None:  # fmt: skip
    """Lets each basket take the row's next few tiles, where that makes it worth more."""
    price, taken, without = rules.rows[row].price, game.seats[game.seat].taken[row], local(Baskets)
    discount = priorities.row_discount[row]
    cost, worth = discounted(price[taken], discount), 0.0
    if cost > baskets.most:
        return
    copy_baskets(without, baskets)
    while cost <= baskets.most:
        worth += worth_of_tile(rules, lookups, w, priorities, row, taken) + cell_worth
        tiles = int(max(0.0, min(worth, _MOST_WORTH)) * _POINT) << limits.MAX_ROWS | 1 << row
        for place in range(LANES + cost // LANES * LANES, LANES + baskets.most + 1, LANES):
            raise_to(baskets.of, place, without.of, place - cost, tiles if worth > 0 else 0)
        taken += 1
        cost += discounted(price[taken], discount)


@kernel
def stock(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, shop: Shop, most: int
) -> None:
    """Works out what every budget up to `most` buys from the shop's rows."""
    baskets = shop.baskets
    baskets.most = min(most, MOST_BUDGET)
    copy_lanes(baskets.of, 0, lookups.no_baskets, 0)
    for place in range(LANES, LANES + baskets.most + 1, LANES):
        copy_lanes(baskets.of, place, lookups.no_baskets, LANES)
    for row in members(shop.rows):
        add_row(rules, lookups, game, w, priorities, row, shop.cell_worth[row], baskets)


@inlined
def _basket(baskets: Baskets, budget: int) -> int:
    return baskets.of[LANES + max(min(budget, baskets.most), 0)]


@inlined
def worth_of_budget(baskets: Baskets, budget: int) -> float:
    return (_basket(baskets, budget) >> limits.MAX_ROWS) * (1 / _POINT)


@inlined
def rows_bought(baskets: Baskets, budget: int) -> int:
    return _basket(baskets, budget) & (1 << limits.MAX_ROWS) - 1


@inlined
def worth_with_tile(baskets: Baskets, budget: int, row: int, price: int, worth: float) -> float:
    """Of a budget that must buy the row's next tile, which has this price and worth."""
    is_bought, is_bought_anyway = _basket(baskets, budget) >> row & 1, _basket(baskets, budget - price) >> row & 1
    beside_it = worth_of_budget(baskets, budget - price) + worth * (1 - is_bought_anyway)
    return (beside_it, worth_of_budget(baskets, budget))[is_bought]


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
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, can_open: bool, shop: Shop
) -> float:
    """The shop is stocked plainly, for the next build."""
    income, spare = next_budget(rules, game), spare_money(rules, game)
    worth = worth_of_budget(shop.baskets, income)
    worth = max(worth, worth_of_budget(shop.baskets, income + spare) - cost_of_coins(w, priorities, spare))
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
    return worth + to_claim - w.build_last - w.open_first * worth * can_open
