"""A study: a main run of mixed styles, strong play, and the experiments of its depth."""

from collections.abc import Iterable
from pathlib import Path

from analysis.checks.evidence import Evidence
from analysis.checks.tolerances import Tolerances
from analysis.experiments import bans, cards, claims, conditions, doubt, luck, objectives, prices, routes, skill, tips
from analysis.experiments.experiment import Arm, Design, Experiment, conduct
from analysis.experiments.reference import adapted
from sims.rules.keys import differences
from sims.rules.loading import SHIPPED, load_ruleset
from sims.runs.folder import held
from sims.runs.layout import EXPERIMENTS, MANIFEST
from sims.runs.shards import Order, play_orders
from sims.runs.workers import Workers

CARD_TESTS = (skill.STRONG, bans.BANS, objectives.OBJECTIVES, doubt.DOUBT, prices.PRICES)
_BOTH = (*CARD_TESTS, skill.LADDER, skill.EXPERTS, conditions.READINGS, conditions.ENDINGS, tips.TIPS, tips.INCOME)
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
    """Also returns the design as it was played: at full depth, the reference is first adapted to a variant."""
    is_variant = all(differences(load_ruleset(name), design.ruleset) for name in SHIPPED)
    with held(folder, MANIFEST):
        # A quick study in the folder of a full one keeps its reference, so that all arms stay paired.
        if is_variant and (design.depth == "full" or (folder / _ADAPTING).exists()):
            play_orders([Order(design.mixed, design.games, folder, command)], workers)
            design = adapted(design, folder / _ADAPTING, workers)
        return design, conduct(
            _main(design, (*DEPTHS[design.depth], *more), design.games), design, tolerances, folder, workers, command
        )


def examine(
    design: Design, tolerances: Tolerances, folder: Path, workers: Workers, *,
    experiments: Iterable[Experiment] = CARD_TESTS, mixed_games: int = 1, label: str = "Testing cards",
) -> Evidence:  # fmt: skip
    """A study of strong play and the cards alone."""
    return conduct(_main(design, experiments, mixed_games), design, tolerances, folder, workers, label=label)


def _main(design: Design, experiments: Iterable[Experiment], games: int) -> Arm:
    return Arm("main", "", design.mixed, games, {each: list(each.declare(design)) for each in experiments})
