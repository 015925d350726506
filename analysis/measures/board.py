"""Sites, cells, pigeon cards and blocking."""

import numpy as np
import pandas as pd

from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, measure
from analysis.measures.tension import margins
from sims.rules.limits import MAX_PLAYERS
from sims.rules.vocabulary import HALVES
from sims.runs.run import Run


def _sides(logs: Logs) -> np.ndarray:
    """For each restaurant, its side of the square as an index into `HALVES`."""
    ruleset = logs.run.ruleset
    players = logs.restaurants["players"].to_numpy()
    x = logs.restaurants["x"].to_numpy()
    y = logs.restaurants["y"].to_numpy()
    rings = np.zeros(MAX_PLAYERS + 1, np.int32)
    rings[ruleset.player_counts] = [ruleset.table(count).ring for count in ruleset.player_counts]
    ring = rings[players]
    height = len(ruleset.board.map.split())
    return np.select([y == ring, y == height - 1 - ring, x == ring], np.array([0, 2, 3], np.int8), np.int8(1))


@measure("share", "side")
def side_win_share(logs: Logs) -> Observations:
    """The win share of a restaurant's owner, by the side of the square that it stands on."""
    rows = logs.restaurants.assign(side=pd.Categorical.from_codes(_sides(logs), HALVES))
    return Observations(rows, logs.of_seat(rows, "win"))


@measure("points", "x", "y")
def site_terraces(logs: Logs) -> Observations:
    """Measures the terraces of each restaurant, by the cell at the restaurant's middle."""
    rows = logs.restaurants
    across = _sides(logs) & 1 == 0
    kinds = logs.restaurants["restaurant"].cat
    half_lengths = [logs.run.ruleset.restaurants[name].length // 2 for name in kinds.categories]
    half = np.array(half_lengths, np.int32)[kinds.codes]
    return Observations(rows.assign(x=rows["x"] + half * across, y=rows["y"] + half * ~across), rows["terraces"])


@measure("share", "x", "y")
def cell_win_share(logs: Logs) -> Observations:
    """The win share of the player whose terrace lies on each cell at the end."""
    return Observations(logs.terraces, logs.of_seat(logs.terraces, "win"))


@measure("share", "pigeon")
def pigeon_win_share(logs: Logs) -> Observations:
    """The win share of the players who draw each pigeon."""
    return Observations(logs.pigeons, logs.of_seat(logs.pigeons, "win"))


@measure("share", "pigeon")
def pigeon_played(logs: Logs) -> Observations:
    """Of the copies of each pigeon that are drawn, the share that is played."""
    return Observations(logs.pigeons, logs.pigeons["played"], weights=logs.pigeons["drawn"])


@measure("share")
def boxed_in(logs: Logs) -> Observations:
    """The share of restaurants that end with no room for another terrace."""
    return Observations(logs.restaurants, logs.restaurants["boxed_in"])


def typical_game(run: Run, players: int) -> tuple[pd.Series, pd.Series]:
    """Returns the rows of a game and of its winner: the early game nearest the median length and margin."""
    logs = Logs(run, range(min(len(run), 2000)))
    games = logs.games.assign(margin=margins(logs))[logs.games["players"] == players]
    from_median = (games[["rounds", "margin"]].rank(pct=True) - 0.5).abs().sum(axis=1)
    game = games.loc[from_median.idxmin()]
    seats = logs.seats[logs.seats["game"] == game["game"]]
    return game, logs.seats.loc[seats["rank"].idxmin()]


MEASURES = (
    side_win_share,
    site_terraces,
    cell_win_share,
    pigeon_win_share,
    pigeon_played,
    boxed_in,
)
