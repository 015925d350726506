"""One measure's findings, with ways to pick from them."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from analysis.checks.estimates import clear_extremes
from reports.findings import Finding, Findings


@dataclass
class Answer:
    name: str
    unit: str
    keys: tuple[str, ...]
    table: pd.DataFrame
    findings: Findings
    mixed: "Answer | None" = None  # in a study, the same measure among the styles

    def __bool__(self) -> bool:
        return bool(self.findings)

    @property
    def counts(self) -> list[int]:
        return sorted({each.players for each in self.findings})

    def at(self, players: int | None = None, **subject: Any) -> Findings:
        return Findings(
            each
            for each in self.findings
            if players in (None, each.players) and subject.items() <= each.subject.items()
        )

    def solid(self, players: int | None = None, **subject: Any) -> Findings:
        """Those with enough deals to put in a sentence."""
        return Findings(each for each in self.at(players, **subject) if each.is_solid)

    def one(self, players: int | None = None, **subject: Any) -> Finding | None:
        return next(iter(self.solid(players, **subject)), None)

    def ranked(self, players: int | None = None, **subject: Any) -> Findings:
        """The solid ones, highest first."""
        return Findings(sorted(self.solid(players, **subject), key=lambda each: -each.estimate))

    def extremes(self, players: int, **subject: Any) -> dict[str, Any]:
        """The `lowest` and the `highest`, if they clearly differ."""
        return dict(zip(("lowest", "highest"), clear_extremes(self.at(players, **subject)) or ()))

    def by_row(self, players: int) -> dict[Any, Finding]:
        """By the value of its key, or of its keys."""
        values = ((tuple(each.subject.values()), each) for each in self.at(players))
        return {row[0] if len(row) == 1 else row: each for row, each in values}
