"""A list of cards with their figures and prices: whole decks for `price`, and the cards that differ for `compare`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from analysis.cards.verdicts import cards_of
from analysis.checks.estimates import Card, Estimate
from analysis.evaluation.evaluation import Evaluation, Evaluator, Scope
from analysis.experiments.design import Design
from analysis.experiments.study import Study
from analysis.pricing.pricer import Pricer
from analysis.pricing.prices import Prices
from sims.rules.keys import differences
from sims.rules.schema import Ruleset


@dataclass(frozen=True)
class PriceList:
    ruleset: Ruleset
    cards: list[Card]
    tests: dict[str, Evaluation]  # by kind of card
    prices: Prices
    extended: Study | None = None  # plain games of the rules that the ruleset extends

    @property
    def first_test(self) -> Study:
        """The study of the first deck, which is played under the printed ruleset."""
        return next(iter(self.tests.values())).study

    @property
    def estimates(self) -> list[Estimate]:
        """The figures of the listed cards."""
        figures = [figure for kind, test in self.tests.items() for figure in test.of_cards([kind])]
        return [figure for figure in figures if figure.card in self.cards]


def play_the_extended(design: Design, extended: Ruleset | None, evaluator: Evaluator) -> Study | None:
    """Plays the rules that an expansion extends, since a deck that sinks as a whole still has a middle card."""
    if not extended or not differences(extended, design.ruleset):
        return None
    counts = [count for count in design.counts if count in extended.player_counts][-1:]
    if not counts:
        return None
    plain = replace(design, ruleset=extended, counts=counts, games=design.games_in_looks(10), standing=None)
    evaluation = evaluator.confirm(plain, Scope.PLAY, "Playing the rules that it extends")
    return evaluation.study if evaluation.can_give_verdicts else None


def price_whole_decks(design: Design, kinds: Sequence[str], evaluator: Evaluator) -> PriceList:
    """Tests and prices each deck once the earlier ones are mended, so that no gross fault hides or causes one."""
    pricer = Pricer(design, evaluator)
    cards = cards_of(design.ruleset, kinds)
    tests = {}
    for kind in dict.fromkeys(kind for kind, _ in cards):
        tests[kind] = pricer.test_deck(kind)
        pricer.price_deck(kind, tests[kind], set(cards))
    return PriceList(design.ruleset, cards, tests, pricer.confirmed(is_challenged=True))
