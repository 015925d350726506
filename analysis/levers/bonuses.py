"""A head start in points hardly changes how a game is played. So one run's scores tell what any such bonus would do."""

import numpy as np

from analysis.measures.logs import Logs
from analysis.measures.measured_run import MeasuredRun

_LARGEST = 0.18  # of a mean score
_MOST_STEPS = 28
_MOST_GAMES = 10_000
_A_BONUS = 0.7  # the awkwardness of one at one table size
_UNEVEN = 0.3  # and of steps that differ from seat to seat
_A_SCORE = 14.0  # and of one as large as a whole score


def rising_bonuses(count: int, score: float) -> list[list[int]]:
    """Lists rising bonuses in points, with equal steps after the second seat: games cannot tell finer shapes."""
    largest = max(round(_LARGEST * score), 2 * count)
    unit = max(round(largest / (count - 1) / _MOST_STEPS), 1)
    steps = range(0, largest // (count - 1) + 1, unit)
    pairs = [(first, later) for first in steps for later in steps if abs(first - later) <= 3 * unit]
    bonuses = [(0, *(first + later * seat for seat in range(count - 1))) for first, later in pairs]
    return [list(bonus) for bonus in dict.fromkeys(bonuses)]


def bonus_awkwardness(bonus: list[int], score: float) -> float:
    """A large bonus is worse than a rule that removes its cause."""
    is_uneven = len(set(np.diff(bonus))) > 1
    return _A_BONUS + _UNEVEN * is_uneven + _A_SCORE * max(bonus, default=0) / max(score, 1)


def shifts_by_bonus(run: MeasuredRun, bonuses: list[list[int]]) -> list[list[float]]:
    """For a run at one table size: what each bonus, in place of the printed one, would add to each seat's wins."""
    logs = Logs(run.run, range(min(len(run.run), _MOST_GAMES)))
    (count,) = run.counts
    seats = logs.seats["seat"].to_numpy()
    printed = np.array(run.run.ruleset.table(count).bonus_points or [0] * count)

    def shares(bonus: list[int]) -> np.ndarray:
        winners = logs.winners_with((np.array(bonus or [0] * count) - printed)[seats])[:, :count]
        return (winners / winners.sum(axis=1, keepdims=True)).mean(axis=0)

    now = shares(printed.tolist())
    return [(shares(bonus) - now).round(4).tolist() for bonus in bonuses]
