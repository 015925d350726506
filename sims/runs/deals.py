"""All the chance of a game, from a run's seed and the number of its deal."""

from collections.abc import Iterable, Sequence

import numpy as np

from sims.engine.position import Setup, plain_deal
from sims.engine.state import Deal, Forgone
from sims.players.forgoing import forgone_cards
from sims.runs.plan import SOURCES, Intervention, duel_side, focal_seat

_ONE_WITHOUT_LOTS_IN = 7  # deals. The rivals then choose as usual, which shows what a choice is worth


def _shared_by_deals(seed: int, intervention: Intervention, setup: Setup) -> Deal:
    deal = plain_deal()
    names = setup.names
    for index, source in enumerate(SOURCES):
        entropy = np.random.SeedSequence(seed, spawn_key=(index, source in intervention.reshuffled))
        setattr(deal, source, entropy.generate_state(1, np.uint64).view(np.int64)[0])
    if intervention.pigeon:
        deal.forced_pigeon = names.pigeons.index(intervention.pigeon)
    if intervention.majority_card:
        deal.forced_majority = names.majority_cards.index(intervention.majority_card)
    kind, _, name = (intervention.banned or "").partition("/")
    deal.bans.restaurants = 1 << names.restaurants.index(name) if kind == "restaurant" else 0
    deal.bans.rows = 1 << names.rows.index(name) if kind == "row" else 0
    deal.bans.at_first = (
        ~(1 << names.restaurants.index(intervention.first_restaurant)) if intervention.first_restaurant else 0
    )
    for index, restaurant in enumerate(names.restaurants):
        deal.bans.at_first |= (setup.ruleset.restaurants[restaurant].income < intervention.first_income) << index
    deal.bans.first_until = intervention.first_until
    deal.bans.sharing_from, deal.raise_in = intervention.sharing_from, intervention.raise_in
    deal.bans.pigeons = 1 << names.pigeons.index(name) if kind == "pigeon" else 0
    deal.bans.objectives, deal.bans.building_for_others = kind == "objectives", kind == "building_for_others"
    return deal


def deals_for(seed: int, intervention: Intervention, setup: Setup, numbers: np.ndarray) -> np.ndarray:
    """A NumPy array of `Deal`."""
    deals = np.full(len(numbers), _shared_by_deals(seed, intervention, setup).data)
    deals["number"], deals["focal_seat"] = numbers, focal_seat(numbers, setup.players)
    if intervention.objective:
        card = setup.names.objectives.index(intervention.objective)
        if intervention.lots:
            for place in np.flatnonzero((numbers + card) % _ONE_WITHOUT_LOTS_IN):
                deals["must_keep"][place, : setup.players] = _lots(seed, card, int(numbers[place]), setup)
        deals["must_keep"][np.arange(len(numbers)), deals["focal_seat"]] = card
    return deals


def deal_for(seed: int, intervention: Intervention, setup: Setup, number: int) -> Deal:
    return Deal(deals_for(seed, intervention, setup, np.array([number]))[0, ...])


def _lots(seed: int, card: int, deal: int, setup: Setup) -> np.ndarray:
    """An objective other than `card` for each seat. Each card's games draw their own lots."""
    chance = np.random.SeedSequence(seed, spawn_key=(len(SOURCES), card, deal))
    order = chance.generate_state(len(setup.names.objectives)).argsort(kind="stable")
    return order[order != card][: setup.players]


def forgone_by_players(withouts: Iterable[Sequence[str]], setup: Setup) -> np.ndarray:
    """A NumPy array of `Forgone`, from the cards that each player goes without."""
    return np.array([tuple(forgone_cards(without, setup.ruleset)) for without in withouts], Forgone.dtype)


def barred_in_duel(duel: tuple[str, str], setup: Setup, games: np.ndarray) -> np.ndarray:
    """For each of these games and each seat, the restaurant of the other side, as a set of kinds."""
    kinds = np.array([1 << setup.names.restaurants.index(name) for name in duel])
    return kinds[1 - duel_side(games[:, None], np.arange(setup.players))]
