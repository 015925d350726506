"""What matters now to the player to move, given the time left and the majorities."""

import math
from typing import Annotated

from sims.engine import rulebook as book
from sims.engine.rulebook import COUNT_KINDS, EVERY_ROW, FIRST_ELEMENT, REGIONS, TILES, CountRule, Rules
from sims.engine.scoring import (
    BySeat,
    count_all,
)
from sims.engine.state import NOTHING, GameState, Seat
from sims.engine.turn_order import place_of
from sims.native.bits import members
from sims.native.compiler import inlined, kernel
from sims.native.lowering import clear, local
from sims.native.structs import Array, Int16, Int32, Struct
from sims.players.compiled.lookups import UNIT, Lookups
from sims.players.compiled.weights import Weights
from sims.rules import limits

_MOST_PULL = 45.0
_USUAL_HAND = 4.0
_USUAL_TURNS_PER_OPENING = 3.0
_OPENINGS_OF_PRIOR = 5.0


class Priorities(Struct):
    """A pull is what one more of something is worth, in points."""

    pulls: Annotated[Array[Int16], 2 * REGIONS]  # matches `Lookups.closeness`
    pulled: int  # the set of those that are not 0
    row_pull: Annotated[Array[float], limits.MAX_ROWS]
    opening_pull: Annotated[Array[float], limits.MAX_ROWS]  # for a restaurant of that row
    count_pull: Annotated[Array[float], COUNT_KINDS]  # for the counts that no region or row narrows
    counts_pulled: int  # the set of those that a card pulls towards
    pigeon_pull: float  # for a pigeon card, beyond the worth of a boxed one
    turns: float  # left after this one
    future: float  # from 0 on the last turn towards 1
    income_worth: float
    tense_regions: int  # those in which one more tile would change the pulls much
    tense_rows: int
    lead: float  # over the best rival, worked out when first needed
    tiles_at_lead: int  # that the player had then
    row_discount: Annotated[Array[Int16], limits.MAX_ROWS]
    # By open restaurant, in the units of `pulls`. They are set only under rules in which a restaurant has a power.
    terrace_pull: Annotated[Array[Int32], limits.MAX_RESTAURANTS]
    neighbour_pull: Annotated[Array[Int32], limits.MAX_RESTAURANTS]


@kernel
def soft_sign(value: float, scale: float) -> float:
    return value / (abs(value) + scale)


@kernel
def rounds_waited(game: GameState) -> int:
    return game.round - (game.openings[game.opened - 1].round if game.opened else 0)


@kernel
def turns_to_empty_rows(rules: Rules, lookups: Lookups, seat: Seat) -> float:
    cost, counted = 0, 0
    if rules.end_rows >= rules.row_count:
        for row in members((1 << rules.row_count) - 1):
            cost += lookups.cost_to_empty[row][seat.taken[row]]
        return cost / (seat.income + 1)
    for _ in range(rules.end_rows):
        cheapest = 1 << 30
        for row in members((1 << rules.row_count) - 1 & ~counted):
            cheapest = min(cheapest, lookups.cost_to_empty[row][seat.taken[row]] << 8 | row)
        cost += cheapest >> 8
        counted |= 1 << (cheapest & 255)
    return cost / (seat.income + 1)


@kernel
def turns_left(rules: Rules, lookups: Lookups, game: GameState, w: Weights) -> float:
    if game.end_reason != NOTHING:
        return game.last_round - game.round
    place = place_of(rules, game, game.seat)
    played = max(game.round - 1, 0) * rules.players + place
    per_opening = (played + _OPENINGS_OF_PRIOR * _USUAL_TURNS_PER_OPENING) / (game.opened + _OPENINGS_OF_PRIOR)
    openings = rules.end_restaurants - game.opened - 0.5
    for index in range(rules.players):
        openings -= w.rivals_cards * (game.seats[index].hand.size - _USUAL_HAND) * (index != game.seat)
    turns = w.horizon * openings * per_opening / rules.players + w.extra_turns
    turns += w.stalemate * rounds_waited(game)
    for index in range(rules.players):
        if game.seats[index].rows_emptied + 2 >= rules.end_rows and game.seats[index].tiles_taken > 12:
            turns = min(turns, turns_to_empty_rows(rules, lookups, game.seats[index]) + 0.5)
    if not rules.end_immediately:
        turns += 0.5 - (place + 0.5) / rules.players
    return min(max(turns, 0.0) + rules.rounds_after_end, game.last_round - game.round)


