"""What page one is made of, and how it reads as text or in a notebook."""

import textwrap
from dataclasses import dataclass, field
from typing import NamedTuple

from reports.chapter import PrintedTable, Scorecard, Section, as_html, numbered, tagged, wrapped


class Item(NamedTuple):
    text: str
    details: tuple[tuple[str, str], ...] = ()  # each with its label, such as a cause


@dataclass
class Part:
    heading: str
    sentences: list[str] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)  # numbered
    exhibits: list[PrintedTable | Scorecard] = field(default_factory=list)
    in_terminal: bool = True
    in_pdf: bool = True

    @classmethod
    def of_section(cls, section: Section, in_pdf: bool = True) -> "Part":
        """Makes a part of a section. A PDF that has it on page one leaves the section out of its story."""
        return cls(
            section.question,
            section.answer + section.remedy,
            list(map(Item, section.steps)),
            section.exhibits,
            in_pdf=in_pdf,
        )


def as_text(parts: list[Part]) -> str:
    paragraphs = []
    for part in parts:
        if not part.in_terminal:
            continue
        lines = [part.heading, wrapped(" ".join(part.sentences))]
        for number, item in enumerate(part.items, 1):
            lines.append(wrapped(item.text, f"  {number}. "))
            lines += [wrapped(f"{label} {text}", " " * 5) for label, text in item.details]
        paragraphs.append("\n".join(filter(None, lines)))
        paragraphs += [textwrap.indent(str(exhibit), "  ") for exhibit in part.exhibits]
    return "\n\n".join(paragraphs)


def as_web_page(parts: list[Part]) -> str:
    """Returns as HTML, for a notebook, the parts that the terminal shows."""
    pieces = []
    for part in parts:
        if not part.in_terminal:
            continue
        pieces += [tagged("h4", part.heading), tagged("p", " ".join(part.sentences))]
        texts = []
        for item in part.items:
            details = [f"{label} {text}" for label, text in item.details]
            texts.append(" ".join([item.text, *details]))
        pieces.append(numbered(texts))
        pieces += [exhibit._repr_html_() for exhibit in part.exhibits]
    return as_html(pieces)
