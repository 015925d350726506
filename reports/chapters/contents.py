"""The chapters of a run's report, in order."""

from collections.abc import Callable, Iterable
from typing import Any

from analysis.checks.evidence import Evidence
from analysis.measures.means import every_game, means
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
    "guide": guide,
    "strategies": strategies,
    "metagame": metagame,
    "seats": seats,
    "objectives": objectives,
    "majorities": majorities,
    "endings": endings,
    "cards": cards,
    "tension": tension,
    "luck": luck,
    "board": board,
    "changes": changes,
    "trust": trust,
}
_OF_STYLES = {"strategies", "metagame"}  # these read mixed play alone


def write_chapters(evidence: Evidence, lang: str, names: Iterable[str] = CHAPTERS) -> dict[str, Chapter]:
    """The logs are read once for all of them."""
    modules = {name: CHAPTERS[name] for name in names}
    means(evidence.run, [every_game, *(each for module in modules.values() for each in module.MEASURES)])
    if evidence.reference is not evidence:
        means(evidence.reference.run, [each for name in modules.keys() - _OF_STYLES for each in modules[name].MEASURES])
    return {name: written(name, evidence, lang, module.write) for name, module in modules.items()}


def written(name: str, evidence: Evidence, lang: str, write: Callable[..., None], *subject: Any) -> Chapter:
    """A chapter that is not about a run alone also takes its `subject`, such as a comparison."""
    writer = ChapterWriter(name, evidence, lang)
    write(writer, *subject)
    return writer.done()
