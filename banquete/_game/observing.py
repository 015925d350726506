"""Moves and views as the fixed lists of numbers that a learning algorithm takes."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from banquete._game.view import View
from sims.engine import moves as verbs
from sims.engine.notation import joined, phases_of, pigeon_subjects, subject_names
from sims.engine.position import Setup
from sims.engine.scene import Move, named_move
from sims.native.bitboard import STRIDE, cells_of
from sims.rules.names import Names
from sims.rules.schema import Ruleset


def every_move(ruleset: Ruleset, players: int) -> list[Move]:
    """Lists every move that a game could offer, in the order of the engine's codes."""
    setup = Setup.of(ruleset, players)
    codes = []
    places = {verbs.OPEN: setup.rules.ring_across | setup.rules.ring_down, verbs.TERRACE: setup.rules.paving}
    for verb in range(verbs.PIGEON):
        subjects = _subject_count(setup, ruleset, verb)
        cells = cells_of(places[verb]) if verb in places else [(0, 0)]
        codes += [joined(verb, subject, y * STRIDE + x) for subject in range(subjects) for x, y in cells]
    codes += [joined(verbs.PIGEON, pigeon) for pigeon in pigeon_subjects(ruleset)]
    if ruleset.has_effect("block"):
        codes += [joined(verbs.BLOCK, 0, y * STRIDE + x) for x, y in cells_of(setup.rules.paving)]
    return [named_move(setup, code) for code in codes]


class Observer:
    """A view as one vector: planes over the map, then counts. Seats go round the table from the viewer's own."""

    def __init__(self, ruleset: Ruleset, players: int) -> None:
        square = ruleset.square(players)
        self._ground = np.array([square.paving, square.pigeons, square.ring_across | square.ring_down], np.float32)
        self._names = Names.of(ruleset)
        self._players = players
        self._phases = phases_of(ruleset)
        self._restaurant_count = _restaurant_count(ruleset)

    def __call__(self, view: View) -> Any:
        order = [(view.seat + step) % self._players for step in range(self._players)]
        return np.concatenate([self._planes(view, order).ravel(), self._counts(view, order)], dtype=np.float32)

    def _planes(self, view: View, order: list[int]) -> Any:
        """Gives planes of the ground, each seat's terraces, each seat's restaurants, and each cell's restaurant."""
        planes = np.zeros((2 * self._players + 1, *self._ground.shape[1:]), np.float32)
        for place, seat in enumerate(order):
            for x, y in view.seats[seat].tiles:
                planes[place, y, x] = 1
        for number, restaurant in enumerate(view.restaurants, 1):  # 0 is a cell without one
            for x, y in restaurant.cells:
                planes[self._players + order.index(restaurant.owner), y, x] = 1
            for x, y in (*restaurant.cells, *restaurant.terraces):
                planes[-1, y, x] = number
        ground = self._ground.copy()
        for x, y in view.blocked:
            ground[0, y, x] = 0  # it is no longer paving
        return np.concatenate([ground, planes])

    def _counts(self, view: View, order: list[int]) -> list[int]:
        """Returns a view's numbers and its cards counted by kind, as one list. `order` is the order of the seats."""
        names = self._names
        counts = [view.round, view.actions_left, view.budget, *view.supply.values()]
        counts += _counted([view.phase], self._phases) + _counted([view.majority_card], names.majority_cards)
        counts += _counted([view.seat], range(self._players)) + _counted([view.to_move], order)
        for cards in (view.hand, view.market, view.discards):
            counts += _counted(cards, names.resources)
        for cards in (view.objectives, view.offered, view.common_objectives):
            counts += _counted(cards, names.objectives)
        counts += _counted(view.pigeons, names.pigeons)
        for number in order:
            seat = view.seats[number]
            counts += [seat.points, seat.income, seat.cards_in_hand, seat.pigeons_drawn, *seat.taken.values()]
            counts += _counted(seat.claimed, names.objectives)
        for number in range(self._restaurant_count):
            kinds = [view.restaurants[number].kind] if number < len(view.restaurants) else []
            counts += _counted(kinds, names.restaurants)
        return counts


def _subject_count(setup: Setup, ruleset: Ruleset, verb: int) -> int:
    if verb == verbs.TERRACE:
        return _restaurant_count(ruleset)
    return len(subject_names(setup.names, verb)) or 1  # a verb that names nothing is still one move


def _restaurant_count(ruleset: Ruleset) -> int:
    return sum(kind.copies for kind in ruleset.restaurants.values())


def _counted(items: Iterable[Any], kinds: Iterable[Any]) -> list[int]:
    """Gives how many of the items are of each kind."""
    counts = Counter(items)
    return [counts[kind] for kind in kinds]
