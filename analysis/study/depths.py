"""The experiments that a study plays at each depth."""

from collections.abc import Iterable

from analysis.cards.forced_cards import MAJORITY_CARDS, PIGEONS
from analysis.cards.verdicts import CARD_TESTS
from analysis.experiments.design import Design
from analysis.experiments.experiment import MIXED_PLAY, STRONG_PLAY, Experiment, Lab
from analysis.experiments.study import Study
from analysis.pricing.pricer import Pricer
from analysis.study.conditions import READINGS, SEARCHING
from analysis.study.ladder import LADDER, TOP_RUNGS
from analysis.study.luck import LUCK
from analysis.study.openings import OPENINGS
from analysis.study.plain_rules import REMEDIES
from analysis.study.routes import ROUTES, TUNED_ROUTES
from analysis.study.tips import INCOME, TIPS
from analysis.study.ways_to_end import ENDINGS


def _price_the_problems(lab: Lab) -> None:
    pricer = Pricer(lab.design, lab.study.tolerances, lab.study.store)
    pricer.price_decks(lab.study)
    lab.study.prices = pricer.confirmed().as_data()


_BOTH = (
    MIXED_PLAY,
    *(test for test in CARD_TESTS if test is not STRONG_PLAY),  # that is the study's own run
    Experiment("pricing", follow_up=_price_the_problems),
    REMEDIES,
    LADDER,
    READINGS,
    ENDINGS,
    TIPS,
    INCOME,
    OPENINGS,
)
DEPTHS: dict[str, tuple[Experiment, ...]] = {
    "quick": (*_BOTH, ROUTES),
    "full": (*_BOTH, TUNED_ROUTES, TOP_RUNGS, SEARCHING, PIGEONS, MAJORITY_CARDS, LUCK),
}


def play_experiments(study: Study, design: Design, more: Iterable[Experiment] = ()) -> None:
    Lab(design, study).conduct((*DEPTHS[design.depth], *more), "Experiments")
