"""Games of the expert against itself, noted as examples for its networks to learn from."""

from typing import Annotated

from sims.engine.chance import below, fraction, nth
from sims.engine.dealing import set_up, shuffle_decks
from sims.engine.moves import Moves
from sims.engine.rulebook import Rules
from sims.engine.state import ACTING, NOTHING, OVER, Deal, GameState
from sims.engine.step import step
from sims.engine.turn_order import turn_number
from sims.native.compiler import kernel
from sims.native.lowering import copy_into, local
from sims.native.structs import Array, Struct
from sims.players.compiled.choosing import choose, list_moves
from sims.players.compiled.expert.choosing import favourite, rank
from sims.players.compiled.expert.evaluation import Outlook, judge
from sims.players.compiled.expert.network import MOST_ITEMS, Expert, Question
from sims.players.compiled.expert.planning import ExpertPlan, RankedCandidates, forget_expert_plan, note_expert_move
from sims.players.compiled.expert.rollouts import play_out
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.weights import LEARNED, Weights

_LAST_OPENINGS = 3


class Practice(Struct):
    """How to practise, and how many examples there are so far."""

    studied: Annotated[Array[float], 3]  # the share of each network's decisions whose candidates are played out
    searched: float  # the share of the actions near the end that are played out with the rivals' replies too
    exploration: float  # the share in which any candidate is played, so that the judge sees where it leads
    decisions: int
    turns: int


class StudiedDecision(Struct):
    ranking: RankedCandidates
    chances: Annotated[Array[float], MOST_ITEMS]  # the mover's, where each candidate leads
    leads: Annotated[Array[float], MOST_ITEMS]


class TurnStart(Struct):
    question: Question
    outlook: Outlook
    is_end: bool  # of the game, or of what there was room for
    explored: bool


@kernel
def _study(
    rules: Rules,
    lookups: Lookups,
    game: GameState,
    w: Weights,
    expert: Expert,
    replies: int,
    turn_ends: Array[GameState],
    decision: StudiedDecision,
) -> None:
    """The real hidden cards are as good a guess as any, since the networks that learn from it cannot see them."""
    outlook, chances, leads = local(Outlook), decision.chances, decision.leads
    for place in range(decision.ranking.question.count):
        move = decision.ranking.moves[place]
        twin = play_out(rules, lookups, game, w, w, expert, move, replies, place, turn_ends, outlook)
        chances[place] = outlook.chances[game.seat] if twin == place else chances[twin]
        leads[place] = outlook.leads[game.seat] if twin == place else leads[twin]


@kernel
def _may_decide_the_end(rules: Rules, game: GameState) -> bool:
    """Here the judge is weakest, and the replies are most telling, since they often end the game."""
    return game.phase == ACTING and game.end_reason == NOTHING and game.opened + _LAST_OPENINGS >= rules.end_restaurants


def practise(
    rules: Rules, lookups: Lookups, expert: Expert, deals: Array[Deal], unlearned: Array[int], practice: Practice,
    turn_ends: Array[GameState], decisions: Array[StudiedDecision], turns: Array[TurnStart],
) -> None:  # fmt: skip
    """Plays until the deals or the room for turns run out. `unlearned` has a set of seats for each deal."""
    game, moves, plan = local(GameState), local(Moves), local(ExpertPlan)
    ranking, w = plan.ranking, local(Weights)
    copy_into(w, expert.guide)
    w.method = LEARNED
    for deal in range(len(deals)):
        shuffle_decks(rules, game, deals[deal])
        set_up(rules, game, deals[deal])
        forget_expert_plan(plan)
        noted, expert.unlearned = rules.players - 1, unlearned[deal]
        while practice.turns < len(turns):
            if game.phase == OVER or turn_number(rules, game) > noted:
                turn, noted = turns[practice.turns], turn_number(rules, game)
                judge(rules, lookups, game, expert, turn.question, turn.outlook)
                practice.turns += 1
                turn.is_end, turn.explored = game.phase == OVER or practice.turns == len(turns), False
                if turn.is_end:
                    break
            luck = nth(game.seats[game.seat].stream, -1 - game.decisions)
            if expert.unlearned >> game.seat & 1:
                move = choose(rules, lookups, game, expert.guide, plan.own, moves)
            elif not list_moves(rules, game, moves):
                move = moves.codes[0]
            else:
                rank(rules, lookups, game, expert.guide, expert, plan, moves)
                count, choice = ranking.question.count, favourite(ranking)
                is_searched = _may_decide_the_end(rules, game) and practice.searched > 0
                share = practice.searched if is_searched else practice.studied[ranking.question.network]
                if count > 1 and fraction(nth(luck, 0)) < share and practice.decisions < len(decisions):
                    copy_into(decisions[practice.decisions].ranking, ranking)
                    replies = rules.players - 1 if is_searched else 0
                    _study(rules, lookups, game, w, expert, replies, turn_ends, decisions[practice.decisions])
                    practice.decisions += 1
                if fraction(nth(luck, 1)) < practice.exploration and below(luck, count) != choice:
                    choice = below(luck, count)
                    if game.round:
                        turns[practice.turns - 1].explored = True
                move = ranking.moves[choice]
                note_expert_move(game, expert, plan, move)
            step(rules, game, move)
