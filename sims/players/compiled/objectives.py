"""Objectives as a player sees them: the odds of meeting each, and what a step towards it is worth."""

from typing import Annotated

from sims.engine.rulebook import (
    CLAIMED,
    EACH_ROW,
    FIRST_DECOR,
    IN_REGIONS,
    NEEDS,
    SHAPE,
    WHOLE_BOARD,
    ObjectiveRule,
    Rules,
)
from sims.engine.state import GameState, Seat
from sims.engine.terraces import beside, buildable_restaurants
from sims.native.bitboard import Bitboard, no_cells
from sims.native.bits import members, popcount
from sims.native.compiler import inlined, kernel
from sims.native.lowering import local
from sims.native.structs import Array, Int16, Struct
from sims.players.compiled.effects import worth_of_action
from sims.players.compiled.growth import USUAL_PRICE, tiles_to_come
from sims.players.compiled.lookups import RANGES, Lookups
from sims.players.compiled.needs import penalty_of, stake_of, strain_of
from sims.players.compiled.priorities import Priorities, pull_towards
from sims.players.compiled.shapes import ShapeProgress, shape_progress
from sims.players.compiled.weights import Weights

MAX_SHAPES = 8
_TURNS_PER_CLAIM = 2.0
_NEARLY_MET = 2  # tiles to go, from which each one changes an objective's pull much


class Shapes(Struct):
    """Those that the player is working on."""

    cells: Annotated[Array[Bitboard], MAX_SHAPES]  # where a tile brings each one closer
    pulls: Annotated[Array[float], MAX_SHAPES]
    cards: Annotated[Array[Int16], MAX_SHAPES]
    count: int


@kernel
def ground_ahead(rules: Rules, game: GameState, priorities: Priorities) -> Bitboard:
    """Where the player can expect to build next."""
    ground = beside(game.free_ring) if priorities.turns > 5 else no_cells()
    for restaurant in members(buildable_restaurants(rules, game, game.seats[game.seat])):
        ground |= game.plots[restaurant].reach
    return ground & game.free & ~game.contested


@kernel
def row_nearest_empty(rules: Rules, lookups: Lookups, seat: Seat) -> int:
    best, least = 0, 1 << 30
    for row in range(rules.row_count):
        if seat.taken[row] < rules.rows[row].length and lookups.cost_to_empty[row][seat.taken[row]] < least:
            best, least = row, lookups.cost_to_empty[row][seat.taken[row]]
    return best


@inlined
def effort_of_shape(game: GameState, w: Weights, objective: ObjectiveRule, shape: ShapeProgress) -> float:
    """An effort is the tiles that it would take to meet an objective."""
    shape_progress(game.seats[game.seat].tiles, game.free & ~game.contested, objective, shape)
    return abs(w.shape_effort) * (objective.count - shape.tiles)


@inlined
def effort_of_counting(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, objective: ObjectiveRule, ground: Bitboard
) -> float:
    """For an objective that counts tiles in regions or in rows."""
    seat, effort = game.seats[game.seat], 0.0
    if objective.kind == IN_REGIONS:
        for region in members(objective.regions):
            if seat.in_region[region] < objective.count:
                effort += abs(w.area_effort) * (objective.count - seat.in_region[region])
                for reach in range(RANGES):
                    effort += 0.0 if ground & lookups.within[region][reach] else abs(w.travel)
        return effort
    if objective.kind == EACH_ROW:
        for row in range(rules.row_count):
            last = min(objective.count, rules.rows[row].length)
            effort += max(lookups.cost_to_empty[row][seat.taken[row]] - lookups.cost_to_empty[row][last], 0)
    else:
        row = row_nearest_empty(rules, lookups, seat)
        effort = lookups.cost_to_empty[row][seat.taken[row]] * max(objective.count - seat.rows_emptied, 0)
    return abs(w.row_effort) * effort / USUAL_PRICE


@kernel
def odds_of(tiles: float, effort: float) -> float:
    return tiles * tiles / (tiles * tiles + effort * effort)


