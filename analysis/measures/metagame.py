"""Ratings, cycles and the equilibrium mix of styles, from who finishes ahead of whom."""

import itertools
from collections.abc import Callable

import numpy as np
import pandas as pd

from analysis.measures.logs import SKILL_LEVELS, Logs
from analysis.measures.measure import Observations, measure
from analysis.measures.measured_run import MeasuredRun
from analysis.measures.strategies import finishes_ahead, meetings
from analysis.stats.intervals import ALPHA, FEWEST_DEALS, interval
from analysis.stats.ratings import Duels
from sims.runs.run import Run

_GROUPS = 97  # deals are resampled in this many groups; a prime, so that no plan's cycle falls in step


@measure("points", "player", "rival", "group")
def _grouped_meetings(logs: Logs) -> Observations:
    rows, values, *_ = meetings(logs)
    return Observations(rows.assign(group=np.asarray(logs.of_game(rows, "deal")) % _GROUPS), values)


class Metagame:
    """The ratings and best mixes of a run's players, at each player count that had enough deals, if any had."""

    def __init__(self, measured: MeasuredRun) -> None:
        run = measured.run
        table = measured.mean(_grouped_meetings)
        originals = _originals(run)
        self._measured = measured
        self.has_rivals = not table.empty
        self._duels: dict[int, Duels] = {}
        for count, part in table.groupby("players"):
            if part["group"].nunique() >= FEWEST_DEALS:
                self._duels[int(count)] = Duels.of(part)
        self._pooled = {count: duels.pooled(originals) for count, duels in self._duels.items() if duels.all_met}
        styles = [name for name in run.players if originals[name] not in SKILL_LEVELS]
        self._styles = styles if len(styles) > 1 else run.players

    def ratings(self) -> pd.DataFrame:
        return self._by_count(self._duels, Duels.ratings)

    def equilibrium(self) -> pd.DataFrame:
        return self._by_count(self._pooled, lambda duels: duels.equilibrium(self._styles))

    def best_response(self) -> pd.DataFrame:
        return self._by_count(self._pooled, lambda duels: duels.best_response(self._styles))

    def cycles(self) -> pd.DataFrame:
        """Returns each set of three players that clearly beat one another in a circle."""
        table = self._measured.mean(finishes_ahead)
        low, _ = interval(table, "share", 2 * ALPHA / max(len(table), 1))  # each pair has two rows
        cycles = []
        for count, part in table[(low > 0.5) & (table["deals"] >= FEWEST_DEALS)].groupby("players"):
            beats = set(zip(part["player"], part["rival"]))
            for a, b, c in itertools.permutations(self._measured.run.players, 3):
                if a < min(b, c) and {(a, b), (b, c), (c, a)} <= beats:
                    cycles.append((count, a, b, c))
        return pd.DataFrame(cycles, columns=["players", "first", "second", "third"])

    def _by_count(self, duels: dict[int, Duels], table_of: Callable[[Duels], pd.DataFrame]) -> pd.DataFrame:
        games = self._measured.games_by_count
        tables = [table_of(at_count).assign(players=count, games=games[count]) for count, at_count in duels.items()]
        return pd.concat(tables or [pd.DataFrame()])


def _originals(run: Run) -> dict[str, str]:
    """For each player, the first that plays exactly as it does."""
    habits = [player | {"name": "", "source": ""} for player in run.manifest["players"]]
    return {name: run.players[habits.index(habit)] for name, habit in zip(run.players, habits)}


MEASURES = (_grouped_meetings, finishes_ahead)
