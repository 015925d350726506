"""The causes of a study's problems. A cause is a printed number or rule whose change takes much of a problem away.

A survey of the levers names the suspects, and each is then played alone. The best are played together, as a remedy.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from analysis.checks.estimates import Estimate, broken, by_problem, figure_id
from analysis.checks.observing import checked
from analysis.evaluation.evaluation import Evaluation
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment, Experimenter
from analysis.experiments.study import Study
from analysis.levers.brief import Brief, last_rounds_to_try
from analysis.levers.forecast import Forecast
from analysis.levers.moves import (
    BACK,
    Move,
    awkwardness,
    felt_at,
    moves_from,
    moves_to_the_box,
    playable,
    rule_of,
)
from analysis.levers.survey import Survey, Surveyor
from analysis.measures.endings import mean_rounds
from analysis.measures.measured_run import MeasuredRun
from analysis.measures.races import copies_of, restaurant_sets
from analysis.pricing.reprints import Changes
from analysis.stats.screening import shrunk
from analysis.study.lever_effects import watched_ids
from sims.rules.keys import differences, values_by_key
from sims.rules.loading import changed
from sims.rules.schema import Ruleset
from sims.runs.plan import derived_seed

_SURVEY = {"quick": 0.45, "full": 2.0}  # as a share of strong play's games
_FEWEST_GAMES = 1000  # of strong play; a smaller study's survey would hardly move each lever
_LOOKS = {"quick": 4, "full": 12}  # for each suspect
_SUSPECTS = 2  # for each problem
_MOST_PROBLEMS = 5
_SUSPICIOUS = 2.0  # standard errors
_USUALLY_MUCH = 0.15  # of a problem
_MUCH = {"race": 0.5}  # those who miss win so seldom that less would hardly show
_MOST_STEPS = 3
_THRIFT = 0.15  # a study offers whatever helps, and leaves it to `balance` to find the fewest changes

Problem = list[Estimate]  # the figures that show it, worst first


class Cause(NamedTuple):
    ruleset: Ruleset  # with the cause removed
    run: MeasuredRun
    changes: Changes
    then: Estimate | None  # the problem's figure under those rules. A race that is over has none
    share: float  # of the problem that goes


def problems_of_play(study: Study) -> list[Problem]:
    """Returns the problems that are not about one card: any race, and then the worst first. The seats are one."""
    problems: dict[tuple[str, str], Problem] = {}
    for (kind, about), evidence in by_problem(Evaluation(study).of_play()).items():
        if not evidence[0].card:
            problems.setdefault((kind, "all" if kind == "seat" else about), []).extend(evidence)
    return sorted(problems.values(), key=lambda problem: problem[0].kind != "race")


def _find_causes(experimenter: Experimenter) -> None:
    design = experimenter.design
    study = experimenter.study
    if design.games < _FEWEST_GAMES:
        return
    problems = problems_of_play(study)[:_MOST_PROBLEMS]
    tables = [problem[0].players for problem in sorted(problems, key=lambda problem: problem[0].kind != "seat")]
    count = tables[0] if tables else max(design.counts)

    moves = _moves(study, design)
    surveyor = Surveyor(Brief.of(study.tolerances).with_any_length, study.store)
    unseen = replace(design, seed=derived_seed(design.seed, 11))
    survey = surveyor.survey(unseen, moves, count, design.share_of_games(_SURVEY[design.depth]))
    study.survey = survey.only(watched_ids(count)).model_dump(mode="json")

    arms: dict[str, Arm] = {}
    for problem in problems:
        worst = problem[0]
        known = _more_copies(worst, design.ruleset) if worst.kind == "race" else []
        for changes in _suspects(problem, survey, moves, design.ruleset, known):
            # A race is the likeliest cause of the other problems too, so it gets the games to show that.
            arm = _arm(design, changes, worst.players, 2 if changes in known else 1)
            arms.setdefault(arm.name, arm)
    experimenter.play("Testing the causes", {CAUSES: list(arms.values())})
    steps = _first_steps(study, problems, count)
    experimenter.play("Testing a remedy", {REMEDY: [_arm(design, changes, count) for changes in steps]})


CAUSES = Experiment("causes", follow_up=_find_causes, results_only=False)
REMEDY = Experiment("remedy", results_only=False)
_FORMER = Experiment("remedies", results_only=False)  # the plain rules that a study of an earlier release played


def _moves(study: Study, design: Design) -> list[Move]:
    ruleset = design.ruleset
    rounds = max(length.estimate for length in study.observe(mean_rounds).estimates())
    lasts = last_rounds_to_try(ruleset, study.tolerances, study.checked("target"), rounds)
    undoing = moves_to_the_box(ruleset)
    others = [move for move in moves_from(ruleset, design.counts, lasts) if move.steps < 2 or "end_" in move.lever]
    others = [move for move in others if all(move.changes != back.changes for back in undoing)]
    return [move for move in undoing + others if playable(ruleset, move.changes)]


def _more_copies(race: Estimate, ruleset: Ruleset) -> list[Changes]:
    """Gives each card of a race as many more copies as it takes for them to go round."""
    names = restaurant_sets(ruleset)[race.about]
    more = math.ceil((race.players - copies_of(names, ruleset)) / len(names))
    changes = {f"restaurants.{name}.copies": ruleset.restaurants[name].copies + more for name in names}
    return [changes] if playable(ruleset, changes) else []


def _suspects(
    problem: Problem, survey: Survey, moves: list[Move], ruleset: Ruleset, known: list[Changes]
) -> list[Changes]:
    """Picks the moves that the survey finds most helpful, no two of one card. A variant's own edits go first."""
    worst = problem[0]
    evidence = [figure for figure in problem if figure.players == worst.players and figure.name == worst.name]
    helps = np.zeros(len(survey.moves))
    for figure in evidence:
        effects, errors = survey.on(figure_id(figure.name, survey.players, figure.subject.values()))
        helps += (-1 if figure.is_too_high else 1) * effects / errors / len(evidence) ** 0.5
    values = values_by_key(ruleset)
    steps = np.array([move.steps for move in survey.moves])
    merits = helps * np.minimum(steps, 2) ** 0.5 / [awkwardness(move.changes, values) ** 0.5 for move in survey.moves]
    ranked = [survey.moves[place] for place in np.argsort(-merits, kind="stable") if helps[place] > _SUSPICIOUS]

    edits = [move for move in ranked + moves if move.way == BACK and felt_at(worst.players, move.changes)]
    suspects = list({move.lever: move.changes for move in edits}.values())[:_SUSPECTS]
    wanted = len(suspects) + _SUSPECTS
    suspects += [changes for changes in known if changes not in suspects]
    for move in ranked:
        if move.steps > 1 and worst.kind not in ("length", "ending", "target"):
            continue
        taken = {rule_of(key) for changes in suspects for key in changes}
        is_new = taken.isdisjoint(map(rule_of, move.changes))
        if len(suspects) < wanted and is_new and felt_at(worst.players, move.changes):
            suspects.append(move.changes)
    return suspects


