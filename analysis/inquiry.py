"""A run as the chapters question it: in one language, against one set of tolerances."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from analysis.charts.chart import colour_of
from analysis.findings import Band, judged
from analysis.intervals import share_interval
from analysis.logs import Logs
from analysis.tally import Measure, Seen, measure, tally
from analysis.tolerances import Tolerances
from analysis.wording import Words
from sims.runs.run import Run

EXPERIMENTS = "experiments"  # a study's other runs are kept in this folder of its main run


@measure("points")
def _every_game(logs: Logs) -> Seen:
    return Seen(logs.games, np.ones(len(logs.games)))


Judge = Callable[["Inquiry", pd.DataFrame], Band | None]
JUDGES: dict[Measure, Judge] = {}


def judges(measure: Measure) -> Callable[[Judge], Judge]:
    """Gives a measure its tolerance."""
    return lambda judge: JUDGES.setdefault(measure, judge)


@dataclass
class Inquiry:
    run: Run
    tolerances: Tolerances = field(default_factory=Tolerances)
    lang: str = "en"

    def __post_init__(self) -> None:
        self.words = Words(self.lang, self.run.ruleset)
        self._experiments: dict[str, Inquiry] = {}

    @cached_property
    def counts(self) -> list[int]:
        """The player counts that were played."""
        return sorted(self.games_by_count)

    @cached_property
    def games_by_count(self) -> dict[int, int]:
        table = self.table(_every_game)
        return dict(zip(table["players"].tolist(), table["games"].tolist()))

    @property
    def detailed_games(self) -> int:
        """How many games the tables `rounds` and `terraces` cover."""
        return min(len(self.run), self.run.manifest["plan"]["detailed_games"])

    @property
    def player_colours(self) -> dict[str, str]:
        return {name: colour_of(index) for index, name in enumerate(self.run.players)}

    def table(self, measure: Measure) -> pd.DataFrame:
        table = tally(self.run, [measure])[measure]
        band = JUDGES[measure](self, table) if measure in JUDGES and len(table) else None
        return judged(table, measure.unit, band)

    def distribution(self, measure: Measure, step: int = 1) -> pd.DataFrame:
        """The share of games with each value of a measure's one key, the empty values between included."""
        (key,), seen = measure.keys, self.table(measure)
        parts = []
        for whole in self.table(_every_game).itertuples():
            mine = seen[seen["players"] == whole.players].set_index(key)["games"]
            games = mine.reindex(range(mine.index.min(), mine.index.max() + 1, step), fill_value=0)
            part = pd.DataFrame(
                {"players": whole.players, key: games.index, "estimate": games.to_numpy() / whole.games}
            )
            # As if a deal's games were all alike, which is the most that clustering can cost.
            part["low"], part["high"] = share_interval(part["estimate"], np.zeros(len(part)), whole.deals)
            parts.append(part)
        return pd.concat(parts, ignore_index=True)

    def experiments(self, prefix: str) -> dict[str, "Inquiry"]:
        """The study's other runs whose names start with a prefix, by the rest of their name."""
        found = {}
        for path in sorted((self.run.path / EXPERIMENTS).glob(f"{prefix}*/manifest.json")):
            name = path.parent.name
            if name not in self._experiments:
                self._experiments[name] = Inquiry(Run(path.parent), self.tolerances, self.lang)
            found[name.removeprefix(prefix)] = self._experiments[name]
        return found

    def experiment(self, name: str) -> "Inquiry | None":
        return self.experiments(name).get("")
