"""The search for one card's fair numbers: which reprint to play next, and which to print in the end."""

import math
import statistics
from dataclasses import dataclass, field
from typing import NamedTuple

from analysis.cards.verdicts import IN_POINTS
from analysis.checks.estimates import Estimate
from analysis.pricing.reprints import Ladder, Reprint

_ROOM = 2.0  # points: how far below its ceiling a figure is aimed at


class Attempt(NamedTuple):
    reprint: Reprint
    figures: list[Estimate]  # those that steer the search, at every table

    @property
    def worst(self) -> Estimate | None:
        return max(self.figures, key=lambda figure: figure.severity, default=None)

    @property
    def severity(self) -> float:
        return self.worst.severity if self.worst else math.inf


@dataclass
class Search:
    """The search along one card's ladder. Each reprint goes too far or not far enough, which narrows what is left."""

    fault: Estimate
    ladder: Ladder
    printed: list[Estimate]  # all the printed card's figures
    attempts: list[Attempt] = field(default_factory=list)

    def steering(self, figures: list[Estimate]) -> list[Estimate]:
        """Picks the card's figure in points, the measure that showed the fault, and whatever else is clearly wrong."""
        names = (IN_POINTS.get(self.fault.kind), self.fault.name)
        judged = (figure for figure in figures if figure.card == self.fault.card and figure.verdict != "info")
        return [figure for figure in judged if figure.name in names or figure.verdict == "problem"]

    def record(self, reprint: Reprint, figures: list[Estimate]) -> None:
        self.attempts.append(Attempt(reprint, self.steering(figures)))

    def next_reprint(self) -> Reprint | None:
        """Returns the reprint to play next, or None if one has hit the aim or none is left."""
        misses = [(attempt.reprint.step, self._miss(attempt.figures)) for attempt in self.attempts]
        if any(miss == 0 for _, miss in misses):
            return None
        short = max((step for step, miss in misses if miss > 0), default=0.0)
        over = min((step for step, miss in misses if miss < 0), default=math.inf)
        left = [reprint for reprint in self.ladder.reprints if short < reprint.step < over]
        if not left:
            return None

        wanted = self._secant(*misses[-1]) if misses else self.ladder.first_step
        if wanted is None:
            wanted = statistics.median_low(reprint.step for reprint in left)
        return min(left, key=lambda reprint: abs(reprint.step - wanted) + reprint.awkwardness)

    @property
    def best(self) -> Attempt | None:
        """The reprint that was settled on, or else the one whose worst figure is least bad."""
        return min(
            self.attempts, key=lambda attempt: (self._miss(attempt.figures) != 0, attempt.severity), default=None
        )

    @property
    def is_hopeless(self) -> bool:
        """Whether no reprint is fair, and even the most drastic is not enough."""
        if any(attempt.severity <= 0 for attempt in self.attempts):
            return False
        return self.next_reprint() is None and all(self._miss(attempt.figures) > 0 for attempt in self.attempts)

    def _miss(self, figures: list[Estimate]) -> float:
        """Returns how far a reprint misses: above 0 if it does not go far enough, and below 0 if it goes too far.

        A miss that is not measured in points is infinite.
        """
        sign = 1 if self.fault.is_too_high else -1
        in_points = [figure for figure in figures if figure.name == IN_POINTS.get(figure.kind)]
        broken = [figure for figure in figures if figure.severity > 0 and figure not in in_points]
        if not figures or (broken and self.fault.kind == "majority"):
            return math.inf
        if broken:
            worst = max(broken, key=lambda figure: figure.severity)
            return math.inf if worst.is_too_high == self.fault.is_too_high else -math.inf
        if not in_points:
            return 0.0

        # One card serves every table, so it is the middle of their figures that is aimed at.
        estimates = [figure.estimate for figure in in_points]
        middle = (max(estimates) + min(estimates)) / 2
        is_fair = all(figure.severity <= 0 for figure in in_points)
        if all(math.isfinite(figure.floor) for figure in in_points):
            return 0.0 if is_fair and abs(middle) <= in_points[0].ceiling / 2 else sign * middle
        # A figure that has no floor flattens out as the card weakens, so to go on would only ruin the card.
        return 0.0 if is_fair else sign * max(figure.estimate - figure.ceiling + _ROOM for figure in in_points)

    def _secant(self, step: float, miss: float) -> float | None:
        """Returns the step at which the line from the printed card through the latest reprint has no miss."""
        in_points = [figure for figure in self.steering(self.printed) if figure.name == IN_POINTS.get(figure.kind)]
        start = self._miss(in_points)
        if not self.ladder.is_in_points or math.isinf(miss) or math.isinf(start):
            return None
        if start > miss:
            steps_per_point = min(max(step / (start - miss), 0.5), 3)
            return step + miss * steps_per_point
        return step + 3 * miss
