"""Several rulesets side by side: every check of each, what moved from the first, and which is healthiest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from analysis.checks.estimates import Estimate, estimates_of
from analysis.experiments.comparison import Comparison, change_figures
from analysis.experiments.standing import Standing
from analysis.experiments.study import Study
from analysis.measures.endings import end_reason_share, mean_rounds
from analysis.measures.majorities import majorities_decide
from analysis.measures.seats import seat_win_share
from analysis.pricing.price_list import PriceList
from analysis.study.verdicts import verdicts

_PAIRED = (seat_win_share, mean_rounds, end_reason_share, majorities_decide)
_CLOSE = 0.5  # in `ailment`


@dataclass
class Variant:
    label: str
    study: Study
    cards: PriceList | None = None  # those that differ from the first variant's, which were tested apart
    standing: Standing | None = None  # of the reference that played its games, or tested its cards

    @cached_property
    def checks(self) -> list[Estimate]:
        """Its verdicts, and its length even where that has none."""
        if not self.study.passes_verdicts:
            return []
        found = [*estimates_of([self.study.observe(mean_rounds)]), *verdicts(self.study)]
        found += self.cards.estimates if self.cards else []
        return list({each.id: each for each in found}.values())

    @property
    def is_judged(self) -> bool:
        """False if its reference was beaten, so that its games or its cards got no verdict."""
        return self.study.passes_verdicts and not (self.standing and self.standing.is_beaten(self.study.tolerances))

    @property
    def ailment(self) -> float:
        """Each kind of problem at each table size counts 1 if it is clear, and more as it is more severe."""
        if not self.is_judged:
            return math.inf
        worst: dict[tuple[str, int], float] = {}
        for each in (each for each in self.checks if each.verdict == "problem" or not each.card):
            size = (each.verdict == "problem") + math.log1p(max(each.severity, 0))
            worst[each.kind, each.players] = max(size, worst.get((each.kind, each.players), 0))
        return sum(worst.values())

    def moved_from(self, first: "Variant", among: int = 1) -> set[str]:
        """The ids of the checks that clearly differ. `among` is how many variants are set beside the first."""
        if not first.study.passes_verdicts:
            return set()
        tables = Comparison(first.study.reference, self.study.reference).changes(_PAIRED, among)
        changes = estimates_of(change_figures(each, table) for each, table in tables.items())
        paired = {_about(each): each.moved for each in changes}
        before = {_about(each): each for each in first.checks}

        def has_moved(check: Estimate) -> bool:
            if (about := _about(check)) in paired:
                return paired[about]
            return about in before and check.differs_from(before[about], pairs=len(paired) * among)

        return {each.id for each in self.checks if has_moved(each)}


def _about(estimate: Estimate) -> tuple[object, ...]:
    return estimate.name, estimate.players, *estimate.subject.values()


def healthiest(variants: Sequence[Variant]) -> list[Variant]:
    """The best, and then any that are too close to it to tell apart. One that was not judged is never among them."""
    ranked = sorted((variant for variant in variants if variant.is_judged), key=lambda each: each.ailment)
    return [each for each in ranked if each.ailment <= ranked[0].ailment + _CLOSE]
