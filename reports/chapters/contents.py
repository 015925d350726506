"""The chapters of a run's report, in order."""

from collections.abc import Callable, Iterable
from typing import Any

from analysis.checks.evidence import Evidence
from analysis.measures.means import every_game
from reports.chapter import Chapter
from reports.chapters import (
    board,
    cards,
    changes,
    endings,
    guide,
    luck,
    majorities,
    metagame,
    objectives,
    seats,
    strategies,
    tension,
    trust,
)
from reports.chapters.writer import ChapterWriter

CHAPTERS: dict[str, Any] = {
    "seats": seats,
    "objectives": objectives,
    "majorities": majorities,
    "endings": endings,
    "strategies": strategies,
    "metagame": metagame,
    "cards": cards,
    "board": board,
    "tension": tension,
    "luck": luck,
    "changes": changes,
    "trust": trust,
    "guide": guide,
}


def write_chapters(evidence: Evidence, lang: str, names: Iterable[str] = CHAPTERS) -> dict[str, Chapter]:
    """The logs are read once. A chapter that reads other measures of strong play lists `STRONG_MEASURES`."""
    modules = {name: CHAPTERS[name] for name in names}
    strong = [each for module in modules.values() for each in getattr(module, "STRONG_MEASURES", module.MEASURES)]
    evidence.read([every_game, *(each for module in modules.values() for each in module.MEASURES)])
    if evidence.reference is not evidence:
        evidence.reference.read([every_game, *strong])
    return {name: written(name, evidence, lang, module.write) for name, module in modules.items()}


def written(name: str, evidence: Evidence, lang: str, write: Callable[..., None], *subject: Any) -> Chapter:
    """A chapter that is not about a run alone also takes its `subject`, such as a comparison."""
    writer = ChapterWriter(name, evidence, lang)
    write(writer, *subject)
    return writer.done()
