"""Ways to win, by restricted play: one player is committed to a route, at a table of the reference."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from analysis.checks.estimates import Figures
from analysis.checks.verdicts import Band, with_verdicts
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment, Experimenter
from analysis.experiments.outcomes import by_name, changes_against, outcomes_of
from analysis.experiments.study import Study
from analysis.learning.tuning_folder import retuned
from analysis.reference.challengers import commitment, leaning
from analysis.stats.intervals import ALPHA, interval
from sims.players.player import Player

NAMES = ("rusher", "gourmet", "builder", "objectives", "majorities", "pigeons", "blocker")
_TUNING_SHARE = 1 / 2  # of the study's games, for each route at each table


def _committed(design: Design) -> Iterator[tuple[int, Player]]:
    for count in design.counts:
        has_pigeons = design.ruleset.pigeon_deck and design.ruleset.square(count).pigeons.any()
        for route in NAMES:
            if route != "pigeons" or has_pigeons:
                yield count, leaning(design.reference, route, design.ruleset, [count])


def _arm(design: Design, count: int, player: Player, games: int) -> Arm:
    return Arm.at_table(player.name, design.strong.with_focal_player(player), count, games)


def _tune_routes(experimenter: Experimenter) -> None:
    design = experimenter.design
    arms = []
    for count, player in _committed(design):
        tuning = replace(design, counts=[count], games=design.share(_TUNING_SHARE))
        style = retuned(player, tuning, experimenter.study.store, pinned=tuple(commitment(player.name)))
        arms.append(_arm(design, count, replace(player, style=style), design.looks(8)))
    experimenter.play("Ways to win", {TUNED_ROUTES: arms})


ROUTES = Experiment("routes", lambda design: (_arm(design, *each, design.looks(1.5)) for each in _committed(design)))
TUNED_ROUTES = Experiment("tuned_routes", follow_up=_tune_routes)


def ways_to_win(study: Study) -> list[Figures]:
    """Each route's win share, and the number that are viable. Only a tuned route can be shown not to be."""
    tuned = outcomes_of(TUNED_ROUTES, study, by_name)
    arms = tuned or outcomes_of(ROUTES, study, by_name)
    if not arms:
        return []
    table = changes_against(study.reference.focal_outcomes, arms, "win", "route").drop(columns=["before", "after"])
    table[["estimate", "low", "high"]] = table[["estimate", "low", "high"]].add(1 / table["players"], axis=0).clip(0, 1)
    floor = study.tolerances.viable / table["players"]
    low, high = interval(table, "percent", 2 * ALPHA / len(NAMES))  # each bound is used on its own
    table = table.assign(viable=np.select([low >= floor, (high < floor) & bool(tuned)], ["yes", "no"], "unsure"))
    counted = table.assign(
        estimate=table["estimate"] >= floor, low=table["viable"] == "yes", high=table["viable"] != "no"
    )
    counted = counted.groupby("players", as_index=False).agg(
        {"estimate": "sum", "low": "sum", "high": "sum", "deals": "min", "games": "sum"}
    )
    band = Band(study.tolerances.routes, np.inf, 1.0)
    counted = with_verdicts(counted, "whole", band, bounds=lambda _: (counted["low"], counted["high"]))
    return [
        Figures("route_win_share", "share", ("route",), table.assign(tuned=bool(tuned)), "experiment", play="strong"),
        Figures("viable_routes", "whole", (), counted, "experiment", kind="strategy", play="strong"),
    ]
