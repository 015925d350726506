"""What each objective is worth: one strong player must keep it from the start, on strong play's deals."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from analysis.cards.middles import edges_over_the_middle
from analysis.checks.estimates import Figures
from analysis.checks.verdicts import Band, with_verdicts
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment
from analysis.experiments.outcomes import Outcomes, changes_against, outcomes_of, shares
from analysis.experiments.stages import LOOKS
from analysis.experiments.study import Study, remembered
from sims.runs.plan import Intervention
from sims.runs.run import Run

_KEYS = ("objective",)


def _arms(design: Design) -> Iterator[Arm]:
    for card in design.ruleset.objectives:
        for count in design.counts if design.tests("objective", card) else ():
            plan = replace(design.strong, intervention=Intervention(objective=card))
            yield Arm.at_table(card, plan, count, design.first_look, design.first_look)


OBJECTIVES = Experiment("objectives", _arms)


def _forced_card(name: str, run: Run) -> str:
    return str(run.intervention.objective)


def forced_outcomes(study: Study) -> Outcomes[str]:
    return outcomes_of(OBJECTIVES, study, _forced_card)


def objective_worths(study: Study) -> list[Figures]:
    """Against an ordinary deal, in points of lead and in wins."""
    arms = forced_outcomes(study)
    if not arms:
        return []
    baseline = study.reference.focal_outcomes
    return [
        Figures(name, unit, _KEYS, changes_against(baseline, arms, column, "objective"), "experiment", play="strong")
        for name, unit, column in (("objective_worth", "gain", "lead"), ("objective_worth_in_wins", "edge", "win"))
    ]


@remembered
def objective_verdicts(study: Study) -> list[Figures]:
    """How often each is met, and its worth beside the middle card's."""
    arms = forced_outcomes(study)
    if not arms:
        return []
    tolerances = study.tolerances
    met = with_verdicts(shares(arms, "met", "objective"), "share", Band(tolerances.reach, np.inf, 0.05), looks=LOOKS)
    edges = edges_over_the_middle(study, "objective", arms, lambda name, count, change: change)
    most = tolerances.objective
    edges = with_verdicts(edges, "gain", Band(-most, most, most / 3, 0.0), looks=LOOKS)
    return [
        Figures(name, unit, _KEYS, table, "experiment", kind="objective", play="strong")
        for name, unit, table in (("objective_met", "share", met), ("objective_edge", "gain", edges))
    ]
