"""Rules of thumb, each followed by one middling player at the largest table.

The best are tested on unseen deals. Those that win more there are the guide, which is then played as a whole.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from analysis.checks.estimates import Figures
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment, Experimenter
from analysis.experiments.outcomes import by_name, changes_against, outcomes_of, shares
from analysis.experiments.study import Study
from analysis.measures.endings import mean_rounds
from analysis.measures.measured_run import MeasuredRun
from analysis.stats.intervals import ALPHA, FEWEST_DEALS, interval
from sims.players.player import Player
from sims.runs.plan import Intervention, Plan, derived_seed

_PLAIN = "plain"
_SIZES = {"quick": (2, 10), "full": (6, 25)}  # in first looks: for trying each tip, and for testing the best

_MOST_TESTED = 6

_TOPICS = {  # of each rule, in stored studies too; one tip on each may be tested again
    "keep_until": "objectives", "always_share": "objectives", "half_hearted": "chasing", "income_is_worth": "income",
    "end_whenever": "ending", "end_with_lead": "ending", "pigeon_is_worth": "pigeons",
    "open_first": "opening", "first_income": "opening", "collect_for_the_best": "collecting",
    "do_not_save": "collecting", "cheap_rows": "rows", "face_your_aims": "sites",
    "contest_all": "majorities", "contest_decor": "majorities", "contest_halves": "majorities",
    "contest_counts": "majorities", "income_until": "opening", "never_open": "passing", "build_your_own": "passing",
}  # fmt: skip


class Tip(NamedTuple):
    rule: str
    number: float | str  # what its sentence fills in
    weights: dict[str, float] | None = None
    intervention: dict[str, int | str] | None = None

    @property
    def name(self) -> str:
        return f"{self.rule}:{self.number}"


def _tips(strong: MeasuredRun, count: int) -> Iterator[Tip]:
    """Yields only rules that a person can follow to the letter. A shift in a player's weights is none."""
    ruleset = strong.run.ruleset
    for round in _rounds(strong, count, (0.5,)):
        yield Tip("keep_until", round, intervention={"sharing_from": round + 1})
    yield Tip("always_share", "", intervention={"sharing_from": 1})
    yield Tip("end_whenever", "", {"lead_needed": -1000})
    yield Tip("end_with_lead", 8, {"lead_needed": 8})

    deck = {name: card for name, card in sorted(ruleset.restaurants.items()) if card.copies}
    by_income = sorted(deck, key=lambda name: deck[name].income)
    for income in sorted({card.income for card in deck.values()})[1:4]:
        yield Tip("first_income", income, intervention={"first_income": income})
        for round in _rounds(strong, count, (0.5,)):
            yield Tip("income_until", f"{income}/{round}", intervention={"first_income": income, "first_until": round})
    if len(deck) > 1:
        yield Tip("open_first", by_income[-1], intervention={"first_restaurant": by_income[-1]})
        yield Tip("never_open", by_income[0], intervention={"banned": f"restaurant/{by_income[0]}"})
    if ruleset.rules.build_for == "any":
        yield Tip("build_your_own", "", intervention={"banned": "building_for_others"})


def topic_of(tip: str) -> str:
    """Returns the topic of a tip, given its name in a table, such as `keep_until:5`."""
    return _TOPICS[tip.partition(":")[0]]


def _rounds(strong: MeasuredRun, count: int, parts: tuple[float, ...]) -> list[int]:
    """Returns the rounds that lie at these fractions of a game's mean length."""
    length = strong.mean(mean_rounds).set_index("players")["estimate"][count]
    return sorted({max(round(length * part), 1) for part in parts})


def _following(design: Design, tips: list[Tip]) -> Plan:
    """Returns a plan in which one `balanced` follows the tips and the others do not. With no tips, none differs."""
    middling = Player.of_style("balanced")
    assert middling.style
    weights = {name: value for tip in tips for name, value in (tip.weights or {}).items()}
    bans = {name: value for tip in tips for name, value in (tip.intervention or {}).items()}
    plan = replace(design.tables_of(middling), intervention=Intervention.model_validate(bans))
    style = middling.style.model_copy(update={"weights": middling.style.weights | weights})
    return plan.with_focal_player(Player("follower", style=style)) if weights else plan


