"""A command's workers. They can get ready for a report while this process is still compiling or importing."""

import importlib

from reports.progress import progress_display
from sims.runs.run import STRETCH, WORTH_SHARING
from sims.runs.workers import Workers


def workers_for(jobs: int | None, backend: str, scheduler: str | None) -> Workers:
    return Workers(jobs, backend, scheduler, progress_display())


_ENOUGH_FOR_CHARTS = 4


def warm_up_for_a_study(workers: Workers) -> None:
    workers.start(_ENOUGH_FOR_CHARTS, _get_ready)


def warm_up_for_a_report(workers: Workers, games: int) -> None:
    if games >= WORTH_SHARING * STRETCH:
        workers.start(games // STRETCH, _get_ready)


def _get_ready() -> None:
    """Imports and compiles ahead of time what a worker needs for a report."""
    from analysis.stats import tallying
    from sims.engine import position
    from sims.native.compiler import compile_entries
    from sims.players import chances
    from sims.runs import replaying

    for module in ("reports.chapters.contents", "matplotlib.figure"):
        importlib.import_module(module)
    compile_entries(tallying, replaying, position, chances)
