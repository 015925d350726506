"""Sets the priorities with which every decision starts."""

from sims.engine.rulebook import INCOME, MONEY, PIGEONS_DRAWN, Rules
from sims.engine.state import GameState
from sims.native.compiler import kernel
from sims.players.compiled.effects import surplus_of_pigeons
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.needs import weigh_needs
from sims.players.compiled.powers import weigh_powers
from sims.players.compiled.priorities import Priorities, set_horizon, weigh_majorities
from sims.players.compiled.weights import Weights


@kernel
def set_priorities(rules: Rules, lookups: Lookups, game: GameState, w: Weights, priorities: Priorities) -> None:
    """It leaves out the pulls that only a choice of site or cell needs."""
    set_horizon(rules, lookups, game, w, priorities)
    weigh_majorities(rules, game, w, priorities, False)
    if rules.kinds_with_powers:
        weigh_powers(rules, lookups, game, w, priorities)
    if lookups.count_objectives:
        weigh_needs(rules, lookups, game, w, priorities)
    priorities.income_worth += priorities.count_pull[MONEY] + priorities.count_pull[INCOME]
    priorities.pigeon_pull = priorities.count_pull[PIGEONS_DRAWN]
    if lookups.new_pigeons:
        priorities.pigeon_pull += surplus_of_pigeons(rules, lookups, game, w, priorities)
