"""What a player has worked out in its turn, and keeps for as long as its own moves leave it true."""

import math
from typing import Annotated

from sims.engine import moves as verbs
from sims.engine.hands import coins_in
from sims.engine.moves import cell_of, subject_of, verb_of
from sims.engine.rulebook import ALWAYS, Rules
from sims.engine.state import BUILDING, NOTHING, PLACING_FREE, GameState
from sims.engine.terraces import beside, row_of
from sims.native.bitboard import CELLS, spot
from sims.native.bits import members
from sims.native.compiler import kernel
from sims.native.maps import is_in
from sims.native.structs import Array, Struct
from sims.players.compiled.aims import set_priorities
from sims.players.compiled.cells import Stall, Survey, paint_pulls, paint_room, touch_up_room
from sims.players.compiled.collecting import Wishlist
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.objectives import Shapes, weigh_objectives, weigh_shape, weigh_shapes
from sims.players.compiled.priorities import Priorities, weigh_majorities
from sims.players.compiled.prizes import COUNTS_OF_CELLS, paint_prizes
from sims.players.compiled.spending import Shop
from sims.players.compiled.weights import Weights
from sims.rules.limits import MAX_RESTAURANTS


class TurnPlan(Struct):
    """One of all zeros holds nothing."""

    priorities: Priorities
    shapes: Shapes
    survey: Survey
    stalls: Annotated[Array[Stall], MAX_RESTAURANTS]
    wishlist: Wishlist
    has_wishlist: bool
    shop: Shop
    has_shop: bool  # for the next build, on average cells
    best_draw: float  # the worth of the best card on offer, when the cards were last weighed
    basket_rows: int  # those that the budget was to be spent on, when they were last priced
    weighed: int  # the restaurants whose best cell is known, as it was when they were last weighed
    outdated: int  # those of them whose cells may be worth more or less by now
    roomy: int  # those of them that had a cell
    # How things stood, to tell what has changed since.
    made: int  # the number of the decision for which it was made
    round: int
    seat: int
    coins: int
    covers: int
    was_building: bool
    covers_waiting: int
    last_move: int
    next_decision: int


@kernel
def forget(plan: TurnPlan) -> None:
    plan.next_decision = NOTHING


@kernel
def note_move(game: GameState, plan: TurnPlan, move: int) -> None:
    """For a move that was weighed with the plan, and is about to be played."""
    plan.last_move, plan.next_decision = move, game.decisions + 1
    plan.was_building, plan.covers_waiting = game.building, game.covers_waiting


@kernel
def is_building(game: GameState) -> bool:
    return game.phase in (BUILDING, PLACING_FREE)


@kernel
def _is_same_turn(game: GameState, plan: TurnPlan) -> bool:
    """With no move since the plan's last."""
    return plan.next_decision == game.decisions and plan.seat == game.seat and 0 < plan.round == game.round


@kernel
def _still_holds(rules: Rules, game: GameState, plan: TurnPlan) -> bool:
    if not _is_same_turn(game, plan):
        return False
    verb = verb_of(plan.last_move)
    if game.building and plan.was_building:
        return game.seats[game.seat].covers == plan.covers and verb not in (verbs.KEEP, verbs.SHARE, verbs.BLOCK)
    has_same_money = coins_in(rules, game.seats[game.seat].hand) == plan.coins
    return (
        verb in (verbs.DRAW, verbs.DRAW_DECK, verbs.DISCARD, verbs.BUILD)
        and has_same_money
        and game.phase != PLACING_FREE
    )


@kernel
def _set_priorities(rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities) -> None:
    set_priorities(rules, lookups, game, w, priorities)
    weigh_objectives(rules, lookups, game, w, priorities, lookups.row_objectives)


@kernel
def weigh_regions(rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities) -> None:
    """Adds the pulls that only a choice of site or cell needs."""
    weigh_majorities(rules, game, w, priorities, True)
    weigh_objectives(rules, lookups, game, w, priorities, lookups.region_objectives)


@kernel
def _plan_build(rules: Rules, lookups: Lookups, game: GameState, w: Weights, plan: TurnPlan) -> None:
    weigh_regions(rules, lookups, game, w, plan.priorities)
    weigh_shapes(rules, lookups, game, w, plan.priorities, plan.shapes)
    paint_pulls(lookups, plan.priorities, plan.survey)
    paint_room(lookups, game, w, plan.priorities.future, plan.survey)
    paint_prizes(rules, lookups, game, w, plan.priorities, plan.shapes, plan.survey)
    plan.weighed = plan.outdated = plan.roomy = plan.basket_rows = 0
    plan.covers, plan.has_wishlist = game.seats[game.seat].covers, False


@kernel
def _touch_up(rules: Rules, lookups: Lookups, game: GameState, w: Weights, plan: TurnPlan) -> None:
    """Works out again only what the last terrace changed much."""
    restaurant, tile, priorities = subject_of(plan.last_move), cell_of(plan.last_move), plan.priorities
    in_tense_row = priorities.tense_rows >> row_of(rules, game, restaurant) & 1
    if (
        rules.regions_of[tile] & priorities.tense_regions
        or in_tense_row
        or lookups.count_objectives
        or rules.kinds_acting[ALWAYS]
    ):
        _set_priorities(rules, lookups, game, w, priorities)
        weigh_regions(rules, lookups, game, w, priorities)
        paint_pulls(lookups, priorities, plan.survey)
        plan.outdated = -1
    prizes_moved = tile in rules.pigeon_cells or priorities.counts_pulled & COUNTS_OF_CELLS != 0
    if game.seats[game.seat].tiles_taken == 1:
        weigh_shapes(rules, lookups, game, w, priorities, plan.shapes)
        prizes_moved = True
    else:
        for shape in range(plan.shapes.count):
            if is_in(plan.shapes.cells, shape * CELLS + tile):
                weigh_shape(rules, game, w, priorities, plan.shapes, shape)
                prizes_moved = True
    if tile in rules.pigeon_cells:
        plan.basket_rows = 0  # the pigeon made its whole row look better than it is
    touch_up_room(game, restaurant, tile, plan.survey)
    if prizes_moved:
        paint_prizes(rules, lookups, game, w, priorities, plan.shapes, plan.survey)
        plan.outdated = -1
    plan.weighed &= ~(1 << restaurant | game.crowded)
    changed = spot(tile) | beside(spot(tile))
    for other in members(plan.weighed):
        plan.weighed ^= bool(game.plots[other].reach & changed) << other


@kernel
def bring_up_to_date(rules: Rules, lookups: Lookups, game: GameState, w: Weights, plan: TurnPlan) -> None:
    if not _still_holds(rules, game, plan):
        _set_priorities(rules, lookups, game, w, plan.priorities)
        if not _is_same_turn(game, plan):
            plan.best_draw = math.inf
        plan.made, plan.round, plan.seat = game.decisions, game.round, game.seat
        plan.has_wishlist = plan.has_shop = False
        plan.coins = coins_in(rules, game.seats[game.seat].hand)
        if game.building or game.phase == PLACING_FREE:
            _plan_build(rules, lookups, game, w, plan)
    elif verb_of(plan.last_move) == verbs.BUILD:
        _plan_build(rules, lookups, game, w, plan)
    elif verb_of(plan.last_move) == verbs.TERRACE:
        _touch_up(rules, lookups, game, w, plan)
    if game.covers_waiting != plan.covers_waiting:
        plan.weighed = 0
