"""Plays a list of games in batches, and keeps what the logs are made from."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from sims.engine.position import Setup
from sims.engine.state import NOTHING, GameState
from sims.native.compiler import Entry
from sims.native.structs import Array
from sims.players.choosers import chooser_for
from sims.players.compiled.expert.network import Expert
from sims.players.compiled.game_loop import JOURNAL_FULL, WAITING, Journal, Match, MoveNote, RoundNote, play_matches
from sims.players.compiled.weights import OUTSIDE, Weights
from sims.players.expert import compiled_expert
from sims.players.heuristic import compiled_weights, lookups_for
from sims.players.player import Chooser, Past
from sims.players.waiting import Waiting
from sims.runs.deals import barred_in_duel, deals_for, forgone_by_players
from sims.runs.plan import Lineup, Plan

BATCH = 128  # games; their states fit in the processor's cache
_VECTORISED_BATCH = 1024  # each call of a vectorised player has a cost, which more games share
_KEPT = ("majority_card", "round", "end_reason", "ended_by", "decisions", "opened", "seats", "openings", "fates")
_play_matches = Entry(play_matches)


@dataclass
class Played:
    """Finished games with one player count, as NumPy arrays with a row for each game."""

    setup: Setup
    matches: np.ndarray
    finals: dict[str, np.ndarray]  # the fields of `GameState` that the logs need
    moves: np.ndarray
    rounds: np.ndarray

    @property
    def seats(self) -> np.ndarray:
        return self.finals["seats"]

    @property
    def lineups(self) -> np.ndarray:
        return self.matches["players"][:, : self.setup.players]

    @property
    def wins(self) -> np.ndarray:
        first = self.seats["score"]["rank"] == 1
        return first / first.sum(axis=1, keepdims=True)


def compile_engine() -> None:
    """Called before workers start, so that they all find the compiled code ready."""
    _play_matches.compiled  # noqa: B018


def play_deals(plan: Plan, deals: range, last_game: int | None = None, detailed: bool = True) -> list[Played]:
    """One `Played` for each player count. Games from `last_game` on are left out."""
    by_count: dict[int, list[tuple[int, int, Lineup]]] = {}
    for number, (deal, lineup) in enumerate(plan.seatings(deals), plan.first_game(deals.start)):
        if last_game is None or number < last_game:
            by_count.setdefault(len(lineup), []).append((number, deal, lineup))
    return [_play(plan, Setup.of(plan.ruleset, count), games, detailed) for count, games in by_count.items()]


def wins_of_first(plan: Plan, deals: range) -> np.ndarray:
    """At a plan's one table, its first player's mean share of the wins in each deal."""
    (played,) = play_deals(plan, deals, detailed=False)
    return played.wins[played.lineups == 0].reshape(len(deals), -1).mean(axis=1)


def margins_of_first(plan: Plan, deals: range) -> np.ndarray:
    """At a plan's one table size, its first player's points above the best rival's in each game."""
    (played,) = play_deals(plan, deals, detailed=False)
    totals = played.seats["score"]["total"]
    is_first = played.lineups == 0
    return totals[is_first] - np.where(is_first, -np.inf, totals).max(axis=1)


def new_matches(plan: Plan, setup: Setup, games: list[tuple[int, int, Lineup]], detailed: bool) -> np.ndarray:
    """A NumPy array of `Match`, from each game's number, deal and line-up."""
    numbers, deals, lineups = (np.array(column) for column in zip(*games))
    matches = np.zeros(len(games), Match.dtype)
    matches["deal"] = deals_for(plan.seed, plan.intervention, setup, deals)
    forgone = forgone_by_players((player.without for player in plan.players), setup)
    matches["deal"]["forgone"][:, : setup.players] = forgone[lineups]
    if duel := plan.intervention.duel:
        matches["deal"]["forgone"]["restaurants"][:, : setup.players] |= barred_in_duel(duel, setup, numbers)
    matches["players"][:, : setup.players], matches["number"], matches["answer"] = lineups, numbers, NOTHING
    matches["notes_rounds"] = detailed & (numbers < plan.detailed_games)
    return matches


