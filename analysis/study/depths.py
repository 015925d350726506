"""The experiments that a study plays at each depth."""

from collections.abc import Iterable

from analysis.cards.forced_cards import MAJORITY_CARDS, PIGEONS
from analysis.evaluation.audience import UNDERDOG_PLAY
from analysis.evaluation.evaluation import Evaluator, Scope
from analysis.evaluation.routes import ROUTES, TUNED_ROUTES
from analysis.experiments.design import Design
from analysis.experiments.experiment import MIXED_PLAY, Experiment, Experimenter
from analysis.experiments.study import Study
from analysis.levers.moves import moves_to_the_box
from analysis.pricing.pricer import Pricer
from analysis.study.causes import CAUSES
from analysis.study.conditions import READINGS, SEARCHING
from analysis.study.luck import LADDER, LUCK, TOP_RUNGS
from analysis.study.openings import OPENINGS
from analysis.study.tips import INCOME, TIPS
from analysis.study.ways_to_end import ENDINGS

_AT_EVERY_DEPTH = (MIXED_PLAY, CAUSES, UNDERDOG_PLAY, LADDER, READINGS, ENDINGS, TIPS, INCOME, OPENINGS)
DEPTHS: dict[str, tuple[Experiment, ...]] = {
    "quick": (*_AT_EVERY_DEPTH, ROUTES),
    "full": (*_AT_EVERY_DEPTH, TUNED_ROUTES, TOP_RUNGS, SEARCHING, PIGEONS, MAJORITY_CARDS, LUCK),
}


def play_study(study: Study, design: Design, evaluator: Evaluator, more: Iterable[Experiment] = ()) -> None:
    """Judges the ruleset, prices the cards that are problems, and plays the experiments of the design's depth."""
    evaluation = evaluator.evaluate(design, Scope.CARDS, "Testing the cards", study)
    pricer = Pricer(design, evaluator)
    pricer.price_decks(evaluation)
    pricer.try_undoing(evaluation, [move.changes for move in moves_to_the_box(design.ruleset)])
    study.prices = pricer.confirmed().as_data()
    Experimenter(design, study).conduct((*DEPTHS[design.depth], *more), "Experiments")
