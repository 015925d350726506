"""A chapter: questions, each with a short answer and a picture. The PDF, notebooks and terminal show these."""

import html
import io
import textwrap
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from reports.charts.chart import Chart
from reports.findings import Findings, distinct
from sims.errors import unknown

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

TEXT_WIDTH = 100  # in a terminal


def wrapped(text: str, first: str = "  ") -> str:
    """Wraps a paragraph for a terminal. `first` starts its first line."""
    return textwrap.fill(
        text, TEXT_WIDTH, initial_indent=first, subsequent_indent=" " * len(first), break_on_hyphens=False
    )


def in_columns(rows: list[list[str]], text_columns: int) -> str:
    """Lays out a table for a terminal. The first row is the header, and long cells wrap."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for at, title in enumerate(rows[0]):
        table.add_column(Text(title), justify="left" if at < text_columns else "right", overflow="fold")
    for row in rows[1:]:
        table.add_row(*map(Text, row))
    text = io.StringIO()
    Console(file=text, width=TEXT_WIDTH + 16, color_system=None, force_jupyter=False).print(table)
    return "\n".join(map(str.rstrip, text.getvalue().splitlines()))


def each_once(sentences: list[str]) -> list[str]:
    """Drops repeats. A sentence keeps its last place, so that it follows all that it is about."""
    return list(dict.fromkeys(reversed(sentences)))[::-1]


def as_html(parts: list[str]) -> str:
    return '<div class="tex2jax_ignore mathjax_ignore">' + "".join(parts) + "</div>"


def tagged(tag: str, text: str) -> str:
    return f"<{tag}>{html.escape(text)}</{tag}>" if text else ""


def numbered(items: list[str]) -> str:
    return "<ol>" + "".join(tagged("li", item) for item in items) + "</ol>" if items else ""


@dataclass(frozen=True)
class PrintedTable:
    """A table as it is printed."""

    caption: str
    header: list[str]
    rows: list[list[str]]
    text_columns: int = 1  # the rest hold numbers
    groups: list[tuple[str, int]] = field(default_factory=list)  # titles over the numbers, with how many each spans
    in_place: bool = False  # printed with its question, and not in the appendix

    def __str__(self) -> str:
        rows = [self.header, *self.rows]
        if self.groups:
            rows.insert(0, self._group_titles())
        return f"{self.caption}\n{in_columns(rows, self.text_columns)}".lstrip("\n")

    def _repr_html_(self) -> str:
        return f"<p>{tagged('b', self.caption)}</p>{_as_html_table(self._frame(), index=False)}"

    def _frame(self) -> pd.DataFrame:
        columns = [self._group_titles(), self.header] if self.groups else self.header
        return pd.DataFrame(self.rows, columns=columns)

    def _group_titles(self) -> list[str]:
        """Gives the title that stands over each column."""
        titles = [""] * self.text_columns
        for title, span in self.groups:
            titles += [title] * span
        return titles


class ScorecardCell(NamedTuple):
    verdict: str  # problem, inconclusive, fine or untested
    label: str  # that verdict in words
    figure: str
    move: str = ""  # from the first column, in a word

    def __str__(self) -> str:
        text = f"{self.label}: {self.figure}" if self.figure else self.label
        return f"{text} ({self.move})" if self.move else text


@dataclass(frozen=True)
class Scorecard:
    columns: list[str]
    rows: dict[str, list[ScorecardCell]]

    def __str__(self) -> str:
        rows = [["", *self.columns]]
        rows += [[title, *map(str, cells)] for title, cells in self.rows.items()]
        return in_columns(rows, len(rows[0]))

    def _repr_html_(self) -> str:
        frame = pd.DataFrame({title: map(str, cells) for title, cells in self.rows.items()}, self.columns).T
        return _as_html_table(frame, index=True)


def _as_html_table(frame: pd.DataFrame, index: bool) -> str:
    with pd.option_context("display.max_colwidth", None):
        return frame.to_html(index=index, border=0, justify="left").replace("<td>", '<td style="text-align:left">')


@dataclass
class Section:
    question: str
    aside: bool = False  # it belongs in the appendix
    byline: str = ""  # whose games the chapter is from. Only a chapter's first section has one
    answer: list[str] = field(default_factory=list)  # sentences; without any, the PDF leaves the question out
    steps: list[str] = field(default_factory=list)  # a numbered list that follows them
    remedy: list[str] = field(default_factory=list)  # what to do about it
    remarks: list[str] = field(default_factory=list)  # small print, on method and on what is not known
    shown: Findings = field(default_factory=Findings)  # what the answer rests on
    charts: list[Chart] = field(default_factory=list)
    printed_tables: list[PrintedTable] = field(default_factory=list)
    scorecards: list[Scorecard] = field(default_factory=list)

    @property
    def exhibits(self) -> list[PrintedTable | Scorecard]:
        """The tables that stand with its answer."""
        return [*(table for table in self.printed_tables if table.in_place), *self.scorecards]


class PlayedCause(NamedTuple):
    keys: list[str]  # of the ruleset
    finding: str  # the id of the problem's figure once those are changed


@dataclass
class Diagnosis:
    """What a chapter knows of a problem, for page one. The first three fields are lists of sentences."""

    summary: list[str] = field(default_factory=list)
    cause: list[str] = field(default_factory=list)
    remedy: list[str] = field(default_factory=list)
    causes: list[PlayedCause] = field(default_factory=list)  # largest first
    steps: PrintedTable | None = None  # a remedy that it shares with other problems


@dataclass(repr=False)
class Chapter:
    title: str
    findings: Findings = field(default_factory=Findings)
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    charts: dict[str, Chart] = field(default_factory=dict)
    sections: list[Section] = field(default_factory=list)
    byline: str = ""  # whose games it is from
    diagnoses: dict[tuple[str, str], Diagnosis] = field(default_factory=dict)  # by kind and subject

    @property
    def highlights(self) -> Findings:
        """The findings that its answers rest on."""
        return distinct(finding for section in self.sections for finding in section.shown)

    def plot(self, name: str, ax: "Axes | None" = None) -> "Figure":
        if name not in self.charts:
            raise unknown("chart", name, self.charts)
        return self.charts[name](ax)

    def __str__(self) -> str:
        lines = [self.title.upper()]
        if self.byline:
            lines.append(self.byline)
        for section in self._told():
            lines += ["", section.question, wrapped(" ".join(section.answer or section.remarks))]
            remedy = wrapped(" ".join(section.remedy))
            if remedy:
                lines.append(remedy)
            lines += [wrapped(step, f"  {number}. ") for number, step in enumerate(section.steps, 1)]
            lines += [textwrap.indent(str(exhibit), "  ") for exhibit in section.exhibits]
        return "\n".join(lines)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        parts = [tagged("h3", self.title), tagged("i", self.byline)]
        for section in self._told():
            parts += [tagged("h4", section.question), tagged("p", " ".join(section.answer))]
            parts += [tagged("p", " ".join(section.remedy)), numbered(section.steps)]
            parts += [exhibit._repr_html_() for exhibit in section.exhibits]
            parts += [tagged("small", " ".join(section.remarks))]
        return as_html(parts)

    def _told(self) -> list[Section]:
        """Gives the sections that have an answer or, if none has, those that have remarks."""
        answered = [section for section in self.sections if section.answer]
        return answered or [section for section in self.sections if section.remarks]
