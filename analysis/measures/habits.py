"""What winners do differently from the others."""

import pandas as pd

from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, each_of, measure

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


MEASURES = (
    habit,
    income_by_round,
)
