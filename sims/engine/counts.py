"""What objectives, majorities and powers count."""

from sims.engine import rulebook as book
from sims.engine.hands import coins_in
from sims.engine.rulebook import EVERY_ROW, CountRule, Rules, Terms
from sims.engine.state import NOTHING, GameState, Seat
from sims.engine.terraces import beside, row_of
from sims.native.bitboard import STRIDE, Bitboard, no_cells, north, south, spot
from sims.native.bits import members, popcount
from sims.native.compiler import inlined, kernel, rare

SIDES = 4
_OF_A_RESTAURANT = (
    1 << book.NEIGHBOURS | 1 << book.OWN_NEIGHBOURS | 1 << book.AT_CORNERS
    | 1 << book.ITS_TERRACES | 1 << book.DECOR_TOUCHED | 1 << book.RESTAURANTS_MET
)  # fmt: skip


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
def along_ring(rules: Rules, cell: int) -> int:
    """The step from one cell of a restaurant to its next."""
    return 1 if cell in rules.ring_across else STRIDE


@kernel
def restaurants_touching(rules: Rules, game: GameState, cell: int, length: int) -> int:
    """Those that stand end to end with a site on the ring."""
    step = along_ring(rules, cell)
    touching = 0
    for restaurant in range(game.opened):
        other = game.openings[restaurant]
        ends_here = other.cell + step * rules.kinds[other.kind].length == cell
        begins_after = other.cell == cell + step * length
        touching |= (ends_here or begins_after) << restaurant
    return touching


@kernel
def neighbours_of(rules: Rules, game: GameState, restaurants: int) -> int:
    neighbours = 0
    for restaurant in members(restaurants):
        opening = game.openings[restaurant]
        neighbours |= restaurants_touching(rules, game, opening.cell, rules.kinds[opening.kind].length)
    return neighbours


@kernel
def is_at_a_corner(rules: Rules, cell: int, length: int) -> bool:
    return cell in rules.ring_ends or cell + along_ring(rules, cell) * (length - 1) in rules.ring_ends


@kernel
def around(cells: Bitboard) -> Bitboard:
    """With the cells that touch them, diagonally too."""
    wide = cells | cells << 1 | cells >> 1
    return wide | north(wide) | south(wide)


@kernel
def _rivals_near(rules: Rules, game: GameState, seat: Seat) -> int:
    near = around(seat.tiles) & ~seat.tiles
    found = 0
    for index in range(rules.players):
        found += bool(game.seats[index].tiles & near)
    return found


@kernel
def longest_line(tiles: Bitboard) -> int:
    """Unbroken, across or down."""
    across = down = tiles
    length = 0
    while across | down:
        across &= across >> 1
        down &= north(down)
        length += 1
    return length


@kernel
def _money_in_hand(rules: Rules, seat: Seat) -> int:
    money = coins_in(rules, seat.hand)
    for pigeon in members(rules.money_pigeons):
        money += rules.pigeons[pigeon].money * (seat.playable[pigeon] + seat.fresh[pigeon])
    return money


@kernel
def sides_taken(rules: Rules, game: GameState, seat: Seat) -> int:
    """The set of those with one of its restaurants."""
    sides = 0
    for restaurant in members(seat.restaurants):
        sides |= 1 << side_of(rules, game.openings[restaurant].cell)
    return sides


@rare
def _count_at(rules: Rules, game: GameState, seat: Seat, restaurants: int, tiles: Bitboard, count: CountRule) -> int:
    """For some of a seat's restaurants, and some terraces."""
    found = 0
    if count.kind == book.NEIGHBOURS:
        found = popcount(neighbours_of(rules, game, restaurants))
    elif count.kind == book.OWN_NEIGHBOURS:
        found = popcount(neighbours_of(rules, game, restaurants) & seat.restaurants)
    elif count.kind == book.AT_CORNERS:
        for restaurant in members(restaurants):
            opening = game.openings[restaurant]
            found += is_at_a_corner(rules, opening.cell, rules.kinds[opening.kind].length)
    elif count.kind == book.ITS_TERRACES:
        for restaurant in members(restaurants):
            for cell in game.plots[restaurant].terraces:
                found += rules.regions_of[cell] & count.regions != 0 or count.regions == 0
    elif count.kind == book.DECOR_TOUCHED:
        for cell in tiles:
            found |= rules.regions_of[cell]
        found = popcount(found >> book.FIRST_ELEMENT)
    else:
        for restaurant in members((1 << game.opened) - 1 & ~seat.restaurants):
            found += bool(game.plots[restaurant].terraces & around(tiles) & ~tiles)
    return found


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
    elif count.kind == book.RIVALS_NEAR:
        found = _rivals_near(rules, game, seat)
    elif count.kind == book.LONGEST_LINE:
        found = longest_line(seat.tiles)
    elif count.kind == book.CARDS_HELD:
        found = seat.hand.size
    elif count.kind == book.ROUND:
        found = game.round
    elif count.kind == book.SIDES_TAKEN:
        found = popcount(sides_taken(rules, game, seat))
    elif count.kind == book.IN_CENTRE:
        found = len(seat.tiles & rules.centre)
    else:
        found = _count_at(rules, game, seat, seat.restaurants, seat.tiles, count)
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


@kernel
def is_of_a_restaurant(count: CountRule) -> bool:
    """A restaurant's power counts these for that restaurant, and any other card for the whole player."""
    return _OF_A_RESTAURANT >> count.kind & 1 != 0


@rare
def count_for(rules: Rules, game: GameState, seat: Seat, restaurant: int, count: CountRule, with_hand: bool) -> int:
    """For a power of that restaurant or, given `NOTHING`, for a pigeon."""
    if restaurant != NOTHING and is_of_a_restaurant(count):
        return _count_at(rules, game, seat, 1 << restaurant, game.plots[restaurant].terraces, count)
    return count_of(rules, game, seat, count, with_hand)


@rare
def times_by_counts(rules: Rules, game: GameState, seat: Seat, restaurant: int, terms: Terms, with_hand: bool) -> int:
    """How many times over effects act, leaving aside any condition on the place."""
    if terms.has_bounds:
        counted = count_for(rules, game, seat, restaurant, terms.only_if, with_hand)
        if not terms.only_if.at_least <= counted <= terms.at_most:
            return 0
    if terms.every == 0:
        return 1
    return min(count_for(rules, game, seat, restaurant, terms.per, with_hand) // terms.every, terms.most_times)
