"""All of a study's verdicts: those of strong play's own games, and those that take an experiment."""

from analysis.cards.bans import card_strengths
from analysis.cards.forced_objectives import objective_verdicts
from analysis.checks.estimates import Estimate, estimates_of
from analysis.experiments.study import Study
from analysis.study.routes import ways_to_win

BY_EXPERIMENT = (card_strengths, objective_verdicts, ways_to_win)


def verdicts(study: Study, kind: str | None = None) -> list[Estimate]:
    """Of every kind, or of one."""
    tested = estimates_of(figures for figures_of in BY_EXPERIMENT for figures in figures_of(study))
    return study.checked(kind) + [each for each in tested if each.verdict != "info" and kind in (None, each.kind)]
