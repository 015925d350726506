"""Has the workers get ready for a report while this process is still compiling or importing."""

import importlib

from sims.runs.run import STRETCH, WORTH_SHARING
from sims.runs.workers import Workers

_ENOUGH_FOR_CHARTS = 4


def before_a_study(workers: Workers) -> None:
    workers.start(_ENOUGH_FOR_CHARTS, _get_ready)


def before_a_report(workers: Workers, games: int) -> None:
    if games >= WORTH_SHARING * STRETCH:
        workers.start(games // STRETCH, _get_ready)


def _get_ready() -> None:
    from analysis.stats import tallying
    from sims.engine import position
    from sims.native.compiler import compile_entries
    from sims.players import chances
    from sims.runs import replaying

    for module in ("reports.chapters.contents", "matplotlib.figure"):
        importlib.import_module(module)
    compile_entries(tallying, replaying, position, chances)
