"""The changes that `balance` proposes, as they fared on unseen deals."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from analysis.checks.estimates import Estimate, Figures
from analysis.checks.evidence import Evidence
from analysis.checks.tolerances import Tolerances
from analysis.experiments.comparison import Comparison, change_unit
from analysis.experiments.judging import verdicts
from analysis.measures import endings, majorities, objectives, seats, strategies
from sims.files.models import check_format
from sims.runs.layout import EXPERIMENTS
from sims.runs.run import Run

PROPOSAL, RULESET, FORMAT = "proposal.json", "balanced.toml", 2
IN_A_STUDY = Path(EXPERIMENTS, "balance")
_STRONG = (endings.end_reason_share, endings.mean_rounds, seats.seat_win_share)
_MIXED = (
    *_STRONG, strategies.player_win_share, strategies.style_win_share, strategies.restaurant_rate,
    majorities.card_seat_win_share, majorities.card_player_win_share,
    objectives.objective_payout, objectives.objective_net_when_kept,
)  # fmt: skip


class Proposal:
    """Its methods name checks by their ids. Without a change, `before` and `after` are the same games."""

    def __init__(self, folder: Path, tolerances: Tolerances) -> None:
        stored = json.loads((folder / PROPOSAL).read_bytes())
        check_format(stored, str(folder / PROPOSAL), FORMAT)
        self.changes: list[dict[str, Any]] = stored["changes"]
        # Format 1 kept only the number of its trials, and its arms are of mixed play alone.
        self.trials: list[dict[str, Any]] = stored["trials"] if stored["format"] > 1 else []
        self.trial_count: int = len(self.trials) if stored["format"] > 1 else stored["trials"]
        arms = [Evidence(Run(folder / name), tolerances) for name in stored["arms"].values()]
        self.before, self.after = arms[0], arms[-1]
        self.old, self.new = ({each.id: each for each in _judged_or_cleared(arm)} for arm in (self.before, self.after))

    @classmethod
    def of_study(cls, evidence: Evidence) -> "Proposal | None":
        folder = evidence.run.path / IN_A_STUDY
        return cls(folder, evidence.tolerances) if (folder / PROPOSAL).exists() else None

    @cached_property
    def shifts(self) -> list[Figures]:
        """How the figures of mixed play moved, and the headline ones of strong play, on paired deals."""
        arms = [(self.before, self.after, _MIXED)]
        arms += [(self.before.reference, self.after.reference, _STRONG)] * (self.before.play == "mixed")  # type: ignore[list-item]
        return [
            Figures(
                each.name,
                change_unit(each),
                each.keys,
                table,
                "experiment",
                play=old.play,
                prefix="change_in_" + "strong_" * old.is_strong,
            )
            for old, new, measures in arms
            for each, table in Comparison(old.run, new.run).changes(measures).items()
        ]

    def aims(self, change: dict[str, Any]) -> list[str]:
        """The problems that a change was made for, worst first."""
        known = [key for key in change["aims"] if key in self.old and key in self.new]
        return sorted(known, key=lambda key: -self.old[key].severity)

    def outcome(self, change: dict[str, Any]) -> str:
        """The aim was fixed before these deals were played, so its plain interval is a fair test."""
        aims = self.aims(change)
        if not aims or not self._has_moved(aims[0]) or self.new[aims[0]].severity >= self.old[aims[0]].severity:
            return "unconfirmed"
        return "mended" if all(self.new[key].severity <= 0 for key in aims) else "eased"

    def unsettled(self) -> list[Estimate]:
        """The problems that the search took up, and that the unseen deals neither confirm nor clear."""
        taken_up = dict.fromkeys(trial["problem"] for trial in self.trials)
        return [self.old[key] for key in taken_up if key in self.old and self.old[key].verdict == "inconclusive"]

    def worsened(self) -> list[str]:
        """The clear problems that clearly moved away from their tolerance, worst first."""
        problems = [key for key, each in self.new.items() if each.verdict == "problem" and key in self.old]
        worse = [key for key in problems if self.new[key].severity > self.old[key].severity and self._has_moved(key)]
        return sorted(worse, key=lambda key: -self.new[key].severity)

    def _has_moved(self, key: str) -> bool:
        """As if the two were independent; sharing deals can only make them more alike."""
        old, new = self.old[key], self.new[key]
        return bool(abs(new.estimate - old.estimate) > np.hypot(old.high - old.low, new.high - new.low) / 2)


def _judged_or_cleared(evidence: Evidence) -> list[Estimate]:
    """A run without experiments passes no verdict on a card that looks fine, but that figure may have been an aim."""
    screens = (strategies.restaurant_rate, objectives.objective_payout, objectives.objective_net_when_kept)
    cleared = (
        [each for measure in screens for each in evidence.figures(measure).estimates()] if not evidence.play else []
    )
    return cleared + verdicts(evidence)
