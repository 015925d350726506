"""Which games a run plays. Every game is fixed by the plan and its number before any work is handed out."""

import itertools
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from pydantic import Field

from sims.errors import InputError, whole_number
from sims.files.models import Model
from sims.files.values import plain
from sims.players.player import Player
from sims.rules.limits import MAX_PLAYERS, MIN_PLAYERS, PLAYER_COUNTS
from sims.rules.playable import check_player_count
from sims.rules.schema import Ruleset

Lineup = tuple[int, ...]  # for each seat, an index into the plan's players

SOURCES = ("resources", "objectives", "pigeons", "majority", "players")  # of chance
DETAILED_GAMES = 20_000  # the tables `rounds` and `terraces` cover this many games, from the first
MAX_GAMES = 2_000_000_000
MAX_SEED = 2**63 - 1
_MOST_LINEUPS = 2520
_BOXED_SEATS = 4


class Intervention(Model):
    """What an experiment changes. All but `lots`, `reshuffled`, `majority_card` and `duel` bind the `focal_seat`."""

    objective: str | None = None
    lots: bool = False  # in most deals, each rival must keep an objective too, which is drawn by lot
    pigeon: str | None = None
    majority_card: str | None = None
    banned: str | None = None  # restaurant/NAME, row/NAME, pigeon/NAME, objectives or building_for_others
    first_restaurant: str | None = None  # it opens nothing else first, while this is on offer
    first_income: int = 0  # nor anything that gives less income, while another is on offer
    first_until: int = 0  # before this round, those two hold for its later openings too
    sharing_from: int = 0  # it keeps the objectives that it draws before this round, and shares the later ones
    raise_in: int = 0  # it gets one more income in this round
    seated: int | None = None  # the player who takes that seat, as an index into the plan's players
    duel: tuple[str, str] | None = None  # two restaurants, each for one side alone; a deal is played from both sides
    reshuffled: tuple[str, ...] = Field(default=())  # the sources of chance that get another stream


