"""What reviewers say of the boxed game, each claim turned into a figure and a threshold."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from analysis.checks.estimates import Figures
from analysis.checks.evidence import Evidence
from analysis.experiments import bans, cards, luck, skill
from analysis.experiments.experiment import FEWEST_GAMES, Arm, Design, Experiment
from analysis.measures.tension import close_finish, early_income_win_share
from sims.rules.loading import SHIPPED, load_ruleset


def _study_of_the_box(design: Design) -> Iterator[Arm]:
    if design.ruleset.name in SHIPPED:
        boxed = load_ruleset("published")
        study = Design(boxed, design.players, boxed.player_counts, design.games // 2 + FEWEST_GAMES, design.seed)
        largest = replace(study, counts=boxed.player_counts[-1:])
        experiments = {
            luck.LUCK: list(luck.LUCK.declare(study)),
            skill.STRONG: [skill.strong_arm(largest, 1 / 5)],
            bans.BANS: list(cards.twisted(largest, "banned", [f"pigeon/{name}" for name in boxed.pigeon_cards])),
        }
        yield Arm("claims", "claims", study.mixed, study.games, experiments)


CLAIMS = Experiment("claims", _study_of_the_box)


class Ruling(NamedTuple):
    claim: str
    outcome: str  # holds, fails, open or depends
    figures: Figures


def _ruling(claim: str, figures: Figures, holds: bool, fails: bool) -> Ruling:
    return Ruling(claim, "holds" if holds else "fails" if fails else "open", figures)


def rulings(boxed: Evidence) -> Iterator[Ruling]:
    """`boxed` is the experiment's one arm."""
    for shares in luck.variance_shares(boxed):
        # The share rises with the gap in skill at the table, so no pool of players can settle this one.
        yield Ruling("luck", "depends", shares._replace(table=shares.table.query("cause == 'players'")))

    close = boxed.figures(close_finish)
    three, others = close.table.query("players == 3"), close.table.query("players != 3")
    yield _ruling("three", close, three["low"].min() > others["high"].max(), three["high"].max() < others["low"].max())

    for costs in bans.ban_costs(boxed)[:1]:
        is_crowd = costs.table["mechanic"] == "pigeon/crowd"
        crowd, rest = costs.table[is_crowd], costs.table[~is_crowd]
        yield _ruling("crowd", costs, crowd["high"].max() < rest["low"].min(), crowd["low"].min() > rest["high"].min())

    early = boxed.figures(early_income_win_share)
    halfway = (1 + 1 / early.table["players"]) / 2
    yield _ruling("income", early, (early.table["low"] > halfway).all(), (early.table["high"] < halfway).all())
