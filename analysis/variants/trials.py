"""A trial plays one changed ruleset at one table, and keeps only its checks. Its games would fill a disk."""

import json
import tempfile
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from analysis.checks.estimates import Estimate, Play, checks_as_data, checks_from_data
from analysis.checks.tolerances import Tolerances
from analysis.evaluation.audience import checks_at, plan_at
from analysis.experiments.design import Design
from analysis.experiments.store import RunStore
from analysis.levers.bonuses import shifts_by_bonus
from analysis.levers.moves import felt_at
from analysis.measures.measured_run import MeasuredRun
from analysis.pricing.reprints import Changes
from sims.behaviour import engine_name
from sims.files.output import write_json
from sims.progress import Meter
from sims.rules.loading import changed
from sims.runs.folder import digest
from sims.runs.plan import Plan
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers

_FORMAT = 2


class Trial(NamedTuple):
    changes: Changes
    players: int
    level: Play
    games: int
    bonuses: list[list[int]]  # in points: each one's effect on the seats is worked out too


class Result(NamedTuple):
    checks: list[Estimate]
    shifts: list[list[float]]  # by bonus and seat


@dataclass
class Trials:
    design: Design  # all its trials play the same deals
    targets: Tolerances
    store: RunStore

    def play(self, trials: Sequence[Trial], label: str) -> list[Result]:
        """The results are saved as they come, so a search that is stopped resumes."""
        plans = [self._plan(trial) for trial in trials]
        paths = [self._path(plan, trial) for plan, trial in zip(plans, trials)]
        tasks = {path: (plan, trial, self.targets) for path, plan, trial in zip(paths, plans, trials)}
        results = {path: _saved(path) for path in tasks}

        def longest_first(path: Path) -> tuple[bool, int, Path]:
            trial = tasks[path][1]
            return trial.level == "middling", -trial.games * trial.players, path

        due = sorted((path for path in tasks if not results[path]), key=longest_first)
        workers = self.store.workers
        played = workers.map(_result_of, map(tasks.__getitem__, due), len(due), [self.design.reference])
        with Meter(workers.progress, label, sum(tasks[path][1].games for path in due)) as meter, closing(played):
            for result, path in zip(played, due):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_json(path, {"format": _FORMAT, "checks": checks_as_data(result.checks), "shifts": result.shifts})
                results[path] = result
                meter.advance(tasks[path][1].games)
        return list(filter(None, map(results.get, paths)))

    def _plan(self, trial: Trial) -> Plan:
        ruleset = changed(self.design.ruleset, felt_at(trial.players, trial.changes))
        return plan_at(trial.level, replace(self.design, ruleset=ruleset, counts=[trial.players]))

    def _path(self, plan: Plan, trial: Trial) -> Path:
        targets = self.targets.model_dump(mode="json", exclude_unset=True)
        name = digest([plan.described(), trial.level, trial.games, trial.bonuses, targets, engine_name()])
        return self.store.folder / "trials" / f"{name}.json"


def _saved(path: Path) -> Result | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads(path.read_bytes())
        if stored["format"] == _FORMAT:
            return Result(checks_from_data(stored["checks"]), stored["shifts"])
    return None


def _result_of(plan: Plan, trial: Trial, targets: Tolerances) -> Result:
    """Plays one trial on a worker."""
    with tempfile.TemporaryDirectory(prefix="banquete-") as folder:
        (run,) = play_runs([RunSpec(plan, trial.games, Path(folder))], Workers(1))
        measured = MeasuredRun(run)
        return Result(checks_at(trial.level, measured, targets), shifts_by_bonus(measured, trial.bonuses))
