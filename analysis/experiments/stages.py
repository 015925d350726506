"""A sequential test: arms whose verdict is still open double their games, until none is or the budget is spent."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from analysis.checks.estimates import Estimate
from analysis.experiments.experiment import Arm, Experiment, Lab
from analysis.experiments.study import Study

LOOKS = 6  # an arm is judged at its first size, and each time that it has doubled
_BUDGET = {"quick": 1, "full": 6}  # as a multiple of the study's games
_MOST_STAGES = 2 * LOOKS

Verdicts = Callable[[Study], Iterable[tuple[str, Estimate]]]  # each with the name of the arm that it rests on


def play_until_settled(lab: Lab, verdicts: dict[Experiment, Verdicts]) -> None:
    budget = _BUDGET[lab.design.depth] * lab.design.games
    for stage in range(_MOST_STAGES):
        grown: dict[Experiment, list[Arm]] = {experiment: [] for experiment in verdicts}
        # Early stages leave half of the games, for what will turn out to need many.
        spent, allowed = 0, budget if stage > 1 else budget // 2
        for experiment, arm, size in _open_arms(lab, verdicts):
            if spent + size - arm.games <= allowed:
                grown[experiment].append(replace(arm, games=size))
                spent += size - arm.games
        if not spent:
            return
        lab.play(f"Open checks, stage {stage + 1}", grown)
        budget -= spent


def _open_arms(lab: Lab, verdicts: dict[Experiment, Verdicts]) -> list[tuple[Experiment, Arm, int]]:
    """Each with its next size. Likely problems come first, and then whatever the fewest games would settle."""
    most, urgencies = lab.design.looks(2 ** (LOOKS - 1)), {}
    for experiment, verdicts_of in verdicts.items():
        for name, estimate in verdicts_of(lab.study):
            if estimate.verdict == "inconclusive" and lab.arms[experiment.name][name].games < most:
                urgencies[experiment, name] = (estimate.severity < 1, estimate.more_games or 0)
    ordered = sorted(urgencies, key=lambda key: urgencies[key])
    arms = [(experiment, lab.arms[experiment.name][name]) for experiment, name in ordered]
    return [(experiment, arm, min(2 * arm.games, most)) for experiment, arm in arms]
