"""Stored games played again from their moves, noting how each stood before every decision."""

from typing import Annotated

from sims.engine.dealing import set_up, shuffle_decks
from sims.engine.legal import legal
from sims.engine.moves import TERRACE, Moves, subject_of, verb_of
from sims.engine.rulebook import Rules
from sims.engine.scoring import score
from sims.engine.state import OVER, Deal, GameState
from sims.engine.step import step
from sims.native.compiler import kernel
from sims.native.lowering import local
from sims.native.structs import Array, Int8, Int16, Int32, Struct
from sims.rules.limits import MAX_MAJORITIES, MAX_PLAYERS


class StoredGame(Struct):
    deal: Deal
    first: int  # its moves are those from `first` up to `end`
    end: int
    totals: Annotated[Array[Int32], MAX_PLAYERS]  # as they were logged
    agrees: bool  # every move was legal, and they led to those totals
    leaders: Annotated[Array[Int8], MAX_MAJORITIES]  # for each majority of its card, the set of seats in first place
    settled: Annotated[Array[Int16], MAX_MAJORITIES]  # and the round in which that last changed


class BeforeMove(Struct):
    score: Int32
    round: Int16
    choices: Int16
    income: Int16
    budget: Int16
    seat: Int8
    phase: Int8
    kind: Int8  # of the restaurant that a terrace is for


@kernel
def _is_among(moves: Moves, move: int) -> bool:
    found = False
    for index in range(moves.size):
        found |= moves.codes[index] == move
    return found


@kernel
def _note_leaders(rules: Rules, game: GameState, one: StoredGame, round: int) -> None:
    for which in range(rules.majority_cards[game.majority_card].size):
        top, leaders = 1, 0
        for index in range(rules.players):
            top = max(top, game.seats[index].score.majority_count[which])
        for index in range(rules.players):
            leaders |= int(game.seats[index].score.majority_count[which] == top) << index
        if leaders != one.leaders[which]:
            one.leaders[which], one.settled[which] = leaders, round


def retrace(rules: Rules, stored: Array[StoredGame], codes: Array[Int32], moments: Array[BeforeMove]) -> None:
    """`moments` has a place for each of `codes`."""
    game, moves = local(GameState), local(Moves)
    for number in range(len(stored)):
        one = stored[number]
        shuffle_decks(rules, game, one.deal)
        set_up(rules, game, one.deal)
        score(rules, game)
        for index in range(one.first, one.end):
            legal(rules, game, moves)
            move, moment, seat = codes[index], moments[index], game.seats[game.seat]
            if not _is_among(moves, move):
                return
            moment.round, moment.seat, moment.phase, moment.choices = game.round, game.seat, game.phase, moves.size
            moment.score, moment.income, moment.budget = seat.score.total, seat.income, game.budget
            moment.kind = game.openings[subject_of(move)].kind if verb_of(move) == TERRACE else 0
            step(rules, game, move)
            score(rules, game)
            _note_leaders(rules, game, one, moment.round)
        one.agrees = game.phase == OVER
        for seat_index in range(rules.players):
            one.agrees &= game.seats[seat_index].score.total == one.totals[seat_index]
