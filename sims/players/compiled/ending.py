"""Whether to set off the end of the game."""

import math

from sims.engine.objectives import claimable
from sims.engine.rulebook import Rules
from sims.engine.scoring import (
    BySeat,
    failed_objectives,
    objective_penalties,
    objective_points,
    visible_points,
)
from sims.engine.state import NOTHING, GameState
from sims.engine.turn_order import place_of
from sims.native.bits import popcount
from sims.native.compiler import kernel
from sims.native.lowering import local
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.priorities import Priorities, may_build, next_budget, rounds_waited, soft_sign
from sims.players.compiled.weights import Weights


@kernel
def _rounds_after_end(rules: Rules, game: GameState) -> int:
    return min(rules.rounds_after_end, game.last_round - game.round)


@kernel
def may_hasten_end(rules: Rules, game: GameState) -> bool:
    """Whether setting off the end would make the game any shorter."""
    is_early = rules.end_immediately or game.round + rules.rounds_after_end < game.last_round
    return game.end_reason == NOTHING and is_early


@kernel
def _lead_over_rivals(rules: Rules, lookups: Lookups, game: GameState) -> float:
    """Over the best, with its last turn if it has one to come, and less its hidden objectives."""
    points, best = local(BySeat), -math.inf
    visible_points(rules, game, points)
    for index in range(rules.players):
        if index != game.seat:
            rival = game.seats[index]
            plays_later = place_of(rules, game, index) > place_of(rules, game, game.seat)
            last_turn = 1.5 * rival.income if plays_later and not rules.end_immediately else 0.0
            last_turn += 1.5 * (rival.income - game.seats[game.seat].income) * _rounds_after_end(rules, game)
            at_risk = lookups.hidden_penalty * max(popcount(rival.personal) - rival.pardons, 0)
            best = max(best, points.of[index] + last_turn - at_risk)
    return points.of[game.seat] - best


@kernel
def lead_at_the_end(rules: Rules, lookups: Lookups, game: GameState, priorities: Priorities, actions: int) -> float:
    """Over the best rival, if this many of the turn's actions went to setting off the end."""
    me, spare_action = game.seats[game.seat], game.actions_left > actions
    if priorities.tiles_at_lead != me.tiles_taken:
        priorities.lead, priorities.tiles_at_lead = _lead_over_rivals(rules, lookups, game), me.tiles_taken
    lead = priorities.lead
    in_time = claimable(rules, game) if spare_action or _rounds_after_end(rules, game) else 0
    lead += objective_points(rules, in_time) - objective_penalties(
        rules, failed_objectives(rules, me, me.personal & ~in_time)
    )
    if spare_action and may_build(rules, game):
        lead += next_budget(rules, game)
    return lead


@kernel
def worth_of_ending(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities, gain: float, actions: int
) -> float:
    """For actions that score `gain` and set off the end."""
    lead = lead_at_the_end(rules, lookups, game, priorities, actions) + gain
    return w.ending * soft_sign(lead - w.lead_needed, 4.0) + abs(w.impatience) * rounds_waited(game)
