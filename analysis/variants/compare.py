"""`compare`: rulesets or two players on the same deals, played until their shares are known closely enough."""

from pathlib import Path

import pandas as pd

from analysis.experiments.comparison import Comparison
from analysis.measures.board import pigeon_played
from analysis.measures.endings import end_reason_share, mean_rounds
from analysis.measures.majorities import card_decides, majorities_decide
from analysis.measures.measured_run import MeasuredRun, Tables
from analysis.measures.objectives import objective_claimed, objective_payout
from analysis.measures.seats import seat_win_share
from analysis.measures.strategies import mean_score, player_win_share, restaurant_opened
from analysis.measures.tension import winning_margin
from analysis.stats.intervals import ALPHA
from analysis.stats.significance import alpha_spending_looks
from sims.runs.folder import digest
from sims.runs.plan import Plan
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers

_FOLDERS = ("before", "after")
_FIRST_LOOK = 1000  # games

HEADLINES = (seat_win_share, player_win_share, end_reason_share)  # what `precision` is about
QUESTIONS = {
    "moved_seats": (seat_win_share,),
    "moved_players": (player_win_share,),
    "moved_endings": (mean_rounds, end_reason_share, mean_score, winning_margin, majorities_decide),
    "moved_cards": (objective_claimed, objective_payout, restaurant_opened, card_decides, pigeon_played),
}
COMPARED = [measure for measures in QUESTIONS.values() for measure in measures]


def play_comparisons(
    plans: list[Plan], games: int, precision: float | None, folder: Path, workers: Workers
) -> list[Comparison]:
    """Compares each later plan with the first. With a precision, `games` is the most that may be played."""
    drafts = [f"draft-{digest(plan.described())}" for plan in plans[len(_FOLDERS) :]]
    names = [*_FOLDERS, *drafts]
    looks = alpha_spending_looks(_FIRST_LOOK, games) if precision else [(games, ALPHA)]
    for size, alpha in looks:
        specs = {name: RunSpec(plan, size, folder / name) for plan, name in zip(plans, names)}
        played = play_runs(list(specs.values()), workers)
        runs = {name: MeasuredRun(run, workers) for name, run in zip(specs, played)}
        comparisons = [Comparison(runs[names[0]], runs[name], alpha) for name in names[1:]]
        if precision and max(map(half_width, comparisons)) <= precision:
            break
    return comparisons


def half_width(comparison: Comparison) -> float:
    """Returns half of the widest interval among the changes in the headline shares."""
    tables = comparison.changes(HEADLINES).values()
    return max(float((table["high"] - table["low"]).max()) / 2 for table in tables)


def pairing_gains(changes: Tables) -> pd.DataFrame:
    """Returns how many times more games independent arms would need: no rows if both played the same games."""
    table = pd.concat([changes[measure] for measure in (*HEADLINES, mean_rounds)])
    table = table.loc[(table["unpaired_error"] > 0) & (table["error"] > 0), table.columns != "verdict"]
    return table.assign(gain=(table["unpaired_error"] / table["error"]) ** 2)
