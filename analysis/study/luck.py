"""Luck and skill: how much of a result each deck explains, and how often each level of player beats the one below."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pandas as pd

from analysis.checks.estimates import Figures
from analysis.experiments.design import Design
from analysis.experiments.experiment import Arm, Experiment
from analysis.experiments.study import Study
from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, each_of
from analysis.measures.measured_run import joint_means
from analysis.measures.strategies import player_win_share
from sims.players.player import Player
from sims.runs.plan import SOURCES, Intervention, Plan

DECKS = ("resources", "objectives", "pigeons", "majority")
_HELD_FIXED = ("none", *DECKS)


def _one_deck_fixed(design: Design) -> Iterator[Arm]:
    for fixed in _HELD_FIXED:
        intervention = Intervention(reshuffled=tuple(source for source in SOURCES if source != fixed))
        yield Arm(fixed, replace(design.mixed, intervention=intervention), design.share_of_games(2 / 3))


LUCK = Experiment("luck", _one_deck_fixed)


def variance_shares(study: Study) -> list[Figures]:
    """First-order Sobol indices of a seat's lead: its correlation with the same game when one source is fixed."""
    arms = LUCK.arms(study)
    if set(arms) != set(_HELD_FIXED):
        return []

    def observe(base: Logs, none_fixed: Logs, *one_fixed: Logs) -> Observations:
        lead = base.seats["lead"]
        unlucky = none_fixed.seats["lead"]
        shares = {"players": lead * unlucky}
        shares |= {deck: lead * (logs.seats["lead"] - unlucky) for deck, logs in zip(DECKS, one_fixed)}
        shares["rest"] = lead * lead - sum(shares.values())
        seen = each_of(base.seats[["at", "players"]], "cause", shares)
        return seen._replace(weights=pd.concat([lead * lead] * len(shares)))

    table = joint_means([study.styles.run, *(arms[name].run for name in _HELD_FIXED)], "edge", ("cause",), observe)
    return [Figures("variance_share", "share", ("cause",), table, "experiment", play=study.styles_play)]


def _rung(design: Design, number: int, stronger: str, weaker: str, counts: Sequence[int], share: float) -> Arm:
    """Returns the arm in which one stronger player sits at tables of a weaker one."""
    lineups = [[Player.of_style(stronger), *[Player.of_style(weaker)] * (count - 1)] for count in counts]
    return Arm(str(number), Plan.of_lineups(design.ruleset, lineups, design.seed), design.share_of_games(share))


def _lower_rungs(design: Design) -> Iterator[Arm]:
    yield _rung(design, 1, "balanced", "random", design.counts, 1 / 10)
    yield _rung(design, 2, "champion", "balanced", design.counts, 1 / 10)
    yield _rung(design, 4, "expert", "champion", design.counts, 1 / 10)


def _top_rungs(design: Design) -> Iterator[Arm]:
    yield _rung(design, 3, "search", "champion", design.counts[-1:], 1 / 200)
    yield _rung(design, 5, "master", "expert", design.counts[-1:], 1 / 100)


LADDER = Experiment("ladder", _lower_rungs)
TOP_RUNGS = Experiment("top_rung", _top_rungs)


def ladder(study: Study) -> list[Figures]:
    """The stronger player's win share on each rung that was played."""
    tables = []
    for _, rung in sorted((LADDER.arms(study) | TOP_RUNGS.arms(study)).items()):
        stronger, weaker = rung.run.players
        table = rung.mean(player_win_share)
        tables.append(table[table["player"] == stronger].assign(rival=weaker))
    if not tables:
        return []
    table = pd.concat(tables)
    players = tuple(dict.fromkeys([*table["rival"], *table["player"]]))
    return [Figures("ladder", "share", ("player", "rival"), table, "experiment", played_by=players)]
