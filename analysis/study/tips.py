"""Rules of thumb, each followed by one middling player at the largest table. The best are tested on unseen deals."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from analysis.checks.estimates import Figures
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment, Lab
from analysis.experiments.outcomes import by_name, changes_against, outcomes_of
from analysis.experiments.study import Study
from analysis.measures.endings import mean_rounds
from analysis.measures.measured_run import MeasuredRun
from analysis.measures.strategies import first_restaurant_win_share
from analysis.stats.intervals import ALPHA, FEWEST_DEALS, interval
from sims.players.player import Player
from sims.runs.plan import Intervention, derived_seed

_PLAIN = "plain"
_SIZES = {"quick": (2, 6), "full": (6, 25)}  # in first looks: for trying each tip, and for testing the best

_TOPICS = {  # of each rule; one tip on each is tested again
    "keep_until": "objectives", "always_share": "objectives", "income_is_worth": "income",
    "end_whenever": "ending", "end_with_lead": "ending", "pigeon_is_worth": "pigeons", "open_first": "opening",
    "contest_decor": "majorities", "contest_halves": "majorities", "contest_counts": "majorities",
}  # fmt: skip


class Tip(NamedTuple):
    rule: str
    number: float | str  # what its sentence fills in
    weights: dict[str, float] | None = None
    intervention: Intervention | None = None


def _tips(strong: MeasuredRun, count: int) -> Iterator[Tip]:
    for round in _rounds(strong, count, (0.4, 0.7)):
        yield Tip("keep_until", round, intervention=Intervention(sharing_from=round + 1))
    yield Tip("always_share", "", intervention=Intervention(sharing_from=1))
    for points in (0.5, 1.2, 1.6):
        yield Tip("income_is_worth", points, {"income": points})
    yield Tip("end_whenever", "", {"lead_needed": -1000})
    yield Tip("end_with_lead", 8, {"lead_needed": 8})
    yield Tip("contest_decor", "", {"majority": 2, "majority_halves": 0.25, "majority_others": 0.5})
    yield Tip("contest_halves", "", {"majority_halves": 2.5})
    yield Tip("contest_counts", "", {"majority_others": 2.5})
    if strong.run.ruleset.pigeon_deck:
        yield Tip("pigeon_is_worth", 5, {"pigeon": 5})
    firsts = strong.mean(first_restaurant_win_share)
    for name in firsts[firsts["players"] == count].nlargest(1, "low")["restaurant"]:
        yield Tip("open_first", name, intervention=Intervention(first_restaurant=name))


def topic_of(tip: str) -> str:
    """From a tip's name in a table, such as `keep_until:5`."""
    return _TOPICS[tip.partition(":")[0]]


def _rounds(strong: MeasuredRun, count: int, shares: tuple[float, ...]) -> list[int]:
    length = strong.mean(mean_rounds).set_index("players")["estimate"][count]
    return sorted({max(round(length * share), 1) for share in shares})


def _arms(design: Design, tips: list[Tip], games: int) -> list[Arm]:
    middling, count = Player.of_style("balanced"), max(design.counts)
    assert middling.style
    plans = {_PLAIN: (plain := design.tables_of(middling))}
    for tip in tips:
        style = middling.style.model_copy(update={"weights": middling.style.weights | (tip.weights or {})})
        plan = (
            replace(plain, intervention=tip.intervention)
            if tip.intervention
            else plain.with_focal_player(Player("follower", style=style))
        )
        plans[f"{tip.rule}:{tip.number}"] = plan
    return [Arm.at_table(name, plan, count, games) for name, plan in plans.items()]


def _test_tips(lab: Lab) -> None:
    design, (trying, testing) = lab.design, _SIZES[lab.design.depth]
    tips = {f"{each.rule}:{each.number}": each for each in _tips(lab.study.reference, max(design.counts))}
    lab.play("Trying tips", {TIP_TRIALS: _arms(design, list(tips.values()), design.looks(trying))})
    # Lead shows a gain in fewer games than wins do.
    tried = _gains(TIP_TRIALS, lab.study, "lead").query("estimate > 0").sort_values("estimate")
    best = {topic_of(name): tips[name] for name in tried["tip"]}
    unseen = replace(design, seed=derived_seed(design.seed, 5))
    lab.play("Testing tips", {TIPS: _arms(unseen, list(best.values()), design.looks(testing))})


def _raise_incomes(lab: Lab) -> None:
    design, count = lab.design, max(lab.design.counts)
    rounds, games = _rounds(lab.study.reference, count, (0, 0.3, 0.55, 0.8)), design.looks(_SIZES[design.depth][0])
    plans = {str(round): replace(design.strong, intervention=Intervention(raise_in=round)) for round in rounds}
    lab.play("Income", {INCOME: [Arm.at_table(name, plan, count, games) for name, plan in plans.items()]})


TIP_TRIALS, TIPS = Experiment("tip_trials"), Experiment("tips", follow_up=_test_tips)
INCOME = Experiment("income", follow_up=_raise_incomes)


def tip_gains(study: Study) -> list[Figures]:
    """Each tip's change in wins at its first try; then the best ones' on unseen deals, and if each `is_advice`."""
    if not TIPS.arms(study):
        return []
    tried, tested = (_gains(each, study, "win") for each in (TIP_TRIALS, TIPS))
    low, _ = interval(tested, "edge", min(2 * ALPHA / max(len(tested), 1), ALPHA))
    tested = tested.assign(is_advice=(low > 0) & (tested["deals"] >= FEWEST_DEALS))
    return [
        Figures(name, "edge", ("tip",), table, "experiment", play="middling")
        for name, table in (("tip_trial", tried), ("tip_gain", tested))
    ]


def income_worths(study: Study) -> list[Figures]:
    """The lead that one more income brings, by the round from which it is had."""
    if not (arms := outcomes_of(INCOME, study, lambda _, run: run.intervention.raise_in)):
        return []
    table = changes_against(study.reference.focal_outcomes, arms, "lead", "round")
    return [Figures("income_worth", "points", ("round",), table, "experiment", play="strong")]


def _gains(experiment: Experiment, study: Study, column: str) -> pd.DataFrame:
    arms = outcomes_of(experiment, study, by_name)
    plain = arms.pop(next(key for key in arms if key[0] == _PLAIN))
    return changes_against(plain, arms, column, "tip")
