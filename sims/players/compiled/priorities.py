"""What matters now to the player to move, given the time left, the majorities and the lead."""

import math
from typing import Annotated

from sims.engine.objectives import claimable
from sims.engine.rulebook import FIRST_ELEMENT, MOST_MONEY, MOST_TILES, REGIONS, Majority, Rules
from sims.engine.scoring import BySeat, count_all, failed_objectives, objective_points, visible_points
from sims.engine.state import NOTHING, Game, Seat
from sims.native.bitboard import Bitboard
from sims.native.bits import members, popcount
from sims.native.compiler import inlined, kernel
from sims.native.lowering import clear, local
from sims.native.structs import Array, Int16, Struct
from sims.players.compiled.lookups import UNIT, Lookups
from sims.players.compiled.weights import Weights
from sims.rules import limits

MAX_SHAPES = 8
_MOST_PULL = 45.0
_USUAL_HAND = 4.0
_USUAL_TURNS_PER_OPENING = 3.0
_OPENINGS_OF_PRIOR = 5.0


class Priorities(Struct):
    """A pull is what one more of something is worth, in points."""

    pulls: Annotated[Array[Int16], 2 * REGIONS]  # matches `Lookups.closeness`
    shape_cells: Annotated[Array[Bitboard], MAX_SHAPES]
    shape_pull: Annotated[Array[float], MAX_SHAPES]
    shapes: int
    row_pull: Annotated[Array[float], limits.MAX_ROWS]
    majority_pull: Annotated[Array[float], 4]  # by kind of majority, for those that count no tiles
    turns: float  # left after this one
    future: float  # from 0 on the last turn towards 1
    income_worth: float


@kernel
def soft_sign(value: float, scale: float) -> float:
    return value / (abs(value) + scale)


@kernel
def rounds_waited(game: Game) -> int:
    return game.round - (game.openings[game.opened - 1].round if game.opened else 0)


@kernel
def _turns_to_empty_rows(rules: Rules, lookups: Lookups, seat: Seat) -> float:
    cost, counted = 0, 0
    for _ in range(rules.end_rows):
        cheapest = 1 << 30
        for row in members((1 << rules.row_count) - 1 & ~counted):
            cheapest = min(cheapest, lookups.cost_to_empty[row][seat.taken[row]] << 8 | row)
        cost += cheapest >> 8
        counted |= 1 << (cheapest & 255)
    return cost / (seat.income + 1)


@kernel
def turns_left(rules: Rules, lookups: Lookups, game: Game, w: Weights) -> float:
    if game.end_reason != NOTHING:
        return 0.0
    played = max(game.round - 1, 0) * rules.players + game.seat
    per_opening = (played + _OPENINGS_OF_PRIOR * _USUAL_TURNS_PER_OPENING) / (game.opened + _OPENINGS_OF_PRIOR)
    openings = rules.end_restaurants - game.opened - 0.5
    for index in range(rules.players):
        openings -= w.rivals_cards * (game.seats[index].hand.size - _USUAL_HAND) * (index != game.seat)
    turns = w.horizon * openings * per_opening / rules.players + w.extra_turns
    turns += w.stalemate * rounds_waited(game)
    for index in range(rules.players):
        if game.seats[index].rows_emptied + 2 >= rules.end_rows and game.seats[index].tiles_taken > 12:
            turns = min(turns, _turns_to_empty_rows(rules, lookups, game.seats[index]) + 0.5)
    if not rules.end_immediately:
        turns += 0.5 - (game.seat + 0.5) / rules.players
    return max(0.0, min(turns, rules.max_rounds - game.round))


@kernel
def in_units(points: float) -> int:
    """Capped, so that sums of pulls fit in 16 bits."""
    return int(max(-_MOST_PULL, min(points, _MOST_PULL)) * UNIT)


@kernel
def pull_towards(priorities: Priorities, region: int, points: float, approach: float) -> None:
    for index, amount in ((region, points), (REGIONS + region, points * approach * priorities.future)):
        priorities.pulls[index] = in_units(priorities.pulls[index] / UNIT + amount)


@inlined
def _swing(rules: Rules, game: Game, majority: Majority, spread: float) -> float:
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
def _is_half(majority: Majority) -> bool:
    return majority.kind == MOST_TILES and majority.regions < 1 << FIRST_ELEMENT


@kernel
def pace_of(majority: Majority) -> float:
    """How fast its counts move."""
    return 1.5 if _is_half(majority) else 1.0 if majority.kind == MOST_MONEY else 0.5


@kernel
def weigh_majorities(rules: Rules, game: Game, w: Weights, priorities: Priorities, of_tiles: bool) -> None:
    """Those that count tiles, or the others."""
    card = rules.majority_cards[game.majority_card]
    drift = abs(w.majority_spread) * math.sqrt(priorities.turns)
    for index in range(card.size):
        majority = card.majorities[index]
        if (majority.kind == MOST_TILES) != of_tiles:
            continue
        is_half = _is_half(majority)
        emphasis = w.majority_halves if is_half else 1.0 if majority.kind == MOST_TILES else w.majority_others
        points = w.majority * emphasis * _swing(rules, game, majority, 0.4 + pace_of(majority) * drift)
        priorities.majority_pull[majority.kind] += points
        for region in members(majority.regions):
            pull_towards(priorities, region, points, 0.0 if is_half else w.majority_approach)


@kernel
def set_priorities(rules: Rules, lookups: Lookups, game: Game, w: Weights, priorities: Priorities) -> None:
    """It leaves out the pulls that only a choice of site or cell needs."""
    clear(priorities.pulls)
    clear(priorities.row_pull)
    clear(priorities.majority_pull)
    priorities.shapes = 0
    priorities.turns = turns_left(rules, lookups, game, w)
    priorities.future = priorities.turns / (priorities.turns + 1.5)
    weigh_majorities(rules, game, w, priorities, False)
    appeal = w.income / (1 + abs(w.rich) * game.seats[game.seat].income * 0.1)
    priorities.income_worth = (
        appeal * priorities.turns * (1 + w.compounding * priorities.turns) + priorities.majority_pull[MOST_MONEY]
    )


@kernel
def lead_at_the_end(rules: Rules, lookups: Lookups, game: Game, actions: int) -> float:
    """Over the best rival, if this many of the turn's actions went to setting off the end."""
    me, best, spare_action = game.seats[game.seat], -math.inf, game.actions_left > actions
    points = local(BySeat)
    visible_points(rules, game, points)
    for index in range(rules.players):
        if index != game.seat:
            rival = game.seats[index]
            last_turn = 1.5 * rival.income if index > game.seat and not rules.end_immediately else 0.0
            at_risk = lookups.hidden_objective * popcount(rival.personal)
            best = max(best, points.of[index] + last_turn - at_risk)
    lead = points.of[game.seat] - best
    in_time = claimable(rules, game) if spare_action else 0
    lead += objective_points(rules, in_time) - objective_points(rules, failed_objectives(me) & ~in_time)
    if spare_action and not game.has_built:
        lead += me.income
    return lead


@kernel
def worth_of_ending(rules: Rules, lookups: Lookups, game: Game, w: Weights, gain: float, actions: int) -> float:
    """For actions that score `gain` and set off the end."""
    lead = lead_at_the_end(rules, lookups, game, actions) + gain
    return w.ending * soft_sign(lead - w.lead_needed, 4.0) + abs(w.impatience) * rounds_waited(game)
