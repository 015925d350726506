"""Pigeons and objectives are judged against the middle card of their deck."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment
from analysis.experiments.outcomes import Outcomes, at_table, by_name, outcomes_of
from analysis.experiments.study import Study
from analysis.stats.contrasts import from_the_middle
from analysis.stats.intervals import with_interval
from sims.runs.plan import Intervention

FEWEST_CARDS = 3  # to have a middle one

Worth = Callable[[str, int, pd.Series], pd.Series]  # from a card, a player count and the change in lead, by deal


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


def edges_over_the_middle(study: Study, kind: str, arms: Outcomes[str], worth: Worth) -> pd.DataFrame:
    """Measures each card's worth less that of the middle card.

    The middle card is found among those that were played to stand for it, or else among all the cards.
    """
    middles = of_kind(outcomes_of(MIDDLES, study, by_name), kind)
    rows = []
    usual = study.reference.focal_outcomes["lead"]
    for count in sorted({count for _, count in arms}):
        cards = at_table(arms, count)
        standing = at_table(middles, count)
        if not standing and len(cards) < FEWEST_CARDS:
            continue
        changes = {name: (table["lead"] - usual).dropna() for name, table in (standing | cards).items()}
        worths = pd.DataFrame({name: worth(name, count, change) for name, change in changes.items()})
        worths[""] = 0.0  # strong play itself, which also tells each deal's luck
        edges, covariance = from_the_middle(worths, list(standing or cards))
        for card, table in cards.items():
            error = np.sqrt(covariance[card][card])
            rows.append((count, card, edges[card], error, len(table), len(table)))

    columns = ["players", kind, "estimate", "error", "deals", "games"]
    return with_interval(pd.DataFrame(rows, columns=columns), "gain")
