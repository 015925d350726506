"""The cost curve: what a deck's restaurants give against the cards that they cost, and so what is fair at each cost."""

import statistics
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from analysis.stats.contrasts import repeated_median_line
from sims.rules.limits import MAX_MONEY, MAX_POINTS
from sims.rules.schema import Restaurant, Ruleset

POWERS = ("on_open", "bonus", "powers")
FEWEST_PLAIN = 3  # with fewer cards that have no power, those with one help to draw the curve
_ON_THE_CURVE = 2  # points either side
_HARDER = 1.25  # a card whose ingredients are this much scarcer is no peer, since it would flatter the other


def powers_of(card: Restaurant) -> list[str]:
    return [power for power in POWERS if getattr(card, power)]


def deck_of(ruleset: Ruleset) -> dict[str, Restaurant]:
    return {name: card for name, card in sorted(ruleset.restaurants.items()) if card.copies}


@dataclass(frozen=True)
class CostCurve:
    ruleset: Ruleset
    income_worth: float  # in points
    power_worths: Mapping[tuple[str, str], float] = field(default_factory=dict)  # by card and power
    unopened: frozenset[str] = frozenset()  # dead cards, which neither draw the curve nor serve as peers
    measured: Mapping[str, float] = field(default_factory=dict)  # worths that duels have corrected

    @cached_property
    def deck(self) -> dict[str, Restaurant]:
        return deck_of(self.ruleset)

    def worth(self, name: str) -> float:
        return self.measured.get(name, self.printed_worth(name))

    def printed_worth(self, name: str) -> float:
        """Adds up a card's points, income and powers, in points."""
        card = self.deck[name]
        powers = sum(self.power_worths.get((name, power), 0.0) for power in powers_of(card))
        return card.points + self.income_worth * card.income + powers

    def usual_worth(self, cost: int) -> float:
        """Returns the curve's height for a card that takes `cost` ingredients."""
        slope, level = self._worth_line
        return max(level + slope * cost, 0.0)

    def excess(self, name: str) -> float:
        """Returns how many points a card lies above the curve."""
        return self.worth(name) - self.usual_worth(len(self.deck[name].cost))

    def usual_numbers(self, cost: int) -> dict[str, int]:
        """Returns the points and income of an ordinary card of that cost.

        If the deck has none, they are taken from the curve, in the deck's usual mix.
        """
        ordinary = [name for name in self._fitted if len(self.deck[name].cost) == cost and self.is_ordinary(name)]
        if ordinary:
            card = self.deck[min(ordinary, key=lambda name: abs(self.excess(name)))]
            return {"points": card.points, "income": card.income}

        slope, level = self._income_line
        worth = self.usual_worth(cost)
        usual_income = max(round(level + slope * cost), 0)
        affordable_income = int((worth + _ON_THE_CURVE) / self.income_worth)
        income = min(usual_income, affordable_income, MAX_MONEY)
        points = max(round(worth - self.income_worth * income), 0)
        return {"points": min(points, MAX_POINTS), "income": income}

    def is_ordinary(self, name: str) -> bool:
        """Says whether a card has no power and lies on the curve."""
        return not powers_of(self.deck[name]) and abs(self.excess(name)) <= _ON_THE_CURVE

    def as_peer(self, name: str) -> Restaurant:
        """Returns an ordinary card as printed, and any other with the usual numbers for its cost and no power."""
        card = self.deck[name]
        if self.is_ordinary(name):
            return card
        return card.model_copy(update=self.usual_numbers(len(card.cost)) | dict.fromkeys(POWERS))

    def supply(self) -> dict[str, Restaurant]:
        """Returns the deck with a stand-in for each card that may be too good, whose shared copies would hide a gap."""
        return {
            name: self.as_peer(name) if powers_of(card) or self.excess(name) > 0 else card
            for name, card in self.deck.items()
        }

    def peer_of(self, name: str) -> str | None:
        """Picks another card that takes as many ingredients, or else one of middle cost. A lone card has none."""
        card = self.deck[name]
        scarcity = self._scarcity(name)
        others = [other for other in self.deck if other != name and other not in self.unopened]
        as_dear = [other for other in others if len(self.deck[other].cost) == len(card.cost)]

        def unlikeness(other: str) -> tuple[bool, bool, float]:
            is_of_another_row = self.deck[other].row != card.row
            scarcity_gap = abs(self._scarcity(other) - scarcity)
            return is_of_another_row, not self.is_ordinary(other), scarcity_gap

        alike = [other for other in as_dear if self._scarcity(other) <= _HARDER * scarcity]
        if alike:
            return min(alike, key=unlikeness)
        of_another_cost = [other for other in others if other not in as_dear]
        return self.middle_card(of_another_cost or others)

    def middle_card(self, among: list[str]) -> str | None:
        """Picks the card whose cost is nearest the deck's median, preferring an ordinary one."""
        middle = statistics.median(len(card.cost) for card in self.deck.values())

        def distance(name: str) -> tuple[float, bool, float]:
            cost_gap = abs(len(self.deck[name].cost) - middle)
            return cost_gap, not self.is_ordinary(name), self._scarcity(name)

        return min(among, key=distance, default=None)

    def _scarcity(self, name: str) -> float:
        """Says how hard a card's ingredients are to get.

        An ingredient that few cards give counts for more, and so does each repeat.
        """
        cost = self.deck[name].cost
        total = 0.0
        for place, ingredient in enumerate(cost):
            supply = sum(copies for card, copies in self.ruleset.resources.items() if ingredient in card.split("/"))
            total += (1 + cost[:place].count(ingredient) / 2) / max(supply, 0.5)
        return total

    @cached_property
    def _fitted(self) -> list[str]:
        """The cards that the curve is drawn through."""
        alive = [name for name in self.deck if name not in self.unopened] or list(self.deck)
        plain = [name for name in alive if not powers_of(self.deck[name])]
        return plain if len(plain) >= FEWEST_PLAIN else alive

    @cached_property
    def _worth_line(self) -> tuple[float, float]:
        return self._line([self.printed_worth(name) for name in self._fitted])

    @cached_property
    def _income_line(self) -> tuple[float, float]:
        return self._line([self.deck[name].income for name in self._fitted])

    def _line(self, heights: list[float]) -> tuple[float, float]:
        return repeated_median_line([len(self.deck[name].cost) for name in self._fitted], heights)


def outclassed(ruleset: Ruleset) -> list[tuple[str, str]]:
    """Lists pairs of a better card and a worse. The better takes no more ingredients, and prints no less."""
    deck = deck_of(ruleset)

    def is_no_worse(one: Restaurant, other: Restaurant) -> bool:
        has_its_powers = all(getattr(one, power) == getattr(other, power) for power in powers_of(other))
        is_as_rich = one.points >= other.points and one.income >= other.income and has_its_powers
        return is_as_rich and one.row == other.row and len(one.cost) <= len(other.cost)

    pairs = []
    for better, card in deck.items():
        for worse, other in deck.items():
            if is_no_worse(card, other) and not is_no_worse(other, card):
                pairs.append((better, worse))
    return pairs
