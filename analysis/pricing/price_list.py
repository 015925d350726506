"""A list of cards with their figures and prices: whole decks for `price`, and the changed cards for `compare`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from analysis.cards.verdicts import CARD_TESTS, card_estimates, cards_of
from analysis.checks.estimates import DECKS, Card, Estimate
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.experiment import examine
from analysis.experiments.store import RunStore
from analysis.experiments.study import Study
from analysis.pricing.pricer import Pricer
from analysis.pricing.prices import Prices
from sims.rules.schema import Ruleset


@dataclass(frozen=True)
class PriceList:
    ruleset: Ruleset
    cards: list[Card]
    tests: dict[str, Study]  # by kind of card
    prices: Prices

    @property
    def first_test(self) -> Study:
        """Its ruleset is the printed one."""
        return next(iter(self.tests.values()))

    @property
    def estimates(self) -> list[Estimate]:
        """Those of its own cards."""
        found = (each for kind, study in self.tests.items() for each in card_estimates(study, [kind]))
        return [each for each in found if each.card in self.cards]


def price_whole_decks(design: Design, kinds: Sequence[str], tolerances: Tolerances, store: RunStore) -> PriceList:
    """Each deck is tested once the earlier ones are mended, so that a gross fault neither hides nor causes another."""
    pricer, tests = Pricer(design, tolerances, store), {}
    cards = cards_of(design.ruleset, kinds)
    for kind in dict.fromkeys(kind for kind, _ in cards):
        tests[kind] = pricer.test_deck(kind)
        pricer.price_deck(kind, tests[kind], set(cards))
    return PriceList(design.ruleset, cards, tests, pricer.confirmed())


def price_changed_cards(before: Ruleset, design: Design, tolerances: Tolerances, store: RunStore) -> PriceList | None:
    """`design` has the second ruleset."""
    old, new = before.as_data(), design.ruleset.as_data()
    every = cards_of(design.ruleset, DECKS)
    if not (cards := [(kind, name) for kind, name in every if new[DECKS[kind]][name] != old[DECKS[kind]].get(name)]):
        return None
    # These are judged against the middle card, so their whole decks are played.
    peers = cards_of(design.ruleset, {kind for kind, _ in cards} & {"objective", "pigeon"})
    study = examine(replace(design, focus=frozenset(cards + peers)), CARD_TESTS, tolerances, store, "Testing cards")
    pricer = Pricer(design, tolerances, store)
    pricer.price_decks(study, cards)
    return PriceList(design.ruleset, cards, {kind: study for kind, _ in cards}, pricer.confirmed())
