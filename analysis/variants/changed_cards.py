"""The verdict on each card that a comparison adds or changes, and the numbers at which it would be fair."""

from dataclasses import dataclass, replace

from analysis.cards.fair_price import PRICES, fair_prices, nearest_price, worths_at_prices
from analysis.cards.verdicts import CARD_TESTS
from analysis.checks.estimates import Estimate, Figures, by_problem, estimates_of
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.experiment import examine
from analysis.experiments.store import RunStore
from analysis.study.verdicts import verdicts
from analysis.variants.lever_search import find_remedy
from analysis.variants.trials import Changes, Trials
from sims.rules.schema import Ruleset
from sims.runs.plan import derived_seed

_TABLES = {"restaurant": "restaurants", "row": "rows", "pigeon": "pigeons", "objective": "objectives"}
_MOST_NUMBERS = 2
_MOST_MENDED = 3


@dataclass(frozen=True)
class ChangedCards:
    reference: str
    verdicts: list[Estimate]
    prices: list[Estimate]
    prices_played: list[Figures]  # the worth at each price that was tried
    nearest: list[tuple[int, Estimate]]  # for a gift that has no fair price: the best one played, and its worth
    fair: list[tuple[Changes, Estimate]]  # numbers that mend a problem, and its figure with them on unseen deals


def changed_cards(before: Ruleset, after: Ruleset) -> frozenset[tuple[str, str]]:
    old, new = before.as_data(), after.as_data()
    return frozenset(
        (kind, name)
        for kind, table in _TABLES.items()
        for name, card in new[table].items()
        if card and card != old[table].get(name)
    )


def judge_changed_cards(
    before: Ruleset, design: Design, tolerances: Tolerances, store: RunStore
) -> ChangedCards | None:
    """`design` has the second ruleset."""
    if not (cards := changed_cards(before, design.ruleset)):
        return None
    priced = frozenset(name for kind, name in cards if kind == "objective")
    # An objective is judged against the middle one, so all of them are played.
    focus = cards | {("objective", name) for name in design.ruleset.objectives if priced}
    study = examine(
        replace(design, focus=focus, priced=priced), (*CARD_TESTS, PRICES), tolerances, store, "Testing cards"
    )
    found = [each for each in verdicts(study) if (each.kind, each.about) in cards]
    trials = Trials(design, tolerances, store)
    unseen = Trials(replace(design, seed=derived_seed(design.seed, 2)), tolerances, store)
    prices = estimates_of(fair_prices(study))
    with_a_price = {each.about for each in prices}
    fair = []
    for (kind, name), (problem, *_) in list(by_problem(found).items())[:_MOST_MENDED]:
        if kind == "objective" and (name in with_a_price or problem.is_too_high):
            continue
        if (changes := find_remedy(trials, {}, problem, study, _MOST_NUMBERS)) and (
            figure := unseen.play(changes, problem).worst
        ):
            fair.append((changes, figure))
    gifts = {each.about: each for each in found if _may_be_a_gift(each) and each.about not in with_a_price}
    at_largest = (nearest_price(study, replace(each, players=max(design.counts))) for each in gifts.values())
    nearest = [each for each in at_largest if each]
    return ChangedCards(design.reference.name, found, prices, worths_at_prices(study), nearest, fair)


def _may_be_a_gift(figure: Estimate) -> bool:
    """A fair price is given before a verdict is certain, and so is the nearest one."""
    return figure.name == "objective_edge" and figure.is_too_high and figure.verdict != "fine"
