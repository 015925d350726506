"""How much of a result each deck explains: mixed play's games again, with all chance renewed but one deck's."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from analysis.checks.estimates import Figures
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment
from analysis.experiments.study import Study
from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, each_of
from analysis.measures.measured_run import joint_means
from sims.runs.plan import SOURCES, Intervention

DECKS = ("resources", "objectives", "pigeons", "majority")
_HELD_FIXED = ("none", *DECKS)


def _one_deck_fixed(design: Design) -> Iterator[Arm]:
    for fixed in _HELD_FIXED:
        intervention = Intervention(reshuffled=tuple(source for source in SOURCES if source != fixed))
        yield Arm(fixed, replace(design.mixed, intervention=intervention), design.share(2 / 3))


LUCK = Experiment("luck", _one_deck_fixed)


def variance_shares(study: Study) -> list[Figures]:
    """First-order Sobol indices of a seat's lead: its correlation with the same game when one source is fixed."""
    arms = LUCK.arms(study)
    if set(arms) != set(_HELD_FIXED):
        return []

    def observe(base: Logs, none_fixed: Logs, *one_fixed: Logs) -> Observations:
        lead, unlucky = base.seats["lead"], none_fixed.seats["lead"]
        shares = {"players": lead * unlucky}
        shares |= {deck: lead * (logs.seats["lead"] - unlucky) for deck, logs in zip(DECKS, one_fixed)}
        shares["rest"] = lead * lead - sum(shares.values())
        seen = each_of(base.seats[["at", "players"]], "cause", shares)
        return seen._replace(weights=pd.concat([lead * lead] * len(shares)))

    table = joint_means([study.styles.run, *(arms[name].run for name in _HELD_FIXED)], "edge", ("cause",), observe)
    return [Figures("variance_share", "share", ("cause",), table, "experiment", play=study.styles_play)]
