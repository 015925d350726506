"""The experiments that test the cards, and the figures and verdicts that they give."""

from collections.abc import Iterable, Iterator

from analysis.cards.bans import BANS, card_strengths, pigeon_edges
from analysis.cards.duels import DUELS, restaurant_gaps
from analysis.cards.forced_objectives import OBJECTIVES, objective_verdicts
from analysis.cards.majority_cards import TURNED_UP, majority_card_verdicts
from analysis.cards.middles import MIDDLES
from analysis.cards.races import RACES
from analysis.checks.catalogue import AREA_OF_KIND, CHECKS, HEADLINE_OF_AREA
from analysis.checks.estimates import DECKS, Card, Estimate, Figures, estimates_of
from analysis.experiments.experiment import Experiment, Experimenter
from analysis.experiments.stages import play_until_settled
from analysis.experiments.study import Study
from sims.rules.schema import Ruleset

# For each kind of card that has a price, the measure that is its figure in points against its peers.
IN_POINTS = {kind: HEADLINE_OF_AREA[AREA_OF_KIND[kind]] for kind in ("restaurant", "pigeon", "objective")}
IN_POINTS["majority"] = "card_edge"  # it is shown, and passes no verdict
# A restaurant that gains one of these is worth a point less in the players' hands; see benchmarks/reference.py.
_MISJUDGED_EFFECTS = ("objectives", "covers")
_BUDGET = {"quick": 2, "price": 4, "full": 12}  # for open verdicts, as a multiple of strong play's games
_BY_EXPERIMENT = {
    "restaurant": (restaurant_gaps, card_strengths),
    "row": (card_strengths,),
    "pigeon": (pigeon_edges, card_strengths),
    "objective": (objective_verdicts,),
    "majority": (majority_card_verdicts,),
}


def cards_of(ruleset: Ruleset, kinds: Iterable[str] = IN_POINTS) -> list[Card]:
    """Lists the cards of these kinds, leaving out restaurants and pigeons that have no copies."""
    cards: list[Card] = []
    for kind in kinds:
        if kind == "restaurant":
            names = [name for name, card in ruleset.restaurants.items() if card.copies]
        elif kind == "pigeon":
            names = list(ruleset.pigeon_deck)
        else:
            names = list(getattr(ruleset, DECKS[kind]))
        cards += [(kind, name) for name in names]
    return cards


def card_figures(study: Study, kind: str) -> list[Figures]:
    """Gathers all the figures that a study has on one kind of card."""
    if not study.has_strong_play:
        return []
    gathered = []
    for figures_of in _BY_EXPERIMENT[kind]:
        gathered += [figures for figures in figures_of(study) if figures.kind == kind]
    if kind == "restaurant":
        gathered = [_without_verdicts_on(misjudged_restaurants(study.ruleset), figures) for figures in gathered]
    for check in CHECKS:
        if check.kind == kind and check.is_of_use and check.measure:
            gathered.append(study.observe(check.measure))
    return gathered


def misjudged_restaurants(ruleset: Ruleset) -> list[str]:
    """Lists the restaurants with a power that our players overrate. No experiment passes a verdict on them."""
    names = []
    for name, card in ruleset.restaurants.items():
        if card.copies and any(power.effects.get(effect) for power in card.all_powers for effect in _MISJUDGED_EFFECTS):
            names.append(name)
    return names


def _without_verdicts_on(restaurants: list[str], figures: Figures) -> Figures:
    table = figures.table
    verdicts = table["verdict"].mask(table["restaurant"].isin(restaurants), "info")
    return figures._replace(table=table.assign(verdict=verdicts))


def _on_duels(study: Study) -> Iterator[tuple[str, Estimate]]:
    for estimate in estimates_of(restaurant_gaps(study)):
        yield f"{estimate.about}/{estimate.players}p", estimate


def _on_bans(study: Study) -> Iterator[tuple[str, Estimate]]:
    for estimate in estimates_of([*card_strengths(study), *pigeon_edges(study)]):
        yield f"{estimate.kind}/{estimate.about}/{estimate.players}p", estimate


def _on_objectives(study: Study) -> Iterator[tuple[str, Estimate]]:
    """Yields each estimate on an objective with the name of each arm that it rests on."""
    estimates = estimates_of(objective_verdicts(study))
    for estimate in estimates:
        count = estimate.players
        yield f"{estimate.about}/{count}p", estimate

        # To prove a gift or a trap, the middle cards need more games too.
        if estimate.name == "objective_edge" and estimate.severity > 0:
            deck = [edge for edge in estimates if edge.name == estimate.name and edge.players == count]
            deck.sort(key=lambda edge: abs(edge.estimate))
            for middle in deck[: len(deck) // 3]:
                if 3 * middle.games < estimate.games:
                    yield f"{middle.about}/{count}p", estimate


def _settle_open_cards(experimenter: Experimenter) -> None:
    budget = _BUDGET[experimenter.design.depth] * experimenter.design.games
    play_until_settled(experimenter, {DUELS: _on_duels, BANS: _on_bans, OBJECTIVES: _on_objectives}, budget)


FIRST_LOOKS = (BANS, OBJECTIVES, MIDDLES, TURNED_UP, DUELS)
CARD_TESTS = (*FIRST_LOOKS, RACES, Experiment("open_cards", follow_up=_settle_open_cards))
