"""What cards and mechanics are worth, from a study's paired experiments: each arm against the ordinary deal."""

from typing import Any

import numpy as np
import pandas as pd

from analysis.draft import Answer, Draft
from analysis.findings import Band, judged
from analysis.inquiry import Inquiry
from analysis.logs import Logs
from analysis.tally import Measure, Seen, measure, tally, tally_change
from sims.runs.plan import subject_seat

BASELINE = "strong"  # the run with the strongest player in every seat
_LEAST_SLOPE = 0.2  # below this, a card's holder fails so often that no printed value makes it fair


def _subject(logs: Logs, rows: pd.DataFrame) -> Any:
    return rows["seat"] == subject_seat(np.asarray(logs.of_game(rows, "deal")), rows["players"])


@measure("gain")
def subject_lead(logs: Logs) -> Seen:
    return Seen(logs.seats, logs.seats["lead"], _subject(logs, logs.seats))


@measure("edge")
def subject_wins(logs: Logs) -> Seen:
    return Seen(logs.seats, logs.seats["win"], _subject(logs, logs.seats))


@measure("gain")
def _points_per_printed_point(logs: Logs) -> Seen:
    cards = logs.objectives
    return Seen(cards, np.where(cards["status"] == "claimed", 1, -1), cards["objective"] == logs.run._twist.objective)


@measure("gain")
def _majority_points(logs: Logs) -> Seen:
    return Seen(logs.seats, logs.over_rivals(logs.seats["majorities"]), logs.seats["rank"] == 1)


@measure("edge")
def _first_seat_wins(logs: Logs) -> Seen:
    return Seen(logs.seats, logs.seats["win"], logs.seats["seat"] == 0)


def effects(inquiry: Inquiry, twist: str, key: str, measures: list[Measure]) -> list[pd.DataFrame]:
    """For each measure, a table of its change in every arm that sets this field of the twist. Empty if none does."""
    baseline, arms = inquiry.experiment(BASELINE), inquiry.experiments(f"{twist}-").values()
    if not baseline or not arms:
        return []
    changes = {getattr(arm.run._twist, twist): tally_change(baseline.run, arm.run, measures) for arm in arms}
    return [
        pd.concat([tables[each].assign(**{key: name}) for name, tables in changes.items()], ignore_index=True)
        for each in measures
    ]


def _answers(draft: Draft, twist: str, key: str, named: dict[str, Measure]) -> list[Answer]:
    tables = effects(draft.inquiry, twist, key, list(named.values()))
    return [
        draft.add(name, each.unit, (key,), table, "experiment") for (name, each), table in zip(named.items(), tables)
    ]


def pigeons(draft: Draft) -> list[Answer]:
    return _answers(draft, "pigeon", "pigeon", {"pigeon_worth": subject_lead, "pigeon_worth_in_wins": subject_wins})


def mechanics(draft: Draft) -> list[Answer]:
    return _answers(draft, "banned", "mechanic", {"ban_cost": subject_lead, "ban_cost_in_wins": subject_wins})


def majority_cards(draft: Draft) -> list[Answer]:
    named = {"card_worth": _majority_points, "card_worth_in_wins": _first_seat_wins}
    return _answers(draft, "majority_card", "majority_card", named)


def objectives(draft: Draft) -> list[Answer]:
    """Worth in points and in wins, and the fair printed value."""
    inquiry, keys = draft.inquiry, ("objective",)
    tables = effects(inquiry, "objective", "objective", [subject_lead, subject_wins])
    if not tables:
        return []
    points, wins = tables
    middle, tolerance = (points.groupby("players")["estimate"].transform("median"), inquiry.tolerances.objective)
    points = judged(points, "gain", Band(middle - tolerance, middle + tolerance, tolerance / 3, middle))
    games = max(len(arm.run) for arm in inquiry.experiments("objective-").values())
    return [
        draft.add("objective_worth", "gain", keys, points, "experiment", games),
        draft.add("objective_worth_in_wins", "edge", keys, wins, "experiment"),
        draft.add("objective_fair_price", "points", keys, _fair_prices(inquiry, points), "experiment"),
    ]


def _fair_prices(inquiry: Inquiry, points: pd.DataFrame) -> pd.DataFrame:
    """One more printed point adds a point when the card is claimed, and takes one when it fails."""
    slopes = pd.concat(
        tally(arm.run, [_points_per_printed_point])[_points_per_printed_point].assign(
            objective=arm.run._twist.objective
        )
        for arm in inquiry.experiments("objective-").values()
    )
    table = points.merge(slopes, on=["players", "objective"], suffixes=("", "_slope"))
    table = table[table["low_slope"] > _LEAST_SLOPE]
    printed = np.array([inquiry.run.ruleset.objectives[name].points for name in table["objective"]])
    corners = [
        printed + (table["reference"] - table[worth]) / table[slope]
        for worth in ("low", "high")
        for slope in ("low_slope", "high_slope")
    ]
    fair = printed + (table["reference"] - table["estimate"]) / table["estimate_slope"]
    prices = {"estimate": fair, "low": np.min(corners, axis=0), "high": np.max(corners, axis=0)}
    return table[["players", "objective", "games"]].assign(
        **{name: np.maximum(each, 0) for name, each in prices.items()}
    )
