"""What it takes to win each majority, and what the majority cards decide."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from analysis.measures.logs import Logs, over_rivals
from analysis.measures.means import mean
from analysis.measures.measure import Derived, Observations, measure, nothing
from analysis.stats.contrasts import true_spread
from sims.runs.run import Run


def _with_card(logs: Logs, rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(majority_card=logs.of_game(rows, "majority_card"))


def _contests(logs: Logs, value: Callable[[pd.DataFrame], Any]) -> Observations:
    """One observation for each majority of each game."""
    return Observations(logs.contests, value(logs.contests), logs.contests["seat"] == 0)


@measure("points", "majority")
def majority_winning_count(logs: Logs) -> Observations:
    return _contests(logs, lambda rows: rows["top"])


@measure("share", "majority")
def majority_tied(logs: Logs) -> Observations:
    return _contests(logs, lambda rows: rows["leaders"] > 1)


@measure("share", "majority")
def majority_unscored(logs: Logs) -> Observations:
    return _contests(logs, lambda rows: rows["top"] == 0)


def _over_rivals(logs: Logs, column: str) -> Any:
    rows = logs.contests
    return over_rivals(rows["contest"].to_numpy(), rows[column], rows["players"].to_numpy())


@measure("points", "majority")
def majority_extra_count(logs: Logs) -> Observations:
    """What first place costs: how much more its holder has than the average rival."""
    return Observations(logs.contests, _over_rivals(logs, "count"), logs.contests["leads"])


@measure("points", "majority")
def majority_extra_points(logs: Logs) -> Observations:
    """And what it returns."""
    return Observations(logs.contests, _over_rivals(logs, "points"), logs.contests["leads"])


@measure("points", "majority")
def majority_return(logs: Logs) -> Observations:
    """The one for each unit of the other."""
    cost = _over_rivals(logs, "count")
    return Observations(logs.contests, _over_rivals(logs, "points"), logs.contests["leads"] & (cost > 0), cost)


@measure("points", "majority")
def majority_settled_round(logs: Logs) -> Observations:
    """The round in which first place last changes, ties included."""
    from sims.runs.replaying import majorities_settled

    games, settled = logs.retraced(majorities_settled)
    if not games:
        return nothing(logs, "majority")
    rows, cards = logs.contests.query(f"seat == 0 and top > 0 and at < {games}"), logs.run.ruleset.majority_cards
    places = [cards[card].index(majority) for card, majority in zip(rows["majority_card"], rows["majority"])]
    return Observations(rows, settled[rows["at"].to_numpy(), np.array(places, int)])


@measure("points", "majority_card", "majority")
def card_winning_count(logs: Logs) -> Observations:
    return _contests(logs, lambda rows: rows["top"])


@measure("share", "majority_card")
def card_tied(logs: Logs) -> Observations:
    return _contests(logs, lambda rows: rows["leaders"] > 1)


@measure("share", "majority_card")
def card_unscored(logs: Logs) -> Observations:
    return _contests(logs, lambda rows: rows["top"] == 0)


@measure("share", "majority")
def majority_leader_win_share(logs: Logs) -> Observations:
    return Observations(logs.contests, logs.of_seat(logs.contests, "win"), logs.contests["leads"])


@measure("share", "player", "majority")
def majority_led_by_player(logs: Logs) -> Observations:
    return Observations(logs.contests.assign(player=logs.of_seat(logs.contests, "player")), logs.contests["leads"])


@measure("share", "seat", "majority")
def majority_led_by_seat(logs: Logs) -> Observations:
    return Observations(logs.contests, logs.contests["leads"])


@measure("share")
def majorities_decide(logs: Logs) -> Observations:
    return Observations(logs.games, logs.winner_changes_without(logs.seats["majorities"]))


@measure("share", "majority_card")
def card_decides(logs: Logs) -> Observations:
    return majorities_decide.observe(logs)


@measure("share", "majority_card", "seat")
def card_seat_win_share(logs: Logs) -> Observations:
    return Observations(_with_card(logs, logs.seats), logs.seats["win"])


@measure("share", "majority_card", "player")
def card_player_win_share(logs: Logs) -> Observations:
    return Observations(_with_card(logs, logs.seats), logs.seats["win"])


@measure("percent")
def majority_share_of_lead(logs: Logs) -> Observations:
    """Of the winner's lead over the average rival."""
    return Observations(
        logs.seats, logs.over_rivals(logs.seats["majorities"]), logs.seats["rank"] == 1, logs.seats["lead"]
    )


def _card_seat_spread(run: Run, alpha: float) -> pd.DataFrame:
    rows = []
    for count, cells in mean(run, card_seat_win_share).groupby("players"):
        shares, errors = (
            cells.pivot_table(column, "majority_card", "seat", observed=True).to_numpy()
            for column in ("estimate", "error")
        )
        rows.append((count, *true_spread(shares, errors, alpha), cells["deals"].min(), cells["games"].sum() // count))
    return pd.DataFrame(rows, columns=["players", "estimate", "low", "high", "deals", "games"])


card_seat_spread = Derived("card_seat_spread", "share", (), (card_seat_win_share,), _card_seat_spread)

MEASURES = (
    majority_share_of_lead,
    majority_winning_count,
    majority_tied,
    majority_unscored,
    majority_extra_count,
    majority_extra_points,
    majority_return,
    majority_settled_round,
    card_winning_count,
    card_tied,
    card_unscored,
    majority_leader_win_share,
    majority_led_by_player,
    majority_led_by_seat,
    majorities_decide,
    card_decides,
    card_seat_win_share,
    card_player_win_share,
)
