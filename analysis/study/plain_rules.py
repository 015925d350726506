"""A study's remedies for seats, length and tension: the one plain rule that helps most, tested on unseen deals."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from analysis.checks.catalogue import CHECKS
from analysis.checks.estimates import Estimate, broken, problems_among
from analysis.checks.observing import checked
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment, Experimenter
from analysis.experiments.study import Study
from analysis.measures.measured_run import MeasuredRun
from analysis.pricing.reprints import Changes
from sims.errors import InputError
from sims.rules.keys import differences, matches
from sims.rules.loading import changed
from sims.rules.schema import Ruleset
from sims.runs.plan import derived_seed

_TRYING = 1.5  # in first looks, at each table
_TESTING = 2.5  # in first looks, at each table
_A_RULE = 0.1  # one rule fewer is worth this much more of a problem
_HELPS = 0.7  # a remedy leaves no more than this of its problem


class Remedy(NamedTuple):
    ruleset: Ruleset
    problem: Estimate
    then: Estimate  # the worst figure of that kind, at the same table
    left: list[Estimate]  # what is still beyond the tolerance, at any table


class _Option(NamedTuple):
    left: float  # of the problem
    changes: Changes


def _rules_for(problem: Estimate, ruleset: Ruleset) -> dict[str, Changes]:
    """Returns, by name, the plain rules that might help with a problem."""
    rules = ruleset.rules
    count = problem.players
    catching_up: dict[str, Changes] = {
        "lowest_first": {"rules.turn_order": "lowest_score_first"},
        "more_income": {"rules.starting_income": rules.starting_income + 2},
        "more_cards": {"rules.starting_hand": min(rules.starting_hand + 2, rules.hand_limit)},
    }
    if problem.kind == "seat":
        return {
            "finish_round": {"rules.end_timing": "finish_round"},
            "snake": {"rules.turn_order": "snake_first_round"},
            "rotating": {"rules.turn_order": "rotating_start"},
            "lowest_first": catching_up["lowest_first"],
        }
    if problem.kind != "length":
        return catching_up
    if problem.is_too_high:
        return {"last_round": {"rules.end_round": int(problem.ceiling)}}
    needed = round(ruleset.table(count).end_restaurants * (problem.floor + 0.5) / problem.estimate)
    return {"more_restaurants": {f"players.{count}.end_restaurants": needed}}


def _variants(problem: Estimate, study: Study) -> Iterator[tuple[str, Ruleset]]:
    """Yields the name and ruleset of each possible remedy that is valid, changes something and is not locked."""
    for name, changes in _rules_for(problem, study.ruleset).items():
        try:
            variant = changed(study.ruleset, changes)
        except InputError:
            continue
        is_locked = any(matches(key, pattern) for key in changes for pattern in study.tolerances.locked)
        if differences(study.ruleset, variant) and not is_locked:
            yield name, variant


def _problems(study: Study) -> list[Estimate]:
    """Returns the worst problem of each kind that has a plain remedy."""
    kinds = [check.kind for check in CHECKS if check.has_plain_remedy]
    return [problem for kind in kinds for problem in problems_among(study.checked(kind))[:1]]


def _worst(run: MeasuredRun, problem: Estimate, study: Study) -> Estimate | None:
    """Returns the run's worst check of the problem's kind, at the problem's table."""
    checks = checked(run, study.tolerances, "strong", problem.kind)
    at_its_table = [check for check in checks if check.players == problem.players]
    return max(at_its_table, key=lambda check: check.severity, default=None)


def _find_remedies(experimenter: Experimenter) -> None:
    """Tries plain rules on each problem, picks at most one for each kind of problem, and tests it on unseen deals."""
    design = experimenter.design
    study = experimenter.study
    options = [(problem, *variant) for problem in _problems(study) for variant in _variants(problem, study)]
    arms = [logged_arm(design, name, rules, [problem.players], _TRYING) for problem, name, rules in options]
    experimenter.play("Trying plain rules", {_TRIED: list({arm.name: arm for arm in arms}.values())})

    helpful: dict[str, list[_Option]] = {}
    for (problem, _, rules), arm in zip(options, arms):
        then = _worst(_TRIED.arms(study)[arm.name], problem, study)
        if not then:
            continue
        left = max(then.severity, 0) / problem.severity
        if left < _HELPS:
            changes = {key: new for key, (_, new) in differences(study.ruleset, rules).items()}
            helpful.setdefault(problem.kind, [_Option(1.0, {})]).append(_Option(left, changes))
    best = min(itertools.product(*helpful.values()), key=_cost)

    unseen = replace(design, seed=derived_seed(design.seed, 13))
    tests = []
    for kind, option in zip(helpful, best):
        if option.changes:
            test = logged_arm(unseen, "", changed(study.ruleset, option.changes), design.counts, _TESTING)
            tests.append(replace(test, name=kind))
    experimenter.play("Testing plain rules", {REMEDIES: tests})


def _cost(options: tuple[_Option, ...]) -> float:
    """Returns what these options leave of their problems, plus a charge for each rule that they change.

    A designer must be able to print them all, so the cost is infinite if two give one key different values.
    """
    settings = {setting for option in options for setting in option.changes.items()}
    if len({key for key, _ in settings}) < len(settings):
        return math.inf
    return sum(option.left for option in options) + _A_RULE * len(settings)


def logged_arm(design: Design, name: str, ruleset: Ruleset, counts: Sequence[int], looks: float) -> Arm:
    """Strong play under other rules, with the logs that tension is measured from."""
    games = design.games_in_looks(looks) * len(counts)
    plan = replace(design, ruleset=ruleset, counts=counts).strong
    return Arm(f"{name}/{counts[0]}p", replace(plan, shard_games=max(games // 2, 1)), games)


_TRIED = Experiment("plain_rules", results_only=False)
REMEDIES = Experiment("remedies", follow_up=_find_remedies, results_only=False)


def were_remedies_sought(study: Study, kind: str) -> bool:
    """Returns whether the study tried any rule for the worst problem of that kind.

    Other tolerances than the study's own may find a problem that it tried nothing for.
    """
    tried = study.runs.get(_TRIED.name, {})
    problems = problems_among(study.checked(kind))
    if not problems:
        return False
    worst = problems[0]
    return any(f"{name}/{worst.players}p" in tried for name in _rules_for(worst, study.ruleset))


def remedy_for(study: Study, kind: str) -> Remedy | None:
    """The rule for the worst problem of that kind, if it clearly helped on unseen deals and made no new problem."""
    run = REMEDIES.arms(study).get(kind)
    problem = problems_among(study.checked(kind))[0]
    if not run:
        return None
    then = _worst(run, problem, study)
    if not then or then.severity > _HELPS * problem.severity:
        return None

    checks = checked(run, study.tolerances, "strong")
    if broken(study.checked(), checks):
        return None
    same_check = next(check for check in checks if check.id == problem.id)
    if not same_check.differs_from(problem):
        return None
    left = [check for check in checks if check.kind == kind and check.verdict != "fine"]
    return Remedy(run.run.ruleset, problem, then, left)
