"""The experiments that test the cards, and the figures and verdicts that they give."""

from collections.abc import Iterable, Iterator

from analysis.cards.bans import BANS, card_strengths, pigeon_edges
from analysis.cards.duels import DUELS, restaurant_gaps
from analysis.cards.forced_objectives import OBJECTIVES, objective_verdicts
from analysis.cards.majority_cards import TURNED_UP, majority_card_verdicts
from analysis.cards.middles import MIDDLES
from analysis.checks.catalogue import AREA_OF_KIND, CHECKS, HEADLINE_OF_AREA
from analysis.checks.estimates import DECKS, Card, Estimate, Figures, estimates_of
from analysis.experiments.experiment import Experiment, Experimenter
from analysis.experiments.stages import play_until_settled
from analysis.experiments.study import Study
from sims.rules.schema import Ruleset

# For each kind of card that has a price, the measure that is its figure in points against its peers.
IN_POINTS = {kind: HEADLINE_OF_AREA[AREA_OF_KIND[kind]] for kind in ("restaurant", "pigeon", "objective")}
IN_POINTS["majority"] = "card_edge"  # it is shown, and passes no verdict
_BY_EXPERIMENT = {
    "restaurant": (restaurant_gaps, card_strengths),
    "row": (card_strengths,),
    "pigeon": (pigeon_edges, card_strengths),
    "objective": (objective_verdicts,),
    "majority": (majority_card_verdicts,),
}


def cards_of(ruleset: Ruleset, kinds: Iterable[str] = IN_POINTS) -> list[Card]:
    """Those that have copies."""
    restaurants = [name for name, card in ruleset.restaurants.items() if card.copies]
    in_play = {"restaurant": restaurants, "pigeon": list(ruleset.pigeon_deck)}
    return [(kind, name) for kind in kinds for name in in_play.get(kind, getattr(ruleset, DECKS[kind]))]


def card_figures(study: Study, kind: str) -> list[Figures]:
    """All that a study has on one kind of card."""
    if not study.has_strong_play:
        return []
    found = [each for figures_of in _BY_EXPERIMENT[kind] for each in figures_of(study) if each.kind == kind]
    of_use = [check.measure for check in CHECKS if check.kind == kind and check.is_of_use and check.measure]
    return found + [study.observe(measure) for measure in of_use]


def _on_duels(study: Study) -> Iterator[tuple[str, Estimate]]:
    for each in estimates_of(restaurant_gaps(study)):
        yield f"{each.about}/{each.players}p", each


def _on_bans(study: Study) -> Iterator[tuple[str, Estimate]]:
    for each in estimates_of([*card_strengths(study), *pigeon_edges(study)]):
        yield f"{each.kind}/{each.about}/{each.players}p", each


def _on_objectives(study: Study) -> Iterator[tuple[str, Estimate]]:
    """To prove a gift or a trap, the middle cards need more games too."""
    found = estimates_of(objective_verdicts(study))
    for each in found:
        yield f"{each.about}/{each.players}p", each
        if each.name == "objective_edge" and each.severity > 0:
            deck = [other for other in found if (other.name, other.players) == (each.name, each.players)]
            middle = sorted(deck, key=lambda other: abs(other.estimate))[: len(deck) // 3]
            yield from ((f"{other.about}/{each.players}p", each) for other in middle if 3 * other.games < each.games)


def _settle_open_cards(experimenter: Experimenter) -> None:
    play_until_settled(experimenter, {DUELS: _on_duels, BANS: _on_bans, OBJECTIVES: _on_objectives})


FIRST_LOOKS = (BANS, OBJECTIVES, MIDDLES, TURNED_UP, DUELS)
CARD_TESTS = (*FIRST_LOOKS, Experiment("open_cards", follow_up=_settle_open_cards))
