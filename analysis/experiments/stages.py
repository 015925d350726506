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
    """Arms that look fine may take only half of the games, since to prove a problem takes many."""
    budget = _BUDGET[experimenter.design.depth] * experimenter.design.games
    for_fine = budget // 2
    for stage in range(_MOST_STAGES):
        grown: dict[Experiment, list[Arm]] = {experiment: [] for experiment in verdicts}
        for experiment, arm, size, looks_wrong in _open_arms(experimenter, verdicts):
            more = size - arm.games
            if more <= (budget if looks_wrong else min(budget, for_fine)):
                grown[experiment].append(replace(arm, games=size))
                budget -= more
                for_fine -= 0 if looks_wrong else more
        if not any(grown.values()):
            return
        experimenter.play(f"Open checks, stage {stage + 1}", grown)


def _open_arms(experimenter: Experimenter, verdicts: dict[Experiment, Verdicts]) -> list[_OpenArm]:
    """Likely problems come first, and then whatever the fewest games would settle."""
    found: dict[tuple[str, str], _OpenArm] = {}
    every = [(experiment, *pair) for experiment, of in verdicts.items() for pair in of(experimenter.study)]
    for experiment, name, estimate in sorted(every, key=lambda each: (each[2].severity <= 0, each[2].more_games or 0)):
        arm = experimenter.arms[experiment.name][name]
        size = min(2 * arm.games, arm.most_games or experimenter.design.looks(2 ** (LOOKS - 1)))
        if estimate.verdict == "inconclusive" and size > arm.games:
            found.setdefault((experiment.name, name), _OpenArm(experiment, arm, size, estimate.severity > 0))
    return list(found.values())
