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
    every: Parts = {}
    for name, chapter in chapters.items():
        heading = words(f"part.{_SHARED_HEADINGS[name]}") if name in _SHARED_HEADINGS else chapter.title
        every.setdefault(heading, []).extend(chapter.sections)
    story = {heading: _story(sections) for heading, sections in every.items()}
    for chapter in chapters.values():
        for sections in (each for each in story.values() if each and any(each[0] is own for own in chapter.sections)):
            sections[0] = replace(sections[0], byline=chapter.byline)
    guide = story.pop(chapters["guide"].title)
    story = {heading: sections for heading, sections in story.items() if sections}
    return Outline(words("report.title"), front, story, _appendix(every), guide if len(guide) > 1 else [], True)


def of_command(title: str, front: list[Part], sections: list[Section], asides: bool = False) -> Outline:
    """With `asides`, they are the story."""
    if asides:
        return Outline(title, front, {"": [each for each in sections if each.answer]}, {})
    told = {part.heading for part in front if part.in_pdf}
    story = [each for each in _story(sections) if each.question not in told]
    return Outline(title, front, {"": story}, _appendix({"": sections}))


def _story(sections: list[Section]) -> list[Section]:
    return [each for each in sections if each.answer and not each.aside]


def _appendix(every: Parts) -> Parts:
    """The asides, and then every other section's tables."""
    parts = {}
    for heading, sections in every.items():
        parts[heading] = [each for each in sections if each.aside and each.answer]
        tables = [table for each in sections for table in each.printed_tables if not table.in_place]
        if tables:
            parts[heading].append(Section("", printed_tables=tables))
    return {heading: sections for heading, sections in parts.items() if sections}
