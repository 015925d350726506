"""A figure with its interval and its verdict: all of a finding but the words."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

import pandas as pd
from pydantic import TypeAdapter

from analysis.stats.intervals import ALPHA, FEWEST_DEALS, critical
from analysis.stats.significance import bonferroni_t_test

# A figure is `info` if it has no tolerance. A card or an area is `untested` if none of its figures has a verdict.
Verdict = Literal["problem", "inconclusive", "fine", "untested", "info"]
VERDICTS: tuple[Verdict, ...] = ("problem", "inconclusive", "fine")  # those that a figure can be given, worst first

Play = Literal["strong", "mixed", "middling", "underdog", ""]  # whose games; empty for a user's own run
MIXED_PREFIX = "mixed_"  # of the ids of the styles' figures, where they stand beside the reference's

# For each kind of problem that one card can have, the table of a ruleset that holds those cards.
DECKS = {
    "restaurant": "restaurants",
    "row": "rows",
    "pigeon": "pigeons",
    "objective": "objectives",
    "majority": "majority_cards",
}
Card = tuple[str, str]  # one of those kinds, and the card's key


@dataclass(frozen=True)
class Estimate:
    id: str
    estimate: float
    low: float
    high: float
    games: int
    verdict: Verdict
    more_games: int | None  # about how many more would settle an inconclusive verdict
    basis: str  # observed, or experiment
    tolerance: tuple[float | None, float | None] | None

    name: str = field(repr=False)  # of its measure, without any prefix
    unit: str = field(repr=False)
    players: int = field(repr=False)
    subject: dict[str, Any] = field(repr=False)  # the card, seat or round that it is about, by key
    kind: str = field(repr=False)  # of problem that it can show; empty if none
    play: Play = field(repr=False)
    deals: int = field(repr=False)

    severity: float = field(repr=False)  # how far it is outside its tolerance; negative inside
    shortfall: float = field(repr=False)  # the same, but at most 0 only if it is well inside
    scale: float = field(repr=False)  # a miss of this size has a severity of 1
    reference: float | None = field(repr=False)  # the ideal, such as an even share
    change: "Change | None" = field(repr=False)  # if it is the difference between two compared runs
    played_by: tuple[str, ...] = field(default=(), repr=False, kw_only=True)  # the players whose games it is from

    @property
    def measure(self) -> str:
        return self.id.partition("/")[0]

    @property
    def about(self) -> str:
        """The seat or card that a problem of its kind is about, or `all`. A target is about its figure."""
        if self.kind == "target":
            return "/".join([self.name, *map(str, self.subject.values())])
        return str(self.subject.get("majority_card" if self.kind == "majority" else self.kind, "all"))

    @property
    def card(self) -> Card | None:
        """The card that it tests."""
        return (self.kind, self.about) if self.kind in DECKS and self.subject else None

    @property
    def floor(self) -> float:
        if not self.tolerance or self.tolerance[0] is None:
            return -math.inf
        return self.tolerance[0]

    @property
    def ceiling(self) -> float:
        if not self.tolerance or self.tolerance[1] is None:
            return math.inf
        return self.tolerance[1]

    @property
    def is_too_high(self) -> bool:
        return self.estimate > self.ceiling

    @property
    def moved(self) -> bool:
        """Whether it is a change that is clearly not 0."""
        return bool(self.change and self.change.is_clear)

    @property
    def moved_far(self) -> bool:
        """Whether it is a change that is clearly not 0, and is beyond its tolerance."""
        return self.moved and self.severity > 0

    @property
    def has_enough_deals(self) -> bool:
        """Whether it rests on enough deals for its interval to be trusted."""
        return self.deals >= FEWEST_DEALS

    @property
    def margin(self) -> float:
        """Half of the interval's width."""
        return (self.high - self.low) / 2

    @property
    def sign(self) -> int:
        """1 or −1 if its interval lies above or below 0, and otherwise 0."""
        if not self.has_enough_deals or self.low <= 0 <= self.high:
            return 0
        return 1 if self.low > 0 else -1

    def sign_among(self, many: int) -> int:
        """Its sign, allowing for how many figures it was picked from."""
        return self.sign if bonferroni_t_test(self.estimate, self.error, among=many) else 0

    def differs_from(self, other: "Estimate", tolerance: float = 0.0, pairs: int = 1) -> bool:
        """Says whether two figures differ clearly, and by more than the tolerance.

        `pairs` is how many pairs the two were picked from. The two are taken to be independent, which is cautious
        where they share deals.
        """
        gap = self.estimate - other.estimate
        error = math.hypot(self.error, other.error)
        is_clear = self.has_enough_deals and other.has_enough_deals and bonferroni_t_test(gap, error, among=pairs)
        return bool(is_clear and abs(gap) > tolerance)

    def clearly_above(self, other: "Estimate", pairs: int = 1) -> bool:
        return self.estimate > other.estimate and self.differs_from(other, pairs=pairs)

    @property
    def error(self) -> float:
        return self.margin / critical(math.inf, ALPHA)


class Change(NamedTuple):
    before: float
    after: float
    is_clear: bool


