"""A game is bought by people who are not experts. These are the other tables that a brief may have to suit."""

from dataclasses import replace

from analysis.checks.catalogue import CHECK_NAMED
from analysis.checks.estimates import Estimate, Play
from analysis.checks.observing import checked_measures, judged, targeted
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment, Experimenter
from analysis.experiments.study import Study
from analysis.measures.measure import Measure
from analysis.measures.measured_run import Derived, MeasuredRun
from analysis.measures.seats import seat_win_share
from analysis.measures.strategies import UNDERDOG
from sims.players.player import Player
from sims.runs.plan import Plan

_SHARDS = 4  # of an underdog's games, which are played alone, so that no worker is left idle


def levels_for(targets: Tolerances) -> list[Play]:
    """Returns the tables that these targets need. Strong play is always one, since it must never be spoiled."""
    levels: list[Play] = ["strong"]
    if "middling" in targets.audience:
        levels.append("middling")
    if targets.underdog:
        levels.append("underdog")
    return levels


def plan_at(level: Play, design: Design) -> Plan:
    middling = Player.of_style("balanced")
    if level != "underdog":
        return design.tables_of(middling) if level == "middling" else design.strong
    weaker = Player(UNDERDOG, style=middling.style)
    lineups = [[weaker] + [design.reference] * (count - 1) for count in design.counts]
    return Plan.of_lineups(design.ruleset, lineups, design.seed)


def id_prefix(level: Play) -> str:
    return "middling_" if level == "middling" else ""


def measures_at(level: Play, targets: Tolerances) -> list[Measure | Derived]:
    """Middling play is judged on its seats, and on the stated targets if it is the first audience."""
    measures = checked_measures(level)
    if level == "middling":
        stated = targets.model_fields_set if targets.audience[0] == level else set()
        keys = {measure: {limit.key for limit in CHECK_NAMED[measure.name].tolerances} for measure in measures}
        measures = [measure for measure in measures if measure is seat_win_share or keys[measure] & stated]
    if level == targets.audience[0]:
        measures += targeted(targets)
    return list(dict.fromkeys(measures))


def checks_at(level: Play, run: MeasuredRun, targets: Tolerances) -> list[Estimate]:
    checks = judged(run, measures_at(level, targets), targets, level)
    return [replace(check, id=id_prefix(level) + check.id) for check in checks]


def _play_the_underdog(experimenter: Experimenter) -> None:
    design = experimenter.design
    games = design.share_of_games(1 if experimenter.study.tolerances.underdog else 1 / 12)
    plan = replace(plan_at("underdog", design), shard_games=max(games // _SHARDS, 1))
    experimenter.play("An underdog", {UNDERDOG_PLAY: [Arm(UNDERDOG, plan, games)]})


UNDERDOG_PLAY = Experiment(UNDERDOG, follow_up=_play_the_underdog, results_only=False)
MIDDLING_PLAY = Experiment(
    "middling", lambda design: [Arm("middling", plan_at("middling", design), design.games)], results_only=False
)
OTHER_LEVELS: dict[Play, Experiment] = {"middling": MIDDLING_PLAY, "underdog": UNDERDOG_PLAY}


def audience_checks(study: Study) -> list[Estimate]:
    """Returns the verdicts of whichever of those tables the study has played."""
    checks = []
    for level, experiment in OTHER_LEVELS.items():
        for run in experiment.arms(study).values():
            checks += checks_at(level, run, study.tolerances)
    return checks
