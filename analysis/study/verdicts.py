"""All of a study's verdicts: those of strong play's own games, and those that take an experiment."""

from analysis.cards.verdicts import card_estimates
from analysis.checks.estimates import Estimate, estimates_of
from analysis.experiments.study import Study
from analysis.study.routes import ways_to_win


def verdicts(study: Study) -> list[Estimate]:
    if not study.passes_verdicts:
        return []
    found = [*study.checked(), *card_estimates(study), *estimates_of(ways_to_win(study))]
    return list({each.id: each for each in found if each.verdict != "info"}.values())
