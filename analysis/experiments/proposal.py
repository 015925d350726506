"""The changes that `balance` proposes, as they fared on unseen deals."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.checks.catalogue import checked_measures
from analysis.checks.estimates import Estimate, Figures
from analysis.checks.evidence import Evidence
from analysis.checks.tolerances import Tolerances
from analysis.experiments.comparison import Comparison, change_unit
from analysis.measures.measure import Measure
from sims.runs.layout import EXPERIMENTS
from sims.runs.run import Run

PROPOSAL, RULESET = "proposal.json", "balanced.toml"
IN_A_STUDY = Path(EXPERIMENTS, "balance")


class Proposal:
    """Its methods name checks by their ids. Without a change, `before` and `after` are the same games."""

    def __init__(self, folder: Path, tolerances: Tolerances) -> None:
        stored = json.loads((folder / PROPOSAL).read_bytes())
        self.changes: list[dict[str, Any]] = stored["changes"]
        self.trials: int = stored["trials"]
        arms = [Evidence(Run(folder / name), tolerances) for name in stored["arms"].values()]
        self.before, self.after = arms[0], arms[-1]
        self.old, self.new = ({each.id: each for each in arm.verdicts} for arm in (self.before, self.after))

    @classmethod
    def of_study(cls, evidence: Evidence) -> "Proposal | None":
        folder = evidence.run.path / IN_A_STUDY
        return cls(folder, evidence.tolerances) if (folder / PROPOSAL).exists() else None

    @cached_property
    def shift_tables(self) -> dict[Measure, pd.DataFrame]:
        return Comparison(self.before.run, self.after.run).changes(checked_measures())

    @cached_property
    def shifts(self) -> dict[str, Estimate]:
        tables = self.shift_tables.items()
        figures = (Figures(each.name, change_unit(each), each.keys, table, "experiment") for each, table in tables)
        return {estimate.id: estimate for each in figures for estimate in each.estimates()}

    def aims(self, change: dict[str, Any]) -> list[str]:
        """The problems that a change was made for, worst first."""
        known = [key for key in change["aims"] if key in self.shifts and key in self.old and key in self.new]
        return sorted(known, key=lambda key: -self.old[key].severity)

    def outcome(self, change: dict[str, Any]) -> str:
        aims = self.aims(change)
        # The aim was fixed before these deals were played, so its plain interval is a fair test.
        if not aims or self.shifts[aims[0]].low * self.shifts[aims[0]].high <= 0:
            return "unconfirmed"
        if self.new[aims[0]].severity >= self.old[aims[0]].severity:
            return "unconfirmed"
        return "mended" if all(self.new[key].severity <= 0 for key in aims) else "eased"

    def worsened(self) -> list[str]:
        """What clearly moved away from its tolerance and now lies outside it, worst first."""
        old, new = self.old, self.new
        moved = [key for key in sorted(self.shifts) if self.shifts[key].moved and key in old and key in new]
        worse = [key for key in moved if new[key].severity > max(old[key].severity, 0)]
        # A card is judged against the overall figure, which moves with it, so only a clear problem counts there.
        worse = [key for key in worse if "majority_card" not in new[key].subject or new[key].verdict == "problem"]
        return sorted(worse, key=lambda key: -new[key].severity)
