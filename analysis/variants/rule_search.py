"""The search of the rules: survey the levers, make the moves that look best, play the result, and survey again."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from analysis.checks.estimates import Estimate
from analysis.evaluation.audience import levels_for
from analysis.experiments.design import Design
from analysis.experiments.store import RunStore
from analysis.levers.bonuses import bonus_awkwardness, rising_bonuses
from analysis.levers.brief import Brief, Charges, last_rounds_to_try
from analysis.levers.forecast import Bonuses, Forecast
from analysis.levers.moves import (
    BONUSES,
    Move,
    awkwardness,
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
from analysis.stats.screening import shrunk
from analysis.variants.trials import Trial, Trials
from sims.rules.keys import values_by_key
from sims.rules.loading import changed
from sims.runs.plan import derived_seed

MOST_STEPS = 4
_RULES_IN_A_STEP = 3
_SHORTLIST = 14  # levers that are surveyed again
# Games at each table, as a multiple of those of the printed rules.
_FIRST_SURVEY = 1.6
_LATER_SURVEY = 0.8
_TRIAL = 0.7
_LEAVING_OUT = 0.4
_FEWEST_IN_A_SURVEY = 1500  # games; with fewer, some levers would never be moved


class Attempt(NamedTuple):
    changes: Changes
    checks: list[Estimate]
    bonuses: list[Bonuses]


@dataclass
class RuleSearch:
    design: Design  # of the printed rules. Its reference plays every trial
    brief: Brief
    printed: list[Estimate]
    scores: dict[int, float]  # the printed rules' mean score at each table size
    store: RunStore
    most_keys: float = math.inf
    tried: list[Attempt] = field(default_factory=list)
    _shortlist: set[str] = field(default_factory=set)

    def settle(self, rules: Changes, cards: Changes, steps: int = MOST_STEPS) -> Attempt:
        """Improves on these rules until nothing is left to do. The cards' new numbers are played, and left alone."""
        attempts = [self.play(rules, cards)]
        for _ in range(steps):
            now = attempts[-1]
            _, changes = self._forecast(now, cards).outcome([])
            if not self._shortlist or not self._is_down_to_a_bonus(now, changes):
                changes = self._after_a_survey(min(attempts, key=self._cost), cards)
            if any(changes == attempt.changes for attempt in attempts):
                break
            attempts.append(self.play(changes, cards))
            if not self.left_to_do(attempts[-1]):
                break
        return self._without_needless_changes(min(attempts, key=self._cost), cards)

    def left_to_do(self, attempt: Attempt) -> list[Estimate]:
        return self.brief.left_to_do(self.printed, attempt.checks)

    def play(self, rules: Changes, cards: Changes, share: float = _TRIAL) -> Attempt:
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
        self.tried.append(Attempt(rules, checks, bonuses))
        return self.tried[-1]

    def without_each(self, rules: Changes, cards: Changes) -> dict[str, list[Estimate]]:
        """Plays the rules with each of their changes left out in turn, and returns the checks by that change."""
        checks = {}
        for rule, own in changes_by_rule(rules).items():
            others = {key: new for key, new in rules.items() if key not in own}
            if playable(self.design.ruleset, others | cards):
                checks[rule] = self.play(others, cards, _LEAVING_OUT).checks
        return checks

    def described(self) -> list[dict[str, Any]]:
        """Each ruleset that was played whole, with its worst figure, as a proposal stores it."""
        rows = []
        for changes, checks, _ in self.tried:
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

    def _cost(self, attempt: Attempt) -> float:
        values = np.array([check.estimate for check in attempt.checks])
        cost = float(Charges(self.brief, self.printed, attempt.checks).total(values))
        rules = dict(attempt.changes)
        for table in attempt.bonuses:
            cost += table.awkwardness[table.choices.index(rules.pop(table.key, table.choices[0]))]
        return cost + awkwardness(rules, self._values)

    def _is_down_to_a_bonus(self, now: Attempt, with_other_bonuses: Changes) -> bool:
        """Whether all that is left to do would be done by other bonuses, which takes no survey."""
        checks = list(now.checks)
        for table in now.bonuses:
            choice = table.choices.index(with_other_bonuses.get(table.key, table.choices[0]))
            for place, shift in zip(table.figures, table.shifts[choice]):
                seat = checks[place]
                miss = max(seat.floor - seat.estimate - shift, seat.estimate + shift - seat.ceiling)
                checks[place] = replace(seat, severity=miss / seat.scale, verdict="inconclusive")
        return not self.left_to_do(now._replace(checks=checks))

    def _after_a_survey(self, now: Attempt, cards: Changes) -> Changes:
        """Surveys the levers round an attempt, and returns the changes that then look best."""
        moves = self._moves(now, cards)
        ruleset = changed(self.design.ruleset, now.changes | cards)
        design = replace(self.design, ruleset=ruleset, seed=derived_seed(self.design.seed, 11, len(self.tried)))
        games = round(design.per_table * (_LATER_SURVEY if self._shortlist else _FIRST_SURVEY))
        surveyor = Surveyor(self.brief.with_any_length, self.store, levels_for(self.brief.targets))

        effects = np.zeros((len(moves), len(now.checks)))
        for count in design.counts if moves else ():
            survey = surveyor.survey(design, moves, count, max(games, _FEWEST_IN_A_SURVEY))
            rows = [moves.index(move) for move in survey.moves]
            for column, check in enumerate(now.checks):
                if check.players == count:
                    effects[rows, column] = shrunk(*survey.on(check.id))

        forecast = replace(self._forecast(now, cards), moves=moves, effects=effects)
        taken = forecast.best_moves(_RULES_IN_A_STEP)
        while taken and not playable(self.design.ruleset, forecast.outcome(taken)[1] | cards):
            taken.pop()
        if not self._shortlist:
            self._shortlist = _promising_levers(forecast)
        self._shortlist |= {moves[place].lever for place in taken}
        return forecast.outcome(taken)[1]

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
        for rule, checks in self.without_each(attempt.changes, cards).items():
            if not self._is_worse(checks, attempt.checks):
                own = changes_by_rule(attempt.changes)[rule]
                others = {key: new for key, new in attempt.changes.items() if key not in own}
                fewer = self.play(others, cards)
                if not self._is_worse(fewer.checks, attempt.checks):
                    return self._without_needless_changes(fewer, cards)
        return attempt

    def _is_worse(self, checks: list[Estimate], others: list[Estimate]) -> bool:
        """Whether they miss something that the others meet, or miss something pressing by clearly more."""
        by_id = {check.id: check for check in others}
        wanted = self.brief.left_to_do(self.printed, checks)
        if self.brief.mends_all:
            wanted += [check for check in checks if self.brief.is_missed(check)]
        for check in wanted:
            other = by_id.get(check.id)
            if not other or other.severity <= 0:
                return True
            if self.brief.is_pressing(check) and check.severity > other.severity and check.differs_from(other):
                return True
        return False


def _promising_levers(forecast: Forecast) -> set[str]:
    """Returns the levers whose moves would help most, each alone and whatever it costs to print."""
    free = replace(forecast, thrift=0.1)
    ranked = sorted(range(len(free.moves)), key=lambda place: free.outcome([place])[0])
    levers = list(dict.fromkeys(free.moves[place].lever for place in ranked))
    of_length = [lever for lever in levers if lever.endswith(("end_restaurants", "end_round"))]
    return {*levers[:_SHORTLIST], *of_length}
