"""Playing a move out in a world dealt from the mover's view: to the end, or for a few turns."""

from sims.engine.chance import nth
from sims.engine.hidden import redeal_hidden
from sims.engine.legal import legal
from sims.engine.moves import Moves
from sims.engine.rulebook import Rules
from sims.engine.scoring import score
from sims.engine.state import OVER, GameState
from sims.engine.step import step
from sims.engine.turn_order import turn_number
from sims.native.compiler import kernel
from sims.native.lowering import copy_into, local, same
from sims.native.structs import Array, Struct
from sims.players.compiled.choosing import choose
from sims.players.compiled.features import Features, read_features
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.weights import Weights


class Rollout(Struct):
    over: bool
    win: float  # the mover's share, as the seats stand where it stops


@kernel
def _play_until(rules: Rules, lookups: Lookups, world: GameState, w: Weights, turn: int) -> None:
    moves = local(Moves)
    while world.phase != OVER and turn_number(rules, world) < turn:
        legal(rules, world, moves)
        step(rules, world, choose(rules, lookups, world, w, moves))


@kernel
def _note(
    rules: Rules, lookups: Lookups, world: GameState, w: Weights,
    mover: int, index: int, rollouts: Array[Rollout], features: Array[Features],
) -> None:  # fmt: skip
    score(rules, world)
    winners = 0
    for seat in range(rules.players):
        winners += world.seats[seat].score.rank == 1
        if len(features) and world.phase == OVER:
            features[index * rules.players + seat].score = world.seats[seat].score.total
        elif len(features):
            read_features(rules, lookups, world, w, seat, features[index * rules.players + seat])
    rollouts[index].over, rollouts[index].win = world.phase == OVER, (world.seats[mover].score.rank == 1) / winners


@kernel
def _repeat(players: int, index: int, earlier: int, rollouts: Array[Rollout], features: Array[Features]) -> None:
    copy_into(rollouts[index], rollouts[earlier])
    for seat in range(players if len(features) else 0):
        copy_into(features[index * players + seat], features[earlier * players + seat])


def play_rollouts(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights,
    moves: Array[int], worlds: Array[int], turns: Array[int],
    turn_ends: Array[GameState], rollouts: Array[Rollout], features: Array[Features],
) -> None:  # fmt: skip
    """Plays each move in each world, with one style in every seat, and notes how things stand after each of `turns`.

    A world is the stream that deals the hidden cards. Turns count from the mover's, which is the first. The results
    go by move, world and turn; `features` is empty, or has a place for each seat of each. `turn_ends` is scratch.
    """
    dealt, world, plain, now = local(GameState), local(GameState), local(Weights), turn_number(rules, game)
    copy_into(plain, w)
    # A tuned style's sense of time is bent to suit its other weights.
    plain.horizon, plain.extra_turns, plain.rivals_cards, plain.stalemate = 1.0, 1.0, 0.1, 0.0
    for guess in range(len(worlds)):
        copy_into(dealt, game)
        redeal_hidden(rules, dealt, game.seat, worlds[guess])
        for seat in range(rules.players):
            dealt.seats[seat].stream = nth(worlds[guess], 3 + seat)
        for move in range(len(moves)):
            copy_into(turn_ends[move], dealt)
            step(rules, turn_ends[move], moves[move])
            _play_until(rules, lookups, turn_ends[move], w, now + 1)
            # Two moves often make the same turn in another order, and then the rest of the game is the same too.
            twin = 0
            while not same(turn_ends[twin], turn_ends[move]):
                twin += 1
            copy_into(world, turn_ends[move])
            for stop in range(len(turns)):
                index = (move * len(worlds) + guess) * len(turns) + stop
                if twin < move:
                    _repeat(rules.players, index, index - (move - twin) * len(worlds) * len(turns), rollouts, features)
                else:
                    _play_until(rules, lookups, world, w, now + turns[stop])
                    _note(rules, lookups, world, plain, game.seat, index, rollouts, features)
