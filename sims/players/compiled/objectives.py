"""Objectives as a player sees them: the odds of meeting each, and what a step towards it is worth."""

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
from sims.players.compiled.growth import USUAL_PRICE, tiles_to_come
from sims.players.compiled.lookups import RANGES, Lookups
from sims.players.compiled.needs import stake_of, strain_of
from sims.players.compiled.powers import worth_of_action
from sims.players.compiled.priorities import MAX_SHAPES, Priorities, pull_towards
from sims.players.compiled.shapes import ShapeProgress, shape_progress
from sims.players.compiled.weights import Weights

EVERY_CARD = -1
_TURNS_PER_CLAIM = 2.0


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
def effort_of(
    rules: Rules,
    lookups: Lookups,
    game: GameState,
    w: Weights,
    objective: ObjectiveRule,
    ground: Bitboard,
    shape: ShapeProgress,
) -> float:
    """The tiles that it would take to meet an objective."""
    seat, effort = game.seats[game.seat], 0.0
    if objective.kind == SHAPE:
        shape_progress(seat.tiles, game.free & ~game.contested, objective, shape)
        return abs(w.shape_effort) * (objective.count - shape.tiles)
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
    else:
        effort = effort_of(
            rules, lookups, game, w, objective, ground_ahead(rules, game, priorities), local(ShapeProgress)
        )
    # The weights were tuned on the boxed cards, with which a player seldom holds two objectives.
    others = popcount(game.seats[game.seat].personal & ~(1 << card)) * lookups.objectives_abound
    odds = odds_of(tiles, w.caution * effort * (1 + others))
    if others:
        odds *= min(1.0, priorities.turns / (_TURNS_PER_CLAIM * others))
    # Even a card that is already met needs an action to claim it.
    if priorities.turns < 1 and game.actions_left == 0:
        odds *= priorities.turns
    on_claiming = priorities.count_pull[CLAIMED] - (worth_of_action(lookups, priorities) if others else 0.0)
    return objective.points * (2 * odds - 1) + w.keeping + odds * on_claiming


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
    elif objective.kind == EACH_ROW:
        for row in range(rules.row_count):
            priorities.row_pull[row] += pull * (seat.taken[row] < objective.count)
    else:
        priorities.row_pull[row_nearest_empty(rules, lookups, seat)] += pull


@kernel
def weigh_objectives(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, cards: int
) -> None:
    """Adds the pulls of those among `cards` that the player may claim. Those with needs pull already."""
    seat, shape = game.seats[game.seat], local(ShapeProgress)
    cards &= 0 if seat.bans.objectives else (seat.personal | game.common) & ~lookups.count_objectives
    ground = ground_ahead(rules, game, priorities) if cards & ~lookups.row_objectives else no_cells()
    tiles = tiles_to_come(game, priorities)
    for card in members(cards):
        objective = rules.objectives[card]
        if objective.kind == SHAPE and seat.tiles_taken == 0:
            continue
        effort = effort_of(rules, lookups, game, w, objective, ground, shape)
        if effort == 0:
            continue
        pull = stake_of(rules, game, w, priorities, card) * odds_of(tiles, effort) / (effort + abs(w.dawdling))
        if objective.kind != SHAPE:
            _pull_for(rules, lookups, seat, w, priorities, objective, pull)
        elif priorities.shapes < MAX_SHAPES:
            priorities.shape_cells[priorities.shapes], priorities.shape_pull[priorities.shapes] = (
                shape.cells,
                w.shape * pull,
            )
            priorities.shapes += 1


@kernel
def worth_of_claiming(rules: Rules, game: GameState, w: Weights, priorities: Priorities, card: int) -> float:
    personal = game.seats[game.seat].personal >> card & 1
    urgency = 1 + (w.claiming - 1) * priorities.future
    points = rules.objectives[card].points * (1 + personal) * urgency + priorities.count_pull[CLAIMED]
    return points + (w.claim_personal * priorities.future if personal else w.claim_common)
