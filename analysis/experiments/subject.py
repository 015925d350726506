"""The seat that an experiment is about, deal by deal. Each deal has one game in these runs."""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from analysis.checks.evidence import Evidence
from analysis.experiments.experiment import Arm, Experiment
from analysis.measures.logs import Logs
from analysis.stats.intervals import interval
from sims.runs.plan import focal_seat
from sims.runs.run import Run

Outcomes = dict[tuple[Any, int], pd.DataFrame]  # by subject and player count
_KNOWN: "WeakKeyDictionary[Run, pd.DataFrame]" = WeakKeyDictionary()
_COLUMNS = ["before", "after", "estimate", "error", "unpaired_error", "deals", "games"]


def outcomes(run: Run) -> pd.DataFrame:
    """By deal: `players`, the subject's `win` and `lead`, and whether it `met` an objective that it had to keep."""
    if run not in _KNOWN:
        _KNOWN[run] = pd.concat(_outcomes(Logs(run, games)) for games in run.stretches())
    return _KNOWN[run]


def _outcomes(logs: Logs) -> pd.DataFrame:
    seats, forced = logs.seats, logs.run.intervention.objective
    table = seats.loc[
        seats["seat"] == focal_seat(logs.deals[seats["at"]], seats["players"]), ["players", "win", "lead"]
    ]
    if forced:
        table["met"] = (logs.objectives["status"][logs.objectives["objective"] == forced] == "claimed").to_numpy(float)
    return table.set_axis(logs.deals)


def outcomes_of(
    experiment: Experiment, evidence: Evidence, subject: Callable[[str, Run], Any], asked: dict[str, Arm] | None = None
) -> Outcomes:
    """`subject` takes an arm's name and run. Games not yet `asked` for are left out, so a resume decides alike."""
    found: Outcomes = {}
    for name, arm in experiment.arms(evidence).items():
        table = outcomes(arm.run)[: asked[name].games if asked else None]
        found |= {(subject(name, arm.run), int(count)): part for count, part in table.groupby("players")}
    return found


def named(name: str, run: Run) -> str:
    """The name that `Arm.at_table` was given."""
    return name.rpartition("/")[0]


def paired(arms: Outcomes, baseline: pd.DataFrame, column: str, key: str) -> pd.DataFrame:
    """Each arm's mean change in a column, against the baseline's games on the same deals."""
    rows = []
    for (subject, count), table in arms.items():
        old = baseline[column].reindex(table.index).dropna()
        new, size = table[column][old.index], len(old)
        # Few deals change hands, perhaps none. So the error allows for one more each way (Bonett and Price).
        unseen = np.sqrt(2) / max(size, 1) * (column == "win")
        errors = np.hypot((new - old).sem(), unseen), np.hypot(old.sem(), new.sem())
        rows.append((count, subject, old.mean(), new.mean(), new.mean() - old.mean(), *errors, size, size))
    return with_interval(pd.DataFrame(rows, columns=["players", key, *_COLUMNS]), "gain")


def shares(arms: Outcomes, column: str, key: str) -> pd.DataFrame:
    rows = [
        (count, subject, table[column].mean(), table[column].sem(), len(table), len(table))
        for (subject, count), table in arms.items()
    ]
    return with_interval(pd.DataFrame(rows, columns=["players", key, "estimate", "error", "deals", "games"]), "share")


def with_interval(table: pd.DataFrame, unit: str) -> pd.DataFrame:
    table = table.astype({"estimate": float, "error": float, "deals": int}).fillna({"error": 0})
    low, high = interval(table, unit)
    return table.assign(low=low, high=high).sort_values("players", kind="stable", ignore_index=True)
