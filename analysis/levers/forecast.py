"""What the measured effects of the moves add up to, and the set of moves that they make the cheapest."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from analysis.checks.estimates import Estimate
from analysis.levers.brief import Brief, Charges
from analysis.levers.moves import BACK, BONUSES, Move, awkwardness, changes_by_rule
from analysis.pricing.reprints import Changes

_MOST_CHANGES = 6  # as a designer would count them, apart from a bonus by seat
_STARTS = 3
_WORTH_A_MOVE = 0.2


class Bonuses(NamedTuple):
    """The bonuses in points that one table size may have. The first is the printed one."""

    key: str
    choices: list[list[int]]
    awkwardness: np.ndarray
    figures: list[int]  # the places of its seats among the forecast's figures
    shifts: np.ndarray  # by choice and seat


@dataclass
class Forecast:
    brief: Brief
    printed: Sequence[Estimate]  # the checks of the printed rules
    values: dict[str, Any]  # and their values, by key
    changes: Changes  # that have been made so far
    figures: Sequence[Estimate]  # as they are with those
    moves: Sequence[Move] = ()
    effects: np.ndarray = field(default_factory=lambda: np.zeros((0, 0)))  # by move and figure
    bonuses: Sequence[Bonuses] = ()
    most_keys: float = math.inf
    thrift: float = 1.0  # how much awkwardness counts
    _outcomes: dict[frozenset[int], tuple[float, Changes]] = field(default_factory=dict, init=False)

    def choices(self, most: int, count: int = 1) -> list[list[int]]:
        """Returns the cheapest sets of moves that change at most `most` rules, each with its weightiest move first.

        Each set after the first does without one more of the moves of an earlier one, so that they really differ.
        """
        best = self._best_without(frozenset(), most)
        chosen = [(best, frozenset[int]())]
        waiting: list[tuple[list[int], frozenset[int]]] = []
        while len(chosen) < count:
            taken, barred = chosen[-1]
            for place in taken:
                alike = {other for other, move in enumerate(self.moves) if move[:2] == self.moves[place][:2]}
                waiting.append((self._best_without(barred | alike, most), barred | alike))
            # Sets that only differ in their least move would be told apart by chance alone.
            known = [set(earlier[:2]) for earlier, _ in chosen]
            waiting = [option for option in waiting if set(option[0][:2]) not in known]
            if not waiting:
                break
            chosen.append(min(waiting, key=lambda option: self.outcome(option[0])[0]))
        return [taken for taken, _ in chosen]

    def _best_without(self, barred: frozenset[int], most: int) -> list[int]:
        allowed = [place for place in self._by_merit if place not in barred]
        firsts = dict.fromkeys([*allowed[1:_STARTS], *self._straight_at_the_limits(allowed)])
        starts = [[], *([place] for place in firsts)]
        found = [self._descended(start, allowed, most) for start in starts]
        return sorted(min(found, key=lambda taken: self.outcome(taken)[0]), key=allowed.index)

    def _straight_at_the_limits(self, allowed: list[int]) -> Iterator[int]:
        """Yields the move that comes nearest to each missed limit. It may pay only once another makes up for it."""
        for column, figure in enumerate(self.figures):
            if allowed and self.brief.is_limit(figure) and figure.severity > 0 and figure.kind != "seat":
                values = figure.estimate + self.effects[allowed, column]
                misses = np.maximum(figure.floor - values, values - figure.ceiling)
                yield allowed[int(misses.clip(0).argmin())]

    @cached_property
    def _by_merit(self) -> list[int]:
        """The moves that do anything, in the order of what they would cost alone. One that goes back always does."""
        useful = [place for place, move in enumerate(self.moves) if self.effects[place].any() or move.way == BACK]
        return sorted(useful, key=lambda place: self.outcome([place])[0])

    def _descended(self, taken: list[int], allowed: list[int], most: int) -> list[int]:
        """Adds or drops the move that helps most, until none does."""
        while True:
            options = [[other for other in taken if other != place] for place in taken]
            options += [self._with(taken, place) for place in allowed if place not in taken]
            options = [option for option in options if len(changes_by_rule(self._of_moves(option))) <= most]
            best = min(options, key=lambda option: self.outcome(option)[0], default=taken)
            if self.outcome(best)[0] > self.outcome(taken)[0] - _WORTH_A_MOVE * self.thrift:
                return taken
            taken = best

    def outcome(self, taken: list[int]) -> tuple[float, Changes]:
        """Returns the expected cost with these moves and the best bonuses, and all the changes that this makes."""
        key = frozenset(taken)
        if key not in self._outcomes:
            self._outcomes[key] = self._worked_out(taken)
        return self._outcomes[key]

    def _worked_out(self, taken: list[int]) -> tuple[float, Changes]:
        merged = self.changes | self._of_moves(taken)
        bonus_keys = [table.key for table in self.bonuses]
        changes = {key: new for key, new in merged.items() if new != self.values.get(key) and key not in bonus_keys}
        if len(changes) > self.most_keys or len(changes_by_rule(changes).keys() - {"bonus"}) > _MOST_CHANGES:
            return math.inf, changes
        values = self._now + sum(self.effects[place] for place in taken)

        gains = []
        for table, charges in zip(self.bonuses, self._seat_charges):
            seats = values[table.figures] + table.shifts
            costs = charges.total(seats) + self.thrift * table.awkwardness
            values[table.figures] = seats[0]
            best = int(costs.argmin())
            if best and not self._has_another_bonus(changes):
                gains.append((costs[0] - costs[best], table.key, table.choices[best]))
        cost = float(self._charges.total(values)) + self.thrift * awkwardness(changes, self.values)
        for gain, key, bonus in sorted(gains, reverse=True):
            if len(changes) < self.most_keys:
                changes[key] = bonus
                cost -= gain
        return cost, changes

    def _with(self, taken: list[int], place: int) -> list[int]:
        """Adds a move, in place of any that sets one of its keys."""
        keys = self.moves[place].changes.keys()
        return [other for other in taken if keys.isdisjoint(self.moves[other].changes)] + [place]

    def _of_moves(self, taken: list[int]) -> Changes:
        return {key: new for place in taken for key, new in self.moves[place].changes.items()}

    def _has_another_bonus(self, changes: Changes) -> bool:
        """A bonus by seat is of one kind at every table size."""
        return any(any(changes.get(key, self.values[key])) for key in self._other_bonus_keys)

    @cached_property
    def _other_bonus_keys(self) -> list[str]:
        return [key for key in self.values if key.startswith("players.") and key.endswith(BONUSES[1:])]

    @cached_property
    def _now(self) -> np.ndarray:
        return np.array([figure.estimate for figure in self.figures])

    @cached_property
    def _charges(self) -> Charges:
        return Charges(self.brief, self.printed, self.figures)

    @cached_property
    def _seat_charges(self) -> list[Charges]:
        by_table = [[self.figures[place] for place in table.figures] for table in self.bonuses]
        return [Charges(self.brief, self.printed, seats) for seats in by_table]
