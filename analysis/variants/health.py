"""Several drafts side by side: every check of each, what moved from the first, and which is healthiest."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from analysis.cards.verdicts import cards_of
from analysis.checks.estimates import DECKS, Card, Estimate, estimates_of
from analysis.evaluation.evaluation import Evaluation, Evaluator, Scope
from analysis.experiments.comparison import Comparison, change_figures
from analysis.experiments.design import Design
from analysis.experiments.standing import Standing
from analysis.experiments.study import Study
from analysis.measures.endings import end_reason_share, mean_rounds
from analysis.measures.majorities import majorities_decide
from analysis.measures.measured_run import MeasuredRun
from analysis.measures.seats import seat_win_share
from analysis.pricing.price_list import PriceList
from analysis.pricing.pricer import Pricer
from sims.rules.schema import Ruleset

_PAIRED = (seat_win_share, mean_rounds, end_reason_share, majorities_decide)
_TOO_CLOSE_TO_RANK = 0.5  # in `unhealthiness`
_ANOTHER_GAME = 0.2  # the part by which a length may change before it is told
_MOST_GAMES_FOR_CARDS = 10_000


@dataclass
class Variant:
    """One draft among several."""

    label: str
    study: Study
    standing: Standing | None = None  # of the reference that played its games, or tested its cards
    cards: list[Card] = field(default_factory=list)  # the cards that it has, of those that differ between the drafts
    card_design: Design | None = None
    card_test: Evaluation | None = None
    prices: PriceList | None = None  # for those cards, once `price_cards` has been called

    @cached_property
    def lengths(self) -> list[Estimate]:
        return self.study.observe(mean_rounds).estimates() if self.study.can_give_verdicts else []

    @cached_property
    def checks(self) -> list[Estimate]:
        """The draft's verdicts, and its length even where that has no verdict."""
        figures = [*self.lengths, *Evaluation(self.study).verdicts]
        if self.card_test:
            figures += [figure for figure in self.card_test.of_cards() if figure.card in self.cards]
        by_id = {figure.id: figure for figure in figures}
        return list(by_id.values())

    @property
    def is_judged(self) -> bool:
        """Whether the draft's games and cards got verdicts, which they do not if its reference was beaten."""
        return self.study.can_give_verdicts and not (self.standing and self.standing.is_beaten(self.study.tolerances))

    def unhealthiness(self, counts: Collection[int]) -> float:
        """Sums each kind of problem at these table sizes: 1 if it is clear, and more as it is more severe."""
        if not self.is_judged:
            return math.inf
        worst: dict[tuple[str, int], float] = {}
        for check in self.checks:
            is_problem = check.verdict == "problem"
            if check.players in counts and (is_problem or not check.card):
                size = math.log1p(max(check.severity, 0))
                if is_problem:
                    size += 1
                key = (check.kind, check.players)
                worst[key] = max(size, worst.get(key, 0))
        return sum(worst.values())

    def moved_from(self, first: "Variant", among: int = 1) -> set[str]:
        """Returns the ids of the checks that clearly differ from those of `first`.

        `among` is how many variants are set beside the first.
        """
        if not first.study.can_give_verdicts:
            return set()
        tables = Comparison(first.study.reference, self.study.reference).changes(_PAIRED, among)
        changes = estimates_of(change_figures(measure, table) for measure, table in tables.items())
        paired = {_about(change): change.moved for change in changes}
        before = {_about(check): check for check in first.checks}

        def has_moved(check: Estimate) -> bool:
            about = _about(check)
            if about in paired:
                return paired[about]
            return about in before and check.differs_from(before[about], pairs=len(paired) * among)

        return {check.id for check in self.checks if has_moved(check)}

    def other_lengths(self, first: "Variant") -> list[tuple[Estimate, Estimate]]:
        """Pairs the first draft's length with this one's, wherever they clearly differ by over a fifth."""
        usual = {length.players: length for length in first.lengths}
        pairs = [(usual[length.players], length) for length in self.lengths if length.players in usual]
        return [(old, new) for old, new in pairs if new.differs_from(old, _ANOTHER_GAME * old.estimate)]

    def price_cards(self, evaluator: Evaluator) -> None:
        """Finds what to print on those of its `cards` that are problems."""
        if not self.card_test or not self.card_design:
            return
        pricer = Pricer(replace(self.card_design, focus=None), evaluator)
        pricer.price_decks(self.card_test, self.cards)
        tests = {kind: self.card_test for kind, _ in self.cards}
        self.prices = PriceList(self.study.ruleset, self.cards, tests, pricer.confirmed())


def evaluate_drafts(
    labels: Sequence[str], runs: Sequence[MeasuredRun], is_strong: bool, seed: int, evaluator: Evaluator
) -> list[Variant]:
    """Judges each draft by its games, and tests each card that differs between the drafts in every one that has it.

    `is_strong` says that the reference played those games. Otherwise it only tests the cards.
    """
    differing = differing_cards([run.run.ruleset for run in runs])
    variants = []
    for label, run in zip(labels, runs):
        ruleset = run.run.ruleset
        study = Study.of_measured(run, evaluator.tolerances, is_strong, evaluator.store.workers)
        variant = Variant(label, study, cards=[card for card in cards_of(ruleset, DECKS) if card in differing])
        variants.append(variant)
        if not is_strong and not variant.cards:
            continue

        games = min(len(run.run), _MOST_GAMES_FOR_CARDS)
        design = evaluator.referee.design_for(Design(ruleset, (), run.counts, games, seed))
        variant.standing = design.standing
        if is_strong:
            study.standing = design.standing
        if variant.cards and variant.is_judged:
            # Objectives and pigeons are judged against the middle card, so their whole decks are played.
            peers = cards_of(ruleset, {kind for kind, _ in variant.cards} & {"objective", "pigeon"})
            variant.card_design = replace(design, focus=frozenset(variant.cards + peers))
            variant.card_test = evaluator.evaluate(variant.card_design, Scope.CARDS, "Testing cards")
    return variants


def differing_cards(rulesets: Sequence[Ruleset]) -> set[Card]:
    """The cards that some of these rulesets lack, or print otherwise."""
    tables = [ruleset.as_data() for ruleset in rulesets]
    differing = set()
    for ruleset, table in zip(rulesets, tables):
        for kind, name in cards_of(ruleset, DECKS):
            deck = DECKS[kind]
            if any(other[deck].get(name) != table[deck][name] for other in tables):
                differing.add((kind, name))
    return differing


def shared_counts(variants: Sequence[Variant]) -> set[int]:
    """The table sizes that every draft has. Only those can rank them."""
    return set.intersection(*(set(variant.study.counts) for variant in variants))


def healthiest(variants: Sequence[Variant]) -> list[Variant]:
    """Returns the best of the judged drafts, and then any that are too close to it to tell apart."""
    counts = shared_counts(variants)
    judged = [variant for variant in variants if variant.is_judged]
    ranked = sorted(judged, key=lambda variant: variant.unhealthiness(counts))
    least = ranked[0].unhealthiness(counts)
    return [variant for variant in ranked if variant.unhealthiness(counts) <= least + _TOO_CLOSE_TO_RANK]


def told_in_full(variants: Sequence[Variant]) -> int:
    """Returns the index of the healthiest later draft, which is set beside the first figure by figure."""
    counts = shared_counts(variants)
    return min(range(1, len(variants)), key=lambda index: variants[index].unhealthiness(counts))


def _about(estimate: Estimate) -> tuple[object, ...]:
    """Returns what an estimate is about, by which it is matched with the same one of another draft."""
    return estimate.name, estimate.players, *estimate.subject.values()
