"""What becomes of each objective. `logs.objectives` has a row for each card that came into play in a game."""

import numpy as np
import pandas as pd

from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, measure


def _claimed(logs: Logs) -> pd.Series:
    return logs.objectives["status"] == "claimed"


@measure("share", "objective")
def objective_claimed(logs: Logs) -> Observations:
    """Of the games in which a card comes into play, the share in which anyone claims it."""
    return Observations(logs.objectives, _claimed(logs))


@measure("share", "points")
def objective_claimed_by_price(logs: Logs) -> Observations:
    """Of the cards in play that print so many points, the share that is claimed."""
    cards = logs.objectives
    printed = logs.run.ruleset.objectives
    prices = np.array([printed[name].points for name in cards["objective"].cat.categories], int)
    return Observations(cards.assign(points=prices[cards["objective"].cat.codes]), _claimed(logs))


@measure("share", "holding")
def objective_claimed_by_holding(logs: Logs) -> Observations:
    """The share of personal cards that is claimed, and the share of common ones."""
    holding = pd.Categorical.from_codes(logs.objectives["kept"].astype(int), ["common", "personal"])
    return Observations(logs.objectives.assign(holding=holding), _claimed(logs))


@measure("gain", "round")
def objective_net_by_round(logs: Logs) -> Observations:
    """Measures a kept card's net points by the round in which it was kept. Set-up is round 0."""
    cards = logs.objectives
    return Observations(cards.assign(round=cards["round_in"]), cards["points"], where=cards["kept"])


@measure("share", "objective")
def objective_kept(logs: Logs) -> Observations:
    """Of the times that a card comes into play, the share in which it is personal and not common."""
    return Observations(logs.objectives, logs.objectives["kept"])


@measure("share", "objective")
def objective_claimed_by_holder(logs: Logs) -> Observations:
    """Of the times that a card is personal, the share in which its holder claims it."""
    return Observations(logs.objectives, _claimed(logs), where=logs.objectives["kept"])


@measure("share", "objective")
def objective_claimed_as_common(logs: Logs) -> Observations:
    """Of the times that a card is common, the share in which anyone claims it."""
    return Observations(logs.objectives, _claimed(logs), where=~logs.objectives["kept"])


@measure("points", "objective")
def objective_claim_round(logs: Logs) -> Observations:
    """The round in which a card is claimed, when it is."""
    return Observations(logs.objectives, logs.objectives["round_claimed"], where=_claimed(logs))


@measure("points", "objective")
def objective_payout(logs: Logs) -> Observations:
    """The points that a card pays each time that it is in play. A penalty counts as 0."""
    return Observations(logs.objectives, logs.objectives["points"].clip(lower=0))


@measure("gain", "objective")
def objective_net_when_kept(logs: Logs) -> Observations:
    """The points that a personal card brings its holder, with the penalty for failing it."""
    return Observations(logs.objectives, logs.objectives["points"], where=logs.objectives["kept"])


@measure("share", "objective")
def objective_keeper_win_share(logs: Logs) -> Observations:
    """Measures the win share of those who keep an objective at set-up, before anyone is ahead."""
    cards = logs.objectives
    return Observations(cards, logs.of_seat(cards, "win"), where=cards["kept"] & (cards["origin"] == "set_up"))


@measure("share")
def objectives_decide(logs: Logs) -> Observations:
    """The share of games that would have another winner without the objectives' points."""
    return Observations(logs.games, logs.winner_changes_without(logs.seats["objectives"]))


MEASURES = (
    objective_claimed,
    objective_claimed_by_price,
    objective_claimed_by_holding,
    objective_net_by_round,
    objective_kept,
    objective_claimed_by_holder,
    objective_claimed_as_common,
    objective_claim_round,
    objective_payout,
    objective_net_when_kept,
    objective_keeper_win_share,
    objectives_decide,
)
