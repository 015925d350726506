"""A stretch of a run's games in memory, with the joins that the measures share."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.extensions import ExtensionArray

from sims.rules.limits import MAX_PLAYERS
from sims.rules.ranking import standing
from sims.rules.schema import Ruleset
from sims.runs.run import Run

# They differ from the styles in strength, not in strategy.
SKILL_LEVELS = ("random", "champion", "search", "expert", "master")

_GAMES_RETRACED = 1800

Retraced = TypeVar("Retraced")


class Logs:
    """Every table here also has `at`, the row of its game in `games`, and that game's `players`."""

    def __init__(self, run: Run, games: range, compared: Sequence[Run] = ()) -> None:
        """A measure must have the same rows in all the runs that are `compared`."""
        self.run = run
        self.span = games
        self.compared = compared or [run]
        self.games = run.frame("games", games).assign(at=np.arange(len(games)))
        self.deals = self.games["deal"].to_numpy()

    def of_rules(self, number: Callable[[Ruleset], int]) -> np.ndarray:
        """Returns, for each game, a number that is read from its rules."""
        return np.full(len(self.games), number(self.run.ruleset))

    def of_game(self, rows: pd.DataFrame, column: str) -> ExtensionArray:
        """Returns, for each row, its game's value in a column of `games`."""
        return self.games[column].array.take(rows["at"].to_numpy())

    def seat_rows(self, rows: pd.DataFrame, seat: str = "seat") -> np.ndarray:
        """For each row, the row of its seat in `seats`. A row without a seat gets its game's first."""
        seats = rows[seat].to_numpy()
        if seats.dtype.kind == "f":
            seats = np.nan_to_num(seats).astype(int)
        return self._first_seat[rows["at"].to_numpy()] + seats

    def of_seat(self, rows: pd.DataFrame, column: str, seat: str = "seat") -> ExtensionArray:
        """Returns, for each row, its seat's value in a column of `seats`."""
        return self.seats[column].array.take(self.seat_rows(rows, seat))

    def by_seat(self, values: ArrayLike, fill: float = -np.inf) -> np.ndarray:
        """A column of `seats` as a matrix with a row for each game."""
        matrix = np.full(MAX_PLAYERS * len(self.games), fill, float)
        matrix[self._places] = values
        return matrix.reshape(MAX_PLAYERS, -1).T  # stored seat by seat, since NumPy is slow along a short row

    def per_seat(self, rows: pd.DataFrame, values: np.ndarray | None = None) -> np.ndarray:
        """Sums another table's values into a column of `seats`."""
        return np.bincount(self.seat_rows(rows), values, len(self._seats))

    def per_seat_and_name(
        self, rows: pd.DataFrame, column: str, values: np.ndarray | None = None
    ) -> dict[str, np.ndarray]:
        """Sums values into a column of `seats` for each category of `column`, as `per_seat` does for all rows."""
        names = rows[column].cat.categories
        size = len(self._seats)
        places = rows[column].cat.codes.to_numpy(int) * size + self.seat_rows(rows)
        return dict(zip(names, np.bincount(places, values, len(names) * size).reshape(len(names), size)))

    def lead_in(self, values: np.ndarray) -> np.ndarray:
        """For each seat, its value less the best of its rivals'."""
        ordered = np.sort(self.by_seat(values), axis=1)[self._seats["at"]]
        return values - np.where(values == ordered[:, -1], ordered[:, -2], ordered[:, -1])

    def over_rivals(self, values: np.ndarray) -> np.ndarray:
        """For each seat, its value less the mean of its rivals'."""
        return over_rivals(self._seats["at"].to_numpy(), values, self._seats["players"].to_numpy())

    def winner_changes_without(self, points: np.ndarray) -> np.ndarray:
        """For each game, whether other seats come first once these points of each seat are taken away."""
        return (self.winners_with(-points) != self._winners).any(axis=1)

    def winners_with(self, points: np.ndarray) -> np.ndarray:
        """For each game and seat, whether it comes first once these points are added to each seat's."""
        totals = self._seats["total"].to_numpy() + np.asarray(points)
        standings = self.by_seat(standing(totals, self._seats["tiles"].to_numpy()))
        return standings == standings.max(axis=1, keepdims=True)

    def retraced(self, read: Callable[[Run, np.ndarray], Retraced]) -> tuple[int, Retraced | None]:
        """Returns how many of these games are replayed, and what `read` gives for them, or None if there are none.

        Only the first games of a run are replayed.
        """
        from sims.runs.replaying import CannotReplay

        numbers = np.arange(self.span.start, min(self.span.stop, _GAMES_RETRACED))
        try:
            return len(numbers), read(self.run, numbers) if len(numbers) else None
        except CannotReplay:
            return 0, None

    @cached_property
    def seats(self) -> pd.DataFrame:
        seats = self._seats
        return seats.assign(lead=self.over_rivals(seats["total"]))

    @cached_property
    def objectives(self) -> pd.DataFrame:
        return self._read("objectives")

    @cached_property
    def majorities(self) -> pd.DataFrame:
        return self._read("majorities")

    @cached_property
    def contests(self) -> pd.DataFrame:
        """`majorities`, with each `contest`'s `top` count and number of `leaders`, and whether the seat `leads`."""
        rows = self.majorities
        contest = rows["at"].to_numpy() * len(rows["majority"].cat.categories) + rows["majority"].cat.codes.to_numpy()
        top = _group_maximum(contest, rows["count"].to_numpy())
        leads = (rows["count"] == top) & (top > 0)
        leaders = np.bincount(contest, leads)[contest]
        return rows.assign(
            contest=contest, top=top, leads=leads, leaders=leaders, majority_card=self.of_game(rows, "majority_card")
        )

    @cached_property
    def standings(self) -> pd.DataFrame:
        """`rounds`, with whether the seat `leads` on points, alone or not."""
        rows = self.rounds
        moment = np.cumsum(rows["seat"].to_numpy() == 0)
        return rows.assign(leads=rows["score"] == _group_maximum(moment, rows["score"].to_numpy()))

    @cached_property
    def restaurants(self) -> pd.DataFrame:
        return self._read("restaurants")

    @cached_property
    def rounds(self) -> pd.DataFrame:
        return self._read("rounds")

    @cached_property
    def pigeons(self) -> pd.DataFrame:
        return self._read("pigeons")

    @cached_property
    def terraces(self) -> pd.DataFrame:
        return self._read("terraces")

    @cached_property
    def _seats(self) -> pd.DataFrame:
        return self._read("seats")

    @cached_property
    def _places(self) -> np.ndarray:
        return self._seats["seat"].to_numpy(int) * len(self.games) + self._seats["at"].to_numpy()

    @cached_property
    def _winners(self) -> np.ndarray:
        return self.by_seat(self._seats["rank"]) == 1

    @cached_property
    def _first_seat(self) -> np.ndarray:
        players = self.games["players"].to_numpy()
        return np.cumsum(players) - players

    def _read(self, name: str) -> pd.DataFrame:
        rows = self.run.frame(name, self.span)
        at = rows["game"].to_numpy() - self.span.start
        return rows.assign(at=at, players=self.games["players"].to_numpy()[at])


def over_rivals(group: np.ndarray, values: np.ndarray, size: np.ndarray) -> np.ndarray:
    """For each row, its value less the mean of the others in its group."""
    values = np.asarray(values)
    return values - (np.bincount(group, values)[group] - values) / (size - 1)


def first_rows(group: np.ndarray, groups: int) -> np.ndarray:
    """For each group, its first row, or −1."""
    first = np.full(groups, len(group))
    np.minimum.at(first, group, np.arange(len(group)))
    return np.where(first < len(group), first, -1)


def _group_maximum(group: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each row, the largest value in its group."""
    largest = np.full(group.max(initial=0) + 1, np.iinfo(values.dtype).min, values.dtype)
    np.maximum.at(largest, group, values)
    return largest[group]
