"""The chapters of a report, in order."""

from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from analysis.chapter import Chapter
from analysis.chapters import (
    board,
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
from analysis.inquiry import Inquiry
from analysis.tally import Measure, tally
from analysis.tolerances import TolerancesSource, load_tolerances
from sims.runs.run import Run

CHAPTERS = {
    module.__name__.rpartition(".")[2]: module
    for module in (
        guide,
        strategies,
        metagame,
        seats,
        objectives,
        majorities,
        endings,
        tension,
        luck,
        board,
        changes,
        trust,
    )
}


def measures_of(modules: Iterable[ModuleType]) -> list[Measure]:
    return [value for module in modules for value in vars(module).values() if isinstance(value, Measure)]


def write_chapters(inquiry: Inquiry, names: Iterable[str] = CHAPTERS) -> dict[str, Chapter]:
    """The logs are read once for all of them."""
    modules = {name: CHAPTERS[name] for name in names}
    tally(inquiry.run, measures_of(module for module in modules.values() if module not in (luck, guide)))
    return {name: module.write(inquiry) for name, module in modules.items()}


def one_chapter(name: str, run: Run | str | Path, lang: str, tolerance: TolerancesSource) -> Chapter:
    inquiry = Inquiry(run if isinstance(run, Run) else Run(run), load_tolerances(tolerance), lang)
    return write_chapters(inquiry, [name])[name]
