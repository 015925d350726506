"""Wins by player, where their points come from, and the restaurants that they open."""

import numpy as np
import pandas as pd

from analysis.measures.logs import SKILL_LEVELS, Logs
from analysis.measures.measure import Observations, each_of, measure, nothing
from sims.runs.run import Run


@measure("share", "player")
def player_win_share(logs: Logs) -> Observations:
    return Observations(logs.seats, logs.seats["win"])


@measure("share", "player")
def style_win_share(logs: Logs) -> Observations:
    """Only in games among styles, so that beating `random` is not mistaken for a dominant strategy."""
    others = np.bincount(logs.seats["at"], logs.seats["player"].isin(SKILL_LEVELS))
    return Observations(logs.seats, logs.seats["win"], others[logs.seats["at"]] == 0)


def meetings(logs: Logs) -> Observations:
    """Each pair of different players at a table: 1 for finishing ahead, and a half for a tie."""
    seats, codes = logs.seats, logs.seats["player"].cat.codes.to_numpy()
    if len(logs.run.players) == 1:
        return nothing(logs, "player", "rival")
    players, ranks = logs.by_seat(codes, -1)[seats["at"]], logs.by_seat(seats["rank"])[seats["at"]]
    row, other = np.nonzero((players >= 0) & (players != codes[:, None]))
    rival = pd.Categorical.from_codes(players[row, other].astype(int), dtype=seats["player"].dtype)
    rows = seats[["at", "players", "player"]].take(row).assign(rival=rival)
    return Observations(rows, (np.sign(ranks[row, other] - seats["rank"].to_numpy()[row]) + 1) / 2)


@measure("share", "player", "rival")
def finishes_ahead(logs: Logs) -> Observations:
    return meetings(logs)


@measure("points", "player", "source")
def points_by_source(logs: Logs) -> Observations:
    return each_of(
        logs.seats[["at", "players", "player"]],
        "source",
        {name: logs.seats[name] for name in logs.run.ruleset.score_parts},
    )


@measure("gain", "source")
def winners_lead_by_source(logs: Logs) -> Observations:
    leads = {name: logs.over_rivals(logs.seats[name]) for name in logs.run.ruleset.score_parts}
    return each_of(logs.seats[["at", "players"]], "source", leads, logs.seats["rank"] == 1)


@measure("share", "restaurant")
def first_restaurant_win_share(logs: Logs) -> Observations:
    firsts, _ = logs.first_two_restaurants
    rows = logs.seats.assign(restaurant=logs.restaurants["restaurant"].array.take(firsts, allow_fill=True))
    return Observations(rows, rows["win"], firsts >= 0)


@measure("share", "first", "second")
def restaurant_pair_win_share(logs: Logs) -> Observations:
    first, second = (
        logs.restaurants["restaurant"].array.take(each, allow_fill=True) for each in logs.first_two_restaurants
    )
    return Observations(logs.seats.assign(first=first, second=second), logs.seats["win"], second.notna())


@measure("share", "restaurant")
def restaurant_decides(logs: Logs) -> Observations:
    """Of the games in which a kind opens, those that another seat would win without its printed points."""
    kinds, opened = logs.run.ruleset.restaurants, logs.per_seat_and_name(logs.restaurants, "restaurant")
    decides = {name: logs.winner_changes_without(count * kinds[name].points) for name, count in opened.items()}
    in_play = np.concatenate([logs.by_seat(count, 0).any(axis=1) for count in opened.values()])
    return each_of(logs.games[["at", "players"]], "restaurant", decides)._replace(where=in_play)


@measure("points", "restaurant")
def restaurant_rate(logs: Logs) -> Observations:
    """Its points for each card paid, as a multiple of that of the other kinds opened in the same games."""
    opened, codes = logs.restaurants, logs.restaurants["restaurant"].cat.codes.to_numpy()
    kinds = [logs.run.ruleset.restaurants[name] for name in opened["restaurant"].cat.categories]
    points, cards = (np.array(each, float)[codes] for each in zip(*((kind.points, len(kind.cost)) for kind in kinds)))
    at, same = opened["at"].to_numpy(), opened["at"].to_numpy() * len(kinds) + codes
    others_points, others_cards = (
        np.bincount(at, each)[at] - np.bincount(same, each)[same] for each in (points, cards)
    )
    return Observations(opened, points / cards * others_cards, others_points > 0, others_points)


@measure("points")
def mean_score(logs: Logs) -> Observations:
    return Observations(logs.seats, logs.seats["total"])


@measure("share", "restaurant")
def restaurant_opened(logs: Logs) -> Observations:
    rows, games = logs.restaurants, len(logs.games)
    opened = {
        name: np.bincount(rows["at"], rows["restaurant"] == name, games) > 0 for name in logs.run.ruleset.restaurants
    }
    return each_of(logs.games[["at", "players"]], "restaurant", opened)


def mixes_skill(run: Run) -> bool:
    return any(name in SKILL_LEVELS for name in run.players)


MEASURES = (
    player_win_share,
    style_win_share,
    finishes_ahead,
    points_by_source,
    winners_lead_by_source,
    first_restaurant_win_share,
    restaurant_pair_win_share,
    restaurant_decides,
    restaurant_rate,
)