class Figures(NamedTuple):
    """A table with the columns players, its keys, estimate, low, high and games; and what names its rows."""

    name: str
    unit: str
    keys: tuple[str, ...]
    table: pd.DataFrame
    basis: str
    run_games: int = 0  # what a verdict's `more_games` is counted from; 0 for the row's own games
    kind: str = ""
    play: Play = ""
    prefix: str = ""  # keeps apart the ids of one measure in different games
    played_by: tuple[str, ...] = ()  # where `play` does not say

    @property
    def measure(self) -> str:
        """The first part of its rows' ids."""
        return (MIXED_PREFIX if self.play == "mixed" else "") + self.prefix + self.name

    def where(self, rows: pd.Series) -> "Figures":
        return self._replace(table=self.table[rows])

    def estimates(self) -> list[Estimate]:
        """Makes an estimate of each row that has an interval, or a bound on one side."""
        rows = self.table.to_dict("records")
        return [self._estimate(row) for row in rows if math.isfinite(row["low"]) or math.isfinite(row["high"])]

    def _estimate(self, row: dict[str, Any]) -> Estimate:
        """Makes an estimate of one row of the table. An inconclusive one says how many more games may settle it."""
        subject = {key: row[key] for key in self.keys}
        verdict = row.get("verdict", "info")
        more_games = None
        if verdict == "inconclusive":
            games = self.run_games or row["games"]
            more_games = _rounded(games * max(row["growth"] - 1, 0.1))
        return Estimate(
            id=figure_id(self.measure, row["players"], subject.values()),
            estimate=row["estimate"],
            low=row["low"],
            high=row["high"],
            games=int(row["games"]),
            verdict=verdict,
            more_games=more_games,
            basis=self.basis,
            tolerance=None if verdict == "info" else (_finite(row["floor"]), _finite(row["ceiling"])),
            name=self.name,
            unit=self.unit,
            players=int(row["players"]),
            subject=subject,
            kind=self.kind,
            play=self.play,
            deals=int(row.get("deals", row["games"])),
            severity=row.get("severity", 0.0),
            shortfall=row.get("shortfall", 0.0),
            scale=row.get("scale", 1.0),
            reference=_finite(row.get("reference", math.nan)),
            change=Change(row["before"], row["after"], row["moved"]) if "moved" in row else None,
            played_by=self.played_by,
        )


def figure_id(measure: str, players: int, subject: Iterable[object] = ()) -> str:
    return "/".join([measure, f"{players}p", *map(str, subject)])


_ESTIMATES = TypeAdapter(list[Estimate])


def checks_as_data(checks: list[Estimate]) -> list[dict[str, Any]]:
    return list(_ESTIMATES.dump_python(checks, mode="json"))


def checks_from_data(data: object) -> list[Estimate]:
    return _ESTIMATES.validate_python(data)


def estimates_of(figures: Iterable[Figures]) -> list[Estimate]:
    return [estimate for table in figures for estimate in table.estimates()]


AnyEstimate = TypeVar("AnyEstimate", bound=Estimate)


def problems_among(estimates: Iterable[AnyEstimate]) -> list[AnyEstimate]:
    """Picks the estimates that are problems, worst first."""
    problems = [estimate for estimate in estimates if estimate.verdict == "problem"]
    return sorted(problems, key=lambda problem: -problem.severity)


def worst_verdict(estimates: Iterable[Estimate]) -> Verdict:
    """Returns the worst verdict among these figures, or `untested` if none has one."""
    verdicts = {estimate.verdict for estimate in estimates}
    for verdict in VERDICTS:
        if verdict in verdicts:
            return verdict
    return "untested"


def broken(before: Iterable[Estimate], after: Iterable[AnyEstimate]) -> list[AnyEstimate]:
    """The problems that a change brought about, worst first: those that were fine, or in doubt and clearly better.

    A card that was already beyond its tolerance was not sound, though there are too many cards to have convicted it.
    """
    old = {estimate.id: estimate for estimate in before}

    def was_sound(new: Estimate) -> bool:
        was = old.get(new.id)
        if not was or was.verdict == "problem" or (was.card and was.severity > 0):
            return False
        return was.verdict == "fine" or (was.severity < new.severity and new.differs_from(was))

    return [problem for problem in problems_among(after) if was_sound(problem)]


def clear_extremes(estimates: Iterable[AnyEstimate]) -> tuple[AnyEstimate, AnyEstimate] | None:
    """Returns the lowest and the highest estimate, unless chance could explain such a gap among so many."""
    well_measured = [estimate for estimate in estimates if estimate.has_enough_deals]
    if len(well_measured) < 2:
        return None
    well_measured.sort(key=lambda figure: figure.estimate)
    lowest = well_measured[0]
    highest = well_measured[-1]
    pairs = math.comb(len(well_measured), 2)
    return (lowest, highest) if highest.clearly_above(lowest, pairs) else None


def worst_at_each_table(estimates: Iterable[AnyEstimate]) -> dict[int, AnyEstimate]:
    """Picks the worst estimate for each player count. An open verdict is worse than any that is fine."""
    judged = [estimate for estimate in estimates if estimate.verdict in VERDICTS]
    judged.sort(key=lambda estimate: (-VERDICTS.index(estimate.verdict), estimate.severity))
    worst = {estimate.players: estimate for estimate in judged}  # the worst comes last, and stays
    return dict(sorted(worst.items()))


def by_problem(estimates: Iterable[AnyEstimate]) -> dict[tuple[str, str], list[AnyEstimate]]:
    """The problems of the game by kind and subject, worst first, each with the estimates that show it."""
    grouped: dict[tuple[str, str], list[AnyEstimate]] = {}
    for problem in problems_among(estimates):
        if problem.kind:
            grouped.setdefault((problem.kind, problem.about), []).append(problem)
    return grouped


def _finite(bound: float) -> float | None:
    return round(bound, 9) if math.isfinite(bound) else None


def _rounded(games: float) -> int:
    """Rounds to two significant figures, and to no fewer than 10."""
    return max(int(float(f"{games:.2g}")), 10)
