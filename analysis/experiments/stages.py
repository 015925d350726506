"""A sequential test: arms whose verdict is still open double their games, until none is or the budget is spent."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from analysis.checks.estimates import Estimate
from analysis.experiments.experiment import Arm, Experiment, Experimenter
from analysis.experiments.study import Study

LOOKS = 6  # an arm is judged at its first size, and each time that it has doubled
_BUDGET = {"quick": 2, "price": 4, "full": 12}  # as a multiple of strong play's games
_MOST_STAGES = 2 * LOOKS

Verdicts = Callable[[Study], Iterable[tuple[str, Estimate]]]  # each with the name of an arm that it rests on


class _OpenArm(NamedTuple):
    experiment: Experiment
    arm: Arm
    next_size: int
    looks_wrong: bool  # its figure is beyond its tolerance


def play_until_settled(experimenter: Experimenter, verdicts: dict[Experiment, Verdicts]) -> None:
    """Doubles the games of the arms whose verdict is open, stage by stage, within the budget.

    Arms that look fine may take only half of the games, since to prove a problem takes many.
    """
    budget = _BUDGET[experimenter.design.depth] * experimenter.design.games
    for_fine = budget // 2
    for stage in range(_MOST_STAGES):
        grown: dict[Experiment, list[Arm]] = {experiment: [] for experiment in verdicts}
        for experiment, arm, size, looks_wrong in _open_arms(experimenter, verdicts):
            more = size - arm.games
            allowed = budget if looks_wrong else min(budget, for_fine)
            if more <= allowed:
                grown[experiment].append(replace(arm, games=size))
                budget -= more
                if not looks_wrong:
                    for_fine -= more
        if not any(grown.values()):
            return
        experimenter.play(f"Open checks, stage {stage + 1}", grown)


def _open_arms(experimenter: Experimenter, verdicts: dict[Experiment, Verdicts]) -> list[_OpenArm]:
    """Lists the open arms that may grow: likely problems first, then whatever the fewest games would settle."""

    def priority(entry: tuple[Experiment, str, Estimate]) -> tuple[bool, int]:
        _, _, estimate = entry
        return estimate.severity <= 0, estimate.more_games or 0

    entries = []
    for experiment, verdicts_of in verdicts.items():
        for name, estimate in verdicts_of(experimenter.study):
            entries.append((experiment, name, estimate))

    open_arms: dict[tuple[str, str], _OpenArm] = {}
    for experiment, name, estimate in sorted(entries, key=priority):
        arm = experimenter.arms[experiment.name][name]
        most_games = arm.most_games or experimenter.design.games_in_looks(2 ** (LOOKS - 1))
        size = min(2 * arm.games, most_games)
        if estimate.verdict == "inconclusive" and size > arm.games:
            open_arm = _OpenArm(experiment, arm, size, looks_wrong=estimate.severity > 0)
            open_arms.setdefault((experiment.name, name), open_arm)
    return list(open_arms.values())
