"""Objectives that ask for counts: how far off each is, and what a step towards it is worth."""

import math

from sims.engine.counts import count_of
from sims.engine.rulebook import CLAIMED, CountRule, Counts, Rules
from sims.engine.state import GameState, Seat
from sims.native.bits import members, popcount
from sims.native.compiler import kernel, rare
from sims.players.compiled.growth import growth_of
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.priorities import Priorities, is_wide, pull_count
from sims.players.compiled.weights import Weights


@kernel
def _gap(rules: Rules, game: GameState, need: CountRule) -> int:
    return max(need.at_least - count_of(rules, game, game.seats[game.seat], need, True), 0)


@rare
def strain_of(rules: Rules, game: GameState, priorities: Priorities, needs: Counts) -> float:
    """0 if they are met, and 1 if the odds of meeting them are even."""
    total = 0.0
    for need in range(needs.size):
        share = _gap(rules, game, needs.of[need]) / (growth_of(rules, game, priorities, needs.of[need]) + 0.01)
        total += share * share * share * share
    return math.sqrt(total)


@kernel
def penalty_of(rules: Rules, seat: Seat, card: int) -> int:
    """For failing it as a personal objective. It is nothing while the seat has a pardon for each."""
    is_pardoned = seat.pardons > 0 and seat.pardons >= popcount(seat.personal | 1 << card)
    return 0 if is_pardoned else rules.objectives[card].penalty


@kernel
def stake_of(rules: Rules, game: GameState, w: Weights, priorities: Priorities, card: int) -> float:
    """A personal objective also costs its penalty if it fails."""
    seat = game.seats[game.seat]
    points = rules.objectives[card].points
    if seat.personal >> card & 1:
        stake = (points + penalty_of(rules, seat, card)) * w.objective
    else:
        stake = points * w.common_objective
    return stake + priorities.count_pull[CLAIMED]


@rare
def weigh_needs(rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities) -> None:
    seat = game.seats[game.seat]
    for card in members(0 if seat.bans.objectives else (seat.personal | game.common) & lookups.count_objectives):
        needs, unmet = rules.needs[card], 0
        for index in range(needs.size):
            unmet += _gap(rules, game, needs.of[index]) > 0
        strain = strain_of(rules, game, priorities, needs)
        hope = stake_of(rules, game, w, priorities, card) / (1 + strain * strain)
        for index in range(needs.size):
            need, gap = needs.of[index], _gap(rules, game, needs.of[index])
            if gap:
                approach = w.objective_approach * (0.3 if is_wide(need) else 1.0)
                pull_count(priorities, need, hope / unmet / (gap + abs(w.dawdling)), approach)
