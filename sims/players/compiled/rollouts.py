"""Playing a move out in a world dealt from the mover's view: to the end, or for a few turns."""

from sims.engine.chance import nth
from sims.engine.hidden import redeal_hidden
from sims.engine.legal import legal
from sims.engine.moves import Moves
from sims.engine.rulebook import Rules
from sims.engine.scoring import score
from sims.engine.state import NOTHING, OVER, Game
from sims.engine.step import step
from sims.native.compiler import kernel
from sims.native.lowering import copy_into, local
from sims.native.structs import Array, Struct
from sims.players.compiled.choosing import choose
from sims.players.compiled.features import Features, read_features
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.weights import Weights


class Rollout(Struct):
    move: int  # or NOTHING, to go on from where the rollout before it stopped
    world: int  # the stream that deals the hidden cards; moves are compared in the same worlds
    turns: int  # it stops when this many have ended, counting the mover's
    over: bool
    win: float  # the mover's share, as the seats stand where it stops


@kernel
def _turn(rules: Rules, game: Game) -> int:
    return game.round * rules.players + game.seat


def play_rollouts(
    rules: Rules, lookups: Lookups, game: Game, w: Weights, rollouts: Array[Rollout], features: Array[Features]
) -> None:
    """One style plays every seat. `features` is empty, or has a place for each seat of each rollout."""
    moves, world, plain = local(Moves), local(Game), local(Weights)
    copy_into(plain, w)
    # A tuned style's sense of time is bent to suit its other weights.
    plain.horizon, plain.extra_turns, plain.rivals_cards, plain.stalemate = 1.0, 1.0, 0.1, 0.0
    for index in range(len(rollouts)):
        rollout = rollouts[index]
        if rollout.move != NOTHING:
            copy_into(world, game)
            redeal_hidden(rules, world, game.seat, rollout.world)
            for seat in range(rules.players):
                world.seats[seat].stream = nth(rollout.world, 3 + seat)
            step(rules, world, rollout.move)
        while world.phase != OVER and _turn(rules, world) < _turn(rules, game) + rollout.turns:
            legal(rules, world, moves)
            step(rules, world, choose(rules, lookups, world, w, moves))
        score(rules, world)
        winners = 0
        for seat in range(rules.players):
            winners += world.seats[seat].score.rank == 1
            if len(features) and world.phase == OVER:
                features[index * rules.players + seat].score = world.seats[seat].score.total
            elif len(features):
                read_features(rules, lookups, world, plain, seat, features[index * rules.players + seat])
        rollout.over, rollout.win = world.phase == OVER, (world.seats[game.seat].score.rank == 1) / winners
