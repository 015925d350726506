"""The experiments that test the cards, and their verdicts."""

from collections.abc import Iterator

from analysis.cards.bans import BANS, card_strengths
from analysis.cards.forced_objectives import OBJECTIVES, objective_verdicts
from analysis.checks.estimates import Estimate, estimates_of
from analysis.experiments.experiment import STRONG_PLAY, Experiment, Lab
from analysis.experiments.stages import play_until_settled
from analysis.experiments.study import Study

CARD_KINDS = ("restaurant", "row", "pigeon", "objective")


def _on_bans(study: Study) -> Iterator[tuple[str, Estimate]]:
    for each in estimates_of(card_strengths(study)):
        yield f"{each.kind}/{each.about}/{each.players}p", each


def _on_objectives(study: Study) -> Iterator[tuple[str, Estimate]]:
    for each in estimates_of(objective_verdicts(study)):
        yield f"{each.about}/{each.players}p", each


def _settle_open_cards(lab: Lab) -> None:
    play_until_settled(lab, {BANS: _on_bans, OBJECTIVES: _on_objectives})


FIRST_LOOKS = (STRONG_PLAY, BANS, OBJECTIVES)
CARD_TESTS = (*FIRST_LOOKS, Experiment("open_cards", follow_up=_settle_open_cards))
