"""A finding: an estimate, with the question that it answers and one sentence."""

import html
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from analysis.checks.estimates import Estimate, problems_among
from reports.wording import Words

_PRACTICAL = 1_000_000  # games
_STORED = (
    "id", "question", "text", "estimate", "low", "high", "games", "verdict", "more_games", "basis", "tolerance",
    "played_by",
)  # fmt: skip


@dataclass(frozen=True, repr=False)
class Finding(Estimate):
    question: str
    text: str
    lang: str = field(repr=False)

    @property
    def label(self) -> str:
        """The verdict in words. A change beyond its tolerance may be welcome, so it is called large."""
        is_change = self.change is not None and self.verdict != "info"
        group = "size" if is_change else "verdict"
        return Words(self.lang)(f"{group}.{self.verdict}")

    @property
    def span(self) -> str:
        """The interval in words."""
        return Words(self.lang).span(self)

    @property
    def more(self) -> str:
        """What would settle an inconclusive verdict, in words."""
        if not self.more_games:
            return ""
        key = "common.more_games" if self.more_games <= _PRACTICAL else "common.never_settled"
        return Words(self.lang)(key, games=self.more_games)

    def _columns(self) -> tuple[str, str, str]:
        words = Words(self.lang)
        return self.label, f"{self.text} {self.more}".strip(), words("common.interval", span=self.span)

    def as_data(self) -> dict[str, Any]:
        """Gives the fields that are stored. A side of the interval that has no bound is None."""
        unbounded = {side: None for side in ("low", "high") if math.isinf(getattr(self, side))}
        return {name: getattr(self, name) for name in _STORED} | unbounded

    def __str__(self) -> str:
        return "[{}] {} ({})".format(*self._columns())

    __repr__ = __str__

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
        """The findings that are problems, worst first."""
        return Findings(problems_among(self))

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame([finding.as_data() for finding in self], columns=list(_STORED))

    def __str__(self) -> str:
        return "\n".join(map(str, self))

    __repr__ = __str__

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left">{}</td>'
        rows = []
        for finding in self:
            cells = "".join(cell.format(html.escape(text)) for text in finding._columns())
            rows.append(f"<tr>{cells}</tr>")
        return "<table>" + "".join(rows) + "</table>"


def distinct(findings: Iterable[Finding]) -> Findings:
    """Keeps the first finding with each id."""
    by_id: dict[str, Finding] = {}
    for finding in findings:
        by_id.setdefault(finding.id, finding)
    return Findings(by_id.values())


def told(estimate: Estimate, words: Words, question: str = "", says: str = "", **values: object) -> Finding:
    """Makes a finding of an estimate. Its sentence is the message `says.<says>`, by default its measure's."""
    if not says:
        says = estimate.name
        as_a_problem = f"{says}_high" if estimate.is_too_high else f"{says}_low"
        if estimate.verdict == "problem" and words.has(f"says.{as_a_problem}"):
            says = as_a_problem
        if not words.has(f"says.{says}"):
            says = "by_id"
    values |= {key: words.name(key, value) for key, value in estimate.subject.items()}
    values |= {"who": words.who(estimate.play), "n": estimate.players, "even": 1 / estimate.players}
    text = words(f"says.{says}", value=estimate, **values)
    return Finding(**vars(estimate), question=question, text=text, lang=words.lang)
