"""A study: a main run of mixed styles, and the experiments of its depth."""

from pathlib import Path

from analysis.experiments import cards, claims, luck, readings, skill
from analysis.experiments.experiment import Arm, Design, Experiment
from sims.runs.shards import Order

DEPTHS: dict[str, tuple[Experiment, ...]] = {
    "quick": (skill.STRONG, skill.LOWER_RUNGS),
    "full": (
        skill.STRONG,
        skill.LADDER,
        cards.OBJECTIVES,
        cards.PIGEONS,
        cards.MAJORITY_CARDS,
        cards.BANS,
        luck.LUCK,
        readings.READINGS,
        claims.CLAIMS,
    ),
}


def study_orders(design: Design, depth: str, folder: Path, command: str = "") -> list[Order]:
    """The main run comes first."""
    experiments = {each: list(each.declare(design)) for each in DEPTHS[depth]}
    return list(Arm("main", "", design.mixed, design.games, experiments).orders(folder, command))
