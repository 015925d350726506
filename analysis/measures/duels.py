"""What a duel between two restaurants shows. It stands with the other measures, so that its sums are cached."""

import numpy as np

from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, measure
from sims.runs.plan import duel_side


@measure("gain")
def duel_gap(logs: Logs) -> Observations:
    """The points of the side with the first restaurant, less those of the other side."""
    seats = logs.seats
    signs = 1 - 2 * duel_side(seats["game"], seats["seat"])
    return Observations(logs.games, np.bincount(seats["at"], signs * seats["total"]))
