"""The skill ladder: each level of player at a table of the level below."""

from collections.abc import Iterator, Sequence

import pandas as pd

from analysis.checks.estimates import Figures
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment
from analysis.experiments.study import Study
from analysis.measures.strategies import player_win_share
from sims.players.player import Player
from sims.runs.plan import Plan


def _rung(design: Design, number: int, stronger: str, weaker: str, counts: Sequence[int], share: float) -> Arm:
    lineups = [[Player.of_style(stronger), *[Player.of_style(weaker)] * (count - 1)] for count in counts]
    return Arm(str(number), Plan.of_lineups(design.ruleset, lineups, design.seed), design.share(share))


def _lower_rungs(design: Design) -> Iterator[Arm]:
    yield _rung(design, 1, "balanced", "random", design.counts, 1 / 10)
    yield _rung(design, 2, "champion", "balanced", design.counts, 1 / 10)
    yield _rung(design, 4, "expert", "champion", design.counts, 1 / 10)


def _top_rungs(design: Design) -> Iterator[Arm]:
    yield _rung(design, 3, "search", "champion", design.counts[-1:], 1 / 200)
    yield _rung(design, 5, "master", "expert", design.counts[-1:], 1 / 100)


LADDER, TOP_RUNGS = Experiment("ladder", _lower_rungs), Experiment("top_rung", _top_rungs)


def ladder(study: Study) -> list[Figures]:
    """The stronger player's win share on each rung that was played."""
    found = []
    for _, rung in sorted((LADDER.arms(study) | TOP_RUNGS.arms(study)).items()):
        (stronger, weaker), table = rung.run.players, rung.mean(player_win_share)
        found.append(table[table["player"] == stronger].assign(rival=weaker))
    if not found:
        return []
    table = pd.concat(found)
    players = tuple(dict.fromkeys([*table["rival"], *table["player"]]))
    return [Figures("ladder", "share", ("player", "rival"), table, "experiment", played_by=players)]
