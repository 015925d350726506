"""Strong play, stronger play, and the skill ladder: each level of player at a table of the level below."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pandas as pd

from analysis.checks import evidence
from analysis.checks.estimates import Figures
from analysis.checks.evidence import Evidence
from analysis.experiments.experiment import Arm, Design, Experiment
from analysis.measures.strategies import player_win_share
from sims.players.player import Player
from sims.runs.folder import digest
from sims.runs.plan import Plan


def _rung(design: Design, number: int, stronger: str, weaker: str, counts: Sequence[int], share: float) -> Arm:
    lineups = [[Player.of_style(stronger), *[Player.of_style(weaker)] * (count - 1)] for count in counts]
    plan = Plan.of_lineups(design.ruleset, lineups, design.seed)
    is_trained = any(player.style and player.style.learned for player in plan.players)
    folder = f"ladder-{number}" + f"-{digest(plan.described())[:8]}" * is_trained  # a later release may train it anew
    return Arm(str(number), folder, plan, design.share(share))


def _lower_rungs(design: Design) -> Iterator[Arm]:
    yield _rung(design, 1, "balanced", "random", design.counts, 1 / 20)
    yield _rung(design, 2, "champion", "balanced", design.counts, 1 / 20)
    yield _rung(design, 4, "expert", "champion", design.counts, 1 / 20)


def _top_rungs(design: Design) -> Iterator[Arm]:
    yield _rung(design, 3, "search", "champion", design.counts[-1:], 1 / 400)
    yield _rung(design, 5, "master", "expert", design.counts[-1:], 1 / 200)


def strong_arm(design: Design, share: float = 1 / 2) -> Arm:
    return Arm(evidence.STRONG, f"strong{design.suffix}", design.strong, design.share(share))


def _searching_table(design: Design) -> Iterator[Arm]:
    plan = design.tables_of(Player.of_style("search"))
    yield Arm.at_table("search", "search", plan, max(design.counts), design.share(1 / 400))


def _experts_table(design: Design) -> Iterator[Arm]:
    """A check on a reference that is not a trained player itself."""
    if not (design.reference.style and design.reference.style.learned):
        plan = replace(design.tables_of(Player.of_style("expert")), detailed_games=0)
        yield Arm("expert", f"experts-{digest(plan.described())[:8]}", plan, design.share(1 / 10))


STRONG = Experiment(evidence.STRONG, lambda design: [strong_arm(design)])
LADDER = Experiment("ladder", _lower_rungs)
TOP_RUNG = Experiment("top_rung", _top_rungs)
EXPERTS = Experiment("experts", _experts_table)
SEARCHING = Experiment("searching", _searching_table)


def ladder(study: Evidence) -> list[Figures]:
    """The stronger player's win share on each rung that was played."""
    tables = []
    for _, rung in sorted((LADDER.arms(study) | TOP_RUNG.arms(study)).items()):
        (stronger, weaker), table = rung.run.players, rung.table(player_win_share)
        kept = table.loc[table["player"] == stronger]
        tables.append(kept.assign(rival=weaker, verdict="info"))
    return [Figures("ladder", "share", ("player", "rival"), pd.concat(tables), "experiment")] if tables else []
