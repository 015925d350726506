"""A chapter: questions, each answered with findings, charts and tables. The PDF, notebooks and terminal show these."""

import html
import textwrap
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import pandas as pd

from reports.charts.chart import Chart
from reports.findings import Findings
from sims.errors import unknown

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Sheet:
    """A table as it is printed."""

    caption: str
    header: list[str]
    rows: list[list[str]]
    text_columns: int = 1  # the rest hold numbers

    def __str__(self) -> str:
        return f"{self.caption}\n{self._frame().to_string(index=False)}"

    def _repr_html_(self) -> str:
        return f"<p><b>{html.escape(self.caption)}</b></p>{self._frame().to_html(index=False, border=0)}"

    def _frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, columns=self.header)


@dataclass
class Section:
    question: str
    shown: Findings = field(default_factory=Findings)
    notes: list[str] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)


@dataclass
class Chapter:
    title: str
    findings: Findings = field(default_factory=Findings, repr=False)
    tables: dict[str, pd.DataFrame] = field(default_factory=dict, repr=False)
    charts: dict[str, Chart] = field(default_factory=dict, repr=False)
    sections: list[Section] = field(default_factory=list, repr=False)

    @property
    def highlights(self) -> Findings:
        """The findings that the PDF prints."""
        return Findings(finding for section in self.sections for finding in section.shown)

    def plot(self, name: str, ax: Any = None) -> "Figure":
        if name not in self.charts:
            raise unknown("chart", name, self.charts)
        return self.charts[name](ax)

    def __str__(self) -> str:
        parts = [self.title.upper()]
        for section in self.sections:
            answers = (*section.shown, *section.notes, *section.sheets)
            parts += ["", section.question, *(textwrap.indent(str(each), "  ") for each in answers)]
        return "\n".join(parts)

    def _repr_html_(self) -> str:
        parts = [f"<h3>{html.escape(self.title)}</h3>"]
        for section in self.sections:
            parts += [f"<h4>{html.escape(section.question)}</h4>", section.shown._repr_html_()]
            parts += [f"<p>{html.escape(note)}</p>" for note in section.notes]
            parts += [sheet._repr_html_() for sheet in section.sheets]
        return '<div class="tex2jax_ignore mathjax_ignore">' + "".join(parts) + "</div>"
