"""What a terrace is worth for where it stands."""

from typing import Annotated

from sims.engine.rulebook import MOST_PIGEONS, Rules
from sims.engine.state import PLACING_FREE, Game
from sims.engine.terraces import beside
from sims.native.bitboard import CELLS, STRIDE, Bitboard, neighbours_in, no_cells
from sims.native.compiler import kernel
from sims.native.lowering import clear, paint
from sims.native.structs import Array, Int16, Struct
from sims.players.compiled.lookups import UNIT, Lookups
from sims.players.compiled.priorities import Priorities, in_units, pull_at
from sims.players.compiled.weights import Weights


class Survey(Struct):
    """Two maps of the square, in the units of `Lookups`, painted once for all the cells on offer."""

    on: Annotated[Array[Int16], CELLS]  # for a terrace on this cell
    next_to: Annotated[Array[Int16], CELLS]  # for a terrace beside it
    one_from_pigeon: Bitboard
    two_from_pigeon: Bitboard
    way_worth: float  # for a cell on the way to a pigeon
    own_room: int
    rivals_room: int


@kernel
def survey_square(rules: Rules, game: Game, w: Weights, priorities: Priorities, survey: Survey) -> None:
    own = rivals = no_cells()
    for restaurant in range(game.opened):
        if game.openings[restaurant].owner == game.seat:
            own |= game.plots[restaurant].reach
        else:
            rivals |= game.plots[restaurant].reach
    usable = game.free & ~game.contested
    virgin = usable & ~own & ~rivals
    clear(survey)
    survey.own_room = in_units(-w.self_blocking * priorities.future)
    survey.rivals_room = in_units(w.blocking * priorities.future)
    paint(survey.next_to, virgin, in_units(w.room * priorities.future))
    paint(survey.next_to, usable & own, survey.own_room)
    paint(survey.next_to, usable & rivals, survey.rivals_room)
    if game.pigeons.size:
        worth = w.pigeon * (1 + (priorities.future - 1) * w.late_pigeon) + priorities.majority_pull[MOST_PIGEONS]
        near = beside(rules.pigeon_cells & virgin)
        paint(survey.on, rules.pigeon_cells & game.free, in_units(worth))
        paint(survey.on, near, in_units(0.6 * w.near_pigeon * worth))
        paint(survey.on, near | beside(near & virgin), in_units(0.4 * w.near_pigeon * worth))
        survey.one_from_pigeon = near & ~rules.pigeon_cells
        survey.two_from_pigeon = beside(near & virgin) & ~near & ~rules.pigeon_cells
        survey.way_worth = w.pigeon_in_reach * worth
    for shape in range(priorities.shapes):
        paint(survey.on, priorities.shape_cells[shape], in_units(priorities.shape_pull[shape]))


@kernel
def ways_to_pigeons(rules: Rules, game: Game, survey: Survey, row: int) -> Bitboard:
    """The cells from which the rest of the budget, spent on this row, gets to a pigeon."""
    printed, taken = rules.rows[row], game.seats[game.seat].taken[row]
    budget, cells = game.budget - printed.price[taken] * (game.phase != PLACING_FREE), no_cells()
    if taken + 1 < printed.length and printed.price[taken + 1] <= budget:
        cells = survey.one_from_pigeon
        if taken + 2 < printed.length and printed.price[taken + 1] + printed.price[taken + 2] <= budget:
            cells |= survey.two_from_pigeon
    return cells


@kernel
def worth_of_cell(
    lookups: Lookups, game: Game, w: Weights, priorities: Priorities, survey: Survey, restaurant: int, cell: int
) -> float:
    pull, around = pull_at(lookups, priorities, cell), survey.next_to
    units = survey.on[cell] + around[cell - 1] + around[cell + 1] + around[cell - STRIDE] + around[cell + STRIDE]
    # A restaurant takes no room from itself.
    is_own = game.openings[restaurant].owner == game.seat
    its_own_room = neighbours_in(game.plots[restaurant].reach & game.free & ~game.contested, cell)
    units -= its_own_room * (survey.own_room if is_own else survey.rivals_room)
    worth = pull + units * (1 / UNIT) + (0.0 if is_own else w.squatting)
    return worth if cell in game.free else worth + w.cover + 0.5 * pull