def _arm(design: Design, changes: Changes, count: int, times: int = 1) -> Arm:
    games = design.games_in_looks(times * _LOOKS[design.depth])
    plan = replace(design, ruleset=changed(design.ruleset, changes), counts=[count]).strong
    name = ", ".join(f"{key}={value}" for key, value in changes.items())
    return Arm(f"{name}/{count}p", replace(plan, shard_games=design.games_in_looks(2)), games)


def _first_steps(study: Study, problems: list[Problem], count: int) -> list[Changes]:
    """Takes the first step of `balance` among the causes that were found. Each set of changes holds the one before."""
    brief = Brief.of(study.tolerances)
    causes = [cause for problem in problems if problem[0].players == count for cause in causes_of(study, problem)]
    runs = {id(cause.run): cause for cause in causes if not any(map(brief.targets.is_locked, cause.changes))}.values()
    printed = [check for check in checked(study.reference, brief.with_any_length, "strong") if check.players == count]

    effects = np.zeros((len(runs), len(printed)))
    for row, cause in enumerate(runs):
        after = {check.id: check for check in checked(cause.run, brief.with_any_length, "strong")}
        for column, check in enumerate(printed):
            then = after.get(check.id)
            if then:
                effects[row, column] = shrunk(np.array(then.estimate - check.estimate), np.array(then.error))
            elif check.kind == "race":
                effects[row, column] = 1 - check.estimate
    moves = [Move("", "", cause.changes) for cause in runs]
    forecast = Forecast(brief, printed, values_by_key(study.ruleset), {}, printed, moves, effects, thrift=_THRIFT)
    (taken,) = forecast.choices(_MOST_STEPS)
    steps = [forecast.outcome(taken[:size])[1] for size in range(1, len(taken) + 1)]
    return [changes for changes in steps if playable(study.ruleset, changes)]


