"""How far each count can still grow, and what opening a restaurant adds to it."""

from sims.engine import rulebook as book
from sims.engine.counts import (
    SIDES,
    along_ring,
    count_of,
    is_at_a_corner,
    kinds_owned,
    longest_line,
    most_on_one_side,
    on_side,
    restaurants_served,
    restaurants_touching,
    side_of,
    sides_taken,
)
from sims.engine.restaurants import sites
from sims.engine.rulebook import EVERY_ROW, WHOLE_BOARD, CountRule, Rules
from sims.engine.state import NOTHING, GameState
from sims.engine.terraces import buildable_restaurants, plain_cells
from sims.native.bits import members, popcount
from sims.native.compiler import kernel, rare
from sims.players.compiled.priorities import Priorities, is_wide

USUAL_PRICE = 2.5
_USUAL_GROWTH = 0.4  # in mean income, per turn left
_ROOM_OF_ONE = 7.0  # terraces, after which a restaurant is usually boxed in


@kernel
def tiles_to_come(game: GameState, priorities: Priorities) -> float:
    money = game.budget + priorities.turns * (game.seats[game.seat].income + _USUAL_GROWTH * priorities.turns)
    return 0.01 + 0.6 * money / USUAL_PRICE


@kernel
def tiles_for_one(game: GameState, priorities: Priorities) -> float:
    """The terraces that one restaurant gets, if its owner favours it."""
    return min(0.6 * tiles_to_come(game, priorities), _ROOM_OF_ONE)


@kernel
def openings_to_come(rules: Rules, game: GameState, priorities: Priorities) -> float:
    share = (rules.end_restaurants - game.opened) * (game.end_reason == NOTHING) / rules.players
    return min(share, 0.5 * priorities.turns) + 0.2


@kernel
def _in_supply(rules: Rules, game: GameState, row: int) -> int:
    copies = 0
    for kind in members(game.on_offer):
        copies += game.supply[kind] * (rules.kinds[kind].row == row)
    return copies


@kernel
def _unserved(rules: Rules, game: GameState) -> int:
    seat, found = game.seats[game.seat], 0
    for restaurant in members(buildable_restaurants(rules, game, seat) & ~restaurants_served(game, seat)):
        found += bool(plain_cells(game, restaurant))
    return found


@kernel
def claims_to_come(priorities: Priorities) -> float:
    return 0.2 * priorities.turns + 0.3


@kernel
def pigeons_to_come(game: GameState, priorities: Priorities) -> float:
    return min(0.3 * tiles_to_come(game, priorities), game.pigeons.size)


@rare
def _growth_of_rare_count(
    rules: Rules, game: GameState, priorities: Priorities, count: CountRule, tiles: float, openings: float
) -> float:
    seat = game.seats[game.seat]
    if count.kind == book.NEIGHBOURS:
        return 1.2 * openings
    if count.kind == book.OWN_NEIGHBOURS:
        return openings
    if count.kind == book.AT_CORNERS:
        return min(0.7 * openings, 0.5 * len(rules.ring_ends & game.free_ring))
    if count.kind == book.RIVALS_NEAR:
        return min(0.15 * tiles, rules.players - 1 - count_of(rules, game, seat, count, False))
    if count.kind == book.LONGEST_LINE:
        return min(0.4 * tiles, max(7 - longest_line(seat.tiles), 1))
    if count.kind == book.ITS_TERRACES:
        return 1.2 * tiles
    if count.kind == book.SIDES_TAKEN:
        return min(openings, SIDES - popcount(sides_taken(rules, game, seat)))
    if count.kind in (book.IN_CENTRE, book.DECOR_TOUCHED, book.RESTAURANTS_MET):
        return 0.2 * tiles
    if count.kind == book.CARDS_HELD:
        return max(min(seat.hand_limit - seat.hand.size, 2 * priorities.turns + game.actions_left), 0.0)
    return priorities.turns


@kernel
def growth_of(rules: Rules, game: GameState, priorities: Priorities, count: CountRule) -> float:
    """What the player to move adds to a count in half of its games, if it tries."""
    tiles, openings = tiles_to_come(game, priorities), openings_to_come(rules, game, priorities)
    if count.regions:
        return tiles * (1.4 if count.regions == 1 << WHOLE_BOARD else 0.9 if is_wide(count) else 0.25)
    if count.kind == book.ROW_TILES:
        row, taken = rules.rows[count.row], game.seats[game.seat].taken[count.row]
        price = max(row.price[min(taken + 2, row.length - 1)], 1)
        return min(0.7 * tiles * USUAL_PRICE / (price + 1), row.length - taken)
    if count.kind == book.LARGEST_GROUP:
        return min(0.7 * tiles, 10.0)  # the terraces of two restaurants do not touch
    if count.kind == book.RESTAURANTS:
        return (
            1.25 * openings if count.row == EVERY_ROW else min(0.6 * openings, 0.7 * _in_supply(rules, game, count.row))
        )
    if count.kind in (book.ON_ONE_SIDE, book.KINDS_OWNED):
        return openings
    if count.kind == book.SERVED:
        return min(_unserved(rules, game) + openings * (0.7 * rules.players if rules.build_for_any else 1.0), tiles)
    if count.kind in (book.INCOME, book.MONEY):
        return 1.1 * priorities.turns + 0.5 + (count.kind == book.MONEY)
    if count.kind == book.PIGEONS_DRAWN:
        return pigeons_to_come(game, priorities)
    if count.kind == book.CLAIMED:
        return claims_to_come(priorities)
    return _growth_of_rare_count(rules, game, priorities, count, tiles, openings)


@rare
def best_sides(rules: Rules, game: GameState) -> int:
    """The set of sides on which the player to move has most restaurants."""
    seat, sides = game.seats[game.seat], 0
    most = most_on_one_side(rules, game, seat)
    for side in range(SIDES):
        sides |= (on_side(rules, game, seat, side) == most) << side
    return sides


@rare
def new_sides(rules: Rules, game: GameState) -> int:
    """The set of sides on which the player to move has no restaurant."""
    return ~sides_taken(rules, game, game.seats[game.seat])


@rare
def _most_at_a_site(rules: Rules, game: GameState, counted: int, length: int) -> int:
    """Of neighbours, of the player's own neighbours, or of corners."""
    restaurants = game.seats[game.seat].restaurants if counted == book.OWN_NEIGHBOURS else -1
    most = 0
    for cell in sites(rules, game, length):
        step = along_ring(rules, cell)
        if counted == book.AT_CORNERS:
            most |= is_at_a_corner(rules, cell, length)
        elif cell - step not in game.free_ring or cell + step * length not in game.free_ring:
            most = max(most, popcount(restaurants_touching(rules, game, cell, length) & restaurants))
    return most


@kernel
def added_by_opening(rules: Rules, game: GameState, counted: int, kind: int) -> float:
    """To a kind of count, other than by the restaurant's income."""
    if counted == book.KINDS_OWNED:
        return 1 - (kinds_owned(game, game.seats[game.seat]) >> kind & 1)
    if counted in (book.ON_ONE_SIDE, book.SIDES_TAKEN):
        sides = best_sides(rules, game) if counted == book.ON_ONE_SIDE else new_sides(rules, game)
        for cell in sites(rules, game, rules.kinds[kind].length):
            if sides >> side_of(rules, cell) & 1:
                return 1.0
    if counted in (book.NEIGHBOURS, book.OWN_NEIGHBOURS, book.AT_CORNERS):
        return _most_at_a_site(rules, game, counted, rules.kinds[kind].length)
    return 1.0 if counted == book.RESTAURANTS else 0.6 if counted == book.SERVED else 0.0
