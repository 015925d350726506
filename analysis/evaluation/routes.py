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
    """Yields each table size with a player that is committed to each route that the rules offer."""
    for count in design.counts:
        has_pigeons = design.ruleset.pigeon_deck and design.ruleset.square(count).pigeons.any()
        for route in NAMES:
            if route != "pigeons" or has_pigeons:
                yield count, leaning(design.reference, route, design.ruleset, [count])


def _arm(design: Design, count: int, player: Player, games: int) -> Arm:
    return Arm.at_table(player.name, design.strong.with_focal_player(player), count, games)


def _untuned_arms(design: Design) -> Iterator[Arm]:
    for count, player in _committed(design):
        yield _arm(design, count, player, design.games_in_looks(1.5))


def _tune_routes(experimenter: Experimenter) -> None:
    design = experimenter.design
    arms = []
    for count, player in _committed(design):
        tuning = replace(design, counts=[count], games=design.share_of_games(_TUNING_SHARE))
        style = retuned(player, tuning, experimenter.study.store, pinned=tuple(commitment(player.name)))
        arms.append(_arm(design, count, replace(player, style=style), design.games_in_looks(8)))
    experimenter.play("Ways to win", {TUNED_ROUTES: arms})


ROUTES = Experiment("routes", _untuned_arms)
TUNED_ROUTES = Experiment("tuned_routes", follow_up=_tune_routes)


def ways_to_win(study: Study) -> list[Figures]:
    """Measures each route's win share, and counts the viable routes. Only a tuned one can be shown not to be viable."""
    tuned = outcomes_of(TUNED_ROUTES, study, by_name)
    arms = tuned or outcomes_of(ROUTES, study, by_name)
    if not arms:
        return []

    table = changes_against(study.reference.focal_outcomes, arms, "win", "route")
    table = table.drop(columns=["before", "after"])
    columns = ["estimate", "low", "high"]
    even_share = 1 / table["players"]
    table[columns] = table[columns].add(even_share, axis=0).clip(0, 1)

    floor = study.tolerances.viable / table["players"]
    low, high = interval(table, "percent", 2 * ALPHA / len(NAMES))  # each bound is used on its own
    is_viable = low >= floor
    is_ruled_out = (high < floor) & bool(tuned)
    table = table.assign(viable=np.select([is_viable, is_ruled_out], ["yes", "no"], "unsure"))

    # The count is at least that of the routes that are surely viable, and at most that of those that may be.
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
