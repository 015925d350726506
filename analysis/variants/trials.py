"""A trial plays one changed ruleset at one table size, and keeps only its checks. Its games would fill a disk."""

import json
import tempfile
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from analysis.checks.estimates import Estimate
from analysis.checks.observing import checked
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.store import RunStore
from analysis.measures.measured_run import MeasuredRun
from analysis.pricing.reprints import Changes
from sims.behaviour import engine_name
from sims.files.output import write_json
from sims.progress import Meter
from sims.rules.keys import matches
from sims.rules.loading import changed
from sims.runs.folder import digest
from sims.runs.plan import Plan, derived_seed
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers

_FORMAT = 1
_CHECKS = TypeAdapter(list[Estimate])


class Trial(NamedTuple):
    changes: Changes
    players: int
    games: int
    deals: int  # trials with the same number play the same deals


def checks_as_data(checks: list[Estimate]) -> list[dict[str, Any]]:
    return list(_CHECKS.dump_python(checks, mode="json"))


def checks_from_data(data: object) -> list[Estimate]:
    return _CHECKS.validate_python(data)


def felt_at(count: int, changes: Changes) -> Changes:
    """Returns the changes that bear on this table size, without those for other player counts."""
    return {key: value for key, value in changes.items() if not matches(key, f"players.[!{count}]")}


@dataclass
class Trials:
    design: Design
    tolerances: Tolerances
    store: RunStore

    def play(self, trials: Sequence[Trial], label: str) -> list[list[Estimate]]:
        """Returns the checks of each trial. They are saved as they come, so a search that is stopped resumes."""
        tasks = {}
        for trial in trials:
            plan = self._plan(trial)
            tasks[self._path(plan, trial.games)] = (plan, trial.games)
        checks_by_path = {}
        for path in tasks:
            saved = _saved(path)
            if saved:
                checks_by_path[path] = saved

        due = sorted(
            tasks.keys() - checks_by_path.keys(), key=lambda path: (-tasks[path][1] * tasks[path][0].counts[0], path)
        )
        workers = self.store.workers
        work = ((*tasks[path], self.tolerances) for path in due)
        results = workers.map(_checks_of, work, len(due), [self.design.reference])
        with Meter(workers.progress, label, sum(tasks[path][1] for path in due)) as meter, closing(results):
            for checks, path in zip(results, due):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_json(path, {"format": _FORMAT, "checks": checks_as_data(checks)})
                checks_by_path[path] = checks
                meter.advance(tasks[path][1])
        return [checks_by_path[self._path(self._plan(trial), trial.games)] for trial in trials]

    def _plan(self, trial: Trial) -> Plan:
        ruleset = changed(self.design.ruleset, felt_at(trial.players, trial.changes))
        seed = derived_seed(self.design.seed, 10, trial.deals)
        return replace(self.design, ruleset=ruleset, counts=[trial.players], seed=seed).strong

    def _path(self, plan: Plan, games: int) -> Path:
        name = digest([plan.described(), games, self.tolerances.model_dump(mode="json"), engine_name()])
        return self.store.folder / "trials" / f"{name}.json"


def _saved(path: Path) -> list[Estimate] | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads(path.read_bytes())
        if stored["format"] == _FORMAT:
            return checks_from_data(stored["checks"])
    return None


def _checks_of(plan: Plan, games: int, tolerances: Tolerances) -> list[Estimate]:
    """Plays one trial on a worker, and returns its checks."""
    with tempfile.TemporaryDirectory(prefix="banquete-") as folder:
        (run,) = play_runs([RunSpec(plan, games, Path(folder))], Workers(1))
        return checked(MeasuredRun(run), tolerances, "strong")
