"""What to expect of each move, from the surveys of every table size."""

from collections.abc import Sequence

import numpy as np

from analysis.checks.estimates import Estimate
from analysis.levers.moves import Move
from analysis.levers.survey import Survey
from analysis.stats.screening import shrunk

_FOR_ONE_SEAT = 3.0  # standard errors: how clearly a move has to single out a seat


def expected_effects(
    surveys: Sequence[Survey], moves: list[Move], figures: Sequence[Estimate], printed: Sequence[Estimate]
) -> np.ndarray:
    """Returns the effects by move and figure. Those that chance could explain are taken to be none."""
    effects = np.zeros((len(moves), len(figures)))
    errors = np.full(effects.shape, np.inf)
    for survey in surveys:
        rows = [moves.index(move) for move in survey.moves]
        for column, figure in enumerate(figures):
            if figure.players == survey.players:
                effects[rows, column], errors[rows, column] = survey.on(figure.id)

    expected = shrunk(effects, errors)
    unfairness = {check.id: check.estimate - 1 / check.players for check in printed if check.kind == "seat"}
    seats = [column for column, figure in enumerate(figures) if figure.id in unfairness]
    pattern = np.array([unfairness[figures[column].id] for column in seats])
    expected[:, seats] = _on_the_seats(effects[:, seats], errors[:, seats], pattern)
    return expected


def _on_the_seats(effects: np.ndarray, errors: np.ndarray, pattern: np.ndarray) -> np.ndarray:
    """Most moves take the same share off every seat's unfairness, at every table and level of play.

    Wins are noisy, so that share is fitted to them all. A seat's own effect only counts if it clearly departs from it.
    """
    weights = pattern / errors**2
    information = np.maximum(weights @ pattern, 1e-12)
    shares = (weights * effects).sum(axis=1) / information
    shared = np.outer(shrunk(shares, information**-0.5), pattern) * np.isfinite(errors)
    return shared + shrunk(effects - shared, errors, _FOR_ONE_SEAT)
