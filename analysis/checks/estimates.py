"""A figure with its interval and its verdict: all of a finding but the words."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import pandas as pd

from analysis.stats.intervals import ALPHA, FEWEST_DEALS, critical

VERDICTS = ("problem", "inconclusive", "fine")  # worst first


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
    name: str = field(repr=False)  # of its measure, without any prefix
    kind: str = field(repr=False)  # of problem that it can show; empty if none
    play: str = field(repr=False)  # whose games: strong, mixed, middling, or empty for those of a user's own run
    row: dict[str, Any] = field(repr=False, compare=False)  # every column of its table

    @property
    def measure(self) -> str:
        return self.id.partition("/")[0]

    @property
    def about(self) -> str:
        """The seat or card that a problem of its kind is about, or `all`."""
        return str(self.subject.get(self.kind, "all"))

    @property
    def is_too_high(self) -> bool:
        ceiling = self.tolerance[1] if self.tolerance else None
        return ceiling is not None and self.estimate > ceiling

    def differs_from(self, other: "Estimate", tolerance: float) -> bool:
        """By more than the tolerance, and with intervals that do not overlap."""
        return abs(self.estimate - other.estimate) > tolerance and (self.low > other.high or self.high < other.low)

    @property
    def is_solid(self) -> bool:
        return self.row.get("deals", self.games) >= FEWEST_DEALS

    @property
    def margin(self) -> float:
        """Half of the interval's width."""
        return (self.high - self.low) / 2

    @property
    def sign(self) -> int:
        """1 or −1 if it is clearly above or below 0, and otherwise 0."""
        return self.is_solid * ((self.low > 0) - (self.high < 0))

    def sign_among(self, many: int) -> int:
        """Its sign, allowing for how many figures it was picked from."""
        return self.sign * bool(abs(self.estimate) > _widening(many) * self.margin)

    def clearly_above(self, other: "Estimate", pairs: int = 1) -> bool:
        """As if the two were independent, and allowing for how many pairs they were picked from."""
        gap, margin = self.estimate - other.estimate, math.hypot(self.margin, other.margin)
        return self.is_solid and other.is_solid and bool(gap > _widening(pairs) * margin)


def _widening(many: int) -> float:
    return critical(math.inf, ALPHA / many) / critical(math.inf, ALPHA)


class Figures(NamedTuple):
    """A table with the columns players, its keys, estimate, low, high and games; and what names its rows."""

    name: str
    unit: str
    keys: tuple[str, ...]
    table: pd.DataFrame
    basis: str
    run_games: int = 0  # what a verdict's `more_games` is counted from; 0 for the row's own games
    kind: str = ""
    play: str = ""
    prefix: str = ""  # keeps apart the ids of one measure in different games

    def estimates(self) -> list[Estimate]:
        """One for each row that has an interval, or a bound on one side."""
        rows = self.table.to_dict("records")
        return [self._estimate(row) for row in rows if math.isfinite(row["low"]) or math.isfinite(row["high"])]

    def _estimate(self, row: dict[str, Any]) -> Estimate:
        subject, verdict = {key: row[key] for key in self.keys}, row.get("verdict", "info")
        return Estimate(
            id="/".join([self.prefix + self.name, f"{row['players']}p", *map(str, subject.values())]),
            estimate=row["estimate"],
            low=row["low"],
            high=row["high"],
            games=int(row["games"]),
            verdict=verdict,
            more_games=_rounded((self.run_games or row["games"]) * max(row["growth"] - 1, 0.1))
            if verdict == "inconclusive"
            else None,
            basis=self.basis,
            tolerance=None if verdict == "info" else (_finite(row["floor"]), _finite(row["ceiling"])),
            unit=self.unit,
            players=int(row["players"]),
            subject=subject,
            severity=row.get("severity", 0.0),
            moved=row.get("moved"),
            name=self.name,
            kind=self.kind,
            play=self.play,
            row=row,
        )


AnyEstimate = TypeVar("AnyEstimate", bound=Estimate)


def problems_among(estimates: Iterable[AnyEstimate]) -> list[AnyEstimate]:
    """Worst first."""
    return sorted((each for each in estimates if each.verdict == "problem"), key=lambda each: -each.severity)


def clear_extremes(estimates: Iterable[AnyEstimate]) -> tuple[AnyEstimate, AnyEstimate] | None:
    """The lowest and the highest, unless chance could explain the gap between the extremes of so many."""
    solid = sorted((each for each in estimates if each.is_solid), key=lambda each: each.estimate)
    is_clear = len(solid) > 1 and solid[-1].clearly_above(solid[0], math.comb(len(solid), 2))
    return (solid[0], solid[-1]) if is_clear else None


def worst_at_each_table(estimates: Iterable[AnyEstimate]) -> dict[int, AnyEstimate]:
    """By player count. An open verdict is worse than any that is fine."""
    judged = [each for each in estimates if each.verdict in VERDICTS]
    ranked = sorted(judged, key=lambda each: (-VERDICTS.index(each.verdict), each.severity))
    return dict(sorted({each.players: each for each in ranked}.items()))


def by_problem(estimates: Iterable[AnyEstimate]) -> dict[tuple[str, str], list[AnyEstimate]]:
    """The problems of the game by kind and subject, worst first, each with the estimates that show it."""
    grouped: dict[tuple[str, str], list[AnyEstimate]] = {}
    for each in problems_among(estimates):
        if each.kind:
            grouped.setdefault((each.kind, each.about), []).append(each)
    return grouped


def _finite(bound: float) -> float | None:
    return round(bound, 9) if math.isfinite(bound) else None


def _rounded(games: float) -> int:
    return max(int(float(f"{games:.2g}")), 10)