@kernel
def in_units(points: float) -> int:
    """Capped, so that sums of pulls fit in 16 bits."""
    return int(max(-_MOST_PULL, min(points, _MOST_PULL)) * UNIT)


@kernel
def pull_towards(priorities: Priorities, region: int, points: float, approach: float) -> None:
    for index, amount in ((region, points), (REGIONS + region, points * approach * priorities.future)):
        priorities.pulls[index] = in_units(priorities.pulls[index] / UNIT + amount)
        priorities.pulled |= (priorities.pulls[index] != 0) << index


@kernel
def pull_count(priorities: Priorities, count: CountRule, points: float, approach: float) -> None:
    if count.regions:
        for region in members(count.regions):
            pull_towards(priorities, region, points, approach)
    elif count.row == EVERY_ROW:
        priorities.count_pull[count.kind] += points
        priorities.counts_pulled |= (points != 0) << count.kind
    elif count.kind == book.ROW_TILES:
        priorities.row_pull[count.row] += points
    else:
        priorities.opening_pull[count.row] += points


@inlined
def _swing(rules: Rules, game: GameState, majority: CountRule, spread: float) -> float:
    """The expected points that one more count brings."""
    counts = local(BySeat)
    count_all(rules, game, majority, game.seat, counts)
    mine, last, places = counts.of[game.seat], rules.majority_points[rules.players - 1], 0.0
    for index in range(rules.players):
        if index != game.seat:
            gap = mine - counts.of[index] + 0.5
            places += spread / (spread * spread + gap * gap) if mine or gap < 0 else 1 / (1 + spread)
    first_count = last / (1 + spread) if mine == 0 else 0.0
    return 0.4 * places * (rules.majority_points[0] - last) / (rules.players - 1) + first_count


@kernel
def is_wide(count: CountRule) -> bool:
    """It counts the tiles in a half of the square, or in all of it."""
    return 0 < count.regions < 1 << FIRST_ELEMENT


@kernel
def pace_of(majority: CountRule) -> float:
    """How fast its counts move."""
    is_brisk = majority.kind in (book.MONEY, book.INCOME, book.ROW_TILES, book.LARGEST_GROUP)
    return 1.5 if is_wide(majority) else 1.0 if is_brisk else 0.5


@kernel
def weigh_majorities(rules: Rules, game: GameState, w: Weights, priorities: Priorities, of_tiles: bool) -> None:
    """Those that count tiles in a region, or the others."""
    card = rules.majority_cards[game.majority_card]
    drift = abs(w.majority_spread) * math.sqrt(priorities.turns)
    for index in range(card.size):
        majority = card.of[index]
        if (majority.kind == TILES) != of_tiles:
            continue
        is_half = is_wide(majority)
        emphasis = w.majority_halves if is_half else 1.0 if majority.kind == TILES else w.majority_others
        spread = 0.4 + pace_of(majority) * drift
        points = w.majority * emphasis * _swing(rules, game, majority, spread)
        pull_count(priorities, majority, points, 0.0 if is_half else w.majority_approach)


@kernel
def set_horizon(rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities) -> None:
    """The time left, and what it makes income worth. Nothing pulls yet."""
    clear(priorities.pulls)
    clear(priorities.row_pull)
    clear(priorities.opening_pull)
    clear(priorities.count_pull)
    clear(priorities.row_discount)
    priorities.pulled = priorities.counts_pulled = priorities.tense_regions = priorities.tense_rows = 0
    priorities.tiles_at_lead = NOTHING
    priorities.turns = turns_left(rules, lookups, game, w)
    priorities.future = priorities.turns / (priorities.turns + 1.5)
    appeal = w.income / (1 + abs(w.rich) * game.seats[game.seat].income * 0.1)
    priorities.income_worth = appeal * priorities.turns * (1 + w.compounding * priorities.turns)


@kernel
def may_build(rules: Rules, game: GameState) -> bool:
    return game.builds < rules.builds_per_turn


@kernel
def next_budget(rules: Rules, game: GameState) -> int:
    """Of the player's next build, in this turn or the one after."""
    seat = game.seats[game.seat]
    return seat.income + seat.saved_money - game.income_used * may_build(rules, game)
