"""How far a seat is from each objective that it may claim."""

from typing import Annotated

from sims.engine.rulebook import EACH_ROW, IN_REGIONS, NEEDS, SHAPE, Rules
from sims.engine.state import GameState
from sims.native.bitboard import Bitboard, no_cells
from sims.native.bits import members, popcount
from sims.native.compiler import kernel
from sims.native.lowering import local
from sims.native.structs import Array, Struct
from sims.players.compiled.growth import tiles_to_come
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.needs import strain_of
from sims.players.compiled.objectives import (
    effort_of_counting,
    effort_of_shape,
    ground_ahead,
    odds_of,
    row_nearest_empty,
)
from sims.players.compiled.priorities import Priorities
from sims.players.compiled.shapes import ShapeProgress
from sims.players.compiled.weights import Weights

_MOST_GOALS = 12


class Goal(Struct):
    card: int
    is_personal: bool
    points: float  # for a personal one, the mean of those and its penalty
    gap: int  # in tiles
    regions: int  # those that lack tiles
    rows: int
    effort: float
    odds: float


class Goals(Struct):
    cells: Annotated[Array[Bitboard], _MOST_GOALS]  # where a tile brings each one closer
    of: Annotated[Array[Goal], _MOST_GOALS]
    count: int


class Hopes(Struct):
    """Points of objectives, by how near they are."""

    points: float
    met: float
    one_away: float
    near: float
    likely: float
    best: float
    effort: float
    in_reach: float
    in_shapes: float
    in_rows: float
    rows_lacking: float  # needed, with no restaurant to build them for


@kernel
def read_goal(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities,
    card: int, ground: Bitboard, goals: Goals, index: int,
) -> None:  # fmt: skip
    seat, objective, shape = game.seats[game.seat], rules.objectives[card], local(ShapeProgress)
    goal, cells, tiles = goals.of[index], no_cells(), tiles_to_come(game, priorities)
    goal.is_personal, goal.points = seat.personal >> card & 1 != 0, objective.points
    if goal.is_personal:
        goal.points = (objective.points + objective.penalty) / 2
    goal.card, goal.gap, goal.regions, goal.rows = card, 0, 0, 0
    if objective.kind == NEEDS:
        goal.effort = min(tiles * strain_of(rules, game, priorities, rules.needs[card]), 30.0)
        goal.gap = int(goal.effort) + 2 * (goal.effort > 0)
    elif objective.kind == SHAPE:
        goal.effort = effort_of_shape(game, w, objective, shape)
        goal.gap, cells = objective.count - shape.tiles, shape.cells
    else:
        goal.effort = effort_of_counting(rules, lookups, game, w, objective, ground)
        if objective.kind == IN_REGIONS:
            for region in members(objective.regions):
                if seat.in_region[region] < objective.count:
                    goal.gap += objective.count - seat.in_region[region]
                    goal.regions |= 1 << region
                    cells |= lookups.within[region][0]
        elif objective.kind == EACH_ROW:
            for row in range(rules.row_count):
                goal.gap += max(objective.count - seat.taken[row], 0)
                goal.rows |= (seat.taken[row] < objective.count) << row
        elif seat.rows_emptied < objective.count:
            row = row_nearest_empty(rules, lookups, seat)
            goal.gap = (rules.rows[row].length - seat.taken[row]) * (objective.count - seat.rows_emptied)
            goal.rows = 1 << row
    goal.odds, goals.cells[index] = odds_of(tiles, goal.effort), cells


@kernel
def list_goals(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, goals: Goals
) -> None:
    seat, ground, goals.count = game.seats[game.seat], ground_ahead(rules, game, priorities), 0
    for cards in (seat.personal, game.common):
        for card in members(0 if seat.bans.objectives else cards):
            if goals.count < _MOST_GOALS:
                read_goal(rules, lookups, game, w, priorities, card, ground, goals, goals.count)
                goals.count += 1


@kernel
def touch_up_goals(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, tiles: Bitboard, goals: Goals
) -> None:
    """Those that these new tiles may have brought closer."""
    for index in range(goals.count):
        goal = goals.of[index]
        if goal.gap and (goal.rows or goals.cells[index] & tiles):
            ground = ground_ahead(rules, game, priorities) if goal.regions else no_cells()
            read_goal(rules, lookups, game, w, priorities, goal.card, ground, goals, index)


@kernel
def add_hopes(goals: Goals, index: int, reach: Bitboard, open_rows: int, hopes: Hopes) -> None:
    goal = goals.of[index]
    points, near = goal.points, goal.points / (1 + goal.gap)
    hopes.points += points
    hopes.met += points * (goal.gap == 0)
    hopes.one_away += points * (goal.gap == 1)
    hopes.near += near
    hopes.likely += points * goal.odds
    hopes.best = max(hopes.best, points / (1 + 0.3 * goal.effort))
    hopes.effort += min(goal.effort, 20.0)
    hopes.in_reach += near * (bool(goals.cells[index] & reach) or goal.rows & open_rows != 0)
    hopes.in_shapes += near * (goal.gap > 0 and goal.regions == 0 and goal.rows == 0)
    hopes.in_rows += points * (goal.rows != 0)
    hopes.rows_lacking += popcount(goal.rows & ~open_rows)
