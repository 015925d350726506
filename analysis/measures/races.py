"""A race is a set of restaurants with too few copies to go round, where those who miss them have all but lost."""

from functools import partial

import numpy as np

from analysis.measures.logs import Logs, first_rows
from analysis.measures.measure import Observations, each_of, measure
from sims.rules.schema import Ruleset


def restaurant_sets(ruleset: Ruleset) -> dict[str, list[str]]:
    """Returns the restaurants that may stand in for each other: each alone, each row, and the richest few.

    The key of a set is its cards' keys in alphabetical order, joined by `+`.
    """
    deck = {name: card for name, card in sorted(ruleset.restaurants.items()) if card.copies}
    sets = []
    for name, card in deck.items():
        sets.append([name])
        sets.append([other for other in deck if deck[other].row == card.row])
        sets.append([other for other in deck if deck[other].income >= card.income])
    return {"+".join(names): names for names in sets}


def copies_of(names: list[str], ruleset: Ruleset) -> int:
    return sum(ruleset.restaurants[name].copies for name in names)


def _is_among(logs: Logs, names: list[str]) -> np.ndarray:
    return logs.restaurants["restaurant"].isin(names).to_numpy()


@measure("multiple", "race")
def race(logs: Logs) -> Observations:
    """The wins of the players whose first restaurant is not of a scarce set, as a multiple of an even share."""
    seats = logs.seats
    players = seats["players"].to_numpy()
    firsts = first_rows(logs.seat_rows(logs.restaurants), len(seats))
    wins = {}
    missers = [np.zeros(0, bool)]
    for key, names in restaurant_sets(logs.run.ruleset).items():
        is_scarce = copies_of(names, logs.run.ruleset) < players
        if is_scarce.any():
            # In a survey, some games have more copies than the printed rules. Nobody has to miss there.
            goes_round = logs.of_rules(partial(copies_of, names))[seats["at"]] >= players
            wins[key] = np.where(goes_round, 1, seats["win"] * players)
            opens_one = np.append(_is_among(logs, names), False)[firsts]
            missers.append(is_scarce & (goes_round | ~opens_one))
    return each_of(seats[["at", "players"]], "race", wins)._replace(where=np.concatenate(missers))


@measure("share", "race")
def gets_none(logs: Logs) -> Observations:
    """The share of players who never open a restaurant of each set."""
    never = {}
    for key, names in restaurant_sets(logs.run.ruleset).items():
        never[key] = logs.per_seat(logs.restaurants, _is_among(logs, names)) == 0
    return each_of(logs.seats[["at", "players"]], "race", never)
