"""A folder of runs, each named after everything that its games depend on.

So a run that is found here is always the one that was wanted, whatever was played in the folder before.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from analysis.measures.measured_run import MeasuredRun
from sims.behaviour import engine_name
from sims.runs.folder import digest
from sims.runs.plan import Plan
from sims.runs.run import Run
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers

PARENT = ".."  # a study's own folder, as its store sees it


class StoredRun(NamedTuple):
    folder: str  # within the store
    games: int | None = None  # the folder may hold more; None is all that it holds


@dataclass
class RunStore:
    folder: Path
    workers: Workers = field(default_factory=lambda: Workers(1))
    _opened: dict[StoredRun, MeasuredRun] = field(default_factory=dict, repr=False)

    def play(self, wanted: Sequence[tuple[str, Plan, int]], label: str) -> list[StoredRun]:
        """Plays whatever is missing of some runs. Each has a word to start its folder's name, a plan and its games."""
        specs = [
            RunSpec(plan, games, self.folder / f"{word}-{digest([plan.described(), engine_name()])}")
            for word, plan, games in wanted
        ]
        # Two arms may be one run, as when two restaurants are each other's peers.
        longest = {spec.folder: spec for spec in sorted(specs, key=lambda spec: spec.games)}
        due = sorted(longest.values(), key=lambda spec: -spec.games)  # the small ones fill the gaps at the end
        for spec, run in zip(due, play_runs(due, self.workers, label)):
            self._opened.setdefault(StoredRun(spec.folder.name, len(run)), MeasuredRun(run, self.workers))
        return [StoredRun(spec.folder.name, spec.games) for spec in specs]

    def play_one(self, word: str, plan: Plan, games: int, label: str) -> MeasuredRun:
        (stored,) = self.play([(word, plan, games)], label)
        return self.open(stored)

    def adopt(self, measured: MeasuredRun) -> StoredRun:
        """Takes in a run of this folder that is already open, so that it is not opened again."""
        stored = StoredRun(measured.run.path.name, len(measured.run))
        self._opened[stored] = measured
        return stored

    def adopt_parent(self, measured: MeasuredRun) -> StoredRun:
        """Takes in the open run of the folder that this one lies in."""
        stored = StoredRun(PARENT, len(measured.run))
        self._opened[stored] = measured
        return stored

    def save_sums(self) -> None:
        for measured in self._opened.values():
            measured.save_sums()

    def open(self, stored: StoredRun) -> MeasuredRun:
        if stored not in self._opened:
            self._opened[stored] = MeasuredRun(Run(self.folder / stored.folder, stored.games), self.workers)
        return self._opened[stored]
