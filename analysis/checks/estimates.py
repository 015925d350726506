"""A figure with its interval and its verdict: all of a finding but the words."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import pandas as pd

from analysis.stats.intervals import FEWEST_DEALS


@dataclass(frozen=True)
class Estimate:
    id: str
    estimate: float
    low: float
    high: float
    games: int
    verdict: str  # problem, fine, inconclusive or info
    more_games: int | None  # about how many more would settle an inconclusive verdict
    basis: str  # observed, or experiment
    tolerance: tuple[float | None, float | None] | None
    unit: str = field(repr=False)
    players: int = field(repr=False)
    subject: dict[str, Any] = field(repr=False)
    severity: float = field(repr=False)
    moved: bool | None = field(repr=False)  # for a change between two runs: whether it is clearly not 0
    row: dict[str, Any] = field(repr=False, compare=False)  # every column of its table

    @property
    def measure(self) -> str:
        return self.id.partition("/")[0]

    @property
    def is_too_high(self) -> bool:
        ceiling = self.tolerance[1] if self.tolerance else None
        return ceiling is not None and self.estimate > ceiling

    @property
    def is_solid(self) -> bool:
        return self.games >= FEWEST_DEALS


class Figures(NamedTuple):
    """A table with the columns players, its keys, estimate, low, high and games; and what names its rows."""

    name: str
    unit: str
    keys: tuple[str, ...]
    table: pd.DataFrame
    basis: str
    run_games: int = 0  # what a verdict's `more_games` is counted from

    def estimates(self) -> list[Estimate]:
        """One for each row that has an interval."""
        return [self._estimate(row) for row in self.table.to_dict("records") if math.isfinite(row["low"] + row["high"])]

    def _estimate(self, row: dict[str, Any]) -> Estimate:
        subject, verdict = {key: row[key] for key in self.keys}, row.get("verdict", "info")
        return Estimate(
            id="/".join([self.name, f"{row['players']}p", *map(str, subject.values())]),
            estimate=row["estimate"],
            low=row["low"],
            high=row["high"],
            games=int(row["games"]),
            verdict=verdict,
            more_games=_rounded(self.run_games * max(row["growth"] - 1, 0.1)) if verdict == "inconclusive" else None,
            basis=self.basis,
            tolerance=None if verdict == "info" else (_finite(row["floor"]), _finite(row["ceiling"])),
            unit=self.unit,
            players=int(row["players"]),
            subject=subject,
            severity=row.get("severity", 0.0),
            moved=row.get("moved"),
            row=row,
        )


AnyEstimate = TypeVar("AnyEstimate", bound=Estimate)


def problems_among(estimates: Iterable[AnyEstimate]) -> list[AnyEstimate]:
    """Worst first."""
    return sorted((each for each in estimates if each.verdict == "problem"), key=lambda each: -each.severity)


def _finite(bound: float) -> float | None:
    return round(bound, 9) if math.isfinite(bound) else None


def _rounded(games: float) -> int:
    return max(int(float(f"{games:.2g}")), 10)
