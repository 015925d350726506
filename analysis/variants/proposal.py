"""The changes that `balance` proposes, as they fared on unseen deals, and how they are stored."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from analysis.checks.estimates import Estimate, Figures, checks_as_data, checks_from_data
from analysis.evaluation.evaluation import Evaluation
from analysis.experiments.comparison import Comparison, change_figures
from analysis.experiments.record import RunsRecord
from analysis.experiments.study import Study
from analysis.levers.brief import Brief
from analysis.levers.moves import rule_of
from analysis.measures.strategies import player_win_share
from analysis.pricing.reprints import Changes
from sims.files.models import check_format
from sims.rules.variant_file import write_variant

_FORMAT = 4  # from this format on, each of a proposal's studies has a standing


class Effect(NamedTuple):
    """One figure without a change, and with it. `with_it` is None for a card that is cut, or a race that is ended."""

    without: Estimate
    with_it: Estimate | None


class Alternative(NamedTuple):
    name: str  # bolder: the search's choice, which broke something. Earlier releases also had fewest and no_bonus
    changes: Changes
    evaluation: Evaluation

    @property
    def file_name(self) -> str:
        return f"balanced-{self.name.replace('_', '-')}.toml"


@dataclass
class Proposal:
    changes: list[dict[str, Any]]  # each with its key, and its old and new values
    trials: list[dict[str, Any]]
    trial_count: int  # a proposal of format 1 has this, but not the trials
    evaluations: list[Evaluation]  # of the old ruleset, and of the new one if anything changes
    stated: frozenset[str] = frozenset()  # the targets that were limits
    effects: dict[str, list[Effect]] = field(default_factory=dict)  # by `rule_of` each key
    alternatives: list[Alternative] = field(default_factory=list)

    @classmethod
    def of_study(cls, study: Study) -> "Proposal | None":
        """Reads back the proposal that is stored with a study, or returns None if there is none."""
        stored = study.proposal
        if not stored:
            return None
        place = "the study's proposal"
        check_format(stored, place, _FORMAT)

        def opened(runs: dict[str, Any]) -> Evaluation:
            return Evaluation(RunsRecord.checked(runs, place).opened_beside(study))

        proposal = cls(
            changes=stored["changes"],
            trials=stored["trials"],
            trial_count=stored["trial_count"],
            evaluations=[opened(runs) for runs in stored["studies"]],
        )
        if "effects" not in stored:
            proposal.effects = proposal._effects_from_aims()
            return proposal
        proposal.stated = frozenset(stored["stated"])
        for rule, effects in stored["effects"].items():
            proposal.effects[rule] = [_effect_from_data(effect) for effect in effects]
        for other in stored["alternatives"]:
            proposal.alternatives.append(Alternative(other["name"], other["changes"], opened(other["study"])))
        return proposal

    def as_data(self) -> dict[str, Any]:
        return {
            "format": _FORMAT,
            "stated": sorted(self.stated),
            "changes": self.changes,
            "effects": {rule: list(map(_effect_as_data, effects)) for rule, effects in self.effects.items()},
            "alternatives": [
                {"name": other.name, "changes": other.changes, "study": _runs_as_data(other.evaluation)}
                for other in self.alternatives
            ],
            "trials": self.trials,
            "trial_count": self.trial_count,
            "studies": list(map(_runs_as_data, self.evaluations)),
        }

    def write_rulesets(self, folder: Path) -> list[Path]:
        """Writes `balanced.toml` and a file for each alternative, with only the keys that change."""
        files = {"balanced.toml": {step["key"]: step["new"] for step in self.changes}}
        files |= {alternative.file_name: alternative.changes for alternative in self.alternatives}
        return [write_variant(folder / name, self.before.ruleset, changes) for name, changes in files.items()]

    @property
    def before(self) -> Study:
        return self.evaluations[0].study

    @property
    def after(self) -> Study:
        return self.evaluations[-1].study

    @cached_property
    def old(self) -> dict[str, Estimate]:
        return self._verdicts_of(self.evaluations[0])

    @cached_property
    def new(self) -> dict[str, Estimate]:
        return self._verdicts_of(self.evaluations[-1])

    def _verdicts_of(self, evaluation: Evaluation) -> dict[str, Estimate]:
        verdicts = self.brief.that_count([*evaluation.verdicts, *evaluation.of_audience()])
        return {verdict.id: verdict for verdict in verdicts}

    @property
    def brief(self) -> Brief:
        return Brief(self.after.tolerances, self.stated)

    def players_changes(self) -> list[Figures]:
        """Returns how the win shares of the user's players moved, or nothing if no players were named."""
        if not self.before.has_mixed_play or not self.changes:
            return []
        tables = Comparison(self.before.styles, self.after.styles).changes([player_win_share])
        return [change_figures(player_win_share, tables[player_win_share])._replace(play="mixed")]

    def _effects_from_aims(self) -> dict[str, list[Effect]]:
        """Rebuilds the effects for formats 1 and 2, which left no change out and only named what each was for."""
        effects: dict[str, list[Effect]] = {}
        for step in self.changes:
            ids = [former.removeprefix("strong_") for former in step["aims"]]
            aimed = sorted((self.old[key] for key in ids if key in self.old), key=lambda figure: -figure.severity)
            if aimed:
                effects.setdefault(rule_of(step["key"]), [Effect(aimed[0], self.new.get(aimed[0].id))])
        return effects


def _runs_as_data(evaluation: Evaluation) -> dict[str, Any]:
    return RunsRecord.of_study(evaluation.study).model_dump(mode="json")


def _effect_as_data(effect: Effect) -> list[dict[str, Any]]:
    return checks_as_data([figure for figure in effect if figure])


def _effect_from_data(data: object) -> Effect:
    without, *with_it = checks_from_data(data)
    return Effect(without, with_it[0] if with_it else None)
