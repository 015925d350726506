"""Playing moves out, and letting the expert judge where they lead."""

from sims.engine.chance import nth
from sims.engine.hidden import redeal_hidden, reshuffle_decks
from sims.engine.moves import Moves
from sims.engine.rulebook import Rules
from sims.engine.scoring import SEES_ALL
from sims.engine.state import DRAWING, NOTHING, OVER, GameState
from sims.engine.step import step
from sims.engine.turn_order import turn_number
from sims.native.compiler import kernel
from sims.native.lowering import copy_into, local, same
from sims.native.structs import Array
from sims.players.compiled.expert.choosing import choose_as
from sims.players.compiled.expert.evaluation import Outlook, judge
from sims.players.compiled.expert.network import Expert, Question
from sims.players.compiled.expert.planning import ExpertPlan, forget_expert_plan
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.weights import Weights


@kernel
def _play_until(rules: Rules, lookups: Lookups, world: GameState, w: Weights, expert: Expert, turn: int) -> None:
    """Set-up is always finished, since the judge knows nothing of it."""
    moves, plan = local(Moves), local(ExpertPlan)
    forget_expert_plan(plan)
    while world.phase != OVER and turn_number(rules, world) < max(turn, rules.players):
        step(rules, world, choose_as(rules, lookups, world, w, expert, plan, moves))


@kernel
def _turn_begins(rules: Rules, game: GameState) -> bool:
    is_whole = game.actions_left == rules.actions_per_turn and game.builds == 0
    return is_whole and game.phase == DRAWING and game.draws_due == 1


@kernel
def play_out(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, later: Weights, expert: Expert,
    move: int, turns: int, place: int, turn_ends: Array[GameState], outlook: Outlook,
) -> int:  # fmt: skip
    """Plays the move and the rest of its turn as `w`, then `turns` more as `later`, and returns `place`.

    Two moves often make the same turn in another order. Then it judges nothing, and returns the earlier one's place.
    The move `NOTHING` plays only as far as the judge needs.
    """
    now, world, twin = turn_number(rules, game), local(GameState), 0
    copy_into(turn_ends[place], game)
    if move != NOTHING:
        step(rules, turn_ends[place], move)
    elif _turn_begins(rules, game):
        now -= 1
    _play_until(rules, lookups, turn_ends[place], w, expert, now + 1)
    while twin < place and not same(turn_ends[twin], turn_ends[place]):
        twin += 1
    if twin == place:
        copy_into(world, turn_ends[place])
        _play_until(rules, lookups, world, later, expert, now + 1 + turns)
        judge(rules, lookups, world, expert, local(Question), outlook)
    return twin


def judge_moves(
    rules: Rules, lookups: Lookups, game: GameState, w: Weights, later: Weights, expert: Expert, viewer: int,
    moves: Array[int], worlds: Array[int], turns: int,
    turn_ends: Array[GameState], outlooks: Array[Outlook],
) -> None:  # fmt: skip
    """By world, then by move. A world is the stream that deals the hidden cards, and `turn_ends` is scratch."""
    dealt = local(GameState)
    for guess in range(len(worlds)):
        copy_into(dealt, game)
        if viewer == SEES_ALL:
            reshuffle_decks(dealt, worlds[guess])
        else:
            redeal_hidden(rules, dealt, viewer, worlds[guess])
        for seat in range(rules.players):
            dealt.seats[seat].stream = nth(worlds[guess], 3 + seat)
        for place in range(len(moves)):
            outlook = outlooks[guess * len(moves) + place]
            twin = play_out(rules, lookups, dealt, w, later, expert, moves[place], turns, place, turn_ends, outlook)
            if twin < place:
                copy_into(outlook, outlooks[guess * len(moves) + twin])
