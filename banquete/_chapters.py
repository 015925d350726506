"""Each chapter of the report as one call on a run."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from analysis.checks.tolerances import TolerancesSource
    from reports.chapter import Chapter
    from sims.runs.run import Run


class _Call(Protocol):
    def __call__(
        self, run: "Run | str | Path", *, lang: str = "en", tolerance: "TolerancesSource" = None
    ) -> "Chapter": ...


def _chapter(name: str, summary: str) -> _Call:
    """Makes the public function that writes the chapter of this name."""

    def call(run: "Run | str | Path", *, lang: str = "en", tolerance: "TolerancesSource" = None) -> "Chapter":
        from analysis.checks.tolerances import load_tolerances
        from analysis.experiments.study_folder import recall_study
        from reports.chapters.contents import write_chapters

        return write_chapters(recall_study(run, load_tolerances(tolerance)), lang, [name])[name]

    call.__name__ = call.__qualname__ = name
    call.__doc__ = f"{summary}\n\nThe chapter has `findings`, `tables`, `charts` and `plot(name, ax=None)`."
    return call


guide = _chapter("guide", "How to win: the tips that a study tested, and what winners do differently.")
strategies = _chapter(
    "strategies", "How many ways to win are there, how do the styles fare, and where do winners get their points?"
)
metagame = _chapter("metagame", "Ratings, cycles and the equilibrium mix of styles.")
seats = _chapter("seats", "Is a seat favoured, and by how many points?")
objectives = _chapter("objectives", "How each objective fares, and which are traps or gifts.")
majorities = _chapter("majorities", "What wins each majority, and how often they change the winner.")
endings = _chapter("endings", "End conditions: what ends a game, when, and to whose gain.")
tension = _chapter("tension", "How close the finish is, and when the winner is decided.")
luck = _chapter("luck", "Luck and skill, from a study's experiments.")
board = _chapter("board", "Sites, cells, pigeon cards and blocking.")
levers = _chapter("levers", "What causes each problem, and which printed numbers matter, from a study's experiments.")
changes = _chapter("changes", "The changes that a full study proposes.")
trust = _chapter("trust", "How far the verdicts can be trusted.")
