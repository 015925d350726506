"""The chapters of a run's report, in order."""

from collections.abc import Iterable
from types import ModuleType

from threadpoolctl import threadpool_limits

from analysis.checks.observing import checked_measures, targeted
from analysis.experiments.study import Study
from analysis.measures.measure import Measure
from analysis.measures.measured_run import every_game
from analysis.measures.races import race
from reports.chapter import Chapter
from reports.chapters import (
    board,
    cards,
    changes,
    endings,
    guide,
    levers,
    luck,
    majorities,
    metagame,
    objectives,
    seats,
    strategies,
    tension,
    trust,
)
from reports.writing.standing import without_verdicts
from reports.writing.writer import ChapterWriter

CHAPTERS: dict[str, ModuleType] = {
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
    "levers": levers,
    "changes": changes,
    "trust": trust,
    "guide": guide,
}
_WITHOUT_THE_REFERENCE = ("metagame", "trust")  # these stand even if it was beaten
_OWN_GAMES = ("metagame", "luck", "levers", "changes", "trust", "guide")  # their answers say whose games they are from


@threadpool_limits.wrap(limits=1)  # on a busy machine, BLAS's threads spend far longer waiting than working
def write_chapters(study: Study, lang: str, names: Iterable[str] = CHAPTERS) -> dict[str, Chapter]:
    """Writes the named chapters, reading each run's logs once for them all."""
    modules = {name: CHAPTERS[name] for name in names}
    of_reference: list[Measure] = []
    of_styles: list[Measure] = []
    for module in modules.values():
        of_reference += getattr(module, "MEASURES", ())
        of_styles += getattr(module, "MIXED_MEASURES", ())
    if study.has_mixed_play:
        study.styles.read([every_game, *of_styles])
        study.reference.read([every_game, *of_reference])
    else:
        study.styles.read([every_game, *of_styles, *of_reference])

    chapters = {}
    for name, module in modules.items():
        writer = ChapterWriter(name, study, lang)
        module.write(writer)
        chapters[name] = writer.done()
        if not study.can_give_verdicts and name not in _WITHOUT_THE_REFERENCE:
            chapters[name] = without_verdicts(chapters[name], writer.words)
        elif name not in _OWN_GAMES:
            chapters[name].byline = _byline(writer)
    return chapters


def with_other_checks(chapters: dict[str, Chapter], study: Study, lang: str) -> dict[str, Chapter]:
    """Adds a chapter for any check that no other tells, so that a new one needs only its record and its words."""
    told = {finding.name for chapter in chapters.values() for finding in chapter.findings}
    writer = ChapterWriter("other_checks", study, lang)
    writer.ask("other_checks")
    if study.can_give_verdicts:
        for measure in dict.fromkeys([*checked_measures(study.play), *targeted(study.tolerances)]):
            is_told = measure.name in told and measure not in targeted(study.tolerances)
            if not is_told and measure is not race:
                findings = writer.look_up(study.observe(measure)).findings
                writer.show(finding for finding in findings if finding.verdict != "info")
    if not writer.section.answer:
        return chapters
    return chapters | {"other_checks": writer.done()}


def _byline(writer: ChapterWriter) -> str:
    games = len(writer.study.reference.run)
    key = "common.byline" if len(writer.study.counts) > 1 else "common.byline_only"
    return writer.words(key, games=games, n=writer.largest_table)
