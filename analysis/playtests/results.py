"""What is known of people's games, as a study stores it."""

import math
from typing import Any, Literal

from pydantic import Field

from sims.files.left_out import Omission
from sims.files.models import Model, check_format
from sims.rules.schema import Ruleset
from sims.rules.vocabulary import SCORE_PARTS

BY_CHANCE = "random"  # among the bots that people's moves are compared with
_ROUNDS_FOR_A_RESTAURANT = 3  # the slowest that anyone opens them


class Result(Model):
    """One finished game. Every list goes by seat, or by row where the seats are not known."""

    totals: tuple[int, ...]
    parts: dict[str, tuple[int, ...]] = Field(default_factory=dict)  # points by source
    people: tuple[int, ...] | None = None  # the seats that were not bots; by default all
    seats_known: bool = True
    ranks: tuple[int, ...] | None = None  # where the tie-break is known
    rounds: int | None = None
    ending: str | None = None
    minutes: int | None = None


class Choices(Model):
    """People's moves in one game, where there was a choice."""

    players: int
    moves: int
    alike: dict[str, float]  # how many of them each bot would have made too


class Playtests(Model):
    format: Literal[3] = 3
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
        check_format(stored, place, 3)
        if stored.get("format") == 1:  # it only counted the files that were left out, by the reason
            counts = stored.get("left_out", {}).items()
            left_out = [{"why": why, "what": "file", "places": (), "count": count} for why, count in counts]
            stored = stored | {"left_out": left_out}
        return cls.checked(stored | {"format": 3}, place)


def possible_range(ruleset: Ruleset, players: int, figure: str) -> tuple[float, float]:
    """Returns the least and the most that the rules allow for a figure of one game."""
    objectives = sum(card.points for card in ruleset.objectives.values())
    majorities = max(map(len, ruleset.majority_cards.values())) * max(ruleset.table(players).majority_points)
    restaurants = [card.points * card.copies for card in ruleset.restaurants.values()]
    ranges = {
        "rounds": (1, ruleset.rules.end_round or ruleset.rules.max_rounds),
        "restaurants": (sum(min(points, 0) for points in restaurants), sum(max(points, 0) for points in restaurants)),
        "terraces": (0, sum(max(row.scores(ruleset.rules)) for row in ruleset.rows.values())),
        "objectives": (-objectives, objectives),
        "majorities": (0, majorities),
    }
    if figure != "top_score":
        return ranges.get(figure, (0, math.inf))
    most = sum(ranges[part][1] for part in SCORE_PARTS) + max(ruleset.table(players).bonus_points, default=0)
    return _least_top_score(ruleset, players), math.inf if "bonus" in ruleset.score_parts else most


def _least_top_score(ruleset: Ruleset, players: int) -> int:
    """The winner has at least an even share of the points that it takes to end a game, by restaurants or by rows."""
    rules = ruleset.rules
    restaurants = sorted(card.points for card in ruleset.restaurants.values() for _ in range(card.copies))
    rounds = rules.end_round or rules.max_rounds
    opened = min(ruleset.table(players).end_restaurants, players * (rounds // _ROUNDS_FOR_A_RESTAURANT))
    rows = sorted(row.scores(rules)[-1] for row in ruleset.rows.values())
    return min(sum(restaurants[:opened]), sum(rows[: rules.end_rows]) * players) // players
