"""How the focal seat fared in the arms of an experiment, deal by deal."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
import pandas as pd

from analysis.experiments.experiment import Experiment
from analysis.experiments.study import Study
from analysis.stats.intervals import with_interval
from analysis.stats.paired import PairedSums, paired_difference
from sims.runs.run import Run

Key = TypeVar("Key")
Outcomes = dict[tuple[Key, int], pd.DataFrame]  # by what an arm stands for, and player count


def outcomes_of(experiment: Experiment, study: Study, key: Callable[[str, Run], Key]) -> Outcomes[Key]:
    """Splits each arm's outcomes by player count. `key` says what an arm stands for, from its name and its run."""
    outcomes = {}
    for name, arm in experiment.arms(study).items():
        for count, table in arm.focal_outcomes_by_count.items():
            outcomes[key(name, arm.run), count] = table
    return outcomes


def by_name(name: str, run: Run) -> str:
    """The name that `Arm.at_table` was given."""
    return name.rpartition("/")[0]


def at_table(arms: Outcomes[Key], count: int) -> dict[Key, pd.DataFrame]:
    return {key: table for (key, players), table in arms.items() if players == count}


def changes_against(baseline: pd.DataFrame, arms: Outcomes[Key], column: str, key: str) -> pd.DataFrame:
    """Each arm's mean change in a column, against the baseline's games on the same deals."""
    pairs = []
    for outcomes in arms.values():
        before = baseline[column].reindex(outcomes.index).dropna()
        pairs.append((before.to_numpy(float), outcomes[column][before.index].to_numpy(float)))
    table = paired_difference(PairedSums.of_deals(pairs))
    if column == "win":
        # Few deals change hands, perhaps none. So the error allows for one more each way (Bonett and Price).
        table["error"] = np.hypot(table["error"], np.sqrt(2) / table["deals"].clip(lower=1))
    names = pd.DataFrame([(count, name) for name, count in arms], columns=["players", key])
    return with_interval(names.join(table), "gain")


def shares(arms: Outcomes[Key], column: str, key: str) -> pd.DataFrame:
    """Measures the share of each arm's deals in which a column is true."""
    rows = []
    for (name, count), table in arms.items():
        rows.append((count, name, table[column].mean(), table[column].sem(), len(table), len(table)))
    columns = ["players", key, "estimate", "error", "deals", "games"]
    return with_interval(pd.DataFrame(rows, columns=columns), "share")
