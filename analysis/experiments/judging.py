"""All of a study's verdicts: those of strong play's own games, and those that take an experiment."""

from analysis.checks.estimates import Estimate
from analysis.checks.evidence import Evidence
from analysis.experiments.bans import card_strengths
from analysis.experiments.objectives import objective_verdicts
from analysis.experiments.routes import ways_to_win

CARD_KINDS = ("restaurant", "row", "pigeon", "objective")
JUDGES = (card_strengths, objective_verdicts, ways_to_win)


def verdicts(evidence: Evidence, kind: str | None = None) -> list[Estimate]:
    """Of every kind, or of one."""
    tested = (each for judge in JUDGES for figures in judge(evidence) for each in figures.estimates())
    return evidence.reference.checked(kind) + [
        each for each in tested if each.verdict != "info" and kind in (None, each.kind)
    ]
