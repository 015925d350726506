"""Levels the seats with what a publisher would rather print: a rule, then starting cards or income, and points last."""

import itertools
from collections.abc import Callable
from functools import partial

import numpy as np

from analysis.checks.estimates import Estimate
from analysis.measures.logs import Logs
from analysis.measures.seats import seat_win_share
from analysis.pricing.drafts import Changes
from analysis.variants.trials import Trial, Trials
from sims.rules.keys import values_by_key
from sims.rules.vocabulary import TURN_ORDERS

# The rules that are tried, in place of their first value. They hold at every table.
RULES_TRIED = {"rules.end_timing": ("immediate", "finish_round"), "rules.turn_order": TURN_ORDERS}
# How awkward each is to print, for each unit of the largest bonus. A rule counts 2, and a degree of unfairness 3.
_AWKWARD = {"bonus_cards": 1.0, "bonus_income": 3.0, "bonus_points": 0.5}
_RULE, _UNFAIR = 2.0, 3.0
_FIRST_GUESS = {"bonus_cards": (0.3, 3), "bonus_income": (1.0, 1)}  # its effect on the log of a win share; the most
_STEPS = 3
_GAMES_TO_RESCORE = 50_000


def level_seats(
    trials: Trials, changes: Changes, problem: Estimate, most_keys: int, keeps_rules: bool = False
) -> Changes:
    """The changes so far with the best that were found, which may be none."""
    count = problem.players

    def cost(trial: Trial) -> float:
        ruleset = trial.study.ruleset
        bonuses = sum(each * max(getattr(ruleset.table(count), name), default=0) for name, each in _AWKWARD.items())
        new_rules = sum(trial.changes.get(key) != changes.get(key) for key in RULES_TRIED)
        return _UNFAIR * max(trial.shortfall, 0) + bonuses + _RULE * new_rules

    def walk(start: Trial, name: str, step: Callable[[Trial, Trial], list[int]]) -> list[Trial]:
        """Each step aims to level the trial before it."""
        key, path = f"players.{count}.{name}", [start]
        while len(path) <= _STEPS and path[-1].shortfall > 0 and len(start.changes | {key: 0}) <= most_keys:
            bonus = step(start, path[-1])
            if any(bonus == _bonus(each, name) for each in path) or not trials.allows(start.changes, key, bonus):
                break
            path.append(trials.play(start.changes | {key: bonus}, problem))
        return path

    found = [trials.play(changes, problem)]
    if len(changes) < most_keys and not keeps_rules:
        now = values_by_key(trials.ruleset(changes))
        rules = [(key, each) for key, (usual, *others) in RULES_TRIED.items() if now[key] == usual for each in others]
        tried = [
            trials.play(changes | {key: each}, problem) for key, each in rules if trials.allows(changes, key, each)
        ]
        found += sorted(tried, key=cost)[:1]
    for start in list(found):
        helped = [min(walk(start, name, partial(_next_bonus, name=name)), key=cost) for name in _FIRST_GUESS]
        for each in {id(trial): trial for trial in (start, min(helped, key=cost))}.values():
            found += [*helped, *walk(each, "bonus_points", _next_points)]
    # An awkward remedy beats none, as long as it takes away most of the unfairness.
    helpful = [each for each in found if each.shortfall <= max(found[0].shortfall, 0) / 2]
    return min(helpful or found, key=cost).changes


def _bonus(trial: Trial, name: str) -> list[int]:
    count = trial.study.counts[0]
    return list(getattr(trial.study.ruleset.table(count), name)) or [0] * count


def _log_shares(trial: Trial) -> np.ndarray:
    logs = np.log(trial.study.reference.mean(seat_win_share)["estimate"].to_numpy().clip(0.01))
    return logs - logs.mean()


def _next_bonus(first: Trial, last: Trial, name: str) -> list[int]:
    """Each unit is taken to multiply a seat's chances by the same factor, which the trials so far measure."""
    (effect, most), now = _FIRST_GUESS[name], np.array(_bonus(last, name))
    if (given := now - _bonus(first, name)).var():
        effect = max((given - given.mean()) @ (_log_shares(last) - _log_shares(first)) / given.var() / len(given), 0.05)
    options = [each for each in itertools.product(range(most + 1), repeat=len(now)) if 0 in each]
    return list(min(options, key=lambda each: (_log_shares(last) + effect * (each - now)).var()))


def _next_points(first: Trial, last: Trial) -> list[int]:
    """Scores the stored games again under bonuses, a point at a time, while the seats' wins grow more even."""
    run, now = last.study.reference.run, _bonus(last, "bonus_points")
    logs = Logs(run, range(min(len(run), _GAMES_TO_RESCORE)))
    seat = logs.seats["seat"].to_numpy()

    def unevenness(bonus: tuple[int, ...]) -> float:
        winners = logs.winners_with(np.subtract(bonus, now)[seat])[:, : len(now)]
        return float((winners / winners.sum(axis=1, keepdims=True)).mean(axis=0).var())

    bonus = (0,) * len(now)
    while True:
        nearby = [tuple(np.add(bonus, more).tolist()) for more in itertools.product((0, 1), repeat=len(now))]
        if (best := min(nearby[:-1], key=unevenness)) == bonus:
            return [each - min(bonus) for each in bonus]
        bonus = best
