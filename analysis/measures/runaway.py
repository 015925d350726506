"""How early a game is decided: how much is left once it is settled, and who is out of it by half-time.

Chances of winning after each round are fitted to the run's own players. They come from the expert's judgement of the
position, and from each seat's points, income and place at the table.
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from analysis.measures.logs import Logs
from analysis.measures.measured_run import Derived, MeasuredRun
from analysis.stats.choice import chances, fitted, fitted_without_each
from analysis.stats.intervals import ALPHA, FEWEST_DEALS, mean_interval

SETTLED = 0.9  # a seat with this chance has all but won
HOPELESS = 0.05  # and one with less than this has all but lost
_MOST_GAMES = 6000
_GROUPS = 13  # of deals, each left out in turn, so that the interval covers the fit's error too
_FIGURES = ("left_when_settled", "out_of_it")


def _fit(measured: MeasuredRun) -> pd.DataFrame:
    """Estimates `left_when_settled` and `out_of_it`, with their errors, at each table size that has enough deals."""
    logs = Logs(measured.run, range(min(measured.run.detailed_games, _MOST_GAMES)))
    rows = []
    for count, games in logs.games.groupby("players"):
        deals = games["deal"].nunique()
        if deals < FEWEST_DEALS:
            continue
        means, errors = _means_and_errors(measured, logs, count)
        for figure, mean, error in zip(_FIGURES, means, errors):
            rows.append((count, figure, mean, error, deals, len(games)))
    return pd.DataFrame(rows, columns=["players", "figure", "estimate", "error", "deals", "games"])


def _with_interval(table: pd.DataFrame, alpha: float) -> pd.DataFrame:
    estimate = table["estimate"].to_numpy(float)
    error = table["error"].to_numpy(float)
    low, high = np.clip(mean_interval(estimate, error, _GROUPS, alpha), 0, 1)
    return table.assign(low=low, high=high)


class _Moments:
    """The end of each round that another follows, in the games of one table size."""

    def __init__(self, logs: Logs, count: int, more_signs: list[np.ndarray]) -> None:
        is_before_the_end = logs.rounds["round"] < logs.of_game(logs.rounds, "rounds")
        rows = logs.rounds[(logs.rounds["players"] == count) & is_before_the_end]

        def by_seat_and_moment(values: ArrayLike) -> np.ndarray:
            return np.asarray(values, float).reshape(-1, count).T.copy()

        score = by_seat_and_moment(rows["score"])
        self.wins = by_seat_and_moment(logs.of_seat(rows, "win"))
        self.at = rows["at"].to_numpy()[::count]
        self.round = rows["round"].to_numpy()[::count]
        self.lengths = logs.games["rounds"].to_numpy()

        time = np.minimum(self.round / self.lengths[logs.games["players"] == count].mean(), 1.2)
        signs = [score / 10, by_seat_and_moment(rows["income"])]
        for seat in range(1, count):
            signs.append(np.broadcast_to(np.arange(count)[:, None] == seat, score.shape))
        self.features = np.stack([sign * time**power for sign in signs + more_signs for power in range(3)])

    def by_game(self, weights: np.ndarray) -> np.ndarray:
        """Returns both figures for each game, with the chances that these weights give."""
        chance = chances(self.features, weights)
        left = left_once_settled(chance, self.at, self.round, self.lengths)
        return np.array([left, share_out_of_it(chance, self.wins, self.at, self.round, self.lengths)])


def _means_and_errors(measured: MeasuredRun, logs: Logs, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Returns the means of both figures at one player count, and their jackknife errors."""
    is_here = logs.games["players"].to_numpy() == count
    moments = _Moments(logs, count, _experts_chances(measured, np.flatnonzero(is_here)))
    weights = fitted(moments.features, moments.wins)
    group = np.full(len(is_here), -1)
    group[is_here] = pd.factorize(logs.deals[is_here])[0] % _GROUPS
    refitted = fitted_without_each(moments.features, moments.wins, weights, group[moments.at], _GROUPS)
    without = []
    for left_out in range(_GROUPS):
        without.append(moments.by_game(refitted[left_out])[:, is_here & (group != left_out)].mean(axis=1))
    return moments.by_game(weights)[:, is_here].mean(axis=1), np.std(without, axis=0) * np.sqrt(_GROUPS - 1)


def rough_tension(logs: Logs, count: int) -> dict[str, np.ndarray]:
    """Returns both figures for each game, by name. It does without the expert's chances, so nothing is replayed."""
    moments = _Moments(logs, count, [])
    return dict(zip(_FIGURES, moments.by_game(fitted(moments.features, moments.wins))))


def left_once_settled(chance: np.ndarray, at: np.ndarray, round: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Returns the share of each game that is left once a seat has all but won.

    `chance` is by seat and moment, and a moment is the end of a `round` of the game `at`.
    """
    left = np.zeros(len(lengths))
    np.maximum.at(left, at, (1 - round / lengths[at]) * (chance.max(axis=0) >= SETTLED))
    return left


def share_out_of_it(
    chance: np.ndarray, wins: np.ndarray, at: np.ndarray, round: np.ndarray, lengths: np.ndarray
) -> np.ndarray:
    """For each game, the share of its seats that are without hope at half-time and ever after, and lose."""
    is_late = round >= lengths[at] // 2
    has_hope = is_late & ((chance >= HOPELESS) | (wins > 0))
    never = np.mean([np.bincount(at, seat, len(lengths)) == 0 for seat in has_hope], axis=0)
    return np.where(lengths > 1, never, 0.0)


def _experts_chances(measured: MeasuredRun, games: np.ndarray) -> list[np.ndarray]:
    """The log of the expert's chances, as one more feature. There is none if the games' moves no longer replay."""
    from sims.runs.replaying import CannotReplay, chances_by_round

    try:
        return [np.log(measured.by_games(chances_by_round, games).T.clip(1e-6))]
    except CannotReplay:
        return []


_BOTH = Derived("decided_early", "share", ("figure",), (), _fit, _with_interval)


def _one_of_both(name: str) -> Derived:
    def fit(measured: MeasuredRun) -> pd.DataFrame:
        table = measured.derived(_BOTH, ALPHA)
        return table[table.pop("figure") == name].reset_index(drop=True)

    return Derived(name, "share", (), (), fit, _with_interval)


left_when_settled, out_of_it = map(_one_of_both, _FIGURES)
