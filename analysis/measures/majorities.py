"""What it takes to win each majority, and what the majority cards decide."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from analysis.measures.logs import Logs, over_rivals
from analysis.measures.measure import Observations, measure, nothing
from analysis.measures.measured_run import Derived
from analysis.stats.contrasts import true_spread


def _contests(logs: Logs, value: Callable[[pd.DataFrame], pd.Series]) -> Observations:
    """One observation for each majority of each game."""
    return Observations(logs.contests, value(logs.contests), where=logs.contests["seat"] == 0)


@measure("points", "majority")
def majority_winning_count(logs: Logs) -> Observations:
    """The count that takes first place in a majority."""
    return _contests(logs, lambda rows: rows["top"])


@measure("share", "majority")
def majority_tied(logs: Logs) -> Observations:
    """Of the games that have a majority, the share in which its first place is tied."""
    return _contests(logs, lambda rows: rows["leaders"] > 1)


@measure("share", "majority")
def majority_unscored(logs: Logs) -> Observations:
    """Of the games that have a majority, the share in which every count is 0."""
    return _contests(logs, lambda rows: rows["top"] == 0)


@measure("share", "majority")
def majority_no_contest(logs: Logs) -> Observations:
    """Measures how often first place is tied or nobody scores."""
    return _contests(logs, lambda rows: rows["leaders"] != 1)


def _over_rivals(logs: Logs, column: str) -> np.ndarray:
    rows = logs.contests
    return over_rivals(rows["contest"].to_numpy(), rows[column], rows["players"].to_numpy())


@measure("points", "majority")
def majority_extra_count(logs: Logs) -> Observations:
    """Measures what first place costs: how much more its holder has than the average rival."""
    return Observations(logs.contests, _over_rivals(logs, "count"), where=logs.contests["leads"])


@measure("points", "majority")
def majority_extra_points(logs: Logs) -> Observations:
    """Measures what first place returns: how many more points its holder gets than the average rival."""
    return Observations(logs.contests, _over_rivals(logs, "points"), where=logs.contests["leads"])


@measure("points", "majority")
def majority_return(logs: Logs) -> Observations:
    """Measures the extra points that first place returns for each extra unit that it costs."""
    cost = _over_rivals(logs, "count")
    return Observations(
        logs.contests, _over_rivals(logs, "points"), where=logs.contests["leads"] & (cost > 0), weights=cost
    )


@measure("points", "majority")
def majority_settled_round(logs: Logs) -> Observations:
    """The round in which first place last changes, ties included."""
    from sims.runs.replaying import majorities_settled

    games, settled = logs.retraced(majorities_settled)
    if settled is None:
        return nothing(logs, "majority")
    rows = logs.contests.query(f"seat == 0 and top > 0 and at < {games}")
    cards = logs.run.ruleset.majority_cards
    places = [cards[card].index(majority) for card, majority in zip(rows["majority_card"], rows["majority"])]
    return Observations(rows, settled[rows["at"].to_numpy(), np.array(places, int)])


@measure("share", "majority_card")
def card_tied(logs: Logs) -> Observations:
    """Of the majorities that a card sets, the share in which first place is tied."""
    return _contests(logs, lambda rows: rows["leaders"] > 1)


@measure("share", "majority")
def majority_leader_win_share(logs: Logs) -> Observations:
    """The win share of those who take first place in a majority."""
    return Observations(logs.contests, logs.of_seat(logs.contests, "win"), where=logs.contests["leads"])


@measure("share")
def majorities_decide(logs: Logs) -> Observations:
    """The share of games that would have another winner without the majorities' points."""
    return Observations(logs.games, logs.winner_changes_without(logs.seats["majorities"]))


@measure("share", "majority_card")
def card_decides(logs: Logs) -> Observations:
    """Of a majority card's games, the share that would have another winner without its points."""
    return majorities_decide.observe(logs)


@measure("points", "majority_card")
def card_lead(logs: Logs) -> Observations:
    """Measures the points that a majority card gives the winner, beyond the average rival."""
    rows = logs.seats.assign(majority_card=logs.of_game(logs.seats, "majority_card"))
    return Observations(rows, logs.over_rivals(rows["majorities"]), where=rows["rank"] == 1)


@measure("share", "majority_card", "seat")
def card_seat_win_share(logs: Logs) -> Observations:
    """Each seat's win share in the games of each majority card."""
    return Observations(logs.seats.assign(majority_card=logs.of_game(logs.seats, "majority_card")), logs.seats["win"])


@measure("percent")
def majority_share_of_lead(logs: Logs) -> Observations:
    """Measures the share of the winner's lead over the average rival that comes from majorities."""
    return Observations(
        logs.seats,
        logs.over_rivals(logs.seats["majorities"]),
        where=logs.seats["rank"] == 1,
        weights=logs.seats["lead"],
    )


def _card_seat_spread(by_card: pd.DataFrame, alpha: float) -> pd.DataFrame:
    """Returns, for each player count, the root mean square by which the cards move seats' wins, beyond chance."""
    rows = []
    for count, cells in by_card.groupby("players"):
        shares = cells.pivot_table("estimate", "majority_card", "seat", observed=True).to_numpy()
        errors = cells.pivot_table("error", "majority_card", "seat", observed=True).to_numpy()
        estimate, low, high = true_spread(shares, errors, alpha)
        rows.append((count, estimate, low, high, cells["deals"].min(), cells["games"].sum() // count))
    return pd.DataFrame(rows, columns=["players", "estimate", "low", "high", "deals", "games"])


card_seat_spread = Derived(
    "card_seat_spread",
    "share",
    (),
    (card_seat_win_share,),
    lambda run: run.mean(card_seat_win_share),
    _card_seat_spread,
)

MEASURES = (
    majority_share_of_lead,
    majority_winning_count,
    majority_tied,
    majority_unscored,
    majority_no_contest,
    majority_extra_count,
    majority_extra_points,
    majority_return,
    majority_settled_round,
    card_tied,
    majority_leader_win_share,
    majorities_decide,
    card_decides,
    card_lead,
    card_seat_win_share,
)
