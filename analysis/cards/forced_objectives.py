"""What each objective is worth: one strong player must keep it from the start, on strong play's deals."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.checks.estimates import Figures
from analysis.checks.verdicts import Band, with_verdicts
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment
from analysis.experiments.outcomes import Outcomes, at_table, changes_against, outcomes_of, shares
from analysis.experiments.stages import LOOKS
from analysis.experiments.study import Study
from analysis.stats.contrasts import from_the_middle
from analysis.stats.intervals import with_interval
from sims.runs.plan import Intervention, Plan
from sims.runs.run import Run

_FEWEST_CARDS = 3  # to have a middle one
_KEYS = ("objective",)


def forced(plan: Plan, card: str) -> Plan:
    return replace(plan, intervention=Intervention(objective=card))


def _arms(design: Design) -> Iterator[Arm]:
    for card in design.ruleset.objectives:
        for count in design.counts if design.tests("objective", card) else ():
            yield Arm.at_table(card, forced(design.strong, card), count, design.first_look, design.first_look)


OBJECTIVES = Experiment("objectives", _arms)


def _forced_card(name: str, run: Run) -> str:
    return str(run.intervention.objective)


def forced_outcomes(study: Study) -> Outcomes[str]:
    return outcomes_of(OBJECTIVES, study, _forced_card)


def objective_worths(study: Study) -> list[Figures]:
    """Against an ordinary deal, in points of lead and in wins."""
    if not (arms := forced_outcomes(study)):
        return []
    baseline = study.reference.focal_outcomes
    return [
        Figures(name, unit, _KEYS, changes_against(baseline, arms, column, "objective"), "experiment", play="strong")
        for name, unit, column in (("objective_worth", "gain", "lead"), ("objective_worth_in_wins", "edge", "win"))
    ]


def objective_verdicts(study: Study) -> list[Figures]:
    """How often each is met, and its worth beside the middle card's."""
    if not (arms := forced_outcomes(study)):
        return []
    tolerances = study.tolerances
    met = with_verdicts(shares(arms, "met", "objective"), "share", Band(tolerances.reach, np.inf, 0.05), looks=LOOKS)
    edges = judged_edges(_edges(study, arms), study)
    return [
        Figures(name, unit, _KEYS, table, "experiment", kind="objective", play="strong")
        for name, unit, table in (("objective_met", "share", met), ("objective_edge", "gain", edges))
    ]


def judged_edges(table: pd.DataFrame, study: Study) -> pd.DataFrame:
    most = study.tolerances.objective
    return with_verdicts(table, "gain", Band(-most, most, most / 3, 0.0), looks=LOOKS)


def leads_from_the_middle(
    study: Study, cards: dict[str, pd.DataFrame], others: dict[int, pd.DataFrame]
) -> tuple[pd.Series, pd.DataFrame]:
    """At one table: the lead that each arm gives, less the middle one's among `cards`; and their covariance."""
    leads = pd.DataFrame({name: table["lead"] for name, table in [*cards.items(), *others.items()]})
    leads[""] = study.reference.focal_outcomes["lead"]
    return from_the_middle(leads, list(cards))


def _edges(study: Study, arms: Outcomes[str]) -> pd.DataFrame:
    rows = []
    for count in sorted({count for _, count in arms}):
        if len(cards := at_table(arms, count)) >= _FEWEST_CARDS:
            edges, covariance = leads_from_the_middle(study, cards, {})
            rows += [
                (count, card, edges[card], np.sqrt(covariance[card][card]), len(table), len(table))
                for card, table in cards.items()
            ]
    return with_interval(
        pd.DataFrame(rows, columns=["players", "objective", "estimate", "error", "deals", "games"]), "gain"
    )
