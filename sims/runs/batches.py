"""Plays a list of games in batches, and keeps what the logs are made from."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from sims.engine.position import Edition, Position
from sims.engine.state import NOTHING, Game
from sims.native.compiler import Entry
from sims.native.structs import Array
from sims.players.choosers import chooser_for
from sims.players.compiled.expert.network import Expert
from sims.players.compiled.game_loop import JOURNAL_FULL, WAITING, Journal, Match, MoveNote, RoundNote, play_matches
from sims.players.compiled.weights import LEARNED, OUTSIDE, Weights
from sims.players.expert import compiled_expert
from sims.players.heuristic import compiled_weights, lookups_for
from sims.players.player import Chooser, Decision, Past
from sims.runs.deals import deals_for
from sims.runs.plan import Lineup, Plan

BATCH = 128  # games; their states fit in the processor's cache
_KEPT = ("majority_card", "round", "end_reason", "ended_by", "decisions", "opened", "seats", "openings", "fates")
_play_matches = Entry(play_matches)


@dataclass
class Played:
    """Finished games with one player count, as NumPy arrays with a row for each game."""

    edition: Edition
    matches: Any
    finals: dict[str, Any]  # the fields of `Game` that the logs need
    moves: Any
    rounds: Any

    @property
    def seats(self) -> Any:
        return self.finals["seats"][:, : self.edition.players]

    @property
    def lineups(self) -> Any:
        return self.matches["players"][:, : self.edition.players]

    @property
    def wins(self) -> Any:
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
    return [_play(plan, Edition.of(plan.ruleset, count), games, detailed) for count, games in by_count.items()]


def new_matches(plan: Plan, edition: Edition, games: list[tuple[int, int, Lineup]], detailed: bool) -> Any:
    """A NumPy array of `Match`, from each game's number, deal and line-up."""
    numbers, deals, lineups = (np.array(column) for column in zip(*games))
    matches = np.zeros(len(games), Match.dtype)
    matches["deal"] = deals_for(plan.seed, plan.twist, edition, deals)
    matches["players"][:, : edition.players], matches["number"], matches["answer"] = lineups, numbers, NOTHING
    matches["notes_rounds"] = detailed & (numbers < plan.detailed_games)
    return matches


def _play(plan: Plan, edition: Edition, games: list[tuple[int, int, Lineup]], detailed: bool) -> Played:
    matches, batch = new_matches(plan, edition, games, detailed), Batch(plan, edition, len(games))
    finals = {name: np.empty(len(games), Game.dtype[name]) for name in _KEPT}
    moves, rounds = [], []
    for start in range(0, len(games), BATCH):
        some = matches[start : start + BATCH]
        while batch.advance(some):
            pass
        for name, column in finals.items():
            _raw(column[start : start + BATCH])[:] = _raw(batch.games.data[name][: len(some)])
        notes, round_notes = batch.take_notes()
        moves.append(notes["move"].copy())
        rounds.append(_raw(round_notes).copy())
    return Played(edition, matches, finals, np.concatenate(moves), np.concatenate(rounds).view(RoundNote.dtype))


def _raw(column: Any) -> Any:
    """NumPy copies plain bytes many times faster than nested fields."""
    return column.view(f"V{column.itemsize}")


class Batch:
    """The memory in which one batch after another is played."""

    def __init__(self, plan: Plan, edition: Edition, games: int) -> None:
        self.edition, self.journal = edition, Journal()
        self.games = Array.of(Game, min(games, BATCH))
        self.notes, self.rounds = Array.of(MoveNote, 500 * len(self.games)), Array.of(RoundNote, 80 * len(self.games))
        self.choosers: list[Chooser | None] = [chooser_for(player, edition) for player in plan.players]
        self.weights, self.experts = Array.of(Weights, len(plan.players)), Array.of(Expert, len(plan.players))
        for index, player in enumerate(plan.players):
            if player.style:
                self.weights.data[index] = compiled_weights(player.style, edition).data
            if player.style and player.style.learned and not player.style.uniform:
                _raw(self.experts.data)[index] = _raw(compiled_expert(player.style, edition).data)
                self.weights[index].method = LEARNED
            if self.choosers[index]:
                self.weights[index].method = OUTSIDE

    def advance(self, matches: Any) -> bool:
        """Plays as far as compiled code can, then does what it stopped for. False once every game is over."""
        rules, lookups, status = self.edition.rules, lookups_for(self.edition), matches["status"]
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

    def take_notes(self) -> tuple[Any, Any]:
        """The batch's moves and rounds, game by game. The next batch writes over them."""
        notes, rounds = self.notes.data[: self.journal.moves], self.rounds.data[: self.journal.rounds]
        self.journal.moves = self.journal.rounds = 0
        if any(self.choosers):  # games took turns, so their notes are interleaved
            notes, rounds = (each[np.argsort(each["game"], kind="stable")] for each in (notes, rounds))
        return notes, rounds

    def _ask(self, matches: Any, waiting: Any) -> None:
        movers = matches["players"][waiting, self.games.data["seat"][waiting]]
        notes = self.notes.data[: self.journal.moves]
        for player, chooser in enumerate(self.choosers):
            if chooser and len(mine := waiting[movers == player]):
                matches["answer"][mine] = chooser(
                    [
                        Decision(number, Position(self.edition, self.games[index]), partial(_past, notes, number))
                        for index, number in zip(mine, matches["number"][mine].tolist())
                    ]
                )


def _past(notes: Any, game: int) -> Past:
    return notes[["round", "seat", "phase", "move"]][notes["game"] == game].tolist()
