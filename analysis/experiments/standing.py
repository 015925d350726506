"""How a reference fared when it was challenged under some rules, as a study stores it."""

from typing import Literal

import numpy as np
import pandas as pd

from analysis.checks.estimates import Figures
from analysis.checks.tolerances import Tolerances
from analysis.checks.verdicts import Band, with_verdicts
from analysis.stats.intervals import with_interval
from sims.files.models import Model

LOOKS = 3  # the best challenger is judged at its first games, and each time that they have doubled
_SEVERE = 0.1  # of an even share


class Tactic(Model):
    """How a challenger differs from the reference."""

    kind: Literal["without", "leaning"]
    subjects: tuple[str, ...]  # the restaurants that it goes without, or the way to win that it leans on


class Winnings(Model):
    """A challenger's wins at one table size, as a multiple of an even share."""

    players: int
    estimate: float
    error: float
    deals: int
    games: int


class Challenge(Model):
    """The best of some challengers, and how it then did on deals that had not helped to choose it."""

    challengers: int
    best: Tactic
    winnings: tuple[Winnings, ...]

    @property
    def most(self) -> float:
        """The most that it won at any table size."""
        return max(table.estimate for table in self.winnings)

    def figures(self, tolerances: Tolerances) -> Figures:
        table = with_interval(pd.DataFrame([table.model_dump() for table in self.winnings]), "multiple")
        band = Band(-np.inf, tolerances.exploit, _SEVERE, reference=1.0)
        table = with_verdicts(table, "multiple", band, looks=LOOKS)
        return Figures("reference_exploitability", "multiple", (), table, "experiment", play="strong")

    def beats_the_reference(self, tolerances: Tolerances) -> bool:
        """Whether it clearly won more than is tolerated, at any table size."""
        return any(figure.verdict == "problem" for figure in self.figures(tolerances).estimates())


class Standing(Model):
    challenge: Challenge  # of the reference that played the games
    before_adapting: Challenge | None = None  # of the shipped one, if it had to be adapted
    is_named: bool = False  # by the user, so that it is never replaced

    def is_beaten(self, tolerances: Tolerances) -> bool:
        return self.challenge.beats_the_reference(tolerances)
