"""How much of a game is left once its winner is all but settled.

Chances of winning after each round are fitted to the run's own players. They come from the expert's judgement of the
position, and from each seat's points, income and place at the table.
"""

import numpy as np
import pandas as pd

from analysis.measures.logs import Logs
from analysis.measures.measured_run import Derived, MeasuredRun
from analysis.stats.choice import chances, fitted, fitted_without_each
from analysis.stats.intervals import FEWEST_DEALS, mean_interval

SETTLED = 0.9  # a seat with this chance has all but won
_MOST_GAMES = 6000
_GROUPS = 13  # of deals, each left out in turn, so that the interval covers the fit's error too


def _fit(measured: MeasuredRun) -> pd.DataFrame:
    logs = Logs(measured.run, range(min(measured.run.detailed_games, _MOST_GAMES)))
    rows = [
        (count, *_left(measured, logs, count), part["deal"].nunique(), len(part))
        for count, part in logs.games.groupby("players")
        if part["deal"].nunique() >= FEWEST_DEALS
    ]
    return pd.DataFrame(rows, columns=["players", "estimate", "error", "deals", "games"])


def _with_interval(table: pd.DataFrame, alpha: float) -> pd.DataFrame:
    estimate, error = table["estimate"].to_numpy(float), table["error"].to_numpy(float)
    low, high = np.clip(mean_interval(estimate, error, _GROUPS, alpha), 0, 1)
    return table.assign(low=low, high=high)


def _left(measured: MeasuredRun, logs: Logs, count: int) -> tuple[float, float]:
    """The mean share, and its error."""
    rows = logs.rounds[(logs.rounds["players"] == count) & (logs.rounds["round"] < logs.of_game(logs.rounds, "rounds"))]
    score, income, wins = (
        np.asarray(each, float).reshape(-1, count).T.copy()
        for each in (rows["score"], rows["income"], logs.of_seat(rows, "win"))
    )
    at, round = (rows[column].to_numpy()[::count] for column in ("at", "round"))
    lengths, is_here = logs.games["rounds"].to_numpy(), logs.games["players"].to_numpy() == count
    time = np.minimum(round / lengths[is_here].mean(), 1.2)
    signs = [
        score / 10,
        income,
        *(np.broadcast_to(np.arange(count)[:, None] == seat, score.shape) for seat in range(1, count)),
    ]
    signs += _experts_chances(measured, np.flatnonzero(is_here))
    features = np.stack([sign * time**power for sign in signs for power in range(3)])

    def mean_left(games: np.ndarray, weights: np.ndarray) -> float:
        left = np.zeros(len(lengths))
        np.maximum.at(left, at, (1 - round / lengths[at]) * (chances(features, weights).max(axis=0) >= SETTLED))
        return float(left[games].mean())

    weights, group = fitted(features, wins), np.full(len(lengths), -1)
    group[is_here] = pd.factorize(logs.deals[is_here])[0] % _GROUPS
    refitted = fitted_without_each(features, wins, weights, group[at], _GROUPS)
    without = [mean_left(is_here & (group != each), refitted[each]) for each in range(_GROUPS)]
    return mean_left(is_here, weights), float(np.std(without) * np.sqrt(_GROUPS - 1))


def _experts_chances(measured: MeasuredRun, games: np.ndarray) -> list[np.ndarray]:
    """The log of the expert's chances, as one more feature. There is none if the games' moves no longer replay."""
    from sims.runs.replaying import CannotReplay, chances_by_round

    try:
        return [np.log(measured.by_games(chances_by_round, games).T.clip(1e-6))]
    except CannotReplay:
        return []


left_when_settled = Derived("left_when_settled", "share", (), (), _fit, _with_interval)
