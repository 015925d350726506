"""Gives more games to the cards whose verdict is still open, in stages, until none is or the budget is spent."""

from dataclasses import replace

from analysis.experiments.bans import BANS, LOOKS, card_strengths
from analysis.experiments.experiment import Arm, Experiment, Lab
from analysis.experiments.objectives import OBJECTIVES, objective_verdicts

_BUDGET = {"quick": 1, "full": 6}  # as a multiple of the study's games
_MOST_STAGES = 2 * LOOKS


def _settle(lab: Lab) -> None:
    budget = _BUDGET[lab.design.depth] * lab.design.games
    for stage in range(_MOST_STAGES):
        grown: dict[Experiment, list[Arm]] = {BANS: [], OBJECTIVES: []}
        # Early stages leave half of the games, for what will turn out to need many.
        spent, allowed = 0, budget if stage > 1 else budget // 2
        for experiment, arm, size in _open_arms(lab):
            if spent + size - arm.games <= allowed:
                grown[experiment].append(replace(arm, games=size))
                spent += size - arm.games
        if not spent:
            return
        lab.play(f"Open checks, stage {stage + 1}", grown)
        budget -= spent


def _open_arms(lab: Lab) -> list[tuple[Experiment, Arm, int]]:
    """Each with its next size. Likely problems come first, and then whatever the fewest games would settle."""
    design, wanted = lab.design, {}
    most = design.looks(2 ** (LOOKS - 1))
    for experiment, judge in ((BANS, card_strengths), (OBJECTIVES, objective_verdicts)):
        arms = lab.arms.get(experiment.name, {})
        for each in (each for figures in judge(lab.evidence, arms) for each in figures.estimates()):
            arm = arms[f"{each.kind + '/' if experiment is BANS else ''}{each.about}/{each.players}p"]
            if each.verdict == "inconclusive" and arm.games < most:
                urgency = (each.severity < 1, each.more_games or 0)
                wanted[arm.folder] = (urgency, experiment, arm, min(2 * arm.games, most))
    return [each[1:] for each in sorted(wanted.values(), key=lambda each: each[0])]


DOUBT = Experiment("doubt", conduct=_settle)
