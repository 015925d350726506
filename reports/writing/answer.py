"""One measure's findings, with ways to pick from them."""

from collections.abc import Hashable
from dataclasses import dataclass

import pandas as pd

from analysis.checks.estimates import Figures, clear_extremes
from reports.findings import Finding, Findings


@dataclass
class Answer:
    figures: Figures
    findings: Findings
    mixed: "Answer | None" = None  # in a study, the same measure among the styles

    def __bool__(self) -> bool:
        return bool(self.findings)

    @property
    def name(self) -> str:
        return self.figures.name

    @property
    def keys(self) -> tuple[str, ...]:
        return self.figures.keys

    @property
    def table(self) -> pd.DataFrame:
        return self.figures.table

    @property
    def counts(self) -> list[int]:
        return sorted({each.players for each in self.findings})

    def where(self, rows: pd.Series) -> "Answer":
        """Only those of some rows of its table."""
        figures = self.figures.where(rows)
        ids = {each.id for each in figures.estimates()}
        return Answer(figures, Findings(each for each in self.findings if each.id in ids))

    def at(self, players: int | None = None, **subject: object) -> Findings:
        return Findings(
            each
            for each in self.findings
            if players in (None, each.players) and subject.items() <= each.subject.items()
        )

    def solid(self, players: int | None = None, **subject: object) -> Findings:
        """Those with enough deals to put in a sentence."""
        return Findings(each for each in self.at(players, **subject) if each.is_solid)

    def one(self, players: int | None = None, **subject: object) -> Finding | None:
        return next(iter(self.solid(players, **subject)), None)

    def ranked(self, players: int | None = None, **subject: object) -> Findings:
        """The solid ones, highest first."""
        return Findings(sorted(self.solid(players, **subject), key=lambda each: -each.estimate))

    def extremes(self, players: int, **subject: object) -> dict[str, Finding]:
        """The `lowest` and the `highest`, if they clearly differ."""
        return dict(zip(("lowest", "highest"), clear_extremes(self.at(players, **subject)) or ()))

    def by_row(self, players: int) -> dict[Hashable, Finding]:
        """By the value of its key, or of its keys."""
        values = ((tuple(each.subject.values()), each) for each in self.at(players))
        return {row[0] if len(row) == 1 else row: each for row, each in values}