def _arms(design: Design, tips: list[Tip], games: int) -> list[Arm]:
    plans = {_PLAIN: _following(design, [])} | {tip.name: _following(design, [tip]) for tip in tips}
    return [Arm.at_table(name, plan, max(design.counts), games) for name, plan in plans.items()]


def _test_tips(experimenter: Experimenter) -> None:
    """Tries every tip, tests the best of each topic on unseen deals, and then plays those that passed as one guide."""
    design = experimenter.design
    trying, testing = _SIZES[experimenter.design.depth]
    count = max(experimenter.design.counts)
    tips = {tip.name: tip for tip in _tips(experimenter.study.reference, count)}
    experimenter.play("Trying tips", {TIP_TRIALS: _arms(design, list(tips.values()), design.games_in_looks(trying))})

    gains = _gains(TIP_TRIALS, experimenter.study, "lead")  # lead shows a gain in fewer games than wins do
    helpful = gains.query("estimate > 0").sort_values("estimate", ascending=False)
    best_by_topic = helpful.assign(topic=helpful["tip"].map(topic_of)).drop_duplicates("topic")
    best = best_by_topic["tip"][:_MOST_TESTED]
    unseen = replace(design, seed=derived_seed(design.seed, 5))
    experimenter.play(
        "Testing tips", {TIPS: _arms(unseen, [tips[name] for name in best], design.games_in_looks(testing))}
    )

    advice = [tips[name] for name in _tested(experimenter.study).query("is_advice")["tip"]]
    if advice:
        plan = _following(replace(design, seed=derived_seed(design.seed, 14)), advice)
        experimenter.play(
            "Proving the guide", {GUIDE: [Arm.at_table("guide", plan, count, design.games_in_looks(testing))]}
        )


def _raise_incomes(experimenter: Experimenter) -> None:
    design = experimenter.design
    count = max(experimenter.design.counts)
    rounds = _rounds(experimenter.study.reference, count, (0, 0.3, 0.55, 0.8))
    games = design.games_in_looks(_SIZES[design.depth][0])
    plans = {str(round): replace(design.strong, intervention=Intervention(raise_in=round)) for round in rounds}
    experimenter.play("Income", {INCOME: [Arm.at_table(name, plan, count, games) for name, plan in plans.items()]})


TIP_TRIALS = Experiment("tip_trials")
TIPS = Experiment("tips", follow_up=_test_tips)
GUIDE = Experiment("guide")
INCOME = Experiment("income", follow_up=_raise_incomes)


def tip_gains(study: Study) -> list[Figures]:
    """Each tip's change in wins at its first try; then the best ones' on unseen deals, and if each `is_advice`."""
    if not TIPS.arms(study):
        return []
    tried = _gains(TIP_TRIALS, study, "win")
    tested = _tested(study)
    return [
        Figures("tip_trial", "edge", ("tip",), tried, "experiment", play="middling"),
        Figures("tip_gain", "edge", ("tip",), tested, "experiment", play="middling"),
    ]


def _tested(study: Study) -> pd.DataFrame:
    """Returns each tested tip's change in wins, and whether the gain is clear enough to be advice."""
    tested = _gains(TIPS, study, "win")
    low, _ = interval(tested, "edge", min(2 * ALPHA / max(len(tested), 1), ALPHA))
    return tested.assign(is_advice=(low > 0) & (tested["deals"] >= FEWEST_DEALS))


def guide_wins(study: Study) -> list[Figures]:
    """The win share of a player who follows all the advice, on deals that no tip was chosen on."""
    arms = outcomes_of(GUIDE, study, by_name)
    if not arms:
        return []
    return [Figures("guide_win_share", "share", (), shares(arms, "win", "arm"), "experiment", play="middling")]


def income_worths(study: Study) -> list[Figures]:
    """The lead that one more income brings, by the round from which it is had."""
    arms = outcomes_of(INCOME, study, lambda _, run: run.intervention.raise_in)
    if not arms:
        return []
    table = changes_against(study.reference.focal_outcomes, arms, "lead", "round")
    return [Figures("income_worth", "points", ("round",), table, "experiment", play="strong")]


def _gains(experiment: Experiment, study: Study, column: str) -> pd.DataFrame:
    arms = outcomes_of(experiment, study, by_name)
    plain = arms.pop(next(key for key in arms if key[0] == _PLAIN))
    return changes_against(plain, arms, column, "tip")
