"""Who a report is for."""

from dataclasses import dataclass, field

from analysis.checks.evidence import Evidence
from analysis.checks.tolerances import Tolerances, TolerancesSource, load_tolerances
from reports.wording import Words
from sims.runs.run import Run
from sims.runs.workers import Workers


@dataclass(frozen=True)
class Audience:
    """The language that they read, and what they tolerate."""

    lang: str = "en"
    tolerances: Tolerances = field(default_factory=Tolerances)

    @classmethod
    def of(cls, lang: str, tolerance: TolerancesSource = None) -> "Audience":
        return cls(Words(lang).lang, load_tolerances(tolerance))

    def evidence(self, run: Run, workers: Workers | None = None) -> Evidence:
        return Evidence(run, self.tolerances, workers=workers)
