"""Searches for the fewest, smallest changes that meet the targets, then plays them on deals it has not seen."""

import fnmatch
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from analysis.chapters.changes import PROPOSAL, RULESET
from analysis.chapters.trust import verdicts
from analysis.experiments.comparing import ARMS
from analysis.experiments.remedies import Remedy, remedies
from analysis.experiments.training import retuned
from analysis.findings import Finding, Findings
from analysis.inquiry import Inquiry
from analysis.tolerances import Tolerances
from sims.errors import InputError
from sims.files.output import write_json, write_whole
from sims.files.text import fold
from sims.players.player import Player
from sims.rules.loading import SHIPPED, dotted, load_ruleset, nested
from sims.rules.schema import Ruleset
from sims.rules.writing import as_toml
from sims.runs.folder import digest, held_for_study
from sims.runs.plan import Plan, derived_seed
from sims.runs.running import Order, fulfil
from sims.runs.workers import Workers

_MOST_PROBLEMS_TRIED = 10
Changes = dict[str, Any]


@dataclass
class Balancing:
    ruleset: Ruleset
    players: Sequence[Player]
    counts: Sequence[int]
    targets: Tolerances
    games: int  # in each trial, over all player counts
    seed: int
    most_changes: int
    folder: Path
    workers: Workers
    _trials: dict[str, tuple[Inquiry, Findings]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        keys = list(dotted(self.ruleset.as_data()))
        for pattern in self.targets.locked:
            if not any(_matches(key, pattern) for key in keys):
                raise InputError(f"locked: {pattern!r} matches no key of the ruleset")

    @property
    def identity(self) -> dict[str, Any]:
        plan = Plan.of_pool(self.ruleset, self.players, self.counts, self.seed).described()
        return {
            "command": "balance",
            **{key: plan[key] for key in ("seed", "ruleset", "players")},
            "seats": self.counts,
        }

    def run(self) -> None:
        """Leaves the proposal, its ruleset and the runs that test it in the folder."""
        with held_for_study(self.folder, self.identity):
            changes, aims = self._search()
            arms = self._confirm(changes)
            self._write_ruleset(changes)
            before = dotted(self.ruleset.as_data())
            steps = [{"key": key, "old": before[key], "new": new, "aims": aims[key]} for key, new in changes.items()]
            write_json(
                self.folder / PROPOSAL, {"format": 1, "changes": steps, "trials": len(self._trials), "arms": arms}
            )

    def _search(self) -> tuple[Changes, dict[str, list[str]]]:
        changes: Changes = {}
        aims: dict[str, list[str]] = {}
        tried: set[Any] = set()
        while len(changes) < self.most_changes and len(tried) < _MOST_PROBLEMS_TRIED:
            problems = [each for each in self._verdicts(changes, self.counts).problems if _group(each) not in tried]
            if not problems:
                break
            tried.add(_group(problems[0]))
            group = [each for each in problems if _group(each) == _group(problems[0])]
            print(f"Looking for a remedy: {group[0].text}", file=sys.stderr)
            for key, value in self._candidates(changes, group):
                if self._loss(changes | {key: value}) < self._loss(changes):
                    changes[key] = value
                    aims.setdefault(key, []).extend(each.id for each in group)
                    break
        return changes, aims

    def _candidates(self, changes: Changes, group: list[Finding]) -> list[tuple[str, Any]]:
        """Each remedy's mildest value that cures the group, or else its strongest; the most promising first."""
        found, now = [], self._miss(changes, group)
        for remedy in remedies(group[0], self._trial(changes, group[0].players)[0].run):
            key, values = remedy.key, self._allowed(changes, remedy)
            if remedy.may_overshoot and values:
                misses = [self._miss(changes | {key: value}, group) for value in values]
                values = [values[misses.index(min(misses))]]
            if not values or (strongest := self._miss(changes | {key: values[-1]}, group)) > 0.7 * now:
                continue
            low, high = 0, len(values) - 1
            while strongest <= 0 and low < high:
                middle = (low + high) // 2
                low, high = (
                    (low, middle) if self._miss(changes | {key: values[middle]}, group) <= 0 else (middle + 1, high)
                )
            found.append((max(strongest, 0), high, key, values[high]))
        return [(key, value) for _, _, key, value in sorted(found, key=lambda each: each[:2])]

    def _allowed(self, changes: Changes, remedy: Remedy) -> list[Any]:
        def playable(value: Any) -> bool:
            try:
                return load_ruleset(self.ruleset, changes | {remedy.key: value}) is not None
            except InputError:
                return False

        locked = any(_matches(remedy.key, pattern) for pattern in self.targets.locked)
        return [] if locked else list(filter(playable, remedy.values))

    def _miss(self, changes: Changes, group: list[Finding]) -> float:
        """How far the worst of the group is from cured; a cure has to clear its tolerance with some room."""
        found = self._verdicts(changes, sorted({each.players for each in group}))
        return max((_excess(each, room=0.5) for each in found if _group(each) == _group(group[0])), default=0.0)

    def _loss(self, changes: Changes) -> float:
        """The severity of everything that is clearly outside its tolerance."""
        found = self._verdicts(changes, self.counts)
        return sum(each.severity for each in found if each.verdict != "fine" and _excess(each, room=-1) > 0)

    def _verdicts(self, changes: Changes, counts: Sequence[int]) -> Findings:
        return Findings(each for count in counts for each in self._trial(changes, count)[1])

    def _trial(self, changes: Changes, count: int) -> tuple[Inquiry, Findings]:
        # A change for another player count alters none of these games, so they are not played again.
        felt = {key: value for key, value in changes.items() if not _matches(key, f"players.[!{count}]")}
        name = f"{count}p-{digest([felt, self.games])}"
        if name not in self._trials:
            plan = Plan.of_pool(load_ruleset(self.ruleset, felt), self.players, [count], derived_seed(self.seed, 1))
            order = Order(plan, max(self.games // len(self.counts), 1), self.folder / "trials" / name)
            inquiry = Inquiry(fulfil([order], self.workers, f"  Trial {len(self._trials) + 1}")[0], self.targets)
            self._trials[name] = inquiry, verdicts(inquiry)
        return self._trials[name]

    def _confirm(self, changes: Changes) -> dict[str, str]:
        """Plays both rulesets on unseen deals, each with `champion` tuned again for it."""
        orders, arms = [], {}
        for arm, settings in zip(ARMS, [{}, changes] if changes else [{}]):
            arms[arm], ruleset = (f"{arm}-{digest([settings, self.games])}", load_ruleset(self.ruleset, settings))
            players = list(self.players)
            for index, player in enumerate(players):
                if player.name == "champion" and player.style and changes:
                    folder = self.folder / "tuning" / arms[arm]
                    style = retuned(player, ruleset, self.counts, 2 * self.games, self.seed, folder, self.workers)
                    players[index] = replace(player, style=style)
            arms[arm] += "-tuned" * bool(changes)
            plan = Plan.of_pool(ruleset, players, self.counts, derived_seed(self.seed, 2))
            orders.append(Order(plan, 2 * self.games, self.folder / arms[arm]))
        fulfil(orders, self.workers, "Confirming")
        return arms

    def _write_ruleset(self, changes: Changes) -> None:
        parent = self.ruleset.name
        if parent not in SHIPPED or load_ruleset(parent) != self.ruleset:
            # A copy, so that the proposal stays true when the designer goes on editing the original.
            parent = write_whole(self.folder / "original.toml", as_toml(self.ruleset.as_data())).name
        write_whole(self.folder / RULESET, as_toml({"format": 1, "extends": parent} | nested(changes)))


def _matches(key: str, pattern: str) -> bool:
    return any(fnmatch.fnmatchcase(key, fold(pattern) + ending) for ending in ("", ".*"))


def _group(finding: Finding) -> tuple[Any, ...]:
    """Problems that one change should mend together: a card at every player count, or all the seats of one."""
    if "objective" in finding.subject or "restaurant" in finding.subject:
        return finding.measure, *finding.subject.values()
    return finding.measure, finding.players, finding.subject.get("end_reason")


def _excess(finding: Finding, room: float) -> float:
    """How far outside its tolerance a finding is, after moving `room` half-intervals the wrong way."""
    floor, ceiling = finding.tolerance or (None, None)
    below = -1.0 if floor is None else floor - finding.estimate + room * (finding.estimate - finding.low)
    above = -1.0 if ceiling is None else finding.estimate - ceiling + room * (finding.high - finding.estimate)
    return max(below, above)
