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
        return sorted({finding.players for finding in self.findings})

    def where(self, rows: pd.Series) -> "Answer":
        """Keeps only the figures and findings of some rows of the table."""
        figures = self.figures.where(rows)
        ids = {estimate.id for estimate in figures.estimates()}
        return Answer(figures, Findings(finding for finding in self.findings if finding.id in ids))

    def at(self, players: int | None = None, **subject: object) -> Findings:
        return Findings(
            finding
            for finding in self.findings
            if players in (None, finding.players) and subject.items() <= finding.subject.items()
        )

    def with_enough_deals(self, players: int | None = None, **subject: object) -> Findings:
        """Picks the findings that have enough deals to put in a sentence."""
        return Findings(finding for finding in self.at(players, **subject) if finding.has_enough_deals)

    def one(self, players: int | None = None, **subject: object) -> Finding | None:
        return next(iter(self.with_enough_deals(players, **subject)), None)

    def ranked(self, players: int | None = None, **subject: object) -> Findings:
        """Gives the findings that have enough deals, highest first."""
        return Findings(sorted(self.with_enough_deals(players, **subject), key=lambda finding: -finding.estimate))

    def extremes(self, players: int, **subject: object) -> dict[str, Finding]:
        """Gives the `lowest` and the `highest` finding if they clearly differ, or else nothing."""
        return dict(zip(("lowest", "highest"), clear_extremes(self.at(players, **subject)) or ()))

    def by_row(self, players: int) -> dict[Hashable, Finding]:
        """Gives the findings at one table size by their subject, which is a tuple if the measure has several keys."""
        findings: dict[Hashable, Finding] = {}
        for finding in self.at(players):
            subject = tuple(finding.subject.values())
            row = subject[0] if len(subject) == 1 else subject
            findings[row] = finding
        return findings
