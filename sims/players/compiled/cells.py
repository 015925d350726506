"""What a terrace is worth for where it stands."""

from typing import Annotated

from sims.engine.chance import nth
from sims.engine.moves import CELL_MASK, SUBJECT_SHIFT
from sims.engine.rulebook import ITS_TERRACES, SERVED, Rules
from sims.engine.state import PLACING_FREE, GameState
from sims.engine.terraces import row_of
from sims.native.bitboard import CELLS, STRIDE, Bitboard, no_cells
from sims.native.bits import members
from sims.native.compiler import inlined, kernel
from sims.native.maps import blend, is_in, neighbours_in, paint
from sims.native.structs import Array, Int16, Struct
from sims.players.compiled.lookups import UNIT, Lookups
from sims.players.compiled.priorities import Priorities, in_units
from sims.players.compiled.weights import Weights

NO_CELL = -(1 << 62)
VIRGIN, _OWN, _RIVALS = range(3)


class Stall(Struct):
    """One open restaurant, as a place to build."""

    worth: float  # of any terrace for it
    best: int  # its two best cells, each as a number that sorts by worth; `NO_CELL` if it lacks them
    second: int
    luck: Int16  # breaks ties between cells
    row: Int16
    steps: Int16  # the tiles that the budget buys for it after the next, up to two
    room_worth: Int16  # of a cell of its own room, which it does not take from itself


class Survey(Struct):
    """Maps of the square, in the units of `Lookups`, painted once for a build and then touched up."""

    pulls: Annotated[Array[Int16], CELLS]  # of majorities and objectives, on a terrace on this cell
    on: Annotated[Array[Int16], CELLS]  # the other prizes for it
    next_to: Annotated[Array[Int16], CELLS]  # for a terrace beside it
    room: Annotated[Array[Bitboard], 1]  # where the restaurant that is being weighed can grow
    ways: Annotated[Array[Bitboard], 3]  # no cells; those one step from a pigeon; those one or two steps
    grounds: Annotated[Array[Bitboard], 3]  # usable cells that no restaurant reaches, the player's do, and rivals' do
    ground_worths: Annotated[Array[Int16], 3]
    way_worth: int  # of a cell on the way to a pigeon


@kernel
def paint_pulls(lookups: Lookups, priorities: Priorities, survey: Survey) -> None:
    blend(survey.pulls, lookups.closeness, priorities.pulls, priorities.pulled, lookups.height)


@kernel
def paint_room(lookups: Lookups, game: GameState, w: Weights, future: float, survey: Survey) -> None:
    own = rivals = no_cells()
    mine = game.seats[game.seat].restaurants
    for restaurant in members(mine):
        own |= game.plots[restaurant].reach
    for restaurant in members((1 << game.opened) - 1 & ~mine):
        rivals |= game.plots[restaurant].reach
    usable = game.free & ~game.contested
    survey.grounds[VIRGIN] = usable & ~own & ~rivals
    survey.grounds[_OWN], survey.grounds[_RIVALS] = usable & own, usable & rivals
    survey.ground_worths[VIRGIN] = in_units(w.room * future)
    survey.ground_worths[_OWN] = in_units(-w.self_blocking * future)
    survey.ground_worths[_RIVALS] = in_units(w.blocking * future)
    paint(survey.next_to, survey.grounds, survey.ground_worths, len(survey.grounds), lookups.height)


@kernel
def touch_up_room(game: GameState, restaurant: int, tile: int, survey: Survey) -> None:
    """A new terrace uses its cell, and each free cell beside it becomes its restaurant's room or is lost to all."""
    worth = survey.ground_worths[_RIVALS - (game.openings[restaurant].owner == game.seat)]
    survey.room[0] = game.plots[restaurant].reach & game.free & ~game.contested
    survey.next_to[tile] = 0
    for cell in (tile - STRIDE, tile - 1, tile + 1, tile + STRIDE):
        survey.next_to[cell] = worth * is_in(survey.room, cell)


@kernel
def tiles_after_next(rules: Rules, game: GameState, row: int) -> int:
    """How many more the budget buys from a row, up to two."""
    price, taken = rules.rows[row].price, game.seats[game.seat].taken[row]
    left = game.budget - price[taken] * (game.phase != PLACING_FREE) - price[taken + 1]
    return (left >= 0) + (left >= price[taken + 2])


@inlined
def set_stall(
    rules: Rules, game: GameState, w: Weights, priorities: Priorities, survey: Survey, restaurant: int, stall: Stall
) -> None:
    """Makes ready for weighing the restaurant's cells."""
    seat = game.seats[game.seat]
    is_own = seat.restaurants >> restaurant & 1
    survey.room[0] = game.plots[restaurant].reach & game.free & ~game.contested
    stall.row, stall.room_worth = row_of(rules, game, restaurant), survey.ground_worths[_RIVALS - is_own]
    stall.steps, stall.worth = tiles_after_next(rules, game, stall.row), w.squatting * (1 - is_own)
    stall.luck = nth(seat.stream, game.decisions) >> restaurant & CELL_MASK
    if priorities.count_pull[SERVED] and not game.plots[restaurant].terraces & seat.tiles:
        stall.worth += priorities.count_pull[SERVED]
    stall.worth += priorities.count_pull[ITS_TERRACES] * is_own
    if rules.kinds_with_powers:
        stall.worth += priorities.terrace_pull[restaurant] * (1 / UNIT)


@inlined
def rank_cell(game: GameState, w: Weights, survey: Survey, stall: Stall, cell: int, may_cover: bool) -> int:
    """Its worth and the cell itself, in one number."""
    pull, around = survey.pulls[cell], survey.next_to
    if may_cover and cell not in game.free:
        pull += pull // 2 + in_units(w.cover)
    units = survey.on[cell] + around[cell - 1] + around[cell + 1] + around[cell - STRIDE] + around[cell + STRIDE]
    units += survey.way_worth * is_in(survey.ways, stall.steps * CELLS + cell)
    units -= stall.room_worth * neighbours_in(survey.room, cell)
    return pull + units << SUBJECT_SHIFT | cell ^ stall.luck


@inlined
def worth_of_rank(stall: Stall, rank: int) -> float:
    return (rank >> SUBJECT_SHIFT) * (1 / UNIT) + stall.worth


@inlined
def cell_of_rank(stall: Stall, rank: int) -> int:
    return rank & CELL_MASK ^ stall.luck


@inlined
def weigh_cells(game: GameState, w: Weights, survey: Survey, stall: Stall, cells: Bitboard, may_cover: bool) -> None:
    best = second = NO_CELL
    for cell in cells:
        rank = rank_cell(game, w, survey, stall, cell, may_cover)
        best, second = max(best, rank), max(second, min(best, rank))
    stall.best, stall.second = best, second
