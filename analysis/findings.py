"""A finding: a question, one sentence, an effect with its interval, and a verdict."""

import html
import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analysis.intervals import ALPHA, FEWEST_DEALS, interval
from analysis.wording import Words

_STORED = ("id", "question", "text", "estimate", "low", "high", "games", "verdict", "more_games", "basis", "tolerance")


class Band(NamedTuple):
    """What is tolerated. Each field is one number, or one for each row; a row with NaN gets no verdict."""

    low: Any
    high: Any
    scale: float  # a miss of this size is a problem of severity 1
    reference: Any = math.nan  # the ideal, for sentences and charts


@dataclass(frozen=True)
class Finding:
    id: str
    question: str
    text: str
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
    lang: str = field(repr=False)

    @property
    def measure(self) -> str:
        return self.id.partition("/")[0]

    @property
    def label(self) -> str:
        """The verdict in words. A change beyond its tolerance may be welcome, so it is called large."""
        is_change = self.measure.startswith("change_in_") and self.verdict != "info"
        return Words(self.lang)(f"{'size' if is_change else 'verdict'}.{self.verdict}")

    @property
    def span(self) -> str:
        """The interval in words."""
        words = Words(self.lang)
        return words("common.span", low=words.number(self.low, self.unit), high=words.number(self.high, self.unit))

    @property
    def more(self) -> str:
        """What would settle an inconclusive verdict, in words."""
        return Words(self.lang)("common.more_games", games=self.more_games) if self.more_games else ""

    def _columns(self) -> tuple[str, str, str]:
        words = Words(self.lang)
        return (
            self.label,
            f"{self.text} {self.more}".strip(),
            words("common.interval", span=self.span),
        )

    def as_data(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _STORED}

    def __str__(self) -> str:
        return "[{}] {} ({})".format(*self._columns())

    def _repr_html_(self) -> str:
        return Findings([self])._repr_html_()


class Findings(list[Finding]):
    """A list of findings that can also be indexed by id, and that shows as a table in a notebook."""

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return {finding.id: finding for finding in self}[key]
        return Findings(super().__getitem__(key)) if isinstance(key, slice) else super().__getitem__(key)

    def of(self, measure: str) -> "Findings":
        return Findings(finding for finding in self if finding.measure == measure)

    @property
    def problems(self) -> "Findings":
        """Worst first."""
        return Findings(sorted((each for each in self if each.verdict == "problem"), key=lambda each: -each.severity))

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame([finding.as_data() for finding in self], columns=list(_STORED))

    def __str__(self) -> str:
        return "\n".join(map(str, self))

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left">{}</td>'
        rows = ("".join(cell.format(html.escape(text)) for text in finding._columns()) for finding in self)
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def judged(table: pd.DataFrame, unit: str, band: Band | None, alpha: float = ALPHA) -> pd.DataFrame:
    """Adds a verdict to each row. They hold family-wise (Bonferroni) over all the rows that get one."""
    if band is None:
        return table.assign(verdict="info")
    floor, ceiling = (np.broadcast_to(np.asarray(bound, float), len(table)) for bound in band[:2])
    tested, estimate = ~np.isnan(floor) & ~np.isnan(ceiling), table["estimate"].to_numpy()
    low, high = interval(table, unit, alpha / max(tested.sum(), 1))
    enough = table["deals"].to_numpy() >= FEWEST_DEALS
    outside, inside = enough & ((low > ceiling) | (high < floor)), enough & (low >= floor) & (high <= ceiling)
    verdict = np.select([~tested, outside, inside], ["info", "problem", "fine"], "inconclusive")
    miss = np.fmax(floor - estimate, estimate - ceiling)
    with np.errstate(all="ignore"):
        # The interval narrows as the root of the games, until it clears the nearer bound.
        towards = np.where((estimate - ceiling > floor - estimate) == (miss < 0), high - estimate, estimate - low)
        growth = np.fmin(towards / np.abs(miss), 30) ** 2
    growth = np.fmax(growth, FEWEST_DEALS / table["deals"].to_numpy())
    return table.assign(
        verdict=verdict, floor=floor, ceiling=ceiling, reference=band.reference,
        severity=np.nan_to_num(miss / max(band.scale, 1e-3)), growth=growth,
    )  # fmt: skip


def findings_of(
    name: str, unit: str, keys: tuple[str, ...], table: pd.DataFrame,
    words: Words, question: str, run_games: int, basis: str = "observed",
) -> Findings:  # fmt: skip
    """One for each row of a judged table that has an interval. The sentence is the message `says.NAME`."""
    found = Findings()
    for row in table.to_dict("records"):
        if not math.isfinite(row["low"] + row["high"]):
            continue
        subject, verdict = {key: row[key] for key in keys}, row["verdict"]
        bounds = None if verdict == "info" else (_finite(row["floor"]), _finite(row["ceiling"]))
        side = "_high" if verdict == "problem" and row["estimate"] > row["ceiling"] else "_low" * (verdict == "problem")
        message = row.get("says") or (f"{name}{side}" if words.has(f"says.{name}{side}") else name)
        values = row | {key: words.name(key, value) for key, value in subject.items()}
        found.append(
            Finding(
                id="/".join([name, f"{row['players']}p", *map(str, subject.values())]),
                question=question,
                text=words(
                    f"says.{message}", **values, n=row["players"], value=row["estimate"], even=1 / row["players"]
                ),
                estimate=row["estimate"],
                low=row["low"],
                high=row["high"],
                games=int(row["games"]),
                verdict=verdict,
                more_games=_rounded(run_games * max(row["growth"] - 1, 0.1)) if verdict == "inconclusive" else None,
                basis=basis,
                tolerance=bounds,
                unit=unit,
                players=int(row["players"]),
                subject=subject,
                severity=row.get("severity", 0.0),
                lang=words.lang,
            )
        )
    return found


def _finite(bound: float) -> float | None:
    return round(bound, 9) if math.isfinite(bound) else None


def _rounded(games: float) -> int:
    return max(int(float(f"{games:.2g}")), 10)
