"""The search for one card's fair numbers: which draft to play next, and which to print in the end."""

import math
import statistics
from dataclasses import dataclass, field
from typing import NamedTuple

from analysis.cards.verdicts import IN_POINTS
from analysis.checks.estimates import Estimate
from analysis.pricing.drafts import Draft, Ladder

_ROOM = 2.0  # points: how far below its ceiling a figure is aimed at


class Attempt(NamedTuple):
    draft: Draft
    figures: list[Estimate]  # those that steer the search, at every table

    @property
    def worst(self) -> Estimate | None:
        return max(self.figures, key=lambda each: each.severity, default=None)

    @property
    def severity(self) -> float:
        return self.worst.severity if self.worst else math.inf


@dataclass
class Search:
    """A draft's figures tell whether it goes too far or not far enough, and so narrow the part of the ladder left."""

    fault: Estimate
    ladder: Ladder
    printed: list[Estimate]  # all the printed card's figures
    attempts: list[Attempt] = field(default_factory=list)

    def steering(self, figures: list[Estimate]) -> list[Estimate]:
        """The figure in points, the measure that showed the fault, and whatever else is clearly wrong."""
        names = (IN_POINTS.get(self.fault.kind), self.fault.name)
        judged = (each for each in figures if each.card == self.fault.card and each.verdict != "info")
        return [each for each in judged if each.name in names or each.verdict == "problem"]

    def record(self, draft: Draft, figures: list[Estimate]) -> None:
        self.attempts.append(Attempt(draft, self.steering(figures)))

    def next_draft(self) -> Draft | None:
        misses = [(each.draft.step, self._miss(each.figures)) for each in self.attempts]
        if any(miss == 0 for _, miss in misses):
            return None
        short = max((step for step, miss in misses if miss > 0), default=0.0)
        over = min((step for step, miss in misses if miss < 0), default=math.inf)
        left = [each for each in self.ladder.drafts if short < each.step < over]
        if not left:
            return None
        wanted = self._secant(*misses[-1]) if misses else self.ladder.first_step
        if wanted is None:
            wanted = statistics.median_low(each.step for each in left)
        return min(left, key=lambda each: abs(each.step - wanted) + each.awkwardness)

    @property
    def best(self) -> Attempt | None:
        """The draft that was settled on, or else the one whose worst figure is least bad."""
        return min(self.attempts, key=lambda each: (self._miss(each.figures) != 0, each.severity), default=None)

    @property
    def is_hopeless(self) -> bool:
        """No draft is fair, and the most drastic is still not enough."""
        if any(each.severity <= 0 for each in self.attempts):
            return False
        return self.next_draft() is None and all(self._miss(each.figures) > 0 for each in self.attempts)

    def _miss(self, figures: list[Estimate]) -> float:
        """Above 0 if a draft does not go far enough, and below if it goes too far. Infinite unless it is in points."""
        sign = 1 if self.fault.is_too_high else -1
        in_points = [each for each in figures if each.name == IN_POINTS.get(each.kind)]
        broken = [each for each in figures if each.severity > 0 and each not in in_points]
        if not figures or (broken and self.fault.kind == "majority"):
            return math.inf
        if broken:
            worst = max(broken, key=lambda each: each.severity)
            return math.inf if worst.is_too_high == self.fault.is_too_high else -math.inf
        if not in_points:
            return 0.0
        # One card serves every table, so it is the middle of their figures that is aimed at.
        middle = (max(each.estimate for each in in_points) + min(each.estimate for each in in_points)) / 2
        is_fair = all(each.severity <= 0 for each in in_points)
        if all(math.isfinite(each.floor) for each in in_points):
            return 0.0 if is_fair and abs(middle) <= in_points[0].ceiling / 2 else sign * middle
        # A figure that has no floor flattens out as the card weakens, so to go on would only ruin the card.
        return 0.0 if is_fair else sign * max(each.estimate - each.ceiling + _ROOM for each in in_points)

    def _secant(self, step: float, miss: float) -> float | None:
        """Where the line from the printed card through the latest draft has no miss."""
        start = self._miss([each for each in self.steering(self.printed) if each.name == IN_POINTS.get(each.kind)])
        if not self.ladder.is_in_points or math.isinf(miss) or math.isinf(start):
            return None
        return step + miss * min(max(step / (start - miss), 0.5), 3) if start > miss else step + 3 * miss
