"""What everyone sees: how far the game has come, and how each seat stands."""

import math
from typing import Annotated

from sims.engine import state
from sims.engine.pigeons import copies_held
from sims.engine.rulebook import Rules
from sims.engine.scoring import BySeat, visible_points
from sims.engine.state import NOTHING, GameState
from sims.engine.turn_order import next_place_of, place_of, turns_until
from sims.native.bits import popcount
from sims.native.compiler import kernel
from sims.native.lowering import copy_into, local
from sims.native.structs import Array, Struct
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.priorities import Priorities, may_build, rounds_waited, soft_sign, turns_to_empty_rows
from sims.players.compiled.ruleset_traits import RulesetTraits
from sims.rules.limits import MAX_PLAYERS


class TableFeatures(Struct):
    players: float
    is_duel: float
    round: float
    to_open: float
    last_opening: float
    last_two: float
    last_three: float
    is_ending: float
    turns: float
    future: float
    waited: float
    pigeons_left: float
    pigeon_cells: float
    paving: float
    build_for_any: float
    end_immediately: float
    builds_per_turn: float
    cards_held: float
    income: float


class RuleFeatures(Struct):
    traits: RulesetTraits
    end_is_near: float  # by the last round, where that is known
    is_last_round: float
    is_last_but_one: float
    kinds_gone: float  # of the usual eight on offer


class TurnFeatures(Struct):
    actions_left: float
    may_build: float
    budget: float
    is_drawing: float
    is_discarding: float
    is_free: float
    may_cover: float


class SeatFeatures(Struct):
    points: float  # above the table's mean
    lead: float  # over the best rival
    is_ahead: float
    income: float
    income_lead: float
    cards: float
    pigeons: float
    objectives: float
    restaurants: float
    wait: float
    place: float
    turn_to_come: float  # in this round
    near_emptying: float


class Standings(Struct):
    of: Annotated[Array[SeatFeatures], MAX_PLAYERS]


@kernel
def read_table(rules: Rules, game: GameState, priorities: Priorities, table: TableFeatures) -> None:
    to_open = (rules.end_restaurants - game.opened) * (game.end_reason == NOTHING)
    table.players, table.is_duel, table.round, table.to_open = rules.players, rules.players == 2, game.round, to_open
    table.last_opening, table.last_two, table.last_three = to_open <= 1, to_open <= 2, to_open <= 3
    table.is_ending, table.turns, table.future = game.end_reason != NOTHING, priorities.turns, priorities.future
    table.waited, table.pigeons_left = min(rounds_waited(game), 6), min(game.pigeons.size, 8)
    usable = game.free & ~game.contested
    table.pigeon_cells, table.paving = len(usable & rules.pigeon_cells), math.sqrt(len(usable))
    table.build_for_any, table.end_immediately = rules.build_for_any, rules.end_immediately
    table.builds_per_turn, cards, income = rules.builds_per_turn, 0, 0
    for seat in range(rules.players):
        cards, income = cards + game.seats[seat].hand.size, income + game.seats[seat].income
    table.cards_held, table.income = cards / rules.players, income / rules.players


@kernel
def read_rules(lookups: Lookups, game: GameState, read: RuleFeatures) -> None:
    copy_into(read.traits, lookups.traits)
    left = game.last_round - game.round
    read.end_is_near, read.is_last_round, read.is_last_but_one = (
        max(2 - left / 6, 0.0),
        2 * (left == 0),
        2 * (left == 1),
    )
    read.kinds_gone = (8 - popcount(game.on_offer & lookups.payable_with[0])) / 3


@kernel
def place_shift(rules: Rules, game: GameState) -> float:
    """How much later the seat to move plays in the next round, as things stand."""
    return next_place_of(rules, game, game.seat) - place_of(rules, game, game.seat)


@kernel
def read_turn(rules: Rules, game: GameState, turn: TurnFeatures) -> None:
    turn.actions_left, turn.may_build, turn.budget = game.actions_left, may_build(rules, game), game.budget
    turn.is_drawing, turn.is_discarding = game.phase == state.DRAWING, game.phase == state.DISCARDING
    turn.is_free, turn.may_cover = game.phase == state.PLACING_FREE, game.covers_waiting != 0 or game.crowded != 0


@kernel
def read_standings(rules: Rules, lookups: Lookups, game: GameState, standings: Standings) -> None:
    points, total, now = local(BySeat), 0, place_of(rules, game, game.turn_of)
    visible_points(rules, game, points)
    for index in range(rules.players):
        total += points.of[index]
    for index in range(rules.players):
        seat, standing, best, richest = game.seats[index], standings.of[index], -(1 << 30), 0
        for rival in range(rules.players):
            if rival != index:
                best, richest = max(best, points.of[rival]), max(richest, game.seats[rival].income)
        standing.points, standing.lead = points.of[index] - total / rules.players, points.of[index] - best
        standing.is_ahead = soft_sign(standing.lead, 4.0)
        standing.income, standing.income_lead = seat.income, seat.income - richest
        standing.cards, standing.pigeons = seat.hand.size, copies_held(seat, -1)
        standing.objectives, standing.restaurants = popcount(seat.personal), popcount(seat.restaurants)
        place = place_of(rules, game, index)
        standing.wait, standing.place = turns_until(rules, game, index) / rules.players, place / (rules.players - 1)
        standing.turn_to_come = place >= now
        standing.near_emptying = 3 / (3 + turns_to_empty_rows(rules, lookups, seat))