def figure_in(run: MeasuredRun, problem: Estimate, study: Study) -> Estimate | None:
    """Returns a problem's figure in other games. That may be of another seat, or another race, if one is worse."""
    kind = None if problem.kind == "target" else problem.kind
    checks = [check for check in checked(run, study.tolerances, "strong", kind) if check.players == problem.players]
    alike = [check for check in checks if check.id == problem.id or _takes_its_place(check, problem)]
    return max(alike, key=lambda check: check.severity, default=None)


def _takes_its_place(check: Estimate, problem: Estimate) -> bool:
    return check.kind == problem.kind and (check.kind == "seat" or (check.kind == "race" and check.severity > 0))


def _cause(run: MeasuredRun, problem: Estimate, study: Study, pairs: int) -> Cause | None:
    """Returns what this run's rules do for a problem, if they clearly take much of it away."""
    ruleset = run.run.ruleset
    changes = {key: new for key, (_, new) in differences(study.ruleset, ruleset).items()}
    then = figure_in(run, problem, study)
    if not then:
        return Cause(ruleset, run, changes, None, 1.0) if problem.kind == "race" else None
    share = 1 - max(then.severity, 0) / problem.severity
    # Another seat may now be the worst, so the two are compared by how far out they lie.
    as_far_out = problem.estimate + (then.severity - problem.severity) * problem.scale
    moved = replace(then, estimate=as_far_out)
    is_clear = moved.differs_from(problem, pairs=pairs)
    return (
        Cause(ruleset, run, changes, then, share)
        if is_clear and share >= _MUCH.get(problem.kind, _USUALLY_MUCH)
        else None
    )


def causes_of(study: Study, problem: Problem) -> list[Cause]:
    """Returns a problem's confirmed causes, largest first. A variant's own edit heads any of about its size."""
    worst = problem[0]
    runs = [run for run in (CAUSES.arms(study) | _FORMER.arms(study)).values() if worst.players in run.counts]
    causes = [cause for cause in (_cause(run, worst, study, len(runs)) for run in runs) if cause]
    edits = [move.changes for move in moves_to_the_box(study.ruleset)]

    def size(cause: Cause) -> float:
        is_an_edit = any(edit == cause.changes for edit in edits)
        doubt = cause.then.margin / worst.scale / worst.severity if cause.then else 0.01
        return cause.share + is_an_edit * 1.5 * doubt

    distinct: list[Cause] = []
    for cause in sorted(causes, key=size, reverse=True):
        if all(cause.changes.keys().isdisjoint(larger.changes) for larger in distinct):
            distinct.append(cause)
    return distinct


def remedy_steps(study: Study) -> list[MeasuredRun]:
    """Returns the remedy's runs, while each further change clearly helps with a problem and makes no new one."""
    problems = [problem[0] for problem in problems_of_play(study)]
    steps: list[MeasuredRun] = []
    for run in REMEDY.arms(study).values():
        before = [figure_in(steps[-1], problem, study) if steps else problem for problem in problems]
        left = [figure for figure in before if figure and figure.severity > 0 and figure.players in run.counts]
        helps = any(_cause(run, figure, study, 1) for figure in left)
        if not helps or broken(study.checked(), checked(run, study.tolerances, "strong")):
            break
        steps.append(run)
    return steps
