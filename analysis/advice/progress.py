"""How near a seat is to each restaurant and each objective."""

from collections import Counter
from typing import NamedTuple

from sims.engine.counts import count_of
from sims.engine.position import Position, cards_short
from sims.engine.rulebook import EACH_ROW, IN_REGIONS, NEEDS, ROWS_EMPTIED, ObjectiveRule
from sims.engine.scene import Cell
from sims.native.bitboard import cells_of
from sims.native.bits import members_of
from sims.native.compiler import Entry

_count_of = Entry(count_of)


class Progress(NamedTuple):
    done: int
    needed: int

    @property
    def is_met(self) -> bool:
        return self.done == self.needed


def cards_lacking(position: Position, seat: int, restaurant: str) -> int:
    rules = position.setup.rules
    kind = position.setup.names.restaurants.index(restaurant)
    holder = position.game.seats[seat]
    return max(cards_short(rules, holder.hand, rules.kinds[kind].cost) - holder.waived, 0)


def lacking(position: Position, seat: int, restaurant: str) -> list[str]:
    """The ingredients that the hand cannot pay for, when its cards pay for as many as they can."""
    setup = position.setup
    hand = position.game.seats[seat].hand
    slots = members_of(setup.rules.kinds[setup.names.restaurants.index(restaurant)].cost)
    ingredients = sorted(setup.ruleset.restaurants[restaurant].cost, key=setup.ruleset.ingredients.index)
    paid = 0
    found = []
    for slot, ingredient in zip(slots, ingredients):
        if cards_short(setup.rules, hand, paid | 1 << slot):
            found.append(ingredient)
        else:
            paid |= 1 << slot
    return found[position.game.seats[seat].waived :]


def on_offer(position: Position) -> list[str]:
    """The restaurants that have a copy left, and a site."""
    return [position.setup.names.restaurants[kind] for kind in members_of(position.game.on_offer)]


def progress(position: Position, seat: int, objective: str) -> Progress:
    rules = position.setup.rules
    holder = position.game.seats[seat]
    card = position.setup.names.objectives.index(objective)
    goal = rules.objectives[card]
    if goal.kind == IN_REGIONS:
        parts = [(holder.in_region[region], goal.count) for region in members_of(goal.regions)]
    elif goal.kind == EACH_ROW:
        parts = [(holder.taken[row], goal.count) for row in range(rules.row_count)]
    elif goal.kind == ROWS_EMPTIED and goal.count == 1:  # in tiles, of the row that is nearest
        rows = [(holder.taken[row], rules.rows[row].length) for row in range(rules.row_count)]
        parts = [min(rows, key=lambda row: row[1] - row[0])]
    elif goal.kind == ROWS_EMPTIED:
        parts = [(holder.rows_emptied, goal.count)]
    elif goal.kind == NEEDS:
        needs = [rules.needs[card].of[at] for at in range(rules.needs[card].size)]
        parts = [(_count_of(rules, position.game, holder, need, True), need.at_least) for need in needs]
    else:
        parts = [(_most_of_shape(cells_of(holder.tiles), goal), goal.count)]
    return Progress(sum(min(have, need) for have, need in parts), sum(need for _, need in parts))


def _most_of_shape(tiles: list[Cell], goal: ObjectiveRule) -> int:
    """The most of its cells that the tiles fill, wherever it is laid. The other cells may not be free."""
    corners: Counter[tuple[int, int, int]] = Counter()
    for turn in range(goal.orientations):
        pattern = goal.patterns[turn]
        for tile in range(goal.count):
            corners.update((turn, x - pattern.columns[tile], y - pattern.lines[tile]) for x, y in tiles)
    return max(corners.values(), default=0)
