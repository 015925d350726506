"""Pigeon cards and majority cards that are dealt by force, on strong play's deals."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.checks.estimates import Figures
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment, effects
from analysis.experiments.study import Study
from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, measure
from sims.runs.plan import Intervention, focal_seat


def _forced(design: Design, deck: str, cards: Iterable[str]) -> Iterator[Arm]:
    for card in cards:
        plan = replace(design.strong, intervention=Intervention.model_validate({deck: card}))
        yield Arm(card, plan, design.share_of_games(2 / 5))


def _pigeon_arms(design: Design) -> Iterator[Arm]:
    cards = [name for name, card in design.ruleset.pigeon_cards.items() if card.copies]
    return _forced(design, "pigeon", cards)


def _majority_card_arms(design: Design) -> Iterator[Arm]:
    return _forced(design, "majority_card", design.ruleset.majority_cards)


PIGEONS = Experiment("pigeons", _pigeon_arms)
MAJORITY_CARDS = Experiment("majority_cards", _majority_card_arms)


def _is_focal(logs: Logs) -> pd.Series:
    deals = np.asarray(logs.of_game(logs.seats, "deal"))
    return logs.seats["seat"] == focal_seat(deals, logs.seats["players"])


@measure("gain")
def _focal_lead(logs: Logs) -> Observations:
    return Observations(logs.seats, logs.seats["lead"], where=_is_focal(logs))


@measure("edge")
def _focal_wins(logs: Logs) -> Observations:
    return Observations(logs.seats, logs.seats["win"], where=_is_focal(logs))


@measure("gain")
def _majority_points(logs: Logs) -> Observations:
    return Observations(logs.seats, logs.over_rivals(logs.seats["majorities"]), where=logs.seats["rank"] == 1)


@measure("edge")
def _first_seat_wins(logs: Logs) -> Observations:
    return Observations(logs.seats, logs.seats["win"], where=logs.seats["seat"] == 0)


def pigeon_worths(study: Study) -> list[Figures]:
    named = {"pigeon_worth": _focal_lead, "pigeon_worth_in_wins": _focal_wins}
    return effects(study, PIGEONS, "pigeon", named)


def majority_card_worths(study: Study) -> list[Figures]:
    named = {"card_worth": _majority_points, "card_worth_in_wins": _first_seat_wins}
    return effects(study, MAJORITY_CARDS, "majority_card", named)
