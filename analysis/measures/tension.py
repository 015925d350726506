"""How close the finish is, and when the winner is decided."""

import numpy as np

from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, measure

CLOSE = 5  # points
EARLY = 4  # the round after which income is compared


def margins(logs: Logs) -> np.ndarray:
    ordered = np.sort(logs.by_seat(logs.seats["total"]), axis=1)
    return ordered[:, -1] - ordered[:, -2]


@measure("points")
def winning_margin(logs: Logs) -> Observations:
    """The points between the first player and the second."""
    return Observations(logs.games, margins(logs))


@measure("share")
def margin(logs: Logs) -> Observations:
    """The winner's lead over the second, as a share of the winner's score."""
    best = logs.by_seat(logs.seats["total"]).max(axis=1)
    return Observations(logs.games, np.minimum(margins(logs) / best.clip(1), 1))


@measure("share")
def close_finish(logs: Logs) -> Observations:
    """The share of games that are won by `CLOSE` points or fewer."""
    return Observations(logs.games, margins(logs) <= CLOSE)


@measure("share", "round")
def leader_win_share(logs: Logs) -> Observations:
    """Measures the win share of the leader after each round, among the games that go on after it."""
    rounds = logs.standings
    goes_on = rounds["round"] < logs.of_game(rounds, "rounds")
    return Observations(rounds, logs.of_seat(rounds, "win"), where=rounds["leads"] & goes_on)


@measure("share")
def early_income_win_share(logs: Logs) -> Observations:
    """The win share of whoever alone has the highest income after round `EARLY`."""
    early = logs.rounds[logs.rounds["round"] == EARLY]
    return Observations(logs.seats, logs.seats["win"], where=logs.lead_in(logs.per_seat(early, early["income"])) > 0)


@measure("share")
def lowest_income_win_share(logs: Logs) -> Observations:
    """The win share of whoever alone has the lowest income after round `EARLY`."""
    early = logs.rounds[logs.rounds["round"] == EARLY]
    return Observations(logs.seats, logs.seats["win"], where=logs.lead_in(-logs.per_seat(early, early["income"])) > 0)


MEASURES = (
    lowest_income_win_share,
    winning_margin,
    margin,
    close_finish,
    leader_win_share,
    early_income_win_share,
)
