"""How often a player takes each restaurant, row and pigeon at all. Those that the ruleset lacks are left out."""

from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, each_of, measure, nothing


@measure("share", "restaurant")
def restaurant_taken(logs: Logs) -> Observations:
    """The share of players who open at least one copy of each restaurant."""
    opened = logs.per_seat_and_name(logs.restaurants, "restaurant")
    kinds = logs.run.ruleset.restaurants
    taken = {name: opened[name] > 0 for name in kinds if kinds[name].copies}
    return each_of(logs.seats[["at", "players"]], "restaurant", taken)


@measure("share", "pigeon")
def pigeon_taken(logs: Logs) -> Observations:
    """The share of players who play at least one copy of each pigeon."""
    played = logs.per_seat_and_name(logs.pigeons, "pigeon", logs.pigeons["played"])
    taken = {name: played[name] > 0 for name in logs.run.ruleset.pigeon_deck}
    return each_of(logs.seats[["at", "players"]], "pigeon", taken)


@measure("points", "pigeon")
def pigeon_drawn(logs: Logs) -> Observations:
    """Measures how many copies of each pigeon a player draws."""
    drawn = logs.per_seat_and_name(logs.pigeons, "pigeon", logs.pigeons["drawn"])
    copies = {name: drawn[name] for name in logs.run.ruleset.pigeon_deck}
    return each_of(logs.seats[["at", "players"]], "pigeon", copies)


@measure("share", "row")
def row_taken(logs: Logs) -> Observations:
    """Measures how often a player builds from each row. It replays games, since the logs do not name a tile's row."""
    from sims.runs.replaying import decisions_of

    ruleset = logs.run.ruleset
    games, moves = logs.retraced(decisions_of)
    if moves is None:
        return nothing(logs, "row")
    tiles = moves.query("verb == 'terrace'")
    tiles = tiles.assign(at=tiles["game"] - logs.span.start)
    taken = {}
    for row in ruleset.rows:
        names = [name for name, kind in ruleset.restaurants.items() if kind.row == row]
        taken[row] = logs.per_seat(tiles[["at", "seat"]], tiles["restaurant"].isin(names)) > 0
    return each_of(logs.seats[["at", "players"]], "row", taken, logs.seats["at"] < games)
