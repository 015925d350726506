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
        if not design.tests("objective", card):
            continue
        plan = replace(design.strong, intervention=Intervention(objective=card))
        for count in design.counts:
            yield Arm.at_table(card, plan, count, design.first_look, design.first_look)


OBJECTIVES = Experiment("objectives", _arms)


def _forced_card(name: str, run: Run) -> str:
    return str(run.intervention.objective)


def forced_outcomes(study: Study) -> Outcomes[str]:
    return outcomes_of(OBJECTIVES, study, _forced_card)


def objective_worths(study: Study) -> list[Figures]:
    """Measures what keeping each objective gains over an ordinary deal, in points of lead and in wins."""
    arms = forced_outcomes(study)
    if not arms:
        return []
    baseline = study.reference.focal_outcomes
    in_points = changes_against(baseline, arms, "lead", "objective")
    in_wins = changes_against(baseline, arms, "win", "objective")
    return [
        Figures("objective_worth", "gain", _KEYS, in_points, "experiment", play="strong"),
        Figures("objective_worth_in_wins", "edge", _KEYS, in_wins, "experiment", play="strong"),
    ]


@remembered
def objective_verdicts(study: Study) -> list[Figures]:
    """Judges how often each objective is met, and its worth beside the middle card's."""
    arms = forced_outcomes(study)
    if not arms:
        return []
    tolerances = study.tolerances
    met = shares(arms, "met", "objective")
    met = with_verdicts(met, "share", Band(tolerances.reach, np.inf, 0.05), looks=LOOKS)

    edges = edges_over_the_middle(study, "objective", arms, lambda name, count, change: change)
    most = tolerances.objective
    edges = with_verdicts(edges, "gain", Band(-most, most, most / 3, 0.0), looks=LOOKS)
    return [
        Figures("objective_met", "share", _KEYS, met, "experiment", kind="objective", play="strong"),
        Figures("objective_edge", "gain", _KEYS, edges, "experiment", kind="objective", play="strong"),
    ]
