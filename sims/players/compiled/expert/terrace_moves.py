"""What a move in a build would do."""

import math
from typing import Annotated

from sims.engine import moves as verbs
from sims.engine.moves import cell_of, pigeon_of, subject_of, verb_of
from sims.engine.rulebook import Rules
from sims.engine.state import PLACING_FREE, GameState
from sims.engine.terraces import beside, plain_cells, row_of
from sims.native.bitboard import CELLS, Bitboard, no_cells, spot
from sims.native.bits import members, popcount
from sims.native.compiler import kernel
from sims.native.maps import is_in, neighbours_in
from sims.native.structs import Array, Struct
from sims.players.compiled.ending import lead_at_the_end
from sims.players.compiled.expert.ground import points_for
from sims.players.compiled.expert.races import Stakes, add_stakes, nearness
from sims.players.compiled.expert.situation import Notes
from sims.players.compiled.lookups import PRICE_BANDS, Lookups
from sims.players.compiled.priorities import soft_sign
from sims.players.compiled.spending import price_in_row, spare_money, worth_of_budget, worth_of_tile, worth_with_tile
from sims.players.compiled.weights import Weights

_VIRGIN, _MINE, _RIVALS, _TILES, _MY_LAST, _RIVALS_LAST, _RIVALS_PIGEONS = range(7)
_PIGEON, _ONE_STEP, _TWO_STEPS, _THREE_STEPS = range(7, 11)
_NEXT_DOOR = 0.7  # a cell of more nearness touches the region
_CRAMPED = 3  # a restaurant with no more cells than this is about to be boxed in


class Surroundings(Struct):
    of: Annotated[Array[Bitboard], _THREE_STEPS + 1]


class Headway(Struct):
    """Points of objectives that a tile brings closer."""

    completes: float
    near: float
    likely: float
    within_budget: float
    approach: float


class TerraceMove(Struct):
    behind: float
    is_best: float
    stops: float
    spends_coin: float
    pigeon_money: float
    pigeon_covers: float
    pigeon_other: float
    band: Annotated[Array[float], PRICE_BANDS]
    price: float
    points: float
    income: float
    near_income: float
    income_in_budget: float
    row_points: float
    money_left: float
    tiles_after: float  # that the budget still buys from this row
    follow_up: float
    other_points: float  # that it buys from the best other row
    other_income: float
    near_emptying: float
    lead_if_emptied: float
    for_rival: float
    is_first: float
    covers: float
    room: float
    takes_own_room: float
    takes_rivals_room: float
    joins_own: float
    pigeon: float
    pigeon_one_step: float
    pigeon_two_steps: float
    pigeon_three_steps: float
    pigeon_in_budget: float
    wide: Stakes
    narrow: Stakes
    approach: float
    personal: Headway
    common: Headway
    rivals_loss: float  # in majorities
    run_gain: float  # from majorities, if the build's next tiles count for them too
    approach_gain: float  # if only those do
    leads_to_goal: float  # points of objectives to which the build's next tile could add
    own_cells: float  # that its restaurant has
    room_beyond: float  # two steps on
    boxes_in_own: float
    boxes_in_rival: float
    spoils_pigeon: float  # that a rival could reach


@kernel
def survey_surroundings(rules: Rules, game: GameState, around: Surroundings) -> None:
    usable = game.free & ~game.contested
    boards = around.of
    boards[_MINE] = boards[_RIVALS] = boards[_MY_LAST] = boards[_RIVALS_LAST] = no_cells()
    for restaurant in range(game.opened):
        cells = game.plots[restaurant].reach & usable
        is_mine = game.openings[restaurant].owner == game.seat
        boards[_MINE if is_mine else _RIVALS] |= cells
        if len(cells) <= _CRAMPED:
            boards[_MY_LAST if is_mine else _RIVALS_LAST] |= cells
    virgin = usable & ~game.touched
    pigeons = rules.pigeon_cells & game.free if game.pigeons.size else no_cells()
    boards[_VIRGIN] = virgin
    boards[_RIVALS_PIGEONS] = pigeons & (boards[_RIVALS] | beside(boards[_RIVALS]) & virgin)
    around.of[_TILES], around.of[_PIGEON] = game.seats[game.seat].tiles, pigeons
    for steps in range(_ONE_STEP, _THREE_STEPS + 1):
        around.of[steps] = beside(around.of[steps - 1] & virgin)


@kernel
def _read_other_rows(lookups: Lookups, game: GameState, rows: int, money: int, read: TerraceMove) -> None:
    for row in members(rows):
        taken = game.seats[game.seat].taken[row]
        read.other_points = max(read.other_points, points_for(lookups, row, taken, money))
        read.other_income += lookups.cost_of_income[row][taken] <= money