@kernel
def worth_of_keeping(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, card: int
) -> float:
    objective, tiles = rules.objectives[card], tiles_to_come(game, priorities)
    if objective.kind == NEEDS:
        effort = tiles * strain_of(rules, game, priorities, rules.needs[card])
    elif objective.kind == SHAPE:
        effort = effort_of_shape(game, w, objective, local(ShapeProgress))
    else:
        effort = effort_of_counting(rules, lookups, game, w, objective, ground_ahead(rules, game, priorities))
    # The weights were tuned on the boxed cards, with which a player seldom holds two objectives.
    others = popcount(game.seats[game.seat].personal & ~(1 << card)) * lookups.objectives_abound
    odds = odds_of(tiles, w.caution * effort * (1 + others))
    if others:
        odds *= min(1.0, priorities.turns / (_TURNS_PER_CLAIM * others))
    # Even a card that is already met needs an action to claim it.
    if priorities.turns < 1 and game.actions_left == 0:
        odds *= priorities.turns
    penalty = penalty_of(rules, game.seats[game.seat], card)
    on_claiming = priorities.count_pull[CLAIMED] - (worth_of_action(lookups, priorities) if others else 0.0)
    return odds * objective.points - (1 - odds) * penalty + w.keeping + odds * on_claiming


@inlined
def _pull_for(
    rules: Rules,
    lookups: Lookups,
    seat: Seat,
    w: Weights,
    priorities: Priorities,
    objective: ObjectiveRule,
    pull: float,
) -> None:
    if objective.kind == IN_REGIONS:
        for region in members(objective.regions):
            if seat.in_region[region] < objective.count:
                approach = w.objective_approach * (1.0 if region >= FIRST_DECOR else 0.3)
                pull_towards(priorities, region, pull, 0.0 if region == WHOLE_BOARD else approach)
                priorities.tense_regions |= (objective.count - seat.in_region[region] <= _NEARLY_MET) << region
    elif objective.kind == EACH_ROW:
        for row in range(rules.row_count):
            priorities.row_pull[row] += pull * (seat.taken[row] < objective.count)
            priorities.tense_rows |= (seat.taken[row] + 1 == objective.count) << row
    else:
        row = row_nearest_empty(rules, lookups, seat)
        priorities.row_pull[row] += pull
        priorities.tense_rows |= (rules.rows[row].length - seat.taken[row] <= _NEARLY_MET) << row


@kernel
def _open_to(game: GameState) -> int:
    """The objectives that the player may claim."""
    seat = game.seats[game.seat]
    return 0 if seat.bans.objectives else seat.personal | game.common


@kernel
def _pull_of(rules: Rules, game: GameState, w: Weights, priorities: Priorities, card: int, effort: float) -> float:
    if effort == 0:
        return 0.0
    odds = odds_of(tiles_to_come(game, priorities), effort)
    return stake_of(rules, game, w, priorities, card) * odds / (effort + abs(w.dawdling))


@kernel
def weigh_objectives(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, cards: int
) -> None:
    """Adds the pulls of those among `cards` that the player may claim. They count tiles in rows or in regions."""
    cards &= _open_to(game)
    ground = ground_ahead(rules, game, priorities) if cards & lookups.region_objectives else no_cells()
    for card in members(cards):
        effort = effort_of_counting(rules, lookups, game, w, rules.objectives[card], ground)
        if effort:
            pull = _pull_of(rules, game, w, priorities, card, effort)
            _pull_for(rules, lookups, game.seats[game.seat], w, priorities, rules.objectives[card], pull)


@kernel
def weigh_shape(rules: Rules, game: GameState, w: Weights, priorities: Priorities, shapes: Shapes, index: int) -> None:
    card, shape = shapes.cards[index], local(ShapeProgress)
    effort = effort_of_shape(game, w, rules.objectives[card], shape)
    shapes.cells[index] = shape.cells if effort else no_cells()
    shapes.pulls[index] = w.shape * _pull_of(rules, game, w, priorities, card, effort)


@kernel
def weigh_shapes(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, shapes: Shapes
) -> None:
    shapes.count = 0
    for card in members(_open_to(game) & lookups.shape_objectives if game.seats[game.seat].tiles_taken else 0):
        if shapes.count < MAX_SHAPES:
            shapes.cards[shapes.count] = card
            weigh_shape(rules, game, w, priorities, shapes, shapes.count)
            shapes.count += shapes.pulls[shapes.count] != 0


@kernel
def worth_of_claiming(rules: Rules, game: GameState, w: Weights, priorities: Priorities, card: int) -> float:
    personal = game.seats[game.seat].personal >> card & 1
    urgency = 1 + (w.claiming - 1) * priorities.future
    stake = rules.objectives[card].points + penalty_of(rules, game.seats[game.seat], card) * personal
    points = stake * urgency + priorities.count_pull[CLAIMED]
    return points + (w.claim_personal * priorities.future if personal else w.claim_common)
