"""How much of a result each deck explains: the main run's games again, with all chance renewed but one deck's."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from analysis.checks.estimates import Figures
from analysis.checks.evidence import Evidence
from analysis.experiments.experiment import Arm, Design, Experiment
from analysis.measures.logs import Logs
from analysis.measures.means import joint_means
from analysis.measures.measure import Observations, each_of
from sims.runs.plan import SOURCES, Intervention

DECKS = ("resources", "objectives", "pigeons", "majority")
_KEPT = ("none", *DECKS)


def _one_deck_kept(design: Design) -> Iterator[Arm]:
    for kept in _KEPT:
        intervention = Intervention(reshuffled=tuple(source for source in SOURCES if source != kept))
        yield Arm(kept, f"luck-{kept}", replace(design.mixed, intervention=intervention), design.share(1 / 3))


LUCK = Experiment("luck", _one_deck_kept)


def variance_shares(evidence: Evidence) -> list[Figures]:
    """First-order Sobol indices of a seat's lead: its correlation with the same game when one source is kept."""
    arms = LUCK.arms(evidence)
    if set(arms) != set(_KEPT):
        return []

    def observe(base: Logs, nothing_kept: Logs, *one_kept: Logs) -> Observations:
        lead, unlucky = base.seats["lead"], nothing_kept.seats["lead"]
        shares = {"players": lead * unlucky}
        shares |= {deck: lead * (logs.seats["lead"] - unlucky) for deck, logs in zip(DECKS, one_kept)}
        shares["rest"] = lead * lead - sum(shares.values())
        seen = each_of(base.seats[["at", "players"]], "cause", shares)
        return seen._replace(weights=pd.concat([lead * lead] * len(shares)))

    table = joint_means([evidence.run, *(arms[name].run for name in _KEPT)], "edge", ("cause",), observe)
    return [Figures("variance_share", "share", ("cause",), table, "experiment", play=evidence.play)]
