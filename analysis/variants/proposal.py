"""The changes that `balance` proposes, as they fared on unseen deals."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from analysis.checks.estimates import Estimate, Figures, problems_among
from analysis.experiments.comparison import Comparison, change_figures
from analysis.experiments.record import RunsRecord, folders_and_sizes
from analysis.experiments.study import Study
from analysis.measures.endings import end_reason_share, mean_rounds
from analysis.measures.seats import seat_win_share
from analysis.measures.strategies import player_win_share
from analysis.study.verdicts import verdicts
from sims.files.models import check_format
from sims.rules.variant_file import write_variant

_FORMAT = 3
_HEADLINES = (end_reason_share, mean_rounds, seat_win_share)


@dataclass
class Proposal:
    """Its methods name checks by their ids."""

    changes: list[dict[str, Any]]  # each with its key, its old and new values, and its aims
    trials: list[dict[str, Any]]
    trial_count: int  # a proposal of format 1 has this, but not the trials
    studies: list[Study]  # of the old ruleset, and of the new one if anything changes

    @classmethod
    def of_study(cls, study: Study) -> "Proposal | None":
        if not (stored := study.proposal):
            return None
        check_format(stored, place := "the study's proposal", _FORMAT)
        runs = [RunsRecord.checked(each, place).runs for each in stored["studies"]]
        studies = [Study(study.store, study.tolerances, each) for each in runs]
        return cls(stored["changes"], stored["trials"], stored["trial_count"], studies)

    def as_data(self) -> dict[str, Any]:
        runs = [folders_and_sizes(study.runs) for study in self.studies]
        return {
            "format": _FORMAT,
            "changes": self.changes,
            "trials": self.trials,
            "trial_count": self.trial_count,
            "studies": [{"experiments": folders, "arm_games": sizes} for folders, sizes in runs],
        }

    def write_ruleset(self, folder: Path) -> Path:
        """Writes `balanced.toml`, with only the keys that change."""
        changes = {step["key"]: step["new"] for step in self.changes}
        return write_variant(folder / "balanced.toml", self.before.ruleset, changes)

    @property
    def before(self) -> Study:
        return self.studies[0]

    @property
    def after(self) -> Study:
        return self.studies[-1]

    @cached_property
    def old(self) -> dict[str, Estimate]:
        return {each.id: each for each in verdicts(self.before)}

    @cached_property
    def new(self) -> dict[str, Estimate]:
        return {each.id: each for each in verdicts(self.after)}

    def length_change(self) -> Figures:
        """How the mean length moved, on paired deals."""
        table = Comparison(self.before.reference, self.after.reference).changes(_HEADLINES)[mean_rounds]
        prefix = "change_in_strong_" if self.before.has_strong_play else "change_in_"
        return change_figures(mean_rounds, table)._replace(play=self.before.play, prefix=prefix)

    def players_changes(self) -> list[Figures]:
        """How the win shares of the user's players moved. Empty unless some were named."""
        if not self.before.has_mixed_play:
            return []
        tables = Comparison(self.before.main, self.after.main).changes([player_win_share])
        return [change_figures(player_win_share, tables[player_win_share])._replace(play="mixed")]

    def aims(self, change: dict[str, Any]) -> list[str]:
        """The problems that a change was made for, worst first."""
        known = [key for key in change["aims"] if key in self.old and key in self.new]
        return sorted(known, key=lambda key: -self.old[key].severity)

    def outcome(self, change: dict[str, Any]) -> str:
        """The aim was fixed before these deals were played, so its plain interval is a fair test."""
        aims = self.aims(change)
        if not aims and (cards := {self.old[key].card for key in change["aims"] if key in self.old} - {None}):
            # What showed the problem is gone, with the card or with one of its majorities.
            return "eased" if any(each.card in cards for each in problems_among(self.new.values())) else "mended"
        if not aims and not self.before.has_strong_play:
            return "unjudged"  # a proposal of format 1 aimed at what was observed of a card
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
        return self.new[key].differs_from(self.old[key])
