"""What keeping or sharing an objective would do."""

from sims.engine import moves as verbs
from sims.engine.moves import subject_of, verb_of
from sims.engine.rulebook import Rules
from sims.engine.state import GameState
from sims.native.bits import popcount
from sims.native.compiler import kernel
from sims.native.lowering import local
from sims.native.structs import Struct
from sims.players.compiled.expert.goals import Goals, Hopes, add_hopes, read_goal
from sims.players.compiled.expert.situation import Notes
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.objectives import ground_ahead
from sims.players.compiled.weights import Weights


class ObjectiveMove(Struct):
    behind: float
    is_best: float
    keeps: float
    gap: float
    odds: float
    regions: float
    hopes: Hopes


@kernel
def read_objective_move(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, notes: Notes, move: int, read: ObjectiveMove
) -> None:
    goals = local(Goals)
    ground = ground_ahead(rules, game, notes.priorities)
    read_goal(rules, lookups, game, w, notes.priorities, subject_of(move), ground, goals, 0)
    add_hopes(goals, 0, notes.ground.reach, notes.ground.rows, read.hopes)
    read.keeps, read.gap, read.odds = verb_of(move) == verbs.KEEP, goals.of[0].gap, goals.of[0].odds
    read.regions = popcount(goals.of[0].regions)
