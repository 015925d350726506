"""Trying changes to the rules against one problem, in strong play. The report lists every trial."""

import fnmatch
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from analysis.cards.forced_objectives import objective_verdicts
from analysis.cards.verdicts import CARD_KINDS, FIRST_LOOKS
from analysis.checks.estimates import Estimate
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.experiment import examine
from analysis.experiments.store import RunStore
from analysis.experiments.study import Study
from analysis.study.verdicts import verdicts
from sims.errors import InputError
from sims.files.text import fold
from sims.rules.loading import changed
from sims.rules.schema import Ruleset
from sims.runs.folder import digest

Changes = dict[str, Any]
_CARD_SHARE = 1 / 5  # of a trial's games, where it needs two runs and the fault is gross
_OFTEN_MET = 0.75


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
        """At the problem's table. Only what can show that problem is played."""
        count, is_card = problem.players, problem.kind in CARD_KINDS
        felt = felt_at(count, changes)
        games = max(int(self.design.games / len(self.design.counts) * (_CARD_SHARE if is_card else 1)), 1)
        focus = [(problem.kind, problem.about)] if is_card else []
        if (key := digest([count, felt, problem.kind, focus])) not in self.played:
            design = replace(
                self.design,
                ruleset=self.ruleset(felt),
                counts=[count],
                games=2 * games,
                depth="quick",
                focus=frozenset(focus),
                first_share=1,
            )
            study = examine(design, FIRST_LOOKS, self.tolerances, self.store, f"  Trial {len(self.played) + 1}")
            self.played[key] = problem, Trial(felt, study, *_worst(study, problem))
        return self.played[key][1]._replace(changes=changes)

    def described(self, chosen: Changes) -> list[dict[str, Any]]:
        """Each trial: what it changed, the problem that it was for, its worst figure, and whether it was kept."""
        rows = []
        for problem, trial in self.played.values():
            worst = trial.worst or problem
            figure = {
                "name": worst.name,
                "unit": worst.unit,
                "subject": {key: str(each) for key, each in worst.subject.items()},
            }
            figure |= {key: getattr(worst, key) for key in ("players", "estimate", "low", "high", "games")}
            kept = bool(trial.changes) and all(
                key in chosen and chosen[key] == each for key, each in trial.changes.items()
            )
            rows.append(
                {
                    "changes": trial.changes,
                    "problem": problem.id,
                    "figure": figure,
                    "cured": bool(trial.shortfall <= 0),
                    "kept": kept,
                }
            )
        return rows


def _worst(study: Study, problem: Estimate) -> tuple[Estimate | None, float]:
    if problem.kind == "objective":  # it is made easier until it is often met
        (met,) = objective_verdicts(study)[0].estimates()
        return met, (_OFTEN_MET - met.estimate) / 0.05
    found = [each for each in verdicts(study, problem.kind) if mended_together(each, problem)]
    worst = max(found, key=lambda each: each.shortfall, default=None)
    return worst, worst.shortfall if worst else 0.0


def felt_at(count: int, changes: Changes) -> Changes:
    """A change for another player count alters none of this table's games."""
    return {key: value for key, value in changes.items() if not matches(key, f"players.[!{count}]")}


def mended_together(one: Estimate, other: Estimate) -> bool:
    """A card is mended at every table size at once, and anything else at one."""
    return one.kind == other.kind and (
        one.about == other.about if one.kind in CARD_KINDS else one.players == other.players
    )


def matches(key: str, pattern: str) -> bool:
    is_literal = f"{key}.".startswith(f"{pattern}.")  # a card's name may hold brackets
    return is_literal or any(fnmatch.fnmatchcase(key, fold(pattern) + ending) for ending in ("", ".*"))
