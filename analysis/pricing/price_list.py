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
from analysis.reference.referee import Referee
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


def price_whole_decks(design: Design, kinds: Sequence[str], referee: Referee, store: RunStore) -> PriceList:
    """Each deck is tested once the earlier ones are mended, so that a gross fault neither hides nor causes another."""
    pricer, tests = Pricer(design, referee.tolerances, store), {}
    cards = cards_of(design.ruleset, kinds)
    for kind in dict.fromkeys(kind for kind, _ in cards):
        tests[kind] = pricer.test_deck(kind)
        pricer.price_deck(kind, tests[kind], set(cards))
    return PriceList(design.ruleset, cards, tests, pricer.confirmed(referee))


def changed_cards(before: Ruleset, after: Ruleset) -> list[Card]:
    """The cards of the second ruleset that the first lacks, or prints otherwise."""
    old = before.as_data()
    new = after.as_data()
    return [
        (kind, name) for kind, name in cards_of(after, DECKS) if new[DECKS[kind]][name] != old[DECKS[kind]].get(name)
    ]


def price_cards(cards: list[Card], design: Design, tolerances: Tolerances, store: RunStore) -> PriceList:
    # These are judged against the middle card, so their whole decks are played.
    peers = cards_of(design.ruleset, {kind for kind, _ in cards} & {"objective", "pigeon"})
    study = examine(replace(design, focus=frozenset(cards + peers)), CARD_TESTS, tolerances, store, "Testing cards")
    pricer = Pricer(design, tolerances, store)
    pricer.price_decks(study, cards)
    return PriceList(design.ruleset, cards, {kind: study for kind, _ in cards}, pricer.confirmed())
