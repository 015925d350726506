"""Diagnoses a ruleset in strong play, mends its worst problems, and confirms the changes on unseen deals."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from analysis.checks.estimates import Estimate, problems_among
from analysis.checks.evidence import Evidence
from analysis.checks.tolerances import Tolerances
from analysis.experiments.comparison import ARMS
from analysis.experiments.experiment import Design
from analysis.experiments.judging import verdicts
from analysis.experiments.levelling import RULES_TRIED, level_seats
from analysis.experiments.mending import mend
from analysis.experiments.proposal import FORMAT, PROPOSAL, RULESET
from analysis.experiments.reference import adapted, contested
from analysis.experiments.study import CARD_TESTS, examine
from analysis.experiments.trials import Changes, Trials, felt_at, matches, mended_together
from sims.errors import InputError
from sims.files.output import write_beside_edits, write_json
from sims.files.text import read_text
from sims.rules.keys import nested, values_by_key, with_card_key
from sims.rules.loading import SHIPPED, changed, load_ruleset
from sims.rules.writing import as_toml
from sims.runs.folder import digest, held_for_study
from sims.runs.plan import derived_seed
from sims.runs.run import Run
from sims.runs.workers import Workers

_MOST_PROBLEMS_TRIED = 10


@dataclass
class Balancing:
    design: Design  # its games are those of each trial, over all player counts
    targets: Tolerances
    most_changes: int
    folder: Path
    workers: Workers
    on_problem: Callable[[Estimate], object] = lambda problem: None  # hears of each problem that is taken up

    def __post_init__(self) -> None:
        keys = list(values_by_key(self.design.ruleset))
        locked = tuple(with_card_key(pattern, self.design.ruleset) for pattern in self.targets.locked)
        self.targets = self.targets.model_copy(update={"locked": locked})
        for pattern in self.targets.locked:
            if not any(matches(key, pattern) for key in keys):
                raise InputError(f"locked: {pattern!r} matches no key of the ruleset")

    @property
    def identity(self) -> dict[str, Any]:
        plan = self.design.mixed.described()
        return {
            "command": "balance",
            **{key: plan[key] for key in ("seed", "ruleset", "players")},
            "seats": self.design.counts,
        }

    def run(self, diagnosis: Evidence | None = None) -> Path:
        """Leaves the proposal and its runs in the folder, and returns its ruleset's file. A study has a diagnosis."""
        with held_for_study(self.folder, self.identity):
            self.design = contested(self.design, self.folder / "tuning", self.workers)
            searching = replace(self.design, seed=derived_seed(self.design.seed, 1), depth="quick")
            trials = Trials(searching, self.targets, self.folder / "trials", self.workers)
            is_own = diagnosis is None
            if diagnosis is None:
                design = replace(searching, games=2 * searching.games, priced=frozenset())
                diagnosis = examine(
                    design, self.targets, self.folder / f"diagnosis-{design.games}{design.suffix}", self.workers
                )
            changes, aims = self._search(trials, diagnosis)
            arms = self._confirm(changes)
            if is_own and not changes and not trials.played:
                # A problem on the edge may show only in these further games, and it too deserves a remedy.
                changes, aims = self._search(trials, Evidence(Run(self.folder / arms[ARMS[0]]), self.targets))
                arms = self._confirm(changes) if changes else arms
            file = self._write_ruleset(changes)
            before = values_by_key(self.design.ruleset)
            steps = [{"key": key, "old": before[key], "new": new, "aims": aims[key]} for key, new in changes.items()]
            write_json(
                self.folder / PROPOSAL,
                {"format": FORMAT, "changes": steps, "trials": trials.described(changes), "arms": arms},
            )
        return file

    def _search(self, trials: Trials, diagnosis: Evidence) -> tuple[Changes, dict[str, list[str]]]:
        changes: Changes = {}
        aims: dict[str, list[str]] = {}
        problems, levelled = problems_among(verdicts(diagnosis)), []
        for _ in range(_MOST_PROBLEMS_TRIED):
            if not problems or len(changes) >= self.most_changes:
                break
            group = [each for each in problems if mended_together(each, problems[0])]
            problems = [each for each in problems if each not in group]
            self.on_problem(group[0])
            mended = mend(trials, changes, group[0], diagnosis, self.most_changes)
            _note_aims(aims, changes, mended, group)
            changes = mended
            if group[0].kind == "seat":
                levelled.append((group, felt_at(group[0].players, changes)))
        # A bonus that was chosen before some later change may now be far too large, so it is found again.
        for group, then in levelled:
            if felt_at(count := group[0].players, changes) != then:
                plain = {key: value for key, value in changes.items() if not matches(key, f"players.{count}.bonus_*")}
                changes = level_seats(trials, plain, group[0], self.most_changes, keeps_rules=True)
                _note_aims(aims, plain, changes, group)
                if changes == plain:  # a rule alone does it
                    _note_aims(aims, {}, {key: changes[key] for key in RULES_TRIED if key in changes}, group)
        return dict(sorted(changes.items(), key=lambda each: each[0] not in RULES_TRIED)), aims

    def _confirm(self, changes: Changes) -> dict[str, str]:
        """Examines both rulesets on unseen deals, each with the reference adapted to it, and with mixed play beside."""
        arms = {}
        for arm, settings in zip(ARMS, [{}, changes] if changes else [{}]):
            design = replace(self.design, ruleset=changed(self.design.ruleset, settings), depth="quick")
            if changes:
                design = adapted(design, self.folder / "tuning", self.workers)
            design = replace(design, games=2 * design.games, seed=derived_seed(design.seed, 2))
            arms[arm] = f"{arm}-{digest([settings, design.games, design.suffix])}"
            examine(
                design,
                self.targets,
                self.folder / arms[arm],
                self.workers,
                experiments=CARD_TESTS[:-1],
                mixed_games=self.design.games,
                label="Confirming",
            )
        return arms

    def _write_ruleset(self, changes: Changes) -> Path:
        parent = self.design.ruleset.name
        if parent not in SHIPPED or load_ruleset(parent) != self.design.ruleset:
            # A copy, so that the proposal stays true when the designer goes on editing the original.
            parent = write_beside_edits(
                self.folder / "original.toml", as_toml(self.design.ruleset.as_data()), False
            ).name

        def text(changes: Changes) -> str:
            return as_toml({"format": 1, "extends": parent} | nested(changes))

        try:
            last = {step["key"]: step["new"] for step in json.loads((self.folder / PROPOSAL).read_bytes())["changes"]}
            is_unedited = read_text(self.folder / RULESET) == text(last)
        except (OSError, ValueError, KeyError, TypeError):
            is_unedited = False
        return write_beside_edits(self.folder / RULESET, text(changes), is_unedited)


def _note_aims(aims: dict[str, list[str]], before: Changes, after: Changes, problems: list[Estimate]) -> None:
    for key in (key for key in after if after[key] != before.get(key)):
        aims[key] = list(dict.fromkeys([*aims.get(key, []), *(each.id for each in problems)]))
