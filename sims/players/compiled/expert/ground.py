"""Where a seat can build, and what its money buys there. Rows are told apart by their prices."""

import math
from typing import Annotated

from sims.engine.rulebook import Rules
from sims.engine.scoring import terrace_points
from sims.engine.state import GameState, Seat
from sims.engine.terraces import beside, buildable_restaurants, next_price, plain_cells, row_of
from sims.native.bitboard import Bitboard, no_cells
from sims.native.bits import members
from sims.native.compiler import kernel
from sims.native.lowering import clear
from sims.native.structs import Array, Int16, Struct
from sims.players.compiled.lookups import MOST_SPENT, PRICE_BANDS, Lookups
from sims.players.compiled.priorities import Priorities, next_budget
from sims.players.compiled.spending import Shop, spare_money, stock_plainly, worth_of_budget
from sims.players.compiled.weights import Weights
from sims.rules.limits import MAX_ROWS


class Ground(Struct):
    reach: Bitboard
    rows: int  # those with room
    cells: Annotated[Array[Int16], MAX_ROWS]
    shop: Shop


class RowFeatures(Struct):
    """A row of tiles."""

    is_open: float
    room: float
    price: float
    near_income: float
    points_now: float
    points_later: float
    points_in_the_end: float
    tiles_left: float
    bargain: float  # points for money, in the rest of the row


class Building(Struct):
    bands: Annotated[Array[RowFeatures], PRICE_BANDS]
    next_build: float
    later_builds: float
    spent: float
    points_to_come: float  # from terraces, if all its money went where it buys most
    points_in_two_builds: float
    income_to_come: float
    room: float
    more_room: float
    pigeons_in_reach: float
    pigeons_a_step_on: float
    pigeons_two_steps_on: float


@kernel
def points_for(lookups: Lookups, row: int, taken: int, money: int) -> int:
    return lookups.points_for[row][taken][max(min(money, MOST_SPENT - 1), 0)]


@kernel
def money_to_build(rules: Rules, game: GameState) -> int:
    """In the build that is under way, or else in the next. It is never negative, even in a rival's turn."""
    budget = game.budget if game.building else next_budget(rules, game)
    return max(budget, 0) + spare_money(rules, game)


@kernel
def _read_band(rules: Rules, lookups: Lookups, seat: Seat, row: int, cells: int, money: int, band: RowFeatures) -> None:
    taken, left = seat.taken[row], rules.rows[row].length - seat.taken[row]
    band.is_open, band.room = cells > 0 and left > 0, math.sqrt(cells)
    band.price, band.tiles_left = min(next_price(rules, seat, row), 12), left
    band.near_income = 4 / (4 + lookups.cost_of_income[row][taken])
    band.points_now = points_for(lookups, row, taken, money) * (cells > 0)
    band.points_later = points_for(lookups, row, taken, 3 * seat.income) * (1.0 if cells else 0.3)


@kernel
def read_building(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, ground: Ground, read: Building
) -> None:
    seat, reach, usable, money = (
        game.seats[game.seat],
        no_cells(),
        game.free & ~game.contested,
        money_to_build(rules, game),
    )
    clear(ground.cells)
    ground.rows = 0
    for restaurant in members(buildable_restaurants(rules, game, seat)):
        cells, row = plain_cells(game, restaurant), row_of(rules, game, restaurant)
        reach |= cells
        ground.cells[row] += len(cells)
        ground.rows |= bool(cells) << row
    read.income_to_come = priorities.turns * (seat.income + 0.5 * priorities.turns)
    for row in range(rules.row_count):
        band = read.bands[lookups.price_band[row]]
        printed, cost = rules.rows[row], lookups.cost_to_empty[row]
        if not band.is_open:
            _read_band(rules, lookups, seat, row, ground.cells[row], money, band)
            band.points_in_the_end = points_for(lookups, row, seat.taken[row], money + int(0.5 * read.income_to_come))
            band.bargain = (printed.score[printed.length] - printed.score[seat.taken[row]]) / (
                cost[seat.taken[row]] + 4
            )
        read.spent += cost[0] - cost[seat.taken[row]]
    scored, spent = terrace_points(rules, seat), int(read.spent) + money
    read.points_to_come = lookups.best_points[min(spent + int(read.income_to_come), MOST_SPENT - 1)] - scored
    read.points_in_two_builds = lookups.best_points[min(spent + seat.income, MOST_SPENT - 1)] - scored
    stock_plainly(rules, lookups, game, w, priorities, ground.shop, ground.rows, max(money, 2 * seat.income))
    read.next_build = worth_of_budget(ground.shop.baskets, money)
    read.later_builds = worth_of_budget(ground.shop.baskets, 2 * seat.income)
    virgin, pigeons = usable & ~game.touched, rules.pigeon_cells if game.pigeons.size else no_cells()
    near = reach | beside(reach) & virgin
    far = near | beside(near) & virgin
    ground.reach, read.room, read.more_room = reach, math.sqrt(len(reach)), math.sqrt(len(far))
    read.pigeons_in_reach, read.pigeons_a_step_on = len(reach & pigeons), len(near & ~reach & pigeons)
    read.pigeons_two_steps_on = len(far & ~near & pigeons)
