"""A study: a main run of mixed styles, strong play, and the experiments of its depth."""

from collections.abc import Iterable
from pathlib import Path

from analysis.checks.evidence import Evidence
from analysis.checks.tolerances import Tolerances
from analysis.experiments import bans, cards, claims, conditions, doubt, luck, objectives, prices, routes, skill, tips
from analysis.experiments.experiment import Arm, Design, Experiment, conduct
from analysis.experiments.rechecks import RECHECKS
from analysis.experiments.reference import adapted, contested
from sims.rules.keys import differences
from sims.rules.loading import SHIPPED, load_ruleset
from sims.runs.folder import held
from sims.runs.layout import EXPERIMENTS, MANIFEST
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers

CARD_TESTS = (skill.STRONG, bans.BANS, objectives.OBJECTIVES, doubt.DOUBT, prices.PRICES)
_CONDITIONS = (skill.EXPERTS, RECHECKS, conditions.READINGS, conditions.ENDINGS)
_BOTH = (*CARD_TESTS, skill.LADDER, *_CONDITIONS, tips.TIPS, tips.INCOME)
DEPTHS: dict[str, tuple[Experiment, ...]] = {
    "quick": (*_BOTH, routes.ROUTES),
    "full": (
        *_BOTH,
        routes.TUNED_ROUTES,
        skill.TOP_RUNG,
        skill.SEARCHING,
        cards.PIGEONS,
        cards.MAJORITY_CARDS,
        luck.LUCK,
        claims.CLAIMS,
    ),
}
_ADAPTING = Path(EXPERIMENTS, "reference")


def play_study(
    design: Design,
    tolerances: Tolerances,
    folder: Path,
    workers: Workers,
    command: str = "",
    more: Iterable[Experiment] = (),
) -> tuple[Design, Evidence]:
    """Also returns the design as it was played: at full depth, the reference is first chosen and adapted."""
    is_variant = all(differences(load_ruleset(name), design.ruleset) for name in SHIPPED)
    with held(folder, MANIFEST):
        # A quick study in the folder of a full one keeps its reference, so that all arms stay paired.
        if design.depth == "full" or (folder / _ADAPTING).exists():
            play_runs([RunSpec(design.mixed, design.games, folder, command)], workers)
            design = contested(design, folder / _ADAPTING, workers)
            design = adapted(design, folder / _ADAPTING, workers) if is_variant else design
        main = Arm.of_study(design, (*DEPTHS[design.depth], *more), design.games)
        return design, conduct(main, design, tolerances, folder, workers, command)


def examine(
    design: Design, tolerances: Tolerances, folder: Path, workers: Workers, *,
    experiments: Iterable[Experiment] = CARD_TESTS, mixed_games: int = 1, label: str = "Testing cards",
) -> Evidence:  # fmt: skip
    """A study of strong play and the cards alone."""
    return conduct(Arm.of_study(design, experiments, mixed_games), design, tolerances, folder, workers, label=label)
