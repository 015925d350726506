"""Pigeons and objectives are judged against the middle card of their deck."""

from collections.abc import Iterator
from dataclasses import replace

from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment
from analysis.experiments.outcomes import Outcomes
from sims.runs.plan import Intervention

FEWEST_CARDS = 3  # to have a middle one


def _arms(design: Design) -> Iterator[Arm]:
    for kind, name in sorted(design.middles):
        intervention = Intervention(objective=name) if kind == "objective" else Intervention(banned=f"{kind}/{name}")
        plan = replace(design.strong, intervention=intervention)
        for count in design.counts:
            yield Arm.at_table(f"{kind}/{name}", plan, count, design.games_in_looks(1 / 2))


MIDDLES = Experiment("middles", _arms)


def of_kind(arms: Outcomes[str], kind: str) -> Outcomes[str]:
    """Picks the arms named `KIND/CARD` that are of one kind, and keys them by card."""
    prefix = f"{kind}/"
    by_card = {}
    for (name, count), arm in arms.items():
        if name.startswith(prefix):
            by_card[name.removeprefix(prefix), count] = arm
    return by_card
