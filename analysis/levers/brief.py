"""A designer's brief: the targets that were stated, and what it costs a ruleset to miss any target."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from analysis.checks.catalogue import CHECK_NAMED, TOLERANCES
from analysis.checks.estimates import AnyEstimate, Estimate, broken, figure_id
from analysis.checks.tolerances import Tolerances
from sims.errors import InputError
from sims.rules.keys import matches, values_by_key, with_card_key
from sims.rules.schema import Ruleset

UNTESTED_TARGETS = {tolerance.key for tolerance in CHECK_NAMED["viable_routes"].tolerances}  # no trial plays them

# Costs are in changes: a plain new rule costs about 1.5. These are for each degree of severity.
_TRADING = 100.0  # a limit gets worse
_STATED = 25.0
_PRESSING = 8.0
_UNFAIR = 6.0
_BREAKING = 8.0
_WORSENING = 3.0
_NEAR_THE_EDGE = 14.0
_UNSTATED = 0.3
_MENDED = 1.0  # for bringing any other problem within its tolerance
_ROOM = {"seat": 0.5, "length": 0.4}  # how far inside its tolerance a figure should be, so that new deals agree
_USUAL_ROOM = 0.25
_NOTICEABLY_WORSE = 0.25
_LEEWAY = 0.2  # where no length is asked for, the part by which it may change


@dataclass(frozen=True)
class Brief:
    targets: Tolerances
    stated: frozenset[str]  # the keys of those that the designer gave, which are limits
    mends_all: bool = True  # the designer asks for nothing that is missed, so every problem is to be mended

    @classmethod
    def of(cls, targets: Tolerances) -> "Brief":
        stated = targets.model_fields_set & TOLERANCES.keys() - UNTESTED_TARGETS
        return cls(targets, frozenset(stated | targets.figures.keys()))

    def given(self, printed: Sequence[Estimate]) -> "Brief":
        """Returns the brief as it bears on rules with these checks. A target that names no figure is refused."""
        ids = [figure_id(check.name, check.players, check.subject.values()) for check in printed]
        for key in self.targets.figures:
            if not any(f"{figure}/".startswith(f"{key}/") for figure in ids):
                raise InputError(f"targets: these games have no figure with the id {key!r}")
        return replace(self, mends_all=not self.unmet(check for check in printed if not check.card))

    @property
    def with_any_length(self) -> Tolerances:
        """The targets, with a wide tolerance for the length if they have none, so that it is always checked."""
        return self.targets.model_copy(update={"rounds": self.targets.rounds or (0, 1000)})

    def is_stated(self, check: Estimate) -> bool:
        record = CHECK_NAMED.get(check.name)
        if record and any(tolerance.key in self.stated for tolerance in record.tolerances):
            return True
        return bool(self.targets.target_for(figure_id(check.name, check.players, check.subject.values())))

    def is_for_the_audience(self, check: Estimate) -> bool:
        """The seats count at every level of the audience, and any other figure at the first that can judge it."""
        if check.kind == "seat":
            return check.play in self.targets.audience
        record = CHECK_NAMED.get(check.name)
        first = self.targets.audience[0]
        return check.play == first or bool(record and not (record.measure and record.applies_to(first)))

    def is_limit(self, check: Estimate) -> bool:
        return self.is_stated(check) and self.is_for_the_audience(check)

    def that_count(self, checks: Iterable[AnyEstimate]) -> list[AnyEstimate]:
        """Leaves out the figures that only have a verdict because of a target for another audience."""
        return [check for check in checks if self.is_for_the_audience(check) or not self.is_stated(check)]

    def is_pressing(self, check: Estimate) -> bool:
        """Whether the rules have to change until this check is met."""
        if check.card:
            return False
        if check.kind == "seat" and self.is_for_the_audience(check):
            return self.is_limit(check) or self.mends_all or "audience" in self.targets.model_fields_set
        return self.is_limit(check) or check.kind == "ending" or (check.kind == "race" and self.mends_all)

    def is_missed(self, check: Estimate) -> bool:
        """A limit is missed by any figure beyond it. Anything else has to be further out than chance puts it."""
        if not self.is_pressing(check):
            return check.verdict == "problem"
        allowed = 0 if self.is_limit(check) else check.error
        return check.has_enough_deals and check.severity * check.scale > allowed

    def unmet(self, checks: Iterable[AnyEstimate]) -> list[AnyEstimate]:
        """Returns the limits that are missed, worst first. A card, being one among many, has to miss clearly."""
        missed = [check for check in checks if self.is_limit(check) and check.severity > 0]
        clear = [check for check in missed if check.verdict == "problem" or not check.card]
        return sorted(clear, key=lambda check: -check.severity)

    def left_to_do(self, printed: Sequence[Estimate], checks: Sequence[Estimate]) -> list[Estimate]:
        """Returns what a search of the rules still has to mend: what is pressing and missed, or has been broken."""
        missed = [check for check in checks if self.is_pressing(check) and self.is_missed(check)]
        return missed + [check for check in broken(printed, checks) if not check.card and check not in missed]


class Charges:
    """What the brief charges for any values of some figures, given what those were under the printed rules."""

    def __init__(self, brief: Brief, printed: Sequence[Estimate], figures: Sequence[Estimate]) -> None:
        before = {check.id: check for check in printed}
        has_length = bool(brief.targets.rounds or brief.targets.minutes)
        stalls = {check.players for check in printed if check.kind == "ending" and check.is_too_high}
        rows = []
        for figure in figures:
            was = before.get(figure.id) or replace(figure, severity=0.0)
            if figure.kind == "length" and not has_length and figure.players not in stalls:
                held = ((1 - _LEEWAY) * was.estimate, (1 + _LEEWAY) * was.estimate)
                figure = replace(figure, tolerance=held)
            rows.append((figure.floor, figure.ceiling, figure.scale, *_weights(brief, figure, was)))
        columns = np.array(rows, float).reshape(len(rows), 10).T
        self._floor, self._ceiling, self._scale, *self._weights = columns

    def total(self, values: np.ndarray) -> np.ndarray:
        """The last axis of `values` is by figure."""
        guard, worst_allowed, pressing, edge, room, unfair, other = self._weights
        miss = np.maximum(self._floor - values, values - self._ceiling) / self._scale
        near = (miss + room).clip(0)
        cost = guard * _beyond(miss - worst_allowed) + pressing * _beyond(miss) + edge * np.minimum(near, room)
        # Seats are charged by the square, so that two audiences who want different things meet halfway.
        cost += unfair * near**2 + other * (_UNSTATED * miss.clip(0) + _MENDED * (4 * miss).clip(0, 1))
        return cost.sum(axis=-1)


def _weights(brief: Brief, figure: Estimate, was: Estimate) -> tuple[float, ...]:
    is_limit = brief.is_limit(figure)
    guard = _TRADING if is_limit else _BREAKING if was.severity <= 0 else _WORSENING
    is_safe = was.verdict == "fine" or (is_limit and was.severity <= 0)
    worst_allowed = 0 if is_safe else max(was.severity, 0) + _NOTICEABLY_WORSE
    # A tolerance that is narrower than the room leaves only its middle.
    room = min(_ROOM.get(figure.kind, _USUAL_ROOM), (figure.ceiling - figure.floor) / 2 / figure.scale)
    if not brief.is_pressing(figure):
        return guard, worst_allowed, 0, 0, room, 0, brief.mends_all and was.severity > 0
    if figure.kind == "seat":
        return guard, worst_allowed, _STATED * is_limit, 0, room, _UNFAIR, 0
    edge = _NEAR_THE_EDGE if figure.kind != "ending" else 0
    return guard, worst_allowed, _STATED if is_limit else _PRESSING, edge, room, 0, 0


def _beyond(miss: np.ndarray) -> np.ndarray:
    """Returns a cost that rises steeply at first, so that one limit met is worth more than two nearly met."""
    miss = miss.clip(0)
    return np.log1p(miss) + np.minimum(4 * miss, 1)


def last_rounds_to_try(ruleset: Ruleset, targets: Tolerances, checks: Iterable[Estimate], rounds: float) -> list[int]:
    """Returns the values of `end_round` that could give the wanted length. The longest games now take `rounds`."""
    printed = ruleset.rules.end_round
    wanted = targets.rounds
    times = [check.estimate for check in checks if check.name == "minutes"]
    if not wanted and targets.minutes and times:
        wanted = [rounds * minutes / max(times) for minutes in targets.minutes]
    if wanted:
        shortest, longest = wanted
        lasts = {math.floor((shortest + longest + 1) / 2), max(math.floor(longest - 0.25), math.ceil(shortest))}
    else:
        lasts = {printed - 2, printed + 2} if printed else {math.ceil(0.85 * rounds)}
    return sorted(last for last in lasts if last > 0 and (printed or last < rounds + 2))


def with_locks_checked(targets: Tolerances, ruleset: Ruleset) -> Tolerances:
    """Returns the targets with each locked card named by its key. A lock that matches nothing is refused."""
    keys = list(values_by_key(ruleset))
    locked = tuple(with_card_key(pattern, ruleset) for pattern in targets.locked)
    for pattern in locked:
        if not any(matches(key, pattern) for key in keys):
            raise InputError(f"locked: {pattern!r} matches no key of the ruleset")
    return targets.model_copy(update={"locked": locked} if locked else {})
