"""The experiments that test the cards, and the figures and verdicts that they give."""

from collections.abc import Iterable, Iterator

from analysis.cards.bans import BANS, card_strengths, pigeon_edges
from analysis.cards.duels import DUELS, restaurant_gaps
from analysis.cards.forced_objectives import OBJECTIVES, objective_verdicts
from analysis.cards.majority_cards import TURNED_UP, majority_card_verdicts
from analysis.cards.middles import MIDDLES
from analysis.checks.estimates import DECKS, Card, Estimate, Figures, estimates_of
from analysis.experiments.experiment import STRONG_PLAY, Experiment, Lab
from analysis.experiments.stages import play_until_settled
from analysis.experiments.study import Study
from analysis.measures import usage
from sims.rules.schema import Ruleset

# For each kind of card, the measure that is its figure in points against its peers.
IN_POINTS = {
    "restaurant": "restaurant_gap",
    "pigeon": "pigeon_edge",
    "objective": "objective_edge",
    "majority": "card_edge",
}
_TAKEN = {"restaurant": usage.restaurant_taken, "row": usage.row_taken, "pigeon": usage.pigeon_taken}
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
    return [*found, study.observe(_TAKEN[kind])] if kind in _TAKEN else found


def card_estimates(study: Study, kinds: Iterable[str] = DECKS) -> list[Estimate]:
    if not study.passes_verdicts:
        return []
    return estimates_of(each for kind in kinds for each in card_figures(study, kind))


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


def _settle_open_cards(lab: Lab) -> None:
    play_until_settled(lab, {DUELS: _on_duels, BANS: _on_bans, OBJECTIVES: _on_objectives})


FIRST_LOOKS = (STRONG_PLAY, BANS, OBJECTIVES, MIDDLES, TURNED_UP, DUELS)
CARD_TESTS = (*FIRST_LOOKS, Experiment("open_cards", follow_up=_settle_open_cards))