@dataclass(frozen=True)
class Plan:
    ruleset: Ruleset
    players: tuple[Player, ...]
    tables: tuple[tuple[Lineup, ...], ...]  # deals go round the tables, and each table round its line-ups
    seed: int
    intervention: Intervention = field(default_factory=Intervention)
    shard_games: int | None = None  # for a run that grows in small steps, so that no shard is played twice
    detailed_games: int = DETAILED_GAMES
    results_only: bool = False  # log only how each game ended, and what became of a forced objective

    def __post_init__(self) -> None:
        object.__setattr__(self, "seed", whole_number("seed", self.seed, 0, MAX_SEED))
        for lineups in filter(None, self.tables):
            check_player_count(self.ruleset, len(lineups[0]))
        for player in self.players:
            player.check_fits(self.ruleset)

    @classmethod
    def of_lineups(
        cls, ruleset: Ruleset, lineups: Iterable[Sequence[Player]], seed: int, intervention: Intervention | None = None
    ) -> "Plan":
        """One table for each line-up."""
        lineups = list(lineups)
        players = {player.name: player for lineup in lineups for player in lineup}
        most = _largest_table(ruleset)
        if any(not MIN_PLAYERS <= len(lineup) <= most for lineup in lineups):
            raise InputError(
                f"a game takes {MIN_PLAYERS} to {most} players, not {len(lineups[0])}; `tournament` takes more"
            )
        tables = tuple((tuple(list(players).index(player.name) for player in lineup),) for lineup in lineups)
        return cls(ruleset, tuple(players.values()), tables, seed, intervention or Intervention())

    @classmethod
    def of_pool(cls, ruleset: Ruleset, players: Sequence[Player], counts: Iterable[int], seed: int) -> "Plan":
        """Every choice of players in every order round the table, for each player count."""
        if not players:
            raise InputError("no players were given")
        return cls(ruleset, tuple(players), tuple(_mixed_lineups(len(players), count) for count in counts), seed)

    @classmethod
    def of_players(cls, ruleset: Ruleset, players: Sequence[Player], counts: Sequence[int], seed: int) -> "Plan":
        """Players who fit one table are one line-up, unless player counts are given; more are a pool."""
        if not counts and len(players) <= _largest_table(ruleset):
            return cls.of_lineups(ruleset, [players], seed)
        pool = list({player.name: player for player in players}.values())
        return cls.of_pool(ruleset, pool, counts or ruleset.player_counts[-1:], seed)

    @property
    def counts(self) -> list[int]:
        """The player counts that it plays."""
        return sorted({len(lineups[0]) for lineups in self.tables if lineups})

    def only(self, count: int) -> "Plan":
        """The same deals at the table of this size. Those of the other tables are skipped."""
        return replace(self, tables=tuple(each if each and len(each[0]) == count else () for each in self.tables))

    def with_focal_player(self, player: Player) -> "Plan":
        """Another player in the focal seat."""
        intervention = self.intervention.model_copy(update={"seated": len(self.players)})
        return replace(self, players=(*self.players, player), intervention=intervention)

    @cached_property
    def _games_before(self) -> list[list[int]]:
        return [[0, *itertools.accumulate(len(self._games_of(each)) for each in lineups)] for lineups in self.tables]

    def _games_of(self, lineup: Lineup) -> tuple[Lineup, ...]:
        """The line-ups that play one deal."""
        return (lineup, lineup) if self.intervention.duel else rotations(lineup)

    def first_game(self, deal: int) -> int:
        games = 0
        for index, before in enumerate(self._games_before):
            cycles, rest = divmod((deal - index + len(self.tables) - 1) // len(self.tables), len(before) - 1 or 1)
            games += cycles * before[-1] + before[rest]
        return games

    def seatings(self, deals: range) -> Iterator[tuple[int, Lineup]]:
        """The deal and the line-up of each game."""
        for deal in deals:
            turn, table = divmod(deal, len(self.tables))
            lineups = self.tables[table]
            for lineup in self._games_of(lineups[turn % len(lineups)]) if lineups else ():
                if self.intervention.seated is not None:
                    seat = focal_seat(deal, len(lineup))
                    lineup = (*lineup[:seat], self.intervention.seated, *lineup[seat + 1 :])
                yield deal, lineup

    @cached_property
    def deals_per_shard(self) -> int:
        """About a second's work. It depends on the plan alone, so the jobs change no file."""
        games = min(map(_games_in_a_second, self.players))
        games = min(games, self.shard_games or games)
        return max(games * 600 // self.first_game(600), 1)

    def described(self) -> dict[str, Any]:
        """All that its games and their logs depend on, as a manifest stores it."""
        plan: dict[str, Any] = {
            "twist": self.intervention.model_dump(mode="json", exclude_defaults=True),
            "deals_per_shard": self.deals_per_shard,
            "detailed_games": self.detailed_games,
            "tables": [", ".join(" ".join(map(str, each)) for each in lineups) for lineups in self.tables],
        }
        if self.results_only:
            plan["results_only"] = True
        players = [player.described() for player in self.players]
        return {"seed": self.seed, "ruleset": self.ruleset.as_data(), "players": players, "plan": plan}


def _games_in_a_second(player: Player) -> int:
    if player.searches:
        return 8
    if player.is_vectorised:
        return 1000
    return 200 if player.code else 2500


def player_counts(ruleset: Ruleset, seats: int | str | Iterable[int] | None) -> list[int]:
    """From one number, several, or text such as `2,4`."""
    seats = plain(seats)
    if isinstance(seats, str):
        seats = [int(part) if part.strip() in map(str, PLAYER_COUNTS) else part for part in seats.split(",")]  # type: ignore[misc]
    listed = [] if seats is None else seats if isinstance(seats, Iterable) else [seats]
    counts = sorted({whole_number("seats", count, MIN_PLAYERS, MAX_PLAYERS) for count in listed})
    for count in counts:
        check_player_count(ruleset, count)
    return counts


def counts_or_largest(ruleset: Ruleset, seats: int | str | Iterable[int] | None) -> list[int]:
    return player_counts(ruleset, seats) or ruleset.player_counts[-1:]


def derived_seed(seed: int, *purpose: int) -> int:
    """A seed for deals that no other purpose sees."""
    sequence = np.random.SeedSequence(whole_number("seed", seed, 0, MAX_SEED), spawn_key=purpose)
    return int(sequence.generate_state(1, np.uint64)[0]) >> 1


def focal_seat(deal: Any, players: Any) -> Any:
    """The seat that an intervention applies to. It moves every 12 deals, out of step with the plan's tables."""
    return deal // 12 % players


def duel_side(game: Any, seat: Any) -> Any:
    """Which of a duel's two restaurants a seat may open. Neighbours differ, and change sides in a deal's next game."""
    return (game + seat) % 2


@lru_cache(maxsize=_MOST_LINEUPS)
def rotations(lineup: Lineup) -> tuple[Lineup, ...]:
    """A rotation that gives the same line-up is not played twice."""
    return tuple(dict.fromkeys(lineup[-shift:] + lineup[:-shift] for shift in range(len(lineup))))


def _largest_table(ruleset: Ruleset) -> int:
    """Five players are one table only where the ruleset adds a fifth seat."""
    return max(_BOXED_SEATS, *ruleset.player_counts)


def _mixed_lineups(players: int, seats: int) -> tuple[Lineup, ...]:
    if players > seats:
        every: Iterable[Lineup] = itertools.permutations(range(players), seats)
    else:
        # With few players, some sit twice; a table of one player would say nothing.
        every = (each for each in itertools.product(range(players), repeat=seats) if len(set(each)) == players)
    lineups = [each for each in every if each[0] == min(each) and each == min(rotations(each))]
    random.Random(0).shuffle(lineups)
    return tuple(lineups[:_MOST_LINEUPS])
