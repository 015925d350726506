"""What page one is made of, and how it reads as text or in a notebook."""

import textwrap
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from reports.chapter import as_html, numbered, tagged, wrapped


class ScorecardCell(NamedTuple):
    verdict: str  # problem, inconclusive, fine or untested
    label: str  # that verdict in words
    figure: str

    def __str__(self) -> str:
        return f"{self.label}: {self.figure}" if self.figure else self.label


@dataclass(frozen=True)
class Scorecard:
    tables: list[str]
    areas: dict[str, list[ScorecardCell]]

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({area: map(str, cells) for area, cells in self.areas.items()}, self.tables).T

    def __str__(self) -> str:
        rows = [["", *self.tables], *([area, *map(str, cells)] for area, cells in self.areas.items())]
        widths = [max(map(len, column)) for column in zip(*rows)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


class Item(NamedTuple):
    text: str
    details: tuple[tuple[str, str], ...] = ()  # each with its label, such as a cause


@dataclass
class Part:
    heading: str
    sentences: list[str] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)  # numbered
    scorecard: Scorecard | None = None
    in_terminal: bool = True
    in_pdf: bool = True


def as_text(parts: list[Part]) -> str:
    paragraphs = []
    for part in (each for each in parts if each.in_terminal):
        lines = [part.heading, wrapped(" ".join(part.sentences))]
        for number, item in enumerate(part.items, 1):
            lines.append(wrapped(item.text, f"  {number}. "))
            lines += [wrapped(f"{label} {text}", " " * 5) for label, text in item.details]
        paragraphs.append("\n".join(filter(None, lines)))
        if part.scorecard:
            paragraphs.append(textwrap.indent(str(part.scorecard), "  "))
    return "\n\n".join(paragraphs)


def as_web_page(parts: list[Part]) -> str:
    pieces = []
    for part in (each for each in parts if each.in_terminal):
        pieces += [tagged("h4", part.heading), tagged("p", " ".join(part.sentences))]
        pieces.append(numbered([" ".join([item.text, *map(" ".join, item.details)]) for item in part.items]))
        if part.scorecard:
            pieces.append(part.scorecard.frame().to_html(border=0))
    return as_html(pieces)