def _play(plan: Plan, setup: Setup, games: list[tuple[int, int, Lineup]], detailed: bool) -> Played:
    matches, batch = new_matches(plan, setup, games, detailed), Batch(plan, setup, len(games))
    kept = (*_KEPT, "times_used") if setup.rules.kinds_with_powers else _KEPT
    states = {name: batch.games.data[name] for name in kept}
    states["seats"] = states["seats"][:, : setup.players]  # they are most of the memory, which is slow to come by
    finals = {name: np.empty((len(games), *state.shape[1:]), state.dtype) for name, state in states.items()}
    moves, rounds = [], []
    size = len(batch.games)
    for start in range(0, len(games), size):
        some = matches[start : start + size]
        while batch.advance(some):
            pass
        for name, column in finals.items():
            _raw(column[start : start + size])[:] = _raw(states[name][: len(some)])
        notes, round_notes = batch.take_notes()
        moves.append(notes["move"].copy())
        rounds.append(_raw(round_notes).copy())
    return Played(setup, matches, finals, np.concatenate(moves), np.concatenate(rounds).view(RoundNote.dtype))


def _raw(column: np.ndarray) -> np.ndarray:
    """NumPy copies plain bytes many times faster than nested fields."""
    return column.view(f"V{column.itemsize}")


class Batch:
    """The memory in which one batch after another is played."""

    def __init__(self, plan: Plan, setup: Setup, games: int) -> None:
        self.setup, self.journal = setup, Journal()
        most = _VECTORISED_BATCH if any(player.is_vectorised for player in plan.players) else BATCH
        self.games = Array.of(GameState, min(games, most))
        self.notes, self.rounds = Array.of(MoveNote, 500 * len(self.games)), Array.of(RoundNote, 80 * len(self.games))
        self.choosers: list[Chooser | None] = [chooser_for(player, setup) for player in plan.players]
        self.weights, self.experts = Array.of(Weights, len(plan.players)), Array.of(Expert, len(plan.players))
        for index, player in enumerate(plan.players):
            if player.style:
                self.weights.data[index] = compiled_weights(player.style, setup).data
            if player.style and player.style.learned and not player.style.uniform:
                _raw(self.experts.data)[index] = _raw(compiled_expert(player.style, setup).data)
            if self.choosers[index]:
                self.weights[index].method = OUTSIDE

    def advance(self, matches: np.ndarray) -> bool:
        """Plays as far as compiled code can, then does what it stopped for. False once every game is over."""
        rules, lookups, status = self.setup.rules, lookups_for(self.setup), matches["status"]
        _play_matches(
            rules, lookups, self.weights, self.experts,
            Array(Match, matches), self.games, self.journal, self.notes, self.rounds,
        )  # fmt: skip
        if (status == JOURNAL_FULL).any():
            self.notes.data, self.rounds.data = np.tile(self.notes.data, 2), np.tile(self.rounds.data, 2)
        elif (status == WAITING).any():
            self._ask(matches, np.flatnonzero(status == WAITING))
        else:
            return False
        return True

    def take_notes(self) -> tuple[np.ndarray, np.ndarray]:
        """The batch's moves and rounds, game by game. The next batch writes over them."""
        notes, rounds = self.notes.data[: self.journal.moves], self.rounds.data[: self.journal.rounds]
        self.journal.moves = self.journal.rounds = 0
        if any(self.choosers):  # games took turns, so their notes are interleaved
            notes, rounds = (each[np.argsort(each["game"], kind="stable")] for each in (notes, rounds))
        return notes, rounds

    def _ask(self, matches: np.ndarray, waiting: np.ndarray) -> None:
        movers = matches["players"][waiting, self.games.data["seat"][waiting]]
        notes = self.notes.data[: self.journal.moves]
        for player, chooser in enumerate(self.choosers):
            if chooser is None:
                continue
            places = waiting[movers == player]
            if len(places):
                numbers = matches["number"][places].astype(np.int64)
                decisions = Waiting(self.setup, self.games, places, numbers, partial(_past, notes))
                matches["answer"][places] = chooser(decisions)


def _past(notes: np.ndarray, game: int) -> Past:
    return notes[["round", "seat", "phase", "move"]][notes["game"] == game].tolist()
