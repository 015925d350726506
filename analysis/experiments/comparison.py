"""Two arms on the same deals: what moved, and what did not."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from analysis.checks.tolerances import Tolerances
from analysis.checks.verdicts import Band, judged
from analysis.measures.board import pigeon_played
from analysis.measures.endings import end_reason_share, mean_rounds
from analysis.measures.majorities import card_decides, majorities_decide
from analysis.measures.means import paired_changes
from analysis.measures.measure import Measure
from analysis.measures.objectives import objective_claimed, objective_payout
from analysis.measures.seats import seat_win_share
from analysis.measures.strategies import mean_score, player_win_share, restaurant_opened
from analysis.measures.tension import winning_margin
from analysis.stats.intervals import ALPHA, FEWEST_DEALS, mean_interval
from sims.runs.plan import Plan
from sims.runs.run import Run
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers

ARMS = ("before", "after")
CANDIDATE = "candidate"  # the name of the player that differs between the arms
_FIRST_LOOK = 1000  # games


HEADLINES = (seat_win_share, player_win_share, end_reason_share)  # what `precision` is about
QUESTIONS = {
    "moved_seats": (seat_win_share,),
    "moved_players": (player_win_share,),
    "moved_endings": (mean_rounds, end_reason_share, mean_score, winning_margin, majorities_decide),
    "moved_cards": (objective_claimed, objective_payout, restaurant_opened, card_decides, pigeon_played),
}
COMPARED = [each for measures in QUESTIONS.values() for each in measures]


@dataclass(frozen=True)
class Comparison:
    before: Run
    after: Run
    alpha: float = ALPHA

    def changes(self, measures: Sequence[Measure] = COMPARED, among: int = 1) -> dict[Measure, pd.DataFrame]:
        """`moved` holds family-wise, over every row of every measure in that many comparisons."""
        tables = paired_changes(self.before, self.after, measures)
        family = max(sum(map(len, tables.values())), 1) * among
        for table in tables.values():
            columns = table["estimate"], table["error"], table["deals"]
            table["low"], table["high"] = mean_interval(*columns, self.alpha)
            low, high = mean_interval(*columns, self.alpha / family)
            table["moved"] = ((low > 0) | (high < 0)) & (table["deals"] >= FEWEST_DEALS)
        return tables

    def sized_changes(
        self, tolerances: Tolerances, measures: Sequence[Measure] = COMPARED
    ) -> dict[Measure, pd.DataFrame]:
        """`changes`, each with a verdict on whether it is too large to ignore, for better or worse."""
        tables = self.changes(measures)
        family = sum(map(len, tables.values()))
        for each, table in tables.items():
            small = (
                tolerances.share
                if each.unit == "share"
                else tolerances.length
                if each is mean_rounds
                else tolerances.points
            )
            alpha = self.alpha * max(len(table), 1) / family
            tables[each] = judged(table, change_unit(each), Band(-small, small, small), alpha)
        return tables


def change_unit(measure: Measure) -> str:
    return "edge" if measure.unit == "share" else "gain"


def pairing_gains(changes: dict[Measure, pd.DataFrame]) -> pd.DataFrame:
    """How many times more games independent arms would need. Empty if both arms played the very same games."""
    table = pd.concat([changes[each] for each in (*HEADLINES, mean_rounds)])
    table = table.loc[(table["unpaired_error"] > 0) & (table["error"] > 0), table.columns != "verdict"]
    return table.assign(gain=(table["unpaired_error"] / table["error"]) ** 2)


def _looks(most: int) -> Iterator[tuple[int, float]]:
    """Games and error rate at each look. The rates sum to ALPHA, so an interval holds whenever play stops."""
    for look in itertools.count(1):
        games = min(_FIRST_LOOK << look - 1, most)
        yield games, ALPHA / (look * (look + 1))
        if games == most:
            return


def play_arms(plans: list[Plan], games: int, precision: float | None, folder: Path, workers: Workers) -> Comparison:
    """With a precision, `games` is the most that may be played."""
    for size, alpha in _looks(games) if precision else [(games, ALPHA)]:
        before, after = play_runs([RunSpec(plan, size, folder / arm) for plan, arm in zip(plans, ARMS)], workers)
        comparison = Comparison(before, after, alpha)
        # A resumed folder may be ahead of this look, and must be judged at its own.
        if precision and len(before) <= size and half_width(comparison) <= precision:
            break
    return comparison


def half_width(comparison: Comparison) -> float:
    return max(float((table["high"] - table["low"]).max()) / 2 for table in comparison.changes(HEADLINES).values())
