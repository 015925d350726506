"""A style's or a trained player's score for every legal move of many games."""

import math

from sims.engine.legal import legal
from sims.engine.moves import Moves
from sims.engine.rulebook import Rules
from sims.engine.state import GameState
from sims.native.lowering import local
from sims.native.structs import Array, Int32
from sims.players.compiled.choosing import weigh
from sims.players.compiled.expert.choosing import rank
from sims.players.compiled.expert.network import Expert
from sims.players.compiled.expert.planning import ExpertPlan, forget_expert_plan
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.planning import TurnPlan, forget
from sims.players.compiled.scores import Scores
from sims.players.compiled.weights import Weights


def weigh_every_move(
    rules: Rules, games: Array[GameState], places: Array[int], starts: Array[int], codes: Array[Int32],
    lookups: Lookups, w: Weights, plan: TurnPlan, points: Array[float],
) -> None:  # fmt: skip
    """Gives the scores of `Heuristic.scores`. The `plan` is scratch, since each position is weighed afresh."""
    moves = local(Moves)
    scores = local(Scores)
    scores.margin = math.inf
    scores.of_every_cell = True
    for number in range(len(places)):
        start = starts[number]
        moves.size = starts[number + 1] - start
        for index in range(moves.size):
            moves.codes[index] = codes[start + index]
        forget(plan)
        weigh(rules, lookups, games[places[number]], w, plan, moves, scores)
        for row in range(start, starts[number + 1]):
            points[row] = scores.of[row - start]


def rank_every_move(
    rules: Rules, games: Array[GameState], places: Array[int], starts: Array[int], codes: Array[Int32],
    lookups: Lookups, w: Weights, expert: Expert, plan: ExpertPlan, points: Array[float],
) -> None:  # fmt: skip
    """Turns the heuristic's `points` into those of `Trained.scores`: moves that it does not consider come last."""
    moves = local(Moves)
    ranking = plan.ranking
    for number in range(len(places)):
        game = games[places[number]]
        legal(rules, game, moves)
        if moves.size < 2:
            for row in range(starts[number], starts[number + 1]):
                points[row] = 0.0
            continue
        forget_expert_plan(plan)
        rank(rules, lookups, game, w, expert, plan, moves)

        worst_considered = math.inf
        for index in range(ranking.question.count):
            worst_considered = min(worst_considered, ranking.worths[index])
        best = -math.inf
        for row in range(starts[number], starts[number + 1]):
            best = max(best, points[row])
        for row in range(starts[number], starts[number + 1]):
            points[row] += worst_considered - 1 - best
            for index in range(ranking.question.count):
                if ranking.moves[index] == codes[row]:
                    points[row] = ranking.worths[index]