@kernel
def _read_tile(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, notes: Notes, row: int, read: TerraceMove
) -> None:
    seat, printed = game.seats[game.seat], rules.rows[row]
    taken, price = seat.taken[row], price_in_row(rules, game, notes.priorities, row) * (game.phase != PLACING_FREE)
    left, to_income = game.budget - price, lookups.cost_of_income[row][taken + 1]
    read.band[lookups.price_band[row]], read.price, read.money_left = 1.0, price, left
    read.points, read.income = printed.score[taken + 1] - printed.score[taken], printed.gives_income[taken]
    read.near_income, read.income_in_budget = 4 / (4 + to_income), to_income <= left + spare_money(rules, game)
    read.row_points = points_for(lookups, row, taken + 1, left)
    baskets, worth = (
        notes.ground.shop.baskets,
        worth_of_tile(rules, lookups, w, notes.priorities, row, taken) + w.tile_promise,
    )
    read.follow_up = (
        worth_with_tile(baskets, game.budget, row, price, worth) - worth if price else worth_of_budget(baskets, left)
    )
    _read_other_rows(lookups, game, notes.ground.rows & ~(1 << row), left, read)
    left += spare_money(rules, game)
    for tile in range(taken + 1, min(taken + 5, printed.length)):
        left -= printed.price[tile]
        read.tiles_after += left >= 0
    read.near_emptying = 1 / (printed.length - taken)
    if seat.rows_emptied + 1 == rules.end_rows and printed.length - taken <= 1 + read.tiles_after:
        read.lead_if_emptied = soft_sign(
            lead_at_the_end(rules, lookups, game, notes.priorities, 0) + read.points + read.row_points, 4.0
        )


@kernel
def _read_cell(game: GameState, around: Surroundings, restaurant: int, cell: int, read: TerraceMove) -> None:
    opening, boards = game.openings[restaurant], around.of
    read.for_rival, read.is_first, read.covers = (
        opening.owner != game.seat,
        opening.terraces == 0,
        cell not in game.free,
    )
    read.room = neighbours_in(boards, _VIRGIN * CELLS + cell)
    read.takes_own_room = neighbours_in(boards, _MINE * CELLS + cell)
    read.takes_rivals_room = neighbours_in(boards, _RIVALS * CELLS + cell)
    read.joins_own, read.pigeon = neighbours_in(boards, _TILES * CELLS + cell), is_in(boards, _PIGEON * CELLS + cell)
    one, two = is_in(boards, _ONE_STEP * CELLS + cell), is_in(boards, _TWO_STEPS * CELLS + cell)
    three = is_in(boards, _THREE_STEPS * CELLS + cell) & ~one
    read.pigeon_one_step, read.pigeon_two_steps, read.pigeon_three_steps = one, two * (1 - read.pigeon), three
    steps = 0 if read.pigeon else 1 if one else 2 if two else 3 if three else 9
    read.pigeon_in_budget = steps <= read.tiles_after
    read.own_cells = math.sqrt(len(plain_cells(game, restaurant))) / 2
    read.room_beyond = len(beside(beside(spot(cell)) & boards[_VIRGIN]) & boards[_VIRGIN]) / 3
    read.boxes_in_own = neighbours_in(boards, _MY_LAST * CELLS + cell)
    read.boxes_in_rival = neighbours_in(boards, _RIVALS_LAST * CELLS + cell)
    read.spoils_pigeon = neighbours_in(boards, _RIVALS_PIGEONS * CELLS + cell)


@kernel
def _read_aims(rules: Rules, lookups: Lookups, notes: Notes, row: int, cell: int, read: TerraceMove) -> None:
    for index in range(notes.races.count):
        race = notes.races.of[index]
        counted = popcount(rules.regions_of[cell] & race.regions)
        add_stakes(read.wide if race.is_wide else read.narrow, race.gain, counted)
        near = nearness(lookups, cell, race.regions)
        read.approach += race.gain.soon * near
        read.rivals_loss += counted * race.rivals_loss
        gains = (0.0, race.gain.now, race.gain_from_two, race.gain_from_three)
        if counted:
            read.run_gain += gains[min(1 + int(read.tiles_after), 3)] / 4
        elif near > _NEXT_DOOR:
            read.approach_gain += gains[min(int(read.tiles_after), 3)] / 4
    for index in range(notes.goals.count):
        goal = notes.goals.of[index]
        headway = read.personal if goal.is_personal else read.common
        headway.approach += goal.points * goal.odds * nearness(lookups, cell, goal.regions)
        if goal.gap and (is_in(notes.goals.cells, index * CELLS + cell) or goal.rows >> row & 1):
            headway.completes += goal.points * (goal.gap == 1)
            headway.near += goal.points / goal.gap
            headway.likely += goal.points * goal.odds / (1 + goal.effort)
            headway.within_budget += goal.points * (goal.gap <= 1 + read.tiles_after)
        elif 0 < goal.gap <= read.tiles_after and neighbours_in(notes.goals.cells, index * CELLS + cell):
            read.leads_to_goal += goal.points * (1.0 if goal.is_personal else 0.5) / 4


@kernel
def read_terrace_move(
    rules: Rules,
    lookups: Lookups,
    game: GameState,
    w: Weights,
    notes: Notes,
    around: Surroundings,
    move: int,
    read: TerraceMove,
) -> None:
    verb, subject = verb_of(move), subject_of(move)
    if verb == verbs.TERRACE:
        row = row_of(rules, game, subject)
        _read_tile(rules, lookups, game, w, notes, row, read)
        _read_cell(game, around, subject, cell_of(move), read)
        _read_aims(rules, lookups, notes, row, cell_of(move), read)
    elif verb == verbs.DONE:
        read.stops = 1.0
    else:
        read.spends_coin = verb == verbs.COIN
        if verb != verbs.COIN:
            effects = rules.pigeons[pigeon_of(verb, subject)]
            read.pigeon_money, read.pigeon_covers = effects.money, effects.covers > 0
            read.pigeon_other = effects.money == 0 and effects.covers == 0
        read.money_left = game.budget + read.spends_coin + read.pigeon_money
        read.follow_up = worth_of_budget(notes.ground.shop.baskets, int(read.money_left))
        _read_other_rows(lookups, game, notes.ground.rows, int(read.money_left), read)
