"""Searches for the fewest, smallest changes that meet the targets, then plays them on deals it has not seen."""

import fnmatch
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from analysis.checks.catalogue import Check
from analysis.checks.estimates import Estimate, problems_among
from analysis.checks.evidence import Evidence
from analysis.checks.remedies import Remedy
from analysis.checks.tolerances import Tolerances
from analysis.experiments.comparison import ARMS
from analysis.experiments.experiment import Design
from analysis.experiments.proposal import PROPOSAL, RULESET
from analysis.experiments.tuning_folder import retuned
from sims.errors import InputError
from sims.files.output import write_json, write_whole
from sims.files.text import fold
from sims.rules.loading import SHIPPED, dotted, load_ruleset, nested
from sims.rules.writing import as_toml
from sims.runs.folder import digest, held_for_study
from sims.runs.plan import Plan, derived_seed
from sims.runs.shards import Order, play_orders
from sims.runs.workers import Workers

_MOST_PROBLEMS_TRIED = 10
Changes = dict[str, Any]


class _Target(NamedTuple):
    """Problems that one change should mend together: a card at every player count, or all the seats of one."""

    check: Check
    shared: tuple[Any, ...]


@dataclass
class Balancing:
    design: Design  # its games are those of each trial, over all player counts
    targets: Tolerances
    most_changes: int
    folder: Path
    workers: Workers
    on_problem: Callable[[Estimate], object] = lambda problem: None  # hears of each problem that is taken up
    _trials: dict[str, Evidence] = field(default_factory=dict)

    def __post_init__(self) -> None:
        keys = list(dotted(self.design.ruleset.as_data()))
        for pattern in self.targets.locked:
            if not any(_matches(key, pattern) for key in keys):
                raise InputError(f"locked: {pattern!r} matches no key of the ruleset")

    @property
    def identity(self) -> dict[str, Any]:
        plan = self.design.mixed.described()
        return {
            "command": "balance",
            **{key: plan[key] for key in ("seed", "ruleset", "players")},
            "seats": self.design.counts,
        }

    def run(self) -> None:
        """Leaves the proposal, its ruleset and the runs that test it in the folder."""
        with held_for_study(self.folder, self.identity):
            changes, aims = self._search()
            arms = self._confirm(changes)
            self._write_ruleset(changes)
            before = dotted(self.design.ruleset.as_data())
            steps = [{"key": key, "old": before[key], "new": new, "aims": aims[key]} for key, new in changes.items()]
            write_json(
                self.folder / PROPOSAL, {"format": 1, "changes": steps, "trials": len(self._trials), "arms": arms}
            )

    def _search(self) -> tuple[Changes, dict[str, list[str]]]:
        changes: Changes = {}
        aims: dict[str, list[str]] = {}
        tried: set[_Target] = set()
        while len(changes) < self.most_changes and len(tried) < _MOST_PROBLEMS_TRIED:
            verdicts = self._verdicts(changes, self.design.counts)
            targets = {each.id: target for target, each in verdicts}
            problems = problems_among(each for target, each in verdicts if target not in tried)
            if not problems:
                break
            tried.add(target := targets[problems[0].id])
            group = [each for each in problems if targets[each.id] == target]
            self.on_problem(group[0])
            for key, value in self._candidates(changes, target, group):
                if self._loss(changes | {key: value}) < self._loss(changes):
                    changes[key] = value
                    aims.setdefault(key, []).extend(each.id for each in group)
                    break
        return changes, aims

    def _candidates(self, changes: Changes, target: _Target, group: list[Estimate]) -> list[tuple[str, Any]]:
        """Each remedy's mildest value that cures the group, or else its strongest; the most promising first."""
        counts = sorted({each.players for each in group})

        def miss(settings: Changes) -> float:
            """How far the worst of the group is from cured; a cure has to clear its tolerance with some room."""
            found = self._verdicts(changes | settings, counts)
            return max((_excess(each, room=0.5) for of, each in found if of == target), default=0.0)

        found, now = [], miss({})
        for remedy in target.check.remedies(group[0], self._trial(changes, group[0].players).run):
            key, values = remedy.key, self._allowed(changes, remedy)
            if remedy.may_overshoot and values:
                misses = [miss({key: value}) for value in values]
                values = [values[misses.index(min(misses))]]
            if not values or (strongest := miss({key: values[-1]})) > 0.7 * now:
                continue
            low, high = 0, len(values) - 1
            while strongest <= 0 and low < high:
                middle = (low + high) // 2
                low, high = (low, middle) if miss({key: values[middle]}) <= 0 else (middle + 1, high)
            found.append((max(strongest, 0), high, key, values[high]))
        return [(key, value) for _, _, key, value in sorted(found, key=lambda each: each[:2])]

    def _allowed(self, changes: Changes, remedy: Remedy) -> list[Any]:
        def playable(value: Any) -> bool:
            try:
                return load_ruleset(self.design.ruleset, changes | {remedy.key: value}) is not None
            except InputError:
                return False

        locked = any(_matches(remedy.key, pattern) for pattern in self.targets.locked)
        return [] if locked else list(filter(playable, remedy.values))

    def _loss(self, changes: Changes) -> float:
        """The severity of everything that is clearly outside its tolerance."""
        found = self._verdicts(changes, self.design.counts)
        return sum(each.severity for _, each in found if each.verdict != "fine" and _excess(each, room=-1) > 0)

    def _verdicts(self, changes: Changes, counts: Sequence[int]) -> list[tuple[_Target, Estimate]]:
        return [
            (_Target(check, tuple(each.row[column] for column in check.mended_by)), each)
            for count in counts
            for check, estimates in self._trial(changes, count).by_check.items()
            for each in estimates
        ]

    def _trial(self, changes: Changes, count: int) -> Evidence:
        # A change for another player count alters none of these games, so they are not played again.
        felt = {key: value for key, value in changes.items() if not _matches(key, f"players.[!{count}]")}
        name = f"{count}p-{digest([felt, self.design.games])}"
        if name not in self._trials:
            plan = Plan.of_pool(
                load_ruleset(self.design.ruleset, felt), self.design.players, [count], derived_seed(self.design.seed, 1)
            )
            order = Order(plan, max(self.design.games // len(self.design.counts), 1), self.folder / "trials" / name)
            (run,) = play_orders([order], self.workers, f"  Trial {len(self._trials) + 1}")
            self._trials[name] = Evidence(run, self.targets)
        return self._trials[name]

    def _confirm(self, changes: Changes) -> dict[str, str]:
        """Plays both rulesets on unseen deals, each with `champion` tuned again for it."""
        orders, arms = [], {}
        for arm, settings in zip(ARMS, [{}, changes] if changes else [{}]):
            arms[arm], ruleset = (
                f"{arm}-{digest([settings, self.design.games])}",
                load_ruleset(self.design.ruleset, settings),
            )
            players = list(self.design.players)
            for index, player in enumerate(players):
                if player.name == "champion" and player.style and changes:
                    folder = self.folder / "tuning" / arms[arm]
                    style = retuned(
                        player,
                        ruleset,
                        self.design.counts,
                        2 * self.design.games,
                        self.design.seed,
                        folder,
                        self.workers,
                    )
                    players[index] = replace(player, style=style)
            arms[arm] += "-tuned" * bool(changes)
            plan = Plan.of_pool(ruleset, players, self.design.counts, derived_seed(self.design.seed, 2))
            orders.append(Order(plan, 2 * self.design.games, self.folder / arms[arm]))
        play_orders(orders, self.workers, "Confirming")
        return arms

    def _write_ruleset(self, changes: Changes) -> None:
        parent = self.design.ruleset.name
        if parent not in SHIPPED or load_ruleset(parent) != self.design.ruleset:
            # A copy, so that the proposal stays true when the designer goes on editing the original.
            parent = write_whole(self.folder / "original.toml", as_toml(self.design.ruleset.as_data())).name
        write_whole(self.folder / RULESET, as_toml({"format": 1, "extends": parent} | nested(changes)))


def _matches(key: str, pattern: str) -> bool:
    return any(fnmatch.fnmatchcase(key, fold(pattern) + ending) for ending in ("", ".*"))


def _excess(found: Estimate, room: float) -> float:
    """How far outside its tolerance an estimate is, after moving `room` half-intervals the wrong way."""
    floor, ceiling = found.tolerance or (None, None)
    below = -1.0 if floor is None else floor - found.estimate + room * (found.estimate - found.low)
    above = -1.0 if ceiling is None else found.estimate - ceiling + room * (found.high - found.estimate)
    return max(below, above)
