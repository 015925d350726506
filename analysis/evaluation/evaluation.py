"""One way to judge a ruleset: `Evaluator.evaluate` plays what is needed, and an `Evaluation` gives the verdicts."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from analysis.cards.cost_curve import CostCurve
from analysis.cards.duels import cost_curve
from analysis.cards.races import race_figures
from analysis.cards.verdicts import CARD_TESTS, FIRST_LOOKS, card_figures
from analysis.checks.catalogue import AREA_OF_KIND, HEADLINE_OF_AREA
from analysis.checks.estimates import DECKS, AnyEstimate, Estimate, estimates_of
from analysis.checks.tolerances import Tolerances
from analysis.evaluation.audience import OTHER_LEVELS, audience_checks, levels_for
from analysis.evaluation.routes import ways_to_win
from analysis.experiments.design import Design
from analysis.experiments.experiment import STRONG_PLAY, Experimenter
from analysis.experiments.store import RunStore
from analysis.experiments.study import Study
from analysis.reference.referee import Referee
from sims.rules.schema import Ruleset


class Scope(Enum):
    """How much of a ruleset is tested. Only the cards in the design's focus are."""

    PLAY = ()  # only what the reference's plain games show
    FIRST_LOOKS = FIRST_LOOKS  # and each card, with a fixed number of games
    CARDS = CARD_TESTS  # and more games for each card whose verdict is still open


@dataclass
class Evaluation:
    """What a study's games say of its ruleset. If its reference was beaten, they say nothing."""

    study: Study

    @property
    def ruleset(self) -> Ruleset:
        return self.study.ruleset

    @property
    def can_give_verdicts(self) -> bool:
        return self.study.can_give_verdicts

    @property
    def cost_curve(self) -> CostCurve | None:
        return cost_curve(self.study)

    def of_play(self, kind: str | None = None) -> list[Estimate]:
        """The verdicts that take no experiment, of every kind or of one."""
        checks = self.study.checked(kind)
        if not any(check.kind == "race" for check in checks):
            return checks
        return [check for check in checks if check.kind != "race"] + race_figures(self.study).estimates()

    def of_audience(self) -> list[Estimate]:
        """The verdicts among players who are not all strong, where those were played."""
        return audience_checks(self.study) if self.can_give_verdicts else []

    def of_cards(self, kinds: Iterable[str] = DECKS) -> list[Estimate]:
        """Every figure on these kinds of card, with or without a verdict."""
        if not self.can_give_verdicts:
            return []
        return estimates_of(figures for kind in kinds for figures in card_figures(self.study, kind))

    def of_ways_to_win(self) -> list[Estimate]:
        return estimates_of(ways_to_win(self.study)) if self.can_give_verdicts else []

    @property
    def verdicts(self) -> list[Estimate]:
        """Every figure that has a verdict. Whatever is not among them was not tested."""
        estimates = [*self.of_play(), *self.of_cards(), *self.of_ways_to_win()]
        by_id = {estimate.id: estimate for estimate in estimates if estimate.verdict != "info"}
        return list(by_id.values())


@dataclass
class Evaluator:
    """One command's judge of rulesets. The searches of `price` and `balance` are tested against a fake one."""

    referee: Referee
    store: RunStore

    @property
    def tolerances(self) -> Tolerances:
        return self.referee.tolerances

    def evaluate(self, design: Design, scope: Scope, label: str, study: Study | None = None) -> Evaluation:
        """Judges a ruleset with the design's own reference, whose plain games `study` may hold already."""
        study = study or Study(self.store, self.tolerances, standing=design.standing)
        experiments = scope.value if study.has_strong_play else (STRONG_PLAY, *scope.value)
        Experimenter(design, study).conduct(experiments, label)
        return Evaluation(study)

    def confirm(self, design: Design, scope: Scope, label: str) -> Evaluation:
        """Judges a ruleset with a reference that was challenged under it, since a search may exploit any other."""
        return self.evaluate(self.referee.design_for(design), scope, label)

    def challenged(self, design: Design) -> Design:
        """Returns the design with the reference that `confirm` would use."""
        return self.referee.design_for(design)

    def add_audience(self, evaluation: Evaluation, design: Design) -> None:
        """Plays the other tables that the targets need, under a design that has been confirmed."""
        experiments = [OTHER_LEVELS[level] for level in levels_for(self.tolerances)[1:]]
        Experimenter(self.referee.design_for(design), evaluation.study).conduct(experiments, "Other players")


def with_a_figure(estimates: Iterable[AnyEstimate]) -> list[AnyEstimate]:
    """Leaves out what would call a card fine that was never measured.

    Any check can show that a restaurant, a row or a pigeon is a problem. To call it fine takes its own figure.
    """
    estimates = list(estimates)
    measured = set()
    for estimate in estimates:
        is_judged = estimate.card and estimate.verdict != "info"
        if is_judged and estimate.name == HEADLINE_OF_AREA[AREA_OF_KIND[estimate.kind]]:
            measured.add((estimate.card, estimate.players))
    return [
        estimate
        for estimate in estimates
        if estimate.verdict == "problem"
        or estimate.kind not in ("restaurant", "row", "pigeon")
        or (estimate.card, estimate.players) in measured
    ]
