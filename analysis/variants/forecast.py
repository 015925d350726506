"""What a fitted model of the trials so far expects of any setting of the levers, and the best setting by it."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np

from analysis.checks.estimates import Estimate
from analysis.stats.response_surface import ResponseSurface, likeness
from analysis.variants.brief import Brief
from analysis.variants.levers import A_NUMBER, BONUSES, Lever

Levels = tuple[int, ...]  # for each of some levers, the index of a level
_TOO_NOISY = ("card_seat_spread",)  # for a trial's few games; the confirmation checks it
_WORTH_KEEPING = 2.0  # times its awkwardness, since the best of many rules looks better than it is
_Item = TypeVar("_Item")


class Setting(NamedTuple):
    shared: Levels
    tables: tuple[Levels, ...]  # for each player count, of its own levers

    def without_each_rule(self) -> dict[int, "Setting"]:
        """Returns this setting with one shared lever put back as printed, for each that it changes."""
        changed = [lever for lever, level in enumerate(self.shared[:-1]) if level]
        return {lever: self._replace(shared=_with(self.shared, lever, 0)) for lever in changed}


class Preference(NamedTuple):
    """What a ruleset is chosen by, beside the brief."""

    thrift: float = 1.0  # how much awkwardness counts
    bonuses: tuple[str, ...] = BONUSES  # the kinds of bonus by seat that it may give
    without: int | None = None  # a shared lever that stays as printed
    most_keys: float = math.inf


@dataclass
class TableTrials:
    """The levers that bear on one table size, and the trials played there."""

    count: int
    levers: list[Lever]  # the shared ones, and then its own
    printed: list[Estimate]
    trials: list[tuple[Levels, list[Estimate]]] = field(default_factory=list)

    def surfaces(self) -> Iterator[tuple[list[Estimate], ResponseSurface]]:
        """Yields the printed checks and a fitted surface for each measure that came near its tolerance in a trial."""
        kernels = [likeness(np.array([level.place for level in lever], float)) for lever in self.levers]
        levels = np.array([levels for levels, _ in self.trials])
        seen = [{check.id: check for check in checks} for _, checks in self.trials]
        groups: dict[str, list[Estimate]] = {}
        for check in self.printed:
            is_near = any(_is_near(check, trial.get(check.id, check)) for trial in seen)
            if is_near and check.name not in _TOO_NOISY:
                groups.setdefault(check.id if check.card else check.name, []).append(check)
        for checks in groups.values():
            figures = [[trial.get(check.id, check) for check in checks] for trial in seen]
            values = np.array([[figure.estimate for figure in trial] for trial in figures])
            errors = np.array([[figure.error for figure in trial] for trial in figures])
            yield checks, ResponseSurface(kernels, levels, values, errors)


def _is_near(check: Estimate, seen: Estimate) -> bool:
    room = 0 if check.kind == "ending" else check.scale
    return not check.floor + room < seen.estimate < check.ceiling - room


class Forecast:
    """Predicts what the brief charges for any setting of the levers.

    `caution` is how many standard errors worse than expected each figure is taken to be. Below 0 it explores.

    The last shared lever is the cards' numbers, which pricing decides. It stays at its last level.
    """

    def __init__(self, brief: Brief, shared: list[Lever], tables: list[TableTrials], caution: float) -> None:
        self._brief = brief
        self._shared = shared
        self._caution = caution
        self._own = [table.levers[len(shared) :] for table in tables]
        self._surfaces = [list(table.surfaces()) for table in tables]
        self._costs: dict[Levels, list[np.ndarray]] = {}
        self._awkwardness = [
            _summed([[level.awkwardness for level in lever] for lever in levers]) for levers in self._own
        ]
        self._keys = [_summed([[len(level.changes) for level in lever] for lever in levers]) for levers in self._own]

    def best(self, preference: Preference, starts: list[Levels]) -> tuple[float, Setting]:
        """Finds the cheapest setting by steepest descent over the shared levers, trying every table's own in full."""
        known: dict[Levels, tuple[float, Setting]] = {}

        def best_with(shared: Levels) -> tuple[float, Setting]:
            if shared not in known:
                known[shared] = self._best_with(shared, preference)
            return known[shared]

        for start in starts:
            rules = (0 if lever == preference.without else level for lever, level in enumerate(start[:-1]))
            here = None
            there = (*rules, len(self._shared[-1]) - 1)
            while there != here:
                here = there
                there = min([here, *self._neighbours(here, preference)], key=best_with)
        return min(known.values())

    def without_needless_rules(self, setting: Setting) -> Setting:
        """Puts rules back as printed, one at a time, while one is expected to do too little for its awkwardness."""
        while True:
            miss = self._miss(setting)
            gains = [
                (self._miss(plainer) - miss - _WORTH_KEEPING * saved, plainer)
                for plainer, saved in self._plainer(setting)
            ]
            if not gains or min(gains)[0] >= 0:
                return setting
            setting = min(gains)[1]

    def _plainer(self, setting: Setting) -> Iterator[tuple[Setting, float]]:
        """Yields the setting without each rule, and that rule's awkwardness. A bonus alike everywhere is one rule."""
        shared, tables = setting
        for lever, plainer in setting.without_each_rule().items():
            yield plainer, self._shared[lever][shared[lever]].awkwardness
        bonuses = [levers[-1][levels[-1]] for levers, levels in zip(self._own, tables)]
        is_one_rule = bonuses[0].step and all(bonus.step == bonuses[0].step for bonus in bonuses)
        for table, (levers, levels) in enumerate(zip(self._own, tables)):
            for lever, level in enumerate(levels[:-1] if is_one_rule else levels):
                if level:
                    plainer_tables = _with(tables, table, _with(levels, lever, 0))
                    yield Setting(shared, plainer_tables), levers[lever][level].awkwardness
        if is_one_rule and any(levels[-1] for levels in tables):
            without = tuple((*levels[:-1], 0) for levels in tables)
            yield Setting(shared, without), max(bonus.awkwardness for bonus in bonuses)

    def _miss(self, setting: Setting) -> float:
        return sum(float(costs[levels]) for costs, levels in zip(self._misses(setting.shared), setting.tables))

    def _neighbours(self, shared: Levels, preference: Preference) -> Iterator[Levels]:
        for lever, levels in enumerate(self._shared[:-1]):
            if lever != preference.without:
                yield from (_with(shared, lever, level) for level in range(len(levels)))

    def _best_with(self, shared: Levels, preference: Preference) -> tuple[float, Setting]:
        """Returns the lowest expected cost, and the setting that has it, with the shared levers fixed at `shared`."""
        chosen = [lever[level] for lever, level in zip(self._shared, shared)]
        spare_keys = preference.most_keys - sum(len(level.changes) for level in chosen)
        costs = [cost + preference.thrift * extra for cost, extra in zip(self._misses(shared), self._awkwardness)]
        options = [(math.inf, tuple((0, 0, 0) for _ in costs))]
        for allowed, saving in self._bonus_schemes(preference):
            at_tables = [
                _cheapest(table_costs, table_keys, bonuses, spare_keys < math.inf)
                for table_costs, table_keys, bonuses in zip(costs, self._keys, allowed)
            ]
            for together in itertools.product(*at_tables):
                cost, keys, levels = zip(*together)
                if sum(keys) <= spare_keys:
                    options.append((sum(cost) - preference.thrift * saving, levels))
        total, tables = min(options)
        return total + preference.thrift * sum(level.awkwardness for level in chosen), Setting(shared, tables)

    def _bonus_schemes(self, preference: Preference) -> Iterator[tuple[list[list[int]], float]]:
        """The levels of the bonus that each table may take, and the awkwardness that is saved by one rule for all."""
        bonuses = [levers[-1] for levers in self._own]
        yield [[0]] * len(bonuses), 0.0
        for kind in ("", *preference.bonuses):
            yield [[at for at, level in enumerate(lever) if level.bonus in ("", kind)] for lever in bonuses], 0.0
        for rule in dict.fromkeys((level.bonus, level.step) for level in bonuses[-1]):
            if rule[0] in preference.bonuses and rule[1]:
                alike = [
                    [at for at, level in enumerate(lever) if at and (level.bonus, level.step) == rule]
                    for lever in bonuses
                ]
                yield alike, A_NUMBER * (len(bonuses) - 1)

    def _misses(self, shared: Levels) -> list[np.ndarray]:
        """For each table, what the brief charges for every setting of its own levers."""
        if shared not in self._costs:
            self._costs[shared] = []
            for levers, surfaces in zip(self._own, self._surfaces):
                grid = np.ix_(*(range(len(lever)) for lever in levers))
                total = np.zeros([len(lever) for lever in levers])
                for checks, surface in surfaces:
                    values, errors = surface.at([*map(np.array, shared), *grid])
                    for at, check in enumerate(checks):
                        total += self._brief.cost(check, values[..., at], self._caution * errors[..., at])
                self._costs[shared].append(total)
        return self._costs[shared]


def _with(items: tuple[_Item, ...], at: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:at], item, *items[at + 1 :])


def _summed(values: list[list[float]]) -> np.ndarray:
    """Returns the sum of every choice of one value from each list, as an array with an axis for each list."""
    return np.sum(np.meshgrid(*values, indexing="ij"), axis=0)


def _cheapest(
    costs: np.ndarray, keys: np.ndarray, bonuses: list[int], by_keys: bool
) -> list[tuple[float, int, Levels]]:
    """The cheapest setting of one table's levers, with its number of keys; or one for each such number."""
    costs = costs[..., bonuses]
    keys = keys[..., bonuses]
    cheapest = []
    if not bonuses:
        return []
    for most in np.unique(keys) if by_keys else [keys.max()]:
        at = np.unravel_index(np.where(keys <= most, costs, np.inf).argmin(), costs.shape)
        cheapest.append((float(costs[at]), int(keys[at]), (*map(int, at[:-1]), bonuses[at[-1]])))
    return cheapest
