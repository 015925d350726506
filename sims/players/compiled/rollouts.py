"""Playing a move out in a world dealt from the mover's view: to the end, or for a few rounds."""

import math

from sims.engine.chance import nth
from sims.engine.hidden import redeal_hidden
from sims.engine.legal import legal
from sims.engine.moves import Moves
from sims.engine.native.bits import members
from sims.engine.native.compiler import kernel
from sims.engine.native.lowering import copy_into, local
from sims.engine.native.structs import Array, Struct
from sims.engine.objectives import is_met
from sims.engine.rulebook import PIGEON_KINDS, Rules
from sims.engine.scoring import score
from sims.engine.state import OVER, Game, Seat
from sims.engine.step import step
from sims.players.compiled.guide import Guide
from sims.players.compiled.heuristic import choose
from sims.players.compiled.outlook import turns_left
from sims.players.compiled.weights import Weights

# In points, for a game that is cut short.
_INCOME_PER_TURN = 1.3
_CARD, _CARD_PER_TURN = 0.5, 0.3
_PIGEON = 1.5


class Rollout(Struct):
    move: int
    world: int  # the stream that deals the hidden cards; moves are compared in the same worlds
    last_round: int  # it stops when the mover's turn comes after this round
    margin: float  # over the best rival
    win: float  # as the seats stand where it stops


@kernel
def _prospects(rules: Rules, seat: Seat, turns: float) -> float:
    """What a seat should still add to its score."""
    points = _INCOME_PER_TURN * turns * seat.income + (_CARD + _CARD_PER_TURN * turns) * seat.hand.size
    for pigeon in range(PIGEON_KINDS):
        points += _PIGEON * (seat.playable[pigeon] + seat.fresh[pigeon])
    for card in members(seat.personal):
        odds = 0.9 if is_met(rules, seat, rules.objectives[card]) else 0.7 * turns / (turns + 1.5)
        points += 2 * odds * rules.objectives[card].points
    return points


def play_rollouts(rules: Rules, guide: Guide, game: Game, w: Weights, rollouts: Array[Rollout]) -> None:
    """One style plays every seat."""
    moves, world, plain = local(Moves), local(Game), local(Weights)
    copy_into(plain, w)
    # A tuned style's sense of time is bent to suit its other weights.
    plain.horizon, plain.extra_turns, plain.rivals_cards, plain.stalemate = 1.0, 1.0, 0.1, 0.0
    for index in range(len(rollouts)):
        rollout = rollouts[index]
        copy_into(world, game)
        redeal_hidden(rules, world, rollout.world)
        for seat in range(rules.players):
            world.seats[seat].stream = nth(rollout.world, 3 + seat)
        move = rollout.move
        while True:
            step(rules, world, move)
            if world.phase == OVER or (world.round > rollout.last_round and world.seat == game.seat):
                break
            legal(rules, world, moves)
            move = choose(rules, guide, world, w, moves)
        score(rules, world)
        mine, best, winners = 0.0, -math.inf, 0
        for seat in range(rules.players):
            points = float(world.seats[seat].score.total)
            if world.phase != OVER:
                points += _prospects(rules, world.seats[seat], turns_left(rules, guide, world, plain))
            mine, best = (points, best) if seat == game.seat else (mine, max(best, points))
            winners += world.seats[seat].score.rank == 1
        rollout.margin, rollout.win = mine - best, (world.seats[game.seat].score.rank == 1) / winners
