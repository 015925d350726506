"""The rules that `balance` may change, and the levels that it tries for each. Cards are left to `pricing`."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from analysis.checks.estimates import Estimate
from analysis.checks.tolerances import Tolerances
from analysis.pricing.reprints import Changes, scaled
from sims.errors import InputError
from sims.rules.keys import matches, split_key, values_by_key
from sims.rules.loading import changed
from sims.rules.schema import Ruleset
from sims.rules.switches import RULES

BONUSES = ("bonus_points", "bonus_cards", "bonus_income")
A_NUMBER = 1.3  # the awkwardness of a number that holds for one table size
_A_RULE = 1.5  # and of a plain rule for all of them
_UNUSUAL = {"finish_round": -0.5, "one_more_round": 0.5, "immediate": 0.5, "lowest_score_first": 1.0}
_MOST_ENDS = 12
_MOST_STEPS = 28
_LARGEST_BONUS = 0.18  # of a mean score


class Level(NamedTuple):
    changes: Changes
    place: Sequence[float]  # levels with like effects lie near each other
    awkwardness: float = 0.0  # to print and to teach
    bonus: str = ""  # the kind of bonus by seat that it leaves, or `mixed` if no proposal may keep it beside another
    step: int | None = None  # if each seat gets this much more than the one before


Lever = list[Level]  # the first level is as printed


def rule_of(key: str) -> str:
    """Keys that are read aloud as one change share this: a number at every table size, or all of one card."""
    table, *rest = split_key(key)
    if table == "players":
        return "bonus" if rest[-1] in BONUSES else rest[-1]
    return key if table == "rules" else f"{table}.{rest[0]}"


@dataclass
class Levers:
    ruleset: Ruleset
    targets: Tolerances
    checks: dict[int, dict[str, Estimate]]  # of the printed rules, by player count and measure
    scores: dict[int, float]  # their mean scores

    def shared(self) -> list[Lever]:
        """Returns the levers that hold at every table size."""
        rules = self.ruleset.rules
        rows = len(self.ruleset.rows)
        income = rules.starting_income
        hand = rules.starting_hand
        is_short = any(length.estimate < length.floor for length in self._lengths)
        least_income = income - 1 if is_short else income
        least_hand = hand - 2 if is_short else hand
        levers = [
            *(self._choice(f"rules.{key}", rule.levels) for key, rule in RULES.items() if rule.levels),
            self._number("rules.end_round", [*self._last_rounds(), 0], 0, self._place_of_last_round),
            self._number("rules.end_rows", range(max(rules.end_rows - 2, 1), min(rules.end_rows + 2, rows) + 1), 0.2),
            self._number("rules.starting_income", range(least_income, income + 4), 0.6),
            self._number("rules.starting_hand", range(least_hand, min(hand + 3, rules.hand_limit) + 1), 0.3),
        ]
        return [lever for lever in levers if len(lever) > 1]

    def at_table(self, count: int) -> list[Lever]:
        """Returns one table size's levers: the end, the majorities' points, and last the bonus by seat."""
        return [
            self._allowed(list(levels)) for levels in (self._ends(count), self._majorities(count), self._bonuses(count))
        ]

    @property
    def _lengths(self) -> list[Estimate]:
        return [checks["mean_rounds"] for checks in self.checks.values()]

    def _choice(self, key: str, values: Sequence[Any]) -> Lever:
        printed = values_by_key(self.ruleset)[key]
        ordered = [printed, *(value for value in values if value != printed)]
        places = np.eye(len(ordered)).tolist()
        others = [Level({key: value}, place, _A_RULE + _UNUSUAL.get(value, 0)) for value, place in zip(ordered, places)]
        return self._allowed([Level({}, places[0]), *others[1:]])

    def _number(self, key: str, values: Any, awkwardness_per_step: float, place: Any = float) -> Lever:
        printed = values_by_key(self.ruleset)[key]
        others = [
            Level({key: value}, [place(value)], _A_RULE + awkwardness_per_step * abs(value - printed))
            for value in dict.fromkeys(values)
            if value != printed
        ]
        return self._allowed([Level({}, [place(printed)]), *others])

    def _last_rounds(self) -> list[int]:
        longest = max(length.estimate for length in self._lengths)
        if not self.targets.rounds:
            return [math.ceil(0.85 * longest)]
        shortest, most = self.targets.rounds
        wanted = {math.floor((shortest + most + 1) / 2), max(math.floor(most), math.ceil(shortest))}
        return sorted(last for last in wanted if last < longest + 2 or self.ruleset.rules.end_round)

    def _place_of_last_round(self, round: int) -> float:
        """Places a last round on its lever. Having none, written 0, lies where a round that few games reach would."""
        if round:
            return round
        past_the_lengths = [length.estimate + 3 for length in self._lengths]
        past_the_levels = [last + 2 for last in self._last_rounds()]
        return max(*past_the_lengths, *past_the_levels, 0)

    def _ends(self, count: int) -> Iterator[Level]:
        """Yields the levels of `end_restaurants`: as printed, and then a range aimed at a tolerated length of game."""
        printed = self.ruleset.table(count).end_restaurants
        length = self.checks[count]["mean_rounds"]
        supply = sum(card.copies for card in self.ruleset.restaurants.values())
        usual = min(printed, supply)
        wanted = usual * (np.clip(length.estimate, length.floor, length.ceiling) / length.estimate) ** 1.4
        fewest = max(min(usual, wanted) - 3, 2)
        most = min(max(usual, wanted) + 3, supply)
        yield Level({}, [usual])
        for end in np.unique(np.linspace(min(fewest, most), most, _MOST_ENDS).round()).astype(int).tolist():
            if end != printed:
                yield Level({f"players.{count}.end_restaurants": end}, [end], A_NUMBER + 0.05 * abs(end - usual))

    def _majorities(self, count: int) -> Iterator[Level]:
        """Yields the levels of `majority_points`: as printed, and then scaled.

        They are scaled down if majorities decide too much, up if too little, and otherwise both ways.
        """
        printed = self.ruleset.table(count).majority_points
        decide = self.checks[count]["majorities_decide"]
        factors: tuple[float, ...] = (0.5, 1.5, 2, 3)
        if decide.is_too_high or self.checks[count].get("majority_share_of_lead", decide).is_too_high:
            factors = (0.75, 0.5, 0.35, 0.25, 0.15, 0.1)
        elif decide.estimate < decide.floor:
            factors = (1.5, 2, 3, 4, 6, 10)
        yield Level({}, [0])
        for points in scaled(printed, factors):
            size = math.log(sum(points) / sum(printed))
            yield Level({f"players.{count}.majority_points": points}, [size], A_NUMBER + abs(size))

    def _bonuses(self, count: int) -> Iterator[Level]:
        """Yields the bonuses by seat. A new one never falls from seat to seat, and replaces any of another kind."""
        printed = {kind: list(getattr(self.ruleset.table(count), kind)) or [0] * count for kind in BONUSES}
        # About as much as a card and an income are worth, so that the three kinds are on one scale.
        worth = dict(zip(BONUSES, (1 / max(self.scores[count], 1), 0.04, 0.12)))

        def level(bonuses: dict[str, list[int]]) -> Level:
            """Makes the level that gives these bonuses, which hold an amount for each seat under each kind."""
            given = {kind: by_seat for kind, by_seat in bonuses.items() if any(by_seat)}
            kind, bonus = next(iter(given.items()), ("", [0] * count))
            steps = set(np.diff(bonus).tolist())
            is_plain = len(given) <= 1 and min(steps) >= 0
            changes = {
                f"players.{count}.{name}": by_seat for name, by_seat in bonuses.items() if by_seat != printed[name]
            }
            unevenness = 1.2 if len(steps) > 1 else 0.0
            awkwardness = A_NUMBER + unevenness + 14 * worth.get(kind, 0) * max(bonus) if changes else 0.0
            place = [worth[name] * (amount - np.mean(bonuses[name])) for name in BONUSES for amount in bonuses[name]]
            step = min(steps) if is_plain and len(steps) == 1 else None
            return Level(changes, place, awkwardness, kind if is_plain else "mixed", step)

        none = {kind: [0] * count for kind in BONUSES}
        options = [printed, none]
        options += [none | {"bonus_points": by_seat} for by_seat in _rising_points(count, self.scores[count])]
        options += [none | {"bonus_cards": by_seat} for by_seat in _rising(count, 3)]
        if all(self._is_locked(f"players.{count}.{kind}") for kind in BONUSES[:2]):
            options += [none | {"bonus_income": by_seat} for by_seat in _rising(count, 1)]
        return (level(option) for number, option in enumerate(options) if option not in options[:number])

    def _is_locked(self, key: str) -> bool:
        return any(matches(key, pattern) for pattern in self.targets.locked)

    def _allowed(self, lever: Lever) -> Lever:
        def is_allowed(level: Level) -> bool:
            try:
                changed(self.ruleset, level.changes)
            except InputError:
                return False
            return not any(map(self._is_locked, level.changes))

        return list(filter(is_allowed, lever))


def _rising(count: int, most: int) -> list[list[int]]:
    return [[0, *later_seats] for later_seats in itertools.combinations_with_replacement(range(most + 1), count - 1)]


def _rising_points(count: int, score: float) -> list[list[int]]:
    """Lists rising bonuses in points, with equal steps after the second seat: games cannot tell finer shapes."""
    largest = max(round(_LARGEST_BONUS * score), 2 * count)
    unit = max(round(largest / (count - 1) / _MOST_STEPS), 1)
    steps = range(0, largest // (count - 1) + 1, unit)
    pairs = [(first, later) for first in steps for later in steps if abs(first - later) <= 2 * unit]
    bonuses = [(0, *(first + later * seat for seat in range(count - 1))) for first, later in pairs]
    return [list(bonus) for bonus in dict.fromkeys(bonuses)]
