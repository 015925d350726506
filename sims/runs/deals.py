"""All the chance of a game, from a run's seed and the number of its deal."""

from typing import Any

import numpy as np

from sims.engine.position import Edition, plain_deal
from sims.engine.state import Deal
from sims.runs.plan import SOURCES, Twist, subject_seat


def deal_for(seed: int, twist: Twist, edition: Edition, number: int) -> Deal:
    deal, names = plain_deal(), edition.names
    deal.number, deal.subject = number, subject_seat(number, edition.players)
    for index, source in enumerate(SOURCES):
        entropy = np.random.SeedSequence(seed, spawn_key=(index, source in twist.reshuffled))
        setattr(deal, source, entropy.generate_state(1, np.uint64).view(np.int64)[0])
    if twist.objective:
        deal.forced_objective = names.objectives.index(twist.objective)
    if twist.pigeon:
        deal.forced_pigeon = names.pigeons.index(twist.pigeon)
    if twist.majority_card:
        deal.forced_majority = names.majority_cards.index(twist.majority_card)
    kind, _, name = (twist.banned or "").partition("/")
    deal.bans.restaurants = 1 << names.restaurants.index(name) if kind == "restaurant" else 0
    deal.bans.rows = 1 << names.rows.index(name) if kind == "row" else 0
    deal.bans.at_first = ~(1 << names.restaurants.index(twist.first_restaurant)) if twist.first_restaurant else 0
    deal.bans.sharing_from, deal.raise_in = twist.sharing_from, twist.raise_in
    deal.bans.pigeons = 1 << names.pigeons.index(name) if kind == "pigeon" else 0
    deal.bans.objectives, deal.bans.building_for_others = kind == "objectives", kind == "building_for_others"
    return deal


def deals_for(seed: int, twist: Twist, edition: Edition, numbers: Any) -> Any:
    """A NumPy array of `Deal`."""
    deals = np.full(len(numbers), deal_for(seed, twist, edition, 0).data)
    deals["number"], deals["subject"] = numbers, subject_seat(numbers, edition.players)
    return deals
