"""Trying changes to the rules against a problem that is not a card's. The report lists every trial."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from analysis.checks.estimates import Estimate
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.experiment import STRONG_PLAY, examine
from analysis.experiments.store import RunStore
from analysis.experiments.study import Study
from analysis.pricing.drafts import Changes
from analysis.pricing.prices import described_trial
from sims.errors import InputError
from sims.rules.keys import matches
from sims.rules.loading import changed
from sims.rules.schema import Ruleset
from sims.runs.folder import digest


class Trial(NamedTuple):
    changes: Changes
    study: Study
    worst: Estimate | None  # of the figures that show the problem
    shortfall: float  # at most 0 if they are all well within tolerance; each 1 above that is a degree of severity


@dataclass
class Trials:
    design: Design  # its games are those of each trial, over all player counts
    tolerances: Tolerances
    store: RunStore
    played: dict[str, tuple[Estimate, Trial]] = field(default_factory=dict)

    def ruleset(self, changes: Changes) -> Ruleset:
        return changed(self.design.ruleset, changes)

    def allows(self, changes: Changes, key: str, value: Any) -> bool:
        try:
            self.ruleset(changes | {key: value})
        except InputError:
            return False
        return not any(matches(key, pattern) for pattern in self.tolerances.locked)

    def play(self, changes: Changes, problem: Estimate) -> Trial:
        """At the problem's table."""
        count, felt = problem.players, felt_at(problem.players, changes)
        games = max(self.design.games // len(self.design.counts), 1)
        if (key := digest([count, felt, problem.kind])) not in self.played:
            design = replace(self.design, ruleset=self.ruleset(felt), counts=[count], games=2 * games)
            study = examine(design, [STRONG_PLAY], self.tolerances, self.store, f"  Trial {len(self.played) + 1}")
            worst = max(study.checked(problem.kind), key=lambda each: each.shortfall, default=None)
            self.played[key] = problem, Trial(felt, study, worst, worst.shortfall if worst else 0.0)
        return self.played[key][1]._replace(changes=changes)

    def described(self, chosen: Changes) -> list[dict[str, Any]]:
        rows = []
        for problem, trial in self.played.values():
            kept = bool(trial.changes) and all(chosen.get(key) == new for key, new in trial.changes.items())
            rows.append(described_trial(trial.changes, problem, trial.worst or problem, trial.shortfall <= 0, kept))
        return rows


def felt_at(count: int, changes: Changes) -> Changes:
    """A change for another player count alters none of this table's games."""
    return {key: value for key, value in changes.items() if not matches(key, f"players.[!{count}]")}


def mended_together(one: Estimate, other: Estimate) -> bool:
    """A card is mended at every table size at once, and anything else at one."""
    return one.kind == other.kind and one.card == other.card and bool(one.card or one.players == other.players)
