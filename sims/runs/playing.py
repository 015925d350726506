"""Plays a list of games in batches, and keeps what the logs are made from."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sims.engine.native.compiler import Entry
from sims.engine.native.structs import Array
from sims.engine.position import Edition, Position, plain_deal
from sims.engine.state import NOTHING, Deal, Game
from sims.players.compiled.playing import JOURNAL_FULL, WAITING, Journal, Match, MoveNote, RoundNote, play_matches
from sims.players.compiled.weights import OUTSIDE, Weights
from sims.players.mind import compiled_weights, guide_for
from sims.players.outside import Chooser, chooser_for
from sims.rules.schema import PIGEONS
from sims.runs.plan import DETAILED_GAMES, SOURCES, Lineup, Plan, Twist, subject_seat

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


def deal_for(seed: int, twist: Twist, edition: Edition, number: int) -> Deal:
    deal, names = plain_deal(), edition.names
    deal.number, deal.subject = number, subject_seat(number, edition.players)
    for index, source in enumerate(SOURCES):
        entropy = np.random.SeedSequence(seed, spawn_key=(index, source in twist.reshuffled))
        setattr(deal, source, entropy.generate_state(1, np.uint64).view(np.int64)[0])
    if twist.objective:
        deal.forced_objective = names.objectives.index(twist.objective)
    if twist.pigeon:
        deal.forced_pigeon = PIGEONS.index(twist.pigeon)
    if twist.majority_card:
        deal.forced_majority = names.majority_cards.index(twist.majority_card)
    kind, _, name = (twist.banned or "").partition("/")
    deal.bans.restaurants = 1 << names.restaurants.index(name) if kind == "restaurant" else 0
    deal.bans.pigeons = 1 << PIGEONS.index(name) if kind == "pigeon" else 0
    deal.bans.objectives, deal.bans.building_for_others = kind == "objectives", kind == "building_for_others"
    return deal


def play_deals(plan: Plan, deals: range, last_game: int | None = None, detailed: bool = True) -> list[Played]:
    """One `Played` for each player count. Games from `last_game` on are left out."""
    by_count: dict[int, list[tuple[int, int, Lineup]]] = {}
    for number, (deal, lineup) in enumerate(plan.seatings(deals), plan.first_game(deals.start)):
        if last_game is None or number < last_game:
            by_count.setdefault(len(lineup), []).append((number, deal, lineup))
    return [_play(plan, Edition.of(plan.ruleset, count), games, detailed) for count, games in by_count.items()]


def _play(plan: Plan, edition: Edition, games: list[tuple[int, int, Lineup]], detailed: bool) -> Played:
    numbers, deals, lineups = (np.array(column) for column in zip(*games))
    matches = np.zeros(len(games), Match.dtype)
    matches["deal"] = deal_for(plan.seed, plan.twist, edition, 0).data
    matches["deal"]["number"], matches["deal"]["subject"] = deals, subject_seat(deals, edition.players)
    matches["players"][:, : edition.players], matches["number"], matches["answer"] = lineups, numbers, NOTHING
    matches["notes_rounds"] = detailed & (numbers < DETAILED_GAMES)
    room = _Room(plan, edition, len(games))
    finals = {name: np.empty(len(games), Game.dtype[name]) for name in _KEPT}
    for start in range(0, len(games), BATCH):
        batch = matches[start : start + BATCH]
        room.play(Array(Match, batch))
        for name, column in finals.items():
            _raw(column[start : start + BATCH])[:] = _raw(room.games.data[name][: len(batch)])
    moves, rounds = room.notes.data[: room.journal.moves], room.rounds.data[: room.journal.rounds]
    if any(room.choosers):  # games took turns, so their notes are interleaved
        moves, rounds = (each[np.argsort(each["game"], kind="stable")] for each in (moves, rounds))
    return Played(edition, matches, finals, moves["move"], rounds)


def _raw(column: Any) -> Any:
    """NumPy copies plain bytes many times faster than nested fields."""
    return column.view(f"V{column.itemsize}")


class _Room:
    """The memory in which one batch after another is played."""

    def __init__(self, plan: Plan, edition: Edition, games: int) -> None:
        self.edition, self.journal = edition, Journal()
        self.games = Array.of(Game, min(games, BATCH))
        self.notes, self.rounds = Array.of(MoveNote, 500 * games), Array.of(RoundNote, 80 * games)
        self.choosers: list[Chooser | None] = [chooser_for(player, edition) for player in plan.players]
        self.weights = Array.of(Weights, len(plan.players))
        for index, player in enumerate(plan.players):
            if player.style:
                self.weights.data[index] = compiled_weights(player.style, edition).data
            if self.choosers[index]:
                self.weights[index].method = OUTSIDE

    def play(self, matches: Array[Match]) -> None:
        rules, guide, status = self.edition.rules, guide_for(self.edition), matches.data["status"]
        while True:
            _play_matches(rules, guide, self.weights, matches, self.games, self.journal, self.notes, self.rounds)
            if (status == JOURNAL_FULL).any():
                self.notes.data, self.rounds.data = np.tile(self.notes.data, 2), np.tile(self.rounds.data, 2)
            elif (status == WAITING).any():
                self._ask(matches.data, np.flatnonzero(status == WAITING))
            else:
                return

    def _ask(self, matches: Any, waiting: Any) -> None:
        movers = matches["players"][waiting, self.games.data["seat"][waiting]]
        for player, chooser in enumerate(self.choosers):
            if chooser and len(mine := waiting[movers == player]):
                positions = [Position(self.edition, self.games[index]) for index in mine]
                matches["answer"][mine] = chooser(positions, matches["number"][mine].tolist())
