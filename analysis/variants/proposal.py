"""The changes that `balance` proposes, as they fared on unseen deals, and how they are stored."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from analysis.checks.estimates import Estimate, Figures
from analysis.evaluation.evaluation import Evaluation
from analysis.experiments.comparison import Comparison, change_figures
from analysis.experiments.record import RunsRecord
from analysis.experiments.study import Study
from analysis.measures.strategies import player_win_share
from analysis.pricing.drafts import Changes
from analysis.variants.brief import Brief
from analysis.variants.levers import rule_of
from analysis.variants.trials import checks_as_data, checks_from_data
from sims.files.models import check_format
from sims.rules.variant_file import write_variant

_FORMAT = 4  # since which each of its studies has a standing


class Effect(NamedTuple):
    """One figure without a change, and with it. A card that is cut has none with it."""

    without: Estimate
    with_it: Estimate | None


class Alternative(NamedTuple):
    name: str  # fewest, no_bonus, or bolder: the search's first choice, which broke something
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
        stored = study.proposal
        if not stored:
            return None
        check_format(stored, place := "the study's proposal", _FORMAT)

        def opened(runs: dict[str, Any]) -> Evaluation:
            return Evaluation(RunsRecord.checked(runs, place).opened_beside(study))

        proposal = cls(stored["changes"], stored["trials"], stored["trial_count"], list(map(opened, stored["studies"])))
        if "effects" not in stored:
            proposal.effects = proposal._effects_from_aims()
            return proposal
        proposal.stated = frozenset(stored["stated"])
        proposal.effects = {rule: list(map(_effect_from_data, some)) for rule, some in stored["effects"].items()}
        proposal.alternatives = [
            Alternative(each["name"], each["changes"], opened(each["study"])) for each in stored["alternatives"]
        ]
        return proposal

    def as_data(self) -> dict[str, Any]:
        return {
            "format": _FORMAT,
            "stated": sorted(self.stated),
            "changes": self.changes,
            "effects": {
                rule: [checks_as_data(list(filter(None, each))) for each in some] for rule, some in self.effects.items()
            },
            "alternatives": [
                {"name": each.name, "changes": each.changes, "study": _runs_as_data(each.evaluation)}
                for each in self.alternatives
            ],
            "trials": self.trials,
            "trial_count": self.trial_count,
            "studies": list(map(_runs_as_data, self.evaluations)),
        }

    def write_rulesets(self, folder: Path) -> list[Path]:
        """Writes `balanced.toml` and a file for each alternative, with only the keys that change."""
        files = {"balanced.toml": {step["key"]: step["new"] for step in self.changes}}
        files |= {each.file_name: each.changes for each in self.alternatives}
        return [write_variant(folder / name, self.before.ruleset, changes) for name, changes in files.items()]

    @property
    def before(self) -> Study:
        return self.evaluations[0].study

    @property
    def after(self) -> Study:
        return self.evaluations[-1].study

    @cached_property
    def old(self) -> dict[str, Estimate]:
        return {each.id: each for each in self.evaluations[0].verdicts}

    @cached_property
    def new(self) -> dict[str, Estimate]:
        return {each.id: each for each in self.evaluations[-1].verdicts}

    @property
    def brief(self) -> Brief:
        return Brief(self.after.tolerances, self.stated)

    def players_changes(self) -> list[Figures]:
        """How the win shares of the user's players moved. Empty unless some were named."""
        if not self.before.has_mixed_play or not self.changes:
            return []
        tables = Comparison(self.before.styles, self.after.styles).changes([player_win_share])
        return [change_figures(player_win_share, tables[player_win_share])._replace(play="mixed")]

    def _effects_from_aims(self) -> dict[str, list[Effect]]:
        """Formats 1 and 2 left no change out. They named the problems that each was made for."""
        effects: dict[str, list[Effect]] = {}
        for step in self.changes:
            ids = [former.removeprefix("strong_") for former in step["aims"]]
            aimed = sorted((self.old[key] for key in ids if key in self.old), key=lambda figure: -figure.severity)
            if aimed:
                effects.setdefault(rule_of(step["key"]), [Effect(aimed[0], self.new.get(aimed[0].id))])
        return effects


def _runs_as_data(evaluation: Evaluation) -> dict[str, Any]:
    return RunsRecord.of_study(evaluation.study).model_dump(mode="json")


def _effect_from_data(data: object) -> Effect:
    without, *with_it = checks_from_data(data)
    return Effect(without, next(iter(with_it), None))
