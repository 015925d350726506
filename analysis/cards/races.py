"""A race that plain games show is confirmed by a ban: one strong player goes without the whole set."""

import pandas as pd

from analysis.checks.estimates import Figures, problems_among
from analysis.experiments.experiment import Arm, Experiment, Experimenter
from analysis.experiments.outcomes import by_name, outcomes_of, shares
from analysis.experiments.study import Study
from analysis.measures.races import race, restaurant_sets
from sims.players.player import Player

_MOST_BANS = 4


def _ban_the_sets(experimenter: Experimenter) -> None:
    design = experimenter.design
    style = design.reference.style
    assert style
    arms = []
    for problem in problems_among(experimenter.study.checked("race"))[:_MOST_BANS]:
        cards = [f"restaurant/{name}" for name in restaurant_sets(design.ruleset)[problem.about]]
        misser = Player("misser", style=style.model_copy(update={"without": (*style.without, *cards)}))
        plan = design.strong.with_focal_player(misser)
        arms.append(Arm.at_table(problem.about, plan, problem.players, design.games_in_looks(2)))
    experimenter.play("Testing a race", {RACES: arms})


RACES = Experiment("races", follow_up=_ban_the_sets)


def race_bans(study: Study) -> Figures:
    """The wins of a player who goes without each set that looked like a race, as a multiple of an even share."""
    table = shares(outcomes_of(RACES, study, by_name), "win", "race")
    for column in ("estimate", "low", "high", "error"):
        table[column] *= table["players"]
    return Figures("race_ban", "multiple", ("race",), table, "experiment", play="strong")


def race_figures(study: Study) -> Figures:
    """Those who miss a set may only have had poor hands. So a race stays in doubt if its ban may cost little."""
    figures = study.observe(race)
    if not RACES.arms(study):
        return figures
    bans = race_bans(study).table
    cheap = bans[bans["high"] >= (1 + study.tolerances.race) / 2]
    table = figures.table
    is_doubted = pd.MultiIndex.from_frame(table[["players", "race"]]).isin(list(zip(cheap["players"], cheap["race"])))
    verdicts = table["verdict"].mask(is_doubted & (table["verdict"] == "problem"), "inconclusive")
    return figures._replace(table=table.assign(verdict=verdicts))
