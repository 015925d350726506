"""A run as users get it: the stored logs, with its games and their decisions."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from sims.errors import InputError, quoted, whole_number
from sims.files.output import remove_other_answers
from sims.runs.run import Run

if TYPE_CHECKING:
    import pandas as pd

    from banquete._game.game import Game
    from reports.report import Report


class PublicRun(Run):
    __doc__ = Run.__doc__

    @classmethod
    def of(cls, run: Run) -> Self:
        """Gives an open run as a `PublicRun`, without checking every shard a second time."""
        same = cls.__new__(cls)
        vars(same).update(vars(run))
        return same

    @cached_property
    def hands(self) -> "pd.DataFrame":
        """The starting hands, with a row for each card: `game`, `seat` and `card`."""
        from sims.runs.replaying import starting_hands

        return starting_hands(self)

    def game(self, game: int, moves: int | None = None) -> "Game":
        """Gives one of the run's games, at its end or after that many moves."""
        from banquete._game.game import Game
        from sims.runs.replaying import record_of

        return Game.from_record(record_of(self, game), moves, seed=self.seed)

    def decisions(self, games: int | Iterable[int] | None = None) -> "pd.DataFrame":
        """Gives a row for each move of these games, by default all, with how the mover stood before it."""
        import numpy as np

        from sims.runs.replaying import decisions_of

        if isinstance(games, str):
            raise InputError(f"games should be numbers of games, such as range(100), not {quoted(games)}")
        if games is None:
            games = range(len(self))
        listed = games if np.iterable(games) else [games]
        numbers = {whole_number("each of games", game, 0, len(self) - 1) for game in listed}  # type: ignore[union-attr]
        return decisions_of(self, np.array(sorted(numbers), np.int64))


def with_public_run(report: "Report", other_files: list[Path] | None = None) -> "Report":
    """Gives a report as a command returns it: with a `PublicRun`, and any other files that the command wrote."""
    report = replace(report, run=PublicRun.of(report.run))
    if other_files is None:
        return report
    remove_other_answers(report.path, other_files)
    return replace(report, other_files=other_files)
