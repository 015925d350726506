"""Sites, cells, pigeon cards and blocking."""

import numpy as np
import pandas as pd

from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, measure
from analysis.measures.tension import margins
from sims.rules.vocabulary import HALVES
from sims.runs.run import Run


def _placed(run: Run, opened: pd.DataFrame) -> pd.DataFrame:
    """Adds each restaurant's side of the square, length, and whether it lies across."""
    ruleset = run.ruleset
    ring = opened["players"].map({count: ruleset.table(count).ring for count in ruleset.player_counts})
    height = len(ruleset.board.map.split())
    side = np.select([opened["y"] == ring, opened["y"] == height - 1 - ring, opened["x"] == ring], [0, 2, 3], 1)
    lengths = np.array([ruleset.restaurants[name].length for name in opened["restaurant"].cat.categories])
    length = lengths[opened["restaurant"].cat.codes]
    return opened.assign(side=pd.Categorical.from_codes(side, HALVES), length=length, across=side % 2 == 0)


@measure("share", "side")
def side_win_share(logs: Logs) -> Observations:
    return Observations(_placed(logs.run, logs.restaurants), logs.of_seat(logs.restaurants, "win"))


@measure("points", "x", "y")
def site_terraces(logs: Logs) -> Observations:
    """By the restaurant's middle cell."""
    rows = _placed(logs.run, logs.restaurants)
    half = rows["length"] // 2
    return Observations(
        rows.assign(x=rows["x"] + half * rows["across"], y=rows["y"] + half * ~rows["across"]), rows["terraces"]
    )


@measure("share", "x", "y")
def cell_win_share(logs: Logs) -> Observations:
    return Observations(logs.terraces, logs.of_seat(logs.terraces, "win"))


@measure("share", "pigeon")
def pigeon_win_share(logs: Logs) -> Observations:
    return Observations(logs.pigeons, logs.of_seat(logs.pigeons, "win"))


@measure("share", "pigeon")
def pigeon_played(logs: Logs) -> Observations:
    return Observations(logs.pigeons, logs.pigeons["played"], weights=logs.pigeons["drawn"])


@measure("share")
def boxed_in(logs: Logs) -> Observations:
    return Observations(logs.restaurants, logs.restaurants["boxed_in"])


@measure("share")
def boxed_in_win_share(logs: Logs) -> Observations:
    return Observations(
        logs.seats, logs.seats["win"], logs.per_seat(logs.restaurants, logs.restaurants["boxed_in"]) > 0
    )


@measure("share")
def covered_win_share(logs: Logs) -> Observations:
    return Observations(logs.seats, logs.seats["win"], logs.seats["covered"] > 0)


def typical_game(run: Run, players: int) -> tuple[pd.Series, pd.Series]:
    """The early game nearest the median length and margin: its row, and its winner's."""
    logs = Logs(run, range(min(len(run), 2000)))
    games = logs.games.assign(margin=margins(logs))[logs.games["players"] == players]
    game = games.loc[(games[["rounds", "margin"]].rank(pct=True) - 0.5).abs().sum(axis=1).idxmin()]
    return game, logs.seats.loc[logs.seats[logs.seats["game"] == game["game"]]["rank"].idxmin()]


MEASURES = (
    side_win_share,
    site_terraces,
    cell_win_share,
    pigeon_win_share,
    pigeon_played,
    boxed_in,
    boxed_in_win_share,
    covered_win_share,
)
