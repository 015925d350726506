"""Pigeon cards and majority cards that are dealt by force, on strong play's deals."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from analysis.checks.estimates import Figures
from analysis.checks.evidence import Evidence
from analysis.experiments.experiment import Arm, Design, Experiment
from analysis.experiments.skill import STRONG
from analysis.measures.logs import Logs
from analysis.measures.means import paired_changes
from analysis.measures.measure import Measure, Observations, measure
from sims.runs.plan import Intervention, focal_seat


def twisted(design: Design, field: str, values: Iterable[str]) -> Iterator[Arm]:
    """An arm of strong play for each value of one field of the intervention."""
    plan = design.strong
    for number, value in enumerate(values):
        intervention = Intervention.model_validate({field: value})
        yield Arm(
            value, f"{field}-{number:02}{design.suffix}", replace(plan, intervention=intervention), design.share(1 / 5)
        )


def _pigeons_in_deck(design: Design) -> list[str]:
    return [name for name, card in design.ruleset.pigeon_cards.items() if card.copies]


PIGEONS = Experiment("pigeons", lambda design: twisted(design, "pigeon", _pigeons_in_deck(design)))
MAJORITY_CARDS = Experiment(
    "majority_cards", lambda design: twisted(design, "majority_card", design.ruleset.majority_cards)
)


def _subject(logs: Logs, rows: pd.DataFrame) -> Any:
    return rows["seat"] == focal_seat(np.asarray(logs.of_game(rows, "deal")), rows["players"])


@measure("gain")
def subject_lead(logs: Logs) -> Observations:
    return Observations(logs.seats, logs.seats["lead"], _subject(logs, logs.seats))


@measure("edge")
def subject_wins(logs: Logs) -> Observations:
    return Observations(logs.seats, logs.seats["win"], _subject(logs, logs.seats))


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
        found.append(Figures(name, each.unit, (key,), table, "experiment", games, play="strong"))
    return found


def pigeon_worths(evidence: Evidence) -> list[Figures]:
    return effects(evidence, PIGEONS, "pigeon", {"pigeon_worth": subject_lead, "pigeon_worth_in_wins": subject_wins})


def majority_card_worths(evidence: Evidence) -> list[Figures]:
    named = {"card_worth": _majority_points, "card_worth_in_wins": _first_seat_wins}
    return effects(evidence, MAJORITY_CARDS, "majority_card", named)
