"""How close the finish is, and when the winner is decided."""

from typing import Any

import numpy as np

from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, measure

CLOSE = 5  # points
EARLY = 4  # the round after which income is compared
_WIDEST_BIN = 100


def margins(logs: Logs) -> Any:
    ordered = np.sort(logs.by_seat(logs.seats["total"]), axis=1)
    return ordered[:, -1] - ordered[:, -2]


@measure("points")
def winning_margin(logs: Logs) -> Observations:
    return Observations(logs.games, margins(logs))


@measure("share")
def close_finish(logs: Logs) -> Observations:
    return Observations(logs.games, margins(logs) <= CLOSE)


@measure("share")
def level_on_points(logs: Logs) -> Observations:
    return Observations(logs.games, margins(logs) == 0)


@measure("points", "margin")
def games_by_margin(logs: Logs) -> Observations:
    bins = np.minimum(np.ceil(margins(logs) / CLOSE).clip(1) * CLOSE, _WIDEST_BIN).astype(int)
    return Observations(logs.games.assign(margin=bins), np.ones(len(bins)))


@measure("share", "round")
def leader_win_share(logs: Logs) -> Observations:
    """Among the games that go on after that round."""
    rounds = logs.standings
    return Observations(
        rounds, logs.of_seat(rounds, "win"), rounds["leads"] & (rounds["round"] < logs.of_game(rounds, "rounds"))
    )


@measure("share")
def decided_at(logs: Logs) -> Observations:
    """The share of its rounds after which a game's winner is never behind again."""
    rounds, last_behind = logs.standings, np.zeros(len(logs.games))
    behind = ~rounds["leads"] & (np.asarray(logs.of_seat(rounds, "rank")) == 1)
    np.maximum.at(last_behind, rounds["at"][behind].to_numpy(), rounds["round"][behind].to_numpy())
    detailed = np.bincount(rounds["at"], minlength=len(logs.games)) > 0
    return Observations(logs.games, (last_behind + 1) / logs.games["rounds"], detailed)


@measure("share")
def early_income_win_share(logs: Logs) -> Observations:
    early = logs.rounds[logs.rounds["round"] == EARLY]
    return Observations(logs.seats, logs.seats["win"], logs.lead_in(logs.per_seat(early, early["income"])) > 0)


MEASURES = (
    winning_margin,
    close_finish,
    level_on_points,
    games_by_margin,
    leader_win_share,
    decided_at,
    early_income_win_share,
)
