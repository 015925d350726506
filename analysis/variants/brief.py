"""A designer's brief: the targets that were stated, and what it costs a ruleset to miss any target."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from analysis.checks.catalogue import CHECK_NAMED, TOLERANCES
from analysis.checks.estimates import AnyEstimate, Estimate
from analysis.checks.tolerances import Tolerances
from sims.errors import InputError
from sims.rules.keys import matches, values_by_key, with_card_key
from sims.rules.schema import Ruleset

UNTESTED_TARGETS = {tolerance.key for tolerance in CHECK_NAMED["viable_routes"].tolerances}  # no trial plays them

# Costs are in changes: a plain new rule costs about 1.5. These are for each degree of severity.
_BREAKING = 300.0
_STATED = 40.0
_UNFAIR = 12.0
_WORSENING = 6.0
_NEAR_THE_EDGE = 14.0
_UNSTATED = {True: 0.2, False: 1.2}  # any other problem, by whether the designer asked for something else
_ROOM = {"seat": 0.5, "length": 0.4}  # how far inside its tolerance a figure should be, so that new deals agree
_USUAL_ROOM = 0.15
_NOTICEABLY_WORSE = 0.25


@dataclass(frozen=True)
class Brief:
    targets: Tolerances
    stated: frozenset[str]  # the keys of those that the designer gave, which are limits
    length_leeway: float = 0.2  # where no length is asked for, the part by which it may change

    @classmethod
    def of(cls, targets: Tolerances) -> "Brief":
        return cls(targets, frozenset(targets.model_fields_set & TOLERANCES.keys() - UNTESTED_TARGETS))

    @property
    def with_any_length(self) -> Tolerances:
        """The targets, with a wide tolerance for the length if they have none, so that it is always checked."""
        return self.targets.model_copy(update={"rounds": self.targets.rounds or (0, 1000)})

    def is_limit(self, check: Estimate) -> bool:
        record = CHECK_NAMED.get(check.name)
        return record is not None and any(tolerance.key in self.stated for tolerance in record.tolerances)

    def unmet(self, checks: Iterable[AnyEstimate]) -> list[AnyEstimate]:
        """Returns the limits that are missed, worst first. A card, being one among many, has to miss clearly."""
        missed = [check for check in checks if self.is_limit(check) and check.severity > 0]
        clear = [check for check in missed if check.verdict == "problem" or not check.card]
        return sorted(clear, key=lambda check: -check.severity)

    def is_open(self, check: Estimate) -> bool:
        """Whether a search of the rules should try to mend this check."""
        is_pressing = self.is_limit(check) or check.kind == "seat"
        is_missed = check.verdict == "problem" or (is_pressing and check.severity > 0 and check.has_enough_deals)
        return is_missed and not check.card

    def to_keep(self, checks: list[Estimate]) -> list[Estimate]:
        """Returns one table's printed checks, with the length held near its value if the brief names none."""
        stalls = any(check.kind == "ending" and check.is_too_high for check in checks)

        def held(length: Estimate) -> Estimate:
            leeway = self.length_leeway * length.estimate
            band = (length.estimate - leeway, length.estimate + leeway)
            return replace(length, tolerance=band, severity=-leeway / length.scale, verdict="fine")

        if "rounds" in self.stated or stalls:
            return checks
        return [held(check) if check.kind == "length" else check for check in checks]

    def cost(self, printed: Estimate, value: np.ndarray, doubt: np.ndarray | float = 0.0) -> np.ndarray:
        """Returns the cost of moving a check from `printed` to `value`, which may be worse by `doubt`."""
        miss = (np.maximum(printed.floor - value, value - printed.ceiling) + doubt) / printed.scale
        if printed.verdict == "fine":
            cost = _BREAKING * _beyond(miss)
        else:
            weight = _STATED if self.is_limit(printed) or printed.verdict != "problem" else _WORSENING
            cost = weight * np.maximum(miss - max(printed.severity + _NOTICEABLY_WORSE, 0), 0)

        if not self.is_limit(printed) and printed.kind not in ("seat", "ending"):
            return cost + _UNSTATED[bool(self.stated)] * miss.clip(0)

        # A tolerance that is narrower than the room leaves only its middle.
        half_width = (printed.ceiling - printed.floor) / 2 / printed.scale
        room = min(_ROOM.get(printed.kind, _USUAL_ROOM), half_width)
        weight = _STATED if self.is_limit(printed) else _UNFAIR
        return cost + weight * _beyond(miss) + _NEAR_THE_EDGE * (miss + room).clip(0, room)


def with_locks_checked(targets: Tolerances, ruleset: Ruleset) -> Tolerances:
    """Returns the targets with each locked card named by its key. A lock that matches nothing is refused."""
    keys = list(values_by_key(ruleset))
    locked = tuple(with_card_key(pattern, ruleset) for pattern in targets.locked)
    for pattern in locked:
        if not any(matches(key, pattern) for key in keys):
            raise InputError(f"locked: {pattern!r} matches no key of the ruleset")
    return targets.model_copy(update={"locked": locked} if locked else {})


def _beyond(miss: np.ndarray) -> np.ndarray:
    """Returns a cost that rises steeply at first, so that one limit met is worth more than two nearly met."""
    miss = miss.clip(0)
    return np.log1p(miss) + np.minimum(2 * miss, 0.25)
