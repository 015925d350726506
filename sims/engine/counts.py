"""What objectives, majorities and bonuses count."""

from sims.engine import rulebook as book
from sims.engine.hands import coins_in
from sims.engine.rulebook import EVERY_ROW, CountRule, Rules
from sims.engine.state import GameState, Seat
from sims.engine.terraces import beside, row_of
from sims.native.bitboard import STRIDE, Bitboard, no_cells, spot
from sims.native.bits import members, popcount
from sims.native.compiler import inlined, kernel, rare

SIDES = 4


@kernel
def largest_group(tiles: Bitboard) -> Bitboard:
    largest, left = no_cells(), tiles
    for cell in tiles:
        if cell in left and len(left) > len(largest):
            group = fringe = spot(cell)
            while fringe:
                fringe = beside(fringe) & left & ~group
                group |= fringe
            left &= ~group
            if len(group) > len(largest):
                largest = group
    return largest


@kernel
def side_of(rules: Rules, cell: int) -> int:
    """North, south, west or east, for a cell of the ring."""
    if cell in rules.ring_across:
        return int(cell // STRIDE != rules.ring)
    return 2 + (cell % STRIDE != rules.ring)


@kernel
def on_side(rules: Rules, game: GameState, seat: Seat, side: int) -> int:
    found = 0
    for restaurant in members(seat.restaurants):
        found += side_of(rules, game.openings[restaurant].cell) == side
    return found


@kernel
def most_on_one_side(rules: Rules, game: GameState, seat: Seat) -> int:
    most = 0
    for side in range(SIDES):
        most = max(most, on_side(rules, game, seat, side))
    return most


@kernel
def kinds_owned(game: GameState, seat: Seat) -> int:
    kinds = 0
    for restaurant in members(seat.restaurants):
        kinds |= 1 << game.openings[restaurant].kind
    return kinds


@kernel
def restaurants_served(game: GameState, seat: Seat) -> int:
    served = 0
    for restaurant in range(game.opened):
        served |= bool(game.plots[restaurant].terraces & seat.tiles) << restaurant
    return served


@kernel
def _money_in_hand(rules: Rules, seat: Seat) -> int:
    money = coins_in(rules, seat.hand)
    for pigeon in members(rules.money_pigeons):
        money += rules.pigeons[pigeon].money * (seat.playable[pigeon] + seat.fresh[pigeon])
    return money


@rare
def _slow_count(rules: Rules, game: GameState, seat: Seat, count: CountRule) -> int:
    found = 0
    if count.kind == book.TILES:
        for region in members(count.regions):
            found += seat.in_region[region]
    elif count.kind == book.ROW_TILES:
        found = seat.taken[count.row] - seat.lost[count.row]
    elif count.kind == book.LARGEST_GROUP:
        found = len(largest_group(seat.tiles))
    elif count.kind == book.RESTAURANTS:
        for restaurant in members(seat.restaurants):
            found += row_of(rules, game, restaurant) == count.row
    elif count.kind == book.ON_ONE_SIDE:
        found = most_on_one_side(rules, game, seat)
    elif count.kind == book.KINDS_OWNED:
        found = popcount(kinds_owned(game, seat))
    elif count.kind == book.SERVED:
        found = popcount(restaurants_served(game, seat))
    elif count.kind == book.INCOME:
        found = seat.income
    elif count.kind == book.CLAIMED:
        found = popcount(seat.claimed)
    return found


@inlined
def is_slow(count: CountRule) -> bool:
    """The boxed majorities' counts are asked for most often, and are at hand."""
    return count.row != EVERY_ROW or count.kind not in (book.RESTAURANTS, book.PIGEONS_DRAWN, book.MONEY)


@inlined
def quick_count(rules: Rules, seat: Seat, count: CountRule, with_hand: bool) -> int:
    if count.kind == book.RESTAURANTS:
        return popcount(seat.restaurants)
    if count.kind == book.PIGEONS_DRAWN:
        return seat.pigeons_drawn
    return seat.income + (_money_in_hand(rules, seat) if with_hand else 0)


@kernel
def count_of(rules: Rules, game: GameState, seat: Seat, count: CountRule, with_hand: bool) -> int:
    """Without the hand, it is the count that the other players can see."""
    return _slow_count(rules, game, seat, count) if is_slow(count) else quick_count(rules, seat, count, with_hand)
