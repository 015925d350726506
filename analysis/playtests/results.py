"""What is known of people's games, as a study stores it."""

from typing import Any, Literal

from pydantic import Field

from sims.files.left_out import Omission
from sims.files.models import Model, check_format

BY_CHANCE = "random"  # among the bots that people's moves are compared with


class Result(Model):
    """One finished game. Every list goes by seat, or by row where the seats are not known."""

    totals: tuple[int, ...]
    parts: dict[str, tuple[int, ...]] = Field(default_factory=dict)  # points by source
    people: tuple[int, ...] | None = None  # the seats that were not bots; by default all
    seats_known: bool = True
    ranks: tuple[int, ...] | None = None  # where the tie-break is known
    rounds: int | None = None
    ending: str | None = None


class Choices(Model):
    """People's moves in one game, where there was a choice."""

    players: int
    moves: int
    alike: dict[str, float]  # how many of them each bot would have made too


class Playtests(Model):
    format: Literal[2] = 2
    source: str
    results: tuple[Result, ...]
    choices: tuple[Choices, ...] = ()
    left_out: tuple[Omission, ...] = ()

    @property
    def counts(self) -> list[int]:
        finished = {len(result.totals) for result in self.results}
        return sorted(finished | {game.players for game in self.choices})

    @classmethod
    def from_stored(cls, stored: dict[str, Any], place: str) -> "Playtests":
        check_format(stored, place, 2)
        if stored.get("format") == 1:  # it only counted the files that were left out, by the reason
            counts = stored.get("left_out", {}).items()
            left_out = [{"why": why, "what": "file", "places": (), "count": count} for why, count in counts]
            stored = stored | {"format": 2, "left_out": left_out}
        return cls.checked(stored, place)
