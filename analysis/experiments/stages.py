"""A sequential test: arms whose verdict is still open get more games, until none is or the budget is spent."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from analysis.checks.estimates import Estimate
from analysis.experiments.experiment import Arm, Experiment, Experimenter
from analysis.experiments.study import Study

LOOKS = 6  # an arm is judged at its first size, and each time that it has grown
_MOST_STAGES = 2 * LOOKS

Verdicts = Callable[[Study], Iterable[tuple[str, Estimate]]]  # each with the name of an arm that it rests on


class _OpenArm(NamedTuple):
    experiment: Experiment
    arm: Arm
    estimate: Estimate


def play_until_settled(experimenter: Experimenter, verdicts: dict[Experiment, Verdicts], budget: int) -> None:
    """Gives more games to the arms whose verdict is open, stage by stage, within a budget of games.

    Arms that look fine may take only half of it, since to prove a problem takes many.
    """
    for_fine = budget // 2
    sizes: dict[tuple[str, str], list[int]] = {}
    for stage in range(_MOST_STAGES):
        grown: dict[Experiment, list[Arm]] = {experiment: [] for experiment in verdicts}
        for key, (experiment, arm, estimate) in _open_arms(experimenter, verdicts).items():
            looked_at = sizes.setdefault(key, [arm.games])
            most = arm.most_games or experimenter.design.per_table
            more = games_to_add(looked_at, most, estimate.more_games or 0)
            looks_wrong = estimate.severity > 0
            allowed = budget if looks_wrong else min(budget, for_fine)
            if not 0 < more <= allowed:
                continue
            looked_at.append(arm.games + more)
            grown[experiment].append(replace(arm, games=arm.games + more))
            budget -= more
            if not looks_wrong:
                for_fine -= more
        if not any(grown.values()):
            return
        experimenter.play(f"Open checks, stage {stage + 1}", grown)


def games_to_add(looked_at: list[int], most: int, needed: int) -> int:
    """For an arm that was judged at these sizes, and seems to need so many more games.

    It gets twice what it needs, in whole multiples of its first size, but at most doubles.
    """
    first = looked_at[0]
    games = looked_at[-1]
    if len(looked_at) == LOOKS:
        return 0
    wanted = first * math.ceil(max(2 * needed, 1) / first)
    return min(wanted, games, most - games)


def _open_arms(experimenter: Experimenter, verdicts: dict[Experiment, Verdicts]) -> dict[tuple[str, str], _OpenArm]:
    """Lists the open arms: likely problems first, then whatever the fewest games would settle."""
    entries = []
    for experiment, verdicts_of in verdicts.items():
        for name, estimate in verdicts_of(experimenter.study):
            if estimate.verdict == "inconclusive":
                entries.append(_OpenArm(experiment, experimenter.arms[experiment.name][name], estimate))

    open_arms: dict[tuple[str, str], _OpenArm] = {}
    for entry in sorted(entries, key=lambda entry: (entry.estimate.severity <= 0, entry.estimate.more_games or 0)):
        open_arms.setdefault((entry.experiment.name, entry.arm.name), entry)
    return open_arms
