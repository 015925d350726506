"""Finds the mildest changes that cure one problem: each lever alone first, and then the best of them together."""

from analysis.checks.estimates import Estimate
from analysis.pricing.drafts import Changes
from analysis.variants.levers import LEVERS, Lever
from analysis.variants.seat_search import level_seats
from analysis.variants.trials import Trial, Trials

_WORTH_KEEPING = 0.8  # a change that cures nothing must leave no more than this of the problem


def find_remedy(trials: Trials, changes: Changes, problem: Estimate, most_keys: int) -> Changes:
    """The changes so far, with any that help against this problem."""
    if problem.kind == "seat":
        return level_seats(trials, changes, problem, most_keys)
    if problem.kind not in LEVERS:
        return changes
    now = trials.play(changes, problem)
    levers = list(LEVERS[problem.kind](problem, trials.ruleset(changes)))
    while now.shortfall > 0 and len(now.changes) < most_keys:
        pulled = {lever.key: found for lever in levers if (found := _mildest(trials, now.changes, lever, problem))}
        key = min(pulled, key=lambda key: (max(pulled[key][0].shortfall, 0), pulled[key][1]), default="")
        if not key or pulled[key][0].shortfall > _WORTH_KEEPING * now.shortfall:
            break
        now, levers = pulled[key][0], [lever for lever in levers if lever.key != key]
    return now.changes


def _mildest(trials: Trials, changes: Changes, lever: Lever, problem: Estimate) -> tuple[Trial, float] | None:
    """The first value that cures the problem, or else the last; and how far along the lever that is."""
    values = [value for value in lever.values if trials.allows(changes, lever.key, value)]

    def at(index: int) -> Trial:
        return trials.play(changes | {lever.key: values[index]}, problem)

    def is_short(trial: Trial) -> bool:
        """A value that has gone too far, as when games that were too long are now too short, is not."""
        return trial.shortfall > 0 and trial.worst is not None and _is_high(trial.worst) == problem.is_too_high

    if not values:
        return None
    low, high = 0, len(values) - 1
    while not is_short(at(high)) and low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if is_short(at(middle)) else (low, middle)
    return at(high), (high + 1) / len(values)


def _is_high(estimate: Estimate) -> bool:
    """Whether it is nearer its ceiling than its floor."""
    return estimate.ceiling - estimate.estimate < estimate.estimate - estimate.floor
