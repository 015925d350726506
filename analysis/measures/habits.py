"""What winners do differently from the others."""

from typing import Any

import pandas as pd

from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, each_of, measure
from analysis.stats.intervals import FEWEST_DEALS

HABITS = ("opened", "tiles", "income", "pigeons_drawn", "coins_spent", "built_for_others")
OUTCOMES = ("winners", "others")


def _with_outcome(rows: pd.DataFrame, ranks: pd.Series) -> pd.DataFrame:
    return rows.assign(outcome=pd.Categorical.from_codes((ranks > 1).astype(int), OUTCOMES))


@measure("points", "outcome", "habit")
def habit(logs: Logs) -> Observations:
    rows = _with_outcome(logs.seats[["at", "players"]], logs.seats["rank"])
    return each_of(rows, "habit", {name: logs.seats[name] for name in HABITS})


@measure("points", "outcome", "round")
def income_by_round(logs: Logs) -> Observations:
    return Observations(_with_outcome(logs.rounds, logs.of_seat(logs.rounds, "rank")), logs.rounds["income"])


def is_tip(table: pd.DataFrame, players: int, unit: str) -> Any:
    """Marks the best row for a player count, if it is clearly better than even."""
    best = table[(table["players"] == players) & (table["deals"] >= FEWEST_DEALS)].nlargest(1, "estimate")
    return table.index.isin(best.index[best["low"] > (1 / players if unit == "share" else 0)])


MEASURES = (
    habit,
    income_by_round,
)
