"""How games end, how long they last, and who gains from the ending."""

import numpy as np
import pandas as pd

from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, each_of, measure
from sims.rules.schema import Ruleset

STALLED = "round_limit"
MOVE_SECONDS = 10.8  # with these, four experts take 45 minutes under the published rules


@measure("share", "end_reason")
def end_reason_share(logs: Logs) -> Observations:
    """The share of games that end for each reason."""
    reasons = max((run.ruleset.rules.end_reasons for run in logs.compared), key=len)
    ended = {reason: logs.games["end_reason"] == reason for reason in reasons}
    return each_of(logs.games[["at", "players"]], "end_reason", ended)


@measure("points")
def mean_rounds(logs: Logs) -> Observations:
    """The length of a game, in rounds."""
    return Observations(logs.games, logs.games["rounds"])


@measure("points")
def minutes(logs: Logs) -> Observations:
    """The playing time, if every move takes `MOVE_SECONDS`."""
    return Observations(logs.games, logs.games["decisions"] * MOVE_SECONDS / 60)


@measure("points", "end_reason")
def rounds_by_end_reason(logs: Logs) -> Observations:
    """The length of the games that end for each reason."""
    return Observations(logs.games, logs.games["rounds"])


@measure("points", "end_reason", "rounds")
def games_by_ending(logs: Logs) -> Observations:
    """Counts games by their ending and length. Only its number of games means anything."""
    return Observations(logs.games, np.ones(len(logs.games)))


@measure("share")
def ender_win_share(logs: Logs) -> Observations:
    """The win share of the player who sets off the end."""
    return Observations(logs.games, logs.of_seat(logs.games, "win", "ended_by"), where=logs.games["ended_by"].notna())


@measure("share", "end_reason")
def ender_win_share_by_reason(logs: Logs) -> Observations:
    """The win share of the player who sets off the end, for each way to do so."""
    return ender_win_share.observe(logs)


@measure("share", "seat")
def seat_ends_game(logs: Logs) -> Observations:
    """The share of games in which each seat sets off the end."""
    return Observations(logs.seats, np.asarray(logs.of_game(logs.seats, "ended_by"), float) == logs.seats["seat"])


@measure("share", "seat")
def seat_misses_turn(logs: Logs) -> Observations:
    """The share of games that end before each seat's turn in the last round."""
    return Observations(logs.seats, logs.seats["turns"] < logs.of_game(logs.seats, "rounds"))


@measure("points", "seat")
def seat_points_missed(logs: Logs) -> Observations:
    """Values a missed last turn at what the seat gained in the last round that it did play."""
    rounds = logs.rounds
    turns = np.asarray(logs.of_seat(rounds, "turns"))
    score = rounds["score"].to_numpy()
    gained = logs.per_seat(rounds, score * (rounds["round"] == turns) - score * (rounds["round"] == turns - 1))
    return Observations(logs.seats, gained * seat_misses_turn.observe(logs).values, where=logs.per_seat(rounds) > 0)


def restaurants_cannot_end(ruleset: Ruleset, players: int) -> bool:
    """Returns whether even the shortest restaurants, packed without a gap, are too few to end the game."""
    square = ruleset.square(players)
    lengths = sorted(kind.length for kind in ruleset.restaurants.values() for _ in range(kind.copies))
    fitting = np.searchsorted(np.cumsum(lengths), (square.ring_across | square.ring_down).sum(), side="right")
    return bool(fitting < ruleset.table(players).end_restaurants)


def within_the_rules(ruleset: Ruleset, lengths: pd.DataFrame) -> pd.DataFrame:
    """Clips the intervals of mean lengths to what the rules allow, so that even one game gives an interval."""
    longest = ruleset.rules.end_round or ruleset.rules.max_rounds
    return lengths.assign(low=lengths["low"].clip(lower=1), high=lengths["high"].clip(upper=longest))


MEASURES = (
    end_reason_share,
    mean_rounds,
    minutes,
    rounds_by_end_reason,
    games_by_ending,
    ender_win_share,
    ender_win_share_by_reason,
    seat_ends_game,
    seat_misses_turn,
    seat_points_missed,
)
