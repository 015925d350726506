"""What goes where in a PDF: page one, the story, the player's guide and the appendix."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from reports.chapter import Chapter, Section
from reports.front.page import Part
from reports.wording import Words

_SHARED_HEADINGS = {"cards": "restaurants", "board": "restaurants", "tension": "tension", "luck": "tension"}
_SHARED_HEADINGS |= {"strategies": "routes", "metagame": "routes"}
# The paragraphs of the last page.
METHOD = ("players", "other_players", "intervals", "deals", "verdicts", "experiments", "tolerances")
Parts = dict[str, list[Section]]  # by heading


@dataclass
class Outline:
    title: str
    front: list[Part]
    story: Parts
    appendix: Parts
    guide: list[Section] = field(default_factory=list)
    front_stands_alone: bool = False  # on a page of its own, with the contents
    method: tuple[str, ...] = METHOD
    rules: str = ""  # what the report is of, if not of its study's ruleset alone


def of_run(front: list[Part], chapters: Mapping[str, Chapter], words: Words) -> Outline:
    """Sorts the chapters' sections into the story, the guide and the appendix. Some chapters share a heading."""
    by_heading: Parts = {}
    for name, chapter in chapters.items():
        heading = words(f"part.{_SHARED_HEADINGS[name]}") if name in _SHARED_HEADINGS else chapter.title
        by_heading.setdefault(heading, []).extend(chapter.sections)
    story = {heading: _story(sections) for heading, sections in by_heading.items()}
    for chapter in chapters.values():
        for sections in story.values():
            if sections and any(sections[0] is section for section in chapter.sections):
                sections[0] = replace(sections[0], byline=chapter.byline)
    guide = story.pop(chapters["guide"].title)
    story = {heading: sections for heading, sections in story.items() if sections}
    return Outline(
        words("report.title"),
        front,
        story,
        _appendix(by_heading),
        guide if len(guide) > 1 else [],
        front_stands_alone=True,
    )


def of_command(title: str, front: list[Part], sections: list[Section], asides: bool = False) -> Outline:
    """Outlines the PDF of one command. With `asides`, they are told in the story, and there is no appendix."""
    if asides:
        return Outline(title, front, {"": [section for section in sections if section.answer]}, {})
    told = {part.heading for part in front if part.in_pdf}
    story = [section for section in _story(sections) if section.question not in told]
    return Outline(title, front, {"": story}, _appendix({"": sections}))


def _story(sections: list[Section]) -> list[Section]:
    return [section for section in sections if section.answer and not section.aside]


def _appendix(by_heading: Parts) -> Parts:
    """Gives, under each heading, the asides and then the tables that are not printed in place."""
    parts = {}
    for heading, sections in by_heading.items():
        parts[heading] = [section for section in sections if section.aside and section.answer]
        tables = []
        for section in sections:
            tables += [table for table in section.printed_tables if not table.in_place]
        if tables:
            parts[heading].append(Section("", printed_tables=tables))
    return {heading: sections for heading, sections in parts.items() if sections}
