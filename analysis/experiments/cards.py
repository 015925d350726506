"""What cards and mechanics are worth: each is forced on one strong player, or forbidden it, on strong play's deals."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from analysis.checks.estimates import Figures
from analysis.checks.evidence import Evidence
from analysis.checks.verdicts import Band, judged
from analysis.experiments.experiment import Arm, Design, Experiment
from analysis.experiments.skill import STRONG
from analysis.measures.logs import Logs
from analysis.measures.means import mean, paired_changes
from analysis.measures.measure import Measure, Observations, measure
from sims.rules import vocabulary
from sims.runs.plan import Twist, subject_seat

_LEAST_SLOPE = 0.2  # below this, a card's holder fails so often that no printed value makes it fair


def twisted(design: Design, field: str, values: Iterable[str]) -> Iterator[Arm]:
    """An arm of strong play for each value of one field of the twist."""
    plan = design.strong
    for number, value in enumerate(values):
        twist = Twist.model_validate({field: value})
        yield Arm(value, f"{field}-{number:02}", replace(plan, twist=twist), design.share(1 / 5))


def _pigeons_in_deck(design: Design) -> list[str]:
    return [name for name in vocabulary.PIGEONS if design.ruleset.pigeons.get(name)]


def _mechanics(design: Design) -> list[str]:
    mechanics = [f"restaurant/{name}" for name, kind in design.ruleset.restaurants.items() if kind.copies]
    mechanics += ["objectives", *(f"pigeon/{name}" for name in _pigeons_in_deck(design))]
    return mechanics + ["building_for_others"] * (design.ruleset.rules.build_for == "any")


OBJECTIVES = Experiment("objectives", lambda design: twisted(design, "objective", design.ruleset.objectives))
PIGEONS = Experiment("pigeons", lambda design: twisted(design, "pigeon", _pigeons_in_deck(design)))
MAJORITY_CARDS = Experiment(
    "majority_cards", lambda design: twisted(design, "majority_card", design.ruleset.majority_cards)
)
BANS = Experiment("bans", lambda design: twisted(design, "banned", _mechanics(design)))


def _subject(logs: Logs, rows: pd.DataFrame) -> Any:
    return rows["seat"] == subject_seat(np.asarray(logs.of_game(rows, "deal")), rows["players"])


@measure("gain")
def subject_lead(logs: Logs) -> Observations:
    return Observations(logs.seats, logs.seats["lead"], _subject(logs, logs.seats))


@measure("edge")
def subject_wins(logs: Logs) -> Observations:
    return Observations(logs.seats, logs.seats["win"], _subject(logs, logs.seats))


@measure("gain")
def _points_per_printed_point(logs: Logs) -> Observations:
    cards = logs.objectives
    return Observations(
        cards, np.where(cards["status"] == "claimed", 1, -1), cards["objective"] == logs.run.twist.objective
    )


@measure("gain")
def _majority_points(logs: Logs) -> Observations:
    return Observations(logs.seats, logs.over_rivals(logs.seats["majorities"]), logs.seats["rank"] == 1)


@measure("edge")
def _first_seat_wins(logs: Logs) -> Observations:
    return Observations(logs.seats, logs.seats["win"], logs.seats["seat"] == 0)


def effects(evidence: Evidence, experiment: Experiment, key: str, named: dict[str, Measure]) -> list[Figures]:
    """For each measure, its change in every arm against strong play. Empty if the study lacks the experiment."""
    baseline, arms = STRONG.only_arm(evidence), experiment.arms(evidence)
    if not baseline or not arms:
        return []
    changes = {name: paired_changes(baseline.run, arm.run, named.values()) for name, arm in arms.items()}
    games, found = max(len(arm.run) for arm in arms.values()), []
    for name, each in named.items():
        table = pd.concat([tables[each].assign(**{key: arm}) for arm, tables in changes.items()], ignore_index=True)
        found.append(Figures(name, each.unit, (key,), table, "experiment", games))
    return found


def pigeon_worths(evidence: Evidence) -> list[Figures]:
    return effects(evidence, PIGEONS, "pigeon", {"pigeon_worth": subject_lead, "pigeon_worth_in_wins": subject_wins})


def ban_costs(evidence: Evidence) -> list[Figures]:
    return effects(evidence, BANS, "mechanic", {"ban_cost": subject_lead, "ban_cost_in_wins": subject_wins})


def majority_card_worths(evidence: Evidence) -> list[Figures]:
    named = {"card_worth": _majority_points, "card_worth_in_wins": _first_seat_wins}
    return effects(evidence, MAJORITY_CARDS, "majority_card", named)


def objective_worths(evidence: Evidence) -> list[Figures]:
    """Worth in points and in wins, and the fair printed value."""
    named = {"objective_worth": subject_lead, "objective_worth_in_wins": subject_wins}
    if not (found := effects(evidence, OBJECTIVES, "objective", named)):
        return []
    points, wins = found
    middle, tolerance = points.table.groupby("players")["estimate"].transform("median"), evidence.tolerances.objective
    table = judged(points.table, "gain", Band(middle - tolerance, middle + tolerance, tolerance / 3, middle))
    prices = Figures("objective_fair_price", "points", points.keys, _fair_prices(evidence, table), "experiment")
    return [points._replace(table=table), wins, prices]


def _fair_prices(evidence: Evidence, points: pd.DataFrame) -> pd.DataFrame:
    """One more printed point adds a point when the card is claimed, and takes one when it fails."""
    slopes = pd.concat(
        mean(arm.run, _points_per_printed_point).assign(objective=name)
        for name, arm in OBJECTIVES.arms(evidence).items()
    )
    table = points.merge(slopes, on=["players", "objective"], suffixes=("", "_slope"))
    table = table[table["low_slope"] > _LEAST_SLOPE]
    printed = np.array([evidence.run.ruleset.objectives[name].points for name in table["objective"]])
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
