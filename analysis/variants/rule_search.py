"""The search of the rules: survey the levers, make the moves that look best, play the result, and survey again."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from analysis.checks.estimates import Estimate, broken
from analysis.evaluation.audience import levels_for
from analysis.experiments.design import Design
from analysis.experiments.store import RunStore
from analysis.levers.bonuses import bonus_awkwardness, rising_bonuses
from analysis.levers.brief import Brief, last_rounds_to_try
from analysis.levers.effects import expected_effects
from analysis.levers.forecast import Bonuses, Forecast
from analysis.levers.moves import (
    BONUSES,
    Move,
    bonus_moves,
    changes_by_rule,
    moves_back,
    moves_from,
    moves_to_the_box,
    playable,
)
from analysis.levers.survey import Surveyor
from analysis.pricing.prices import described_trial
from analysis.pricing.reprints import Changes
from analysis.stats.intervals import FEWEST_DEALS
from analysis.variants.trials import Trial, Trials
from sims.rules.keys import values_by_key
from sims.rules.loading import changed
from sims.runs.plan import derived_seed

_MOST_STEPS = 3
_RULES_IN_A_STEP = 3
_CANDIDATES = 3  # that the first survey puts forward, since large moves do not add up
_LATER_CANDIDATES = 2
_SHORTLIST = 14  # levers that are surveyed again
_WORTH_A_STEP = 1.0
_MUCH_FURTHER = 1.5
_TIGHT = -0.25  # in severity: other deals could put such a figure beyond its limit
# Games at each table, as a multiple of those of the printed rules.
_FIRST_SURVEY = 1.4
_LATER_SURVEY = 0.7
_TRIAL = 0.3
_LAST_TRIAL = 1.0
_ENOUGH_FOR_A_SURVEY = 1500  # games. A smaller survey gets a larger multiple, so that every lever is moved


class Attempt(NamedTuple):
    played: Changes
    changes: Changes  # the same, but for any bonuses that were fitted afterwards
    checks: list[Estimate]
    bonuses: list[Bonuses]
    cost: float = math.inf


@dataclass
class RuleSearch:
    design: Design  # of the printed rules. Its reference plays every trial
    brief: Brief
    printed: list[Estimate]
    scores: dict[int, float]  # the printed rules' mean score at each table size
    store: RunStore
    most_keys: float = math.inf
    tried: list[Attempt] = field(default_factory=list)
    left_out: dict[str, list[Estimate]] = field(default_factory=dict)  # the checks without each of the last changes
    _shortlist: set[str] = field(default_factory=set)

    def settle(self, cards: Changes) -> Attempt:
        """Improves on the printed rules until nothing is left to do. The cards' new numbers are left alone."""
        best = self.play({}, cards)
        for _ in range(_MOST_STEPS):
            better = self._step(best, cards)
            if better is best:
                break
            # A few games flatter the best of several, so it is judged on more.
            best = self.play(better.changes, cards, _LAST_TRIAL)
            if not self._can_improve(best):
                break
        return self._without_needless_changes(self.play(best.played, cards, _LAST_TRIAL), cards)

    def fit_again(self, rules: Changes, cards: Changes, design: Design) -> Attempt:
        """Goes on from rules that have missed in a confirmation, with its reference and its seed."""
        self.design = replace(self.design, reference=design.reference, seed=design.seed)
        now = self.play(rules, cards, _LAST_TRIAL)
        better = self._step(now, cards) if self._can_improve(now) else now
        if better is not now:
            better = self.play(better.changes, cards, _LAST_TRIAL)
        if changes_by_rule(better.changes).keys() == self.left_out.keys():
            return better
        return self._without_needless_changes(better, cards)

    def _step(self, now: Attempt, cards: Changes) -> Attempt:
        """Returns the best of the changes that a survey puts forward, or this attempt if none is worth it."""
        candidates = [self.play(changes, cards) for changes in self._after_a_survey(now, cards)]
        best = min(candidates, key=lambda attempt: attempt.cost, default=now)
        return best if best.cost < now.cost - _WORTH_A_STEP else now

    def _can_improve(self, attempt: Attempt) -> bool:
        is_tight = any(self.brief.is_limit(check) and check.severity > _TIGHT for check in attempt.checks)
        return is_tight or bool(self.left_to_do(attempt))

    def left_to_do(self, attempt: Attempt) -> list[Estimate]:
        return self.brief.left_to_do(self.printed, attempt.checks)

    def play(self, rules: Changes, cards: Changes, share: float = _TRIAL) -> Attempt:
        """Plays these changes, and returns them with the bonuses in points that the games call for."""
        attempt = self._played(rules, cards, share)
        cost, changes = self._forecast(attempt, cards).outcome([])
        checks = list(attempt.checks)
        bonuses = []
        for table in attempt.bonuses:
            shifts = table.shifts[table.choices.index(changes.get(table.key, table.choices[0]))]
            bonuses.append(table._replace(shifts=table.shifts - shifts))
            for place, shift in zip(table.figures, shifts):
                checks[place] = _shifted(checks[place], shift)
        return Attempt(rules, changes, checks, bonuses, cost)

    def _played(self, rules: Changes, cards: Changes, share: float) -> Attempt:
        """Plays these changes at every table size, with each level of player."""
        games = max(math.ceil(self.design.per_table * share), FEWEST_DEALS + 10)
        trials = []
        for count in self.design.counts:
            for level in levels_for(self.brief.targets):
                trials.append(Trial(rules | cards, count, level, games, self._bonus_choices[count]))
        design = replace(self.design, seed=derived_seed(self.design.seed, 10))
        results = Trials(design, self.brief.with_any_length, self.store).play(trials, "Trying some changes")

        checks: list[Estimate] = []
        seats: dict[int, list[tuple[int, list[float]]]] = {count: [] for count in self.design.counts}
        for result in results:
            for check in self.brief.that_count(result.checks):
                if check.kind == "seat":
                    shifts = [by_seat[check.subject["seat"]] for by_seat in result.shifts]
                    seats[check.players].append((len(checks), shifts))
                checks.append(check)
        bonuses = [self._bonuses(count, own) for count, own in seats.items() if own and self._bonus_choices[count]]
        attempt = Attempt(rules, rules, checks, bonuses)
        self.tried = [*(other for other in self.tried if other.played != rules), attempt]
        return attempt

    def described(self) -> list[dict[str, Any]]:
        """Each ruleset that was played whole, with its worst figure, as a proposal stores it."""
        rows = []
        for changes, _, checks, *_ in self.tried:
            worst = max(checks, key=lambda check: check.severity)
            rows.append(described_trial(changes, worst, worst, worst.severity <= 0, False))
        return rows

    @cached_property
    def _values(self) -> dict[str, Any]:
        return values_by_key(self.design.ruleset)

    @cached_property
    def _bonus_choices(self) -> dict[int, list[list[int]]]:
        """For each table size, the printed bonus in points and then the others. There are none if it is locked."""
        choices = {}
        for count in self.design.counts:
            key = f"players.{count}.bonus_points"
            printed = self._values[key]
            others = [bonus for bonus in rising_bonuses(count, self.scores[count]) if bonus != (printed or [0] * count)]
            choices[count] = [] if self.brief.targets.is_locked(key) else [printed, *others]
        return choices

    def _bonuses(self, count: int, seats: list[tuple[int, list[float]]]) -> Bonuses:
        choices = self._bonus_choices[count]
        costs = [0.0] + [bonus_awkwardness(bonus, self.scores[count]) for bonus in choices[1:]]
        places, shifts = zip(*seats)
        return Bonuses(f"players.{count}.bonus_points", choices, np.array(costs), list(places), np.array(shifts).T)

    def _forecast(self, now: Attempt, cards: Changes) -> Forecast:
        keys_left = self.most_keys - len(cards)
        forecast = Forecast(self.brief, self.printed, self._values, now.changes, now.checks)
        return replace(forecast, bonuses=now.bonuses, most_keys=keys_left)

    def _after_a_survey(self, now: Attempt, cards: Changes) -> list[Changes]:
        """Surveys the levers round an attempt, and returns the changes that then look best."""
        moves = self._moves(now, cards)
        if not moves:
            return []
        ruleset = changed(self.design.ruleset, now.changes | cards)
        design = replace(self.design, ruleset=ruleset, seed=derived_seed(self.design.seed, 11, len(self.tried)))
        games = round(design.per_table * (_LATER_SURVEY if self._shortlist else _FIRST_SURVEY))
        surveyor = Surveyor(self.brief.with_any_length, self.store, levels_for(self.brief.targets))
        games = max(games, min(2 * design.per_table, _ENOUGH_FOR_A_SURVEY))
        surveys = [surveyor.survey(design, moves, count, games) for count in design.counts]
        effects = expected_effects(surveys, moves, now.checks, self.printed)
        forecast = replace(self._forecast(now, cards), moves=moves, effects=effects)

        choices = forecast.choices(_RULES_IN_A_STEP, _LATER_CANDIDATES if self._shortlist else _CANDIDATES)
        self._shortlist = self._shortlist or _promising_levers(forecast)
        self._shortlist |= {moves[place].lever for taken in choices for place in taken}
        candidates = [forecast.outcome(taken)[1] for taken in choices if taken]
        return [changes for changes in candidates if playable(self.design.ruleset, changes | cards)]

    def _moves(self, now: Attempt, cards: Changes) -> list[Move]:
        """Lists the moves that may be made from an attempt. After the first survey, only the promising ones are."""
        printed = changed(self.design.ruleset, cards)
        ruleset = changed(self.design.ruleset, now.changes | cards)
        counts = self.design.counts
        rounds = max(check.estimate for check in now.checks if check.name == "mean_rounds")
        moves = moves_from(ruleset, counts, last_rounds_to_try(ruleset, self.brief.targets, now.checks, rounds))
        moves += moves_to_the_box(ruleset) if not now.changes else []
        for kind in BONUSES[1:] if not now.bonuses else ():
            if not any(self.brief.targets.is_locked(f"players.{count}.{kind}") for count in counts):
                moves += [move for count in counts for move in bonus_moves(count, kind)]
                break
        if self._shortlist:
            moves = [move for move in moves if move.lever in self._shortlist]
        moves = moves_back(ruleset, printed) + moves

        fixed = {table.key for table in now.bonuses} | cards.keys()
        allowed: list[Move] = []
        for move in moves:
            is_free = fixed.isdisjoint(move.changes) and not any(map(self.brief.targets.is_locked, move.changes))
            is_new = all(move.changes != other.changes for other in allowed)
            if is_free and is_new and playable(ruleset, move.changes):
                allowed.append(move)
        return allowed

    def _without_needless_changes(self, attempt: Attempt, cards: Changes) -> Attempt:
        """Drops changes one at a time, until each that is left keeps a limit or a check from being missed."""
        self.left_out = {}
        for rule, own in changes_by_rule(attempt.changes).items():
            others = {key: new for key, new in attempt.changes.items() if key not in own}
            self.left_out[rule] = []
            if not playable(self.design.ruleset, others | cards):
                continue
            checks = self._played(others, cards, _TRIAL).checks
            # Without a rule, other bonuses may do better.
            is_a_rule = rule != "bonus"
            may_be_cheaper = is_a_rule and self.play(others, cards).cost < attempt.cost
            if may_be_cheaper or not self._is_worse(checks, attempt.checks, doubt=2.5):
                fewer = self._played(others, cards, _LAST_TRIAL)._replace(cost=attempt.cost)
                checks = fewer.checks
                if is_a_rule:
                    fewer = self.play(others, cards, _LAST_TRIAL)
                if fewer.cost < attempt.cost or not self._is_worse(checks, attempt.checks, doubt=0.5):
                    return self._without_needless_changes(fewer, cards)
            self.left_out[rule] = checks
        return attempt

    def _is_worse(self, checks: list[Estimate], others: list[Estimate], doubt: float) -> bool:
        """Whether they miss, by `doubt` standard errors, what the others meet; or miss what presses by much more."""
        by_id = {check.id: check for check in others}
        spoiled = broken(self.printed, checks)
        for check in checks:
            is_pressing = self.brief.is_pressing(check)
            is_wanted = is_pressing or check in spoiled or (self.brief.mends_all and check.verdict == "problem")
            if not is_wanted or check.severity * check.scale <= doubt * check.error:
                continue
            other = by_id.get(check.id)
            if not other or other.severity <= 0:
                return True
            if is_pressing and check.severity > _MUCH_FURTHER * other.severity and check.differs_from(other):
                return True
        return False


def _shifted(seat: Estimate, shift: float) -> Estimate:
    """Returns a seat's wins as another bonus would make them. They were not played, so they show no problem."""
    wins = seat.estimate + shift
    severity = max(seat.floor - wins, wins - seat.ceiling) / seat.scale
    moved = replace(seat, estimate=wins, low=seat.low + shift, high=seat.high + shift, severity=severity)
    return replace(moved, verdict="inconclusive") if shift else seat


def _promising_levers(forecast: Forecast) -> set[str]:
    """Returns the levers whose moves would help most, each alone and whatever it costs to print."""
    free = replace(forecast, thrift=0.1)
    ranked = sorted(range(len(free.moves)), key=lambda place: free.outcome([place])[0])
    levers = list(dict.fromkeys(free.moves[place].lever for place in ranked))
    of_length = [lever for lever in levers if lever.endswith(("end_restaurants", "end_round"))]
    return {*levers[:_SHORTLIST], *of_length}
