"""Wins by player, where winners get their lead, what they do differently, and the restaurants that are opened."""

import numpy as np
import pandas as pd

from analysis.measures.logs import Logs, first_rows
from analysis.measures.measure import Observations, each_of, measure, nothing
from sims.rules.vocabulary import SCORE_PARTS

HABITS = ("opened", "tiles", "income", "pigeons_drawn", "coins_spent", "built_for_others")
UNDERDOG = "underdog"  # the name of the one middling player at a table of strong ones
OUTCOMES = ("winners", "others")


@measure("share", "player")
def player_win_share(logs: Logs) -> Observations:
    """The share of its games that each player wins."""
    return Observations(logs.seats, logs.seats["win"])


def meetings(logs: Logs) -> Observations:
    """Each pair of different players at a table: 1 for finishing ahead, and a half for a tie."""
    seats = logs.seats
    codes = logs.seats["player"].cat.codes.to_numpy()
    if len(logs.run.players) == 1:
        return nothing(logs, "player", "rival")
    players = logs.by_seat(codes, -1)[seats["at"]]
    ranks = logs.by_seat(seats["rank"])[seats["at"]]
    row, other = np.nonzero((players >= 0) & (players != codes[:, None]))
    rival = pd.Categorical.from_codes(players[row, other].astype(int), dtype=seats["player"].dtype)
    rows = seats[["at", "players", "player"]].take(row).assign(rival=rival)
    return Observations(rows, (np.sign(ranks[row, other] - seats["rank"].to_numpy()[row]) + 1) / 2)


@measure("share", "player", "rival")
def finishes_ahead(logs: Logs) -> Observations:
    """Of the games in which a player meets a rival, the share in which it finishes ahead."""
    return meetings(logs)


@measure("gain", "source")
def winners_lead_by_source(logs: Logs) -> Observations:
    """The winner's lead over the rivals, in the points from each source."""
    leads = {name: logs.over_rivals(logs.seats[name]) for name in logs.run.ruleset.score_parts}
    return each_of(logs.seats[["at", "players"]], "source", leads, logs.seats["rank"] == 1)


@measure("share", "restaurant")
def first_restaurant_win_share(logs: Logs) -> Observations:
    """The win share of the players whose first opening is each restaurant."""
    firsts = first_rows(logs.seat_rows(logs.restaurants), len(logs.seats))
    rows = logs.seats.assign(restaurant=logs.restaurants["restaurant"].array.take(firsts, allow_fill=True))
    return Observations(rows, rows["win"], where=firsts >= 0)


@measure("points")
def first_opening_round(logs: Logs) -> Observations:
    """The round of a player's first opening, among those who make one."""
    firsts = first_rows(logs.seat_rows(logs.restaurants), len(logs.seats))
    return Observations(logs.seats, np.append(logs.restaurants["round"], 0)[firsts], where=firsts >= 0)


@measure("share", "restaurant")
def restaurant_decides(logs: Logs) -> Observations:
    """Of the games in which a kind opens, those that another seat would win without its printed points."""
    kinds = logs.run.ruleset.restaurants
    opened = logs.per_seat_and_name(logs.restaurants, "restaurant")
    decides = {name: logs.winner_changes_without(count * kinds[name].points) for name, count in opened.items()}
    in_play = np.concatenate([logs.by_seat(count, 0).any(axis=1) for count in opened.values()])
    return each_of(logs.games[["at", "players"]], "restaurant", decides)._replace(where=in_play)


@measure("points")
def mean_score(logs: Logs) -> Observations:
    """A player's final score."""
    return Observations(logs.seats, logs.seats["total"])


@measure("points", "source")
def mean_points(logs: Logs) -> Observations:
    """A player's points from each source."""
    return each_of(logs.seats[["at", "players"]], "source", {name: logs.seats[name] for name in SCORE_PARTS})


@measure("percent")
def objective_share(logs: Logs) -> Observations:
    """The share of all points that come from objectives, less their penalties."""
    return Observations(logs.seats, logs.seats["objectives"], weights=logs.seats["total"])


@measure("percent")
def majority_share(logs: Logs) -> Observations:
    """The share of all points that come from majorities."""
    return Observations(logs.seats, logs.seats["majorities"], weights=logs.seats["total"])


@measure("multiple")
def underdog(logs: Logs) -> Observations:
    """The wins of one middling player among strong ones, as a multiple of an even share."""
    seats = logs.seats
    return Observations(seats, seats["win"] * seats["players"], where=seats["player"] == UNDERDOG)


@measure("share", "restaurant")
def restaurant_opened(logs: Logs) -> Observations:
    """The share of games in which anyone opens each restaurant."""
    rows = logs.restaurants
    games = len(logs.games)
    opened = {
        name: np.bincount(rows["at"], rows["restaurant"] == name, games) > 0 for name in logs.run.ruleset.restaurants
    }
    return each_of(logs.games[["at", "players"]], "restaurant", opened)


@measure("points", "outcome", "habit")
def habit(logs: Logs) -> Observations:
    """What a player has done by the end, such as the restaurants opened, for winners and for the others."""
    outcome = pd.Categorical.from_codes((logs.seats["rank"] > 1).astype(int), OUTCOMES)
    rows = logs.seats[["at", "players"]].assign(outcome=outcome)
    return each_of(rows, "habit", {name: logs.seats[name] for name in HABITS})
