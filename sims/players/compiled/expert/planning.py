"""What the expert keeps from one decision of its turn to the next, and how it puts a decision to its network."""

from typing import Annotated

from sims.engine.moves import BUILD, verb_of
from sims.engine.rulebook import Rules
from sims.engine.state import GameState
from sims.native.compiler import kernel
from sims.native.layers import standardise
from sims.native.lowering import clear, local
from sims.native.structs import Array, Int32, Struct
from sims.players.compiled.expert.card_moves import CardMove, read_card_move
from sims.players.compiled.expert.network import (
    CARDS,
    MOST_ITEMS,
    TERRACES,
    Expert,
    Question,
    take_in_context,
)
from sims.players.compiled.expert.objective_moves import ObjectiveMove, read_objective_move
from sims.players.compiled.expert.situation import Notes, Situation, read_board, read_situation, touch_up_notes
from sims.players.compiled.expert.table import read_standings
from sims.players.compiled.expert.terrace_moves import Surroundings, TerraceMove, read_terrace_move, survey_surroundings
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.planning import TurnPlan, forget, note_move


class RankedCandidates(Struct):
    """The candidates of one decision. Their number is the question's."""

    question: Question
    moves: Annotated[Array[Int32], MOST_ITEMS]
    behind: Annotated[Array[float], MOST_ITEMS]  # by the heuristic; large gaps are shrunk
    worths: Annotated[Array[float], MOST_ITEMS]


class ExpertPlan(Struct):
    """One of all zeros holds nothing."""

    own: TurnPlan
    guide: TurnPlan  # for a player that leans
    notes: Notes
    ranking: RankedCandidates
    has_notes: bool
    has_build_context: bool


@kernel
def forget_expert_plan(plan: ExpertPlan) -> None:
    forget(plan.own)
    forget(plan.guide)


@kernel
def note_expert_move(game: GameState, expert: Expert, plan: ExpertPlan, move: int) -> None:
    note_move(game, plan.own, move)
    if expert.leans:
        note_move(game, plan.guide, move)


@kernel
def _describe_position(
    rules: Rules, lookups: Lookups, game: GameState, expert: Expert, plan: ExpertPlan, seen: Situation
) -> None:
    """All the terraces of a build are judged in the context of its first."""
    question, notes, w = plan.ranking.question, plan.notes, expert.plain
    if plan.has_build_context and question.network == TERRACES:
        touch_up_notes(rules, lookups, game, w, notes)
        return
    if not plan.has_notes or (game.building and verb_of(plan.own.last_move) != BUILD):
        read_standings(rules, lookups, game, notes.standings)
        read_board(rules, lookups, game, w, notes)
    read_situation(rules, lookups, game, w, notes, seen)
    network = expert.networks[question.network]
    question.context_size = standardise(
        question.context, seen, network.context_offsets, network.context_scales, network.context_rests
    )
    take_in_context(network, question)
    plan.has_notes, plan.has_build_context = True, question.network == TERRACES


@kernel
def describe(rules: Rules, lookups: Lookups, game: GameState, expert: Expert, plan: ExpertPlan) -> None:
    ranking, notes, seen, around = plan.ranking, plan.notes, local(Situation), local(Surroundings)
    question, network, w = ranking.question, expert.networks[ranking.question.network], expert.plain
    card_move, terrace_move, objective_move = local(CardMove), local(TerraceMove), local(ObjectiveMove)
    _describe_position(rules, lookups, game, expert, plan, seen)
    if question.network == TERRACES:
        survey_surroundings(rules, game, around)
    for index in range(question.count):
        move, behind, inputs = ranking.moves[index], ranking.behind[index], question.items[index]
        if question.network == CARDS:
            clear(card_move)
            card_move.behind, card_move.is_best = behind, behind > -1e-3
            read_card_move(rules, lookups, game, w, notes, seen.own, move, card_move)
            question.item_size = standardise(
                inputs, card_move, network.item_offsets, network.item_scales, network.item_rests
            )
        elif question.network == TERRACES:
            clear(terrace_move)
            terrace_move.behind, terrace_move.is_best = behind, behind > -1e-3
            read_terrace_move(rules, lookups, game, w, notes, around, move, terrace_move)
            question.item_size = standardise(
                inputs, terrace_move, network.item_offsets, network.item_scales, network.item_rests
            )
        else:
            clear(objective_move)
            objective_move.behind, objective_move.is_best = behind, behind > -1e-3
            read_objective_move(rules, lookups, game, w, notes, move, objective_move)
            question.item_size = standardise(
                inputs, objective_move, network.item_offsets, network.item_scales, network.item_rests
            )
