"""Whole games, played without leaving compiled code."""

from typing import Annotated

from sims.engine.dealing import set_up, shuffle_decks
from sims.engine.legal import legal
from sims.engine.moves import Moves
from sims.engine.rulebook import Rules
from sims.engine.scoring import score
from sims.engine.state import NOTHING, OVER, Deal, GameState
from sims.engine.step import step
from sims.engine.terraces import plain_cells
from sims.native.compiler import kernel
from sims.native.lowering import local
from sims.native.structs import Array, Int8, Int16, Int32, Struct
from sims.players.compiled.expert.choosing import choose_as
from sims.players.compiled.expert.network import Expert
from sims.players.compiled.expert.planning import ExpertPlan, forget_expert_plan
from sims.players.compiled.lookups import Lookups
from sims.players.compiled.weights import OUTSIDE, Weights
from sims.rules.limits import MAX_PLAYERS

FINISHED, WAITING, JOURNAL_FULL = range(3)


class Match(Struct):
    """One game of a batch: who sits where, and how far it has come."""

    deal: Deal
    players: Annotated[Array[Int16], MAX_PLAYERS]  # for each seat, an index into the weights and experts
    number: Int32
    started: bool
    notes_rounds: bool
    status: Int8
    answer: Int32  # the move that an outside player gave, or NOTHING


class RoundNote(Struct):
    game: Int32
    round: Int16
    seat: Int8
    score: Int32
    income: Int16
    tiles: Int16


class Journal(Struct):
    """How much of the arrays of moves and rounds is filled, and the plan of the player who moved last."""

    moves: int
    rounds: int
    plan: ExpertPlan  # kept here, so that a pause for a larger journal changes no game
    planned_game: int


class MoveNote(Struct):
    game: Int32
    move: Int32
    round: Int16
    seat: Int8
    phase: Int8


@kernel
def _note_round(
    rules: Rules, game: GameState, number: int, round: int, journal: Journal, rounds: Array[RoundNote]
) -> None:
    score(rules, game)
    for index in range(rules.players):
        note, seat = rounds[journal.rounds], game.seats[index]
        note.game, note.round, note.seat = number, round, index
        note.score, note.income, note.tiles = seat.score.total, seat.income, seat.tiles_taken
        journal.rounds += 1


def play_matches(
    rules: Rules, lookups: Lookups, weights: Array[Weights], experts: Array[Expert],
    matches: Array[Match], games: Array[GameState], journal: Journal, notes: Array[MoveNote], rounds: Array[RoundNote],
) -> None:  # fmt: skip
    """Plays each game on until it ends, needs an outside player's move, or fills the journal."""
    moves, plan = local(Moves), journal.plan
    for index in range(len(matches)):
        match, game = matches[index], games[index]
        if not match.started:
            shuffle_decks(rules, game, match.deal)
            set_up(rules, game, match.deal)
            match.started = True
        while game.phase != OVER:
            if journal.moves == len(notes) or journal.rounds + MAX_PLAYERS > len(rounds):
                match.status = JOURNAL_FULL
                return
            move, player, round = match.answer, weights[match.players[game.seat]], game.round
            if move == NOTHING and player.method == OUTSIDE:
                legal(rules, game, moves)
                if moves.size > 1:
                    break
                move = moves.codes[0]
            elif move == NOTHING:
                if journal.planned_game != match.number:
                    forget_expert_plan(plan)
                    journal.planned_game = match.number
                move = choose_as(rules, lookups, game, player, experts[match.players[game.seat]], plan, moves)
            note = notes[journal.moves]
            note.game, note.move, note.round, note.seat, note.phase = match.number, move, round, game.seat, game.phase
            step(rules, game, move)
            match.answer = NOTHING
            journal.moves += 1
            if match.notes_rounds and round > 0 and (game.round > round or game.phase == OVER):
                _note_round(rules, game, match.number, round, journal, rounds)
        match.status = FINISHED if game.phase == OVER else WAITING
        if game.phase == OVER:
            score(rules, game)
            for restaurant in range(game.opened):
                game.openings[restaurant].boxed_in = not plain_cells(game, restaurant)
