"""Where terraces may go, and what placing one does."""

from sims.engine.pigeons import draw_pigeon
from sims.engine.rulebook import NO_TILE, RIVAL_BUILDS, TERRACE_BUILT, Rules
from sims.engine.state import ANY_RESTAURANT, NOTHING, GameState, Plot, Seat
from sims.engine.triggers import rivals_restaurants, set_off
from sims.native.bitboard import Bitboard, no_cells, north, south, spot
from sims.native.bits import members
from sims.native.compiler import kernel


@kernel
def beside(cells: Bitboard) -> Bitboard:
    return cells << 1 | cells >> 1 | north(cells) | south(cells)


@kernel
def row_of(rules: Rules, game: GameState, restaurant: int) -> int:
    return rules.kinds[game.openings[restaurant].kind].row


@kernel
def buildable_restaurants(rules: Rules, game: GameState, seat: Seat) -> int:
    for_any = rules.build_for_any and not seat.bans.building_for_others
    restaurants = (1 << game.opened) - 1 if for_any else seat.restaurants
    for row in members(seat.bans.rows):
        restaurants &= ~game.of_row[row]
    return restaurants


@kernel
def next_price(rules: Rules, seat: Seat, row: int) -> int:
    return rules.rows[row].price[seat.taken[row]]


@kernel
def discounted(price: int, discount: int) -> int:
    """A discount takes no price below 1."""
    return price if price == NO_TILE else max(price - discount, min(price, 1))


@kernel
def price_at(rules: Rules, game: GameState, restaurant: int) -> int:
    """What the player to move pays for the restaurant's next terrace."""
    price = next_price(rules, game.seats[game.seat], row_of(rules, game, restaurant))
    return discounted(price, game.openings[restaurant].discount)


@kernel
def plain_cells(game: GameState, restaurant: int) -> Bitboard:
    """Where its next terrace may go without crowd rights."""
    near_others = game.contested if game.openings[restaurant].terraces else game.touched
    return game.plots[restaurant].reach & game.free & ~near_others


@kernel
def restaurant_at(game: GameState, cell: int) -> int:
    restaurant = 0
    while cell not in game.plots[restaurant].terraces:
        restaurant += 1
    return restaurant


@kernel
def _stays_linked_without(plot: Plot, cell: int) -> bool:
    rest = plot.terraces & ~spot(cell)
    linked = fringe = rest & plot.front
    while fringe:
        fringe = beside(fringe) & rest & ~linked
        linked |= fringe
    return not rest & ~linked


@kernel
def crowd_cells(rules: Rules, game: GameState, restaurant: int, covers: int) -> Bitboard:
    """Where its next terrace may go with crowd rights."""
    plot, own = game.plots[restaurant], game.seats[game.seat].tiles
    cells = plot.reach & game.free & ~beside(own & ~plot.terraces)
    if covers > 0:
        for cell in plot.reach & rules.paving & ~game.free & ~game.blocked & ~own & ~plot.terraces:
            if _stays_linked_without(game.plots[restaurant_at(game, cell)], cell):
                cells |= spot(cell)
    return cells


@kernel
def terrace_cells(rules: Rules, game: GameState, restaurant: int) -> Bitboard:
    if game.covers_waiting or game.crowded >> restaurant & 1:
        return crowd_cells(rules, game, restaurant, game.covers_left[restaurant] + game.covers_waiting)
    return plain_cells(game, restaurant)


@kernel
def takers_of_free_terrace(rules: Rules, game: GameState) -> int:
    """The restaurants for which the free terrace that is due has a tile and a cell."""
    seat, takers = game.seats[game.seat], 0
    meant = -1 if game.free_terrace_for == ANY_RESTAURANT else 1 << game.free_terrace_for
    for restaurant in members(buildable_restaurants(rules, game, seat) & meant):
        if next_price(rules, seat, row_of(rules, game, restaurant)) != NO_TILE:
            takers |= bool(terrace_cells(rules, game, restaurant)) << restaurant
    return takers


@kernel
def _count_tile(rules: Rules, seat: Seat, cell: int, change: int) -> None:
    seat.tiles ^= spot(cell)
    for region in members(rules.regions_of[cell]):
        seat.in_region[region] += change


@kernel
def _lift_covered_tile(rules: Rules, game: GameState, cell: int) -> None:
    loser = restaurant_at(game, cell)
    for index in range(rules.players):
        if cell in game.seats[index].tiles:
            _count_tile(rules, game.seats[index], cell, -1)
            game.seats[index].covered += 1
            game.seats[index].lost[row_of(rules, game, loser)] += 1
    game.plots[loser].terraces ^= spot(cell)
    game.openings[loser].terraces -= 1
    game.touched = game.contested = no_cells()
    for restaurant in range(game.opened):
        plot = game.plots[restaurant]
        near = beside(plot.terraces)
        plot.reach = near if plot.terraces else plot.front
        game.contested |= near & game.touched
        game.touched |= near


@kernel
def lay_tile(rules: Rules, game: GameState, restaurant: int, cell: int) -> None:
    plot, tile = game.plots[restaurant], spot(cell)
    was_near = plot.reach if game.openings[restaurant].terraces else no_cells()
    newly_near = beside(tile) & ~was_near
    game.contested |= newly_near & game.touched
    game.touched |= newly_near
    game.free &= ~tile
    plot.reach = was_near | newly_near
    plot.terraces |= tile
    game.openings[restaurant].terraces += 1
    _count_tile(rules, game.seats[game.seat], cell, 1)


@kernel
def take_tile(rules: Rules, game: GameState, seat: Seat, row: int) -> None:
    income = rules.rows[row].gives_income[seat.taken[row]]
    seat.income += income
    game.income_used += income * (game.seat == game.turn_of)
    seat.taken[row] += 1
    seat.tiles_taken += 1
    seat.rows_emptied += seat.taken[row] == rules.rows[row].length


@kernel
def place_terrace(rules: Rules, game: GameState, restaurant: int, cell: int) -> int:
    """Returns the pigeon card that it draws, if that is to act at once."""
    seat, row = game.seats[game.seat], row_of(rules, game, restaurant)
    if game.free_terraces:
        game.free_terraces, game.free_terrace_for = game.free_terraces - 1, restaurant
    else:
        game.budget -= price_at(rules, game, restaurant)
    if game.covers_waiting:
        game.crowded |= 1 << restaurant
        game.covers_left[restaurant] += game.covers_waiting
        game.covers_waiting = 0
    covering = cell not in game.free
    if covering:
        game.covers_left[restaurant] -= 1
        seat.covers += 1
        _lift_covered_tile(rules, game, cell)
    take_tile(rules, game, seat, row)
    lay_tile(rules, game, restaurant, cell)
    seat.built_for_others += game.openings[restaurant].owner != game.seat
    if rules.has_powers:
        set_off(rules, game, TERRACE_BUILT, 1 << restaurant)
        set_off(rules, game, RIVAL_BUILDS, 1 << restaurant & rivals_restaurants(game))
    return draw_pigeon(rules, game) if cell in rules.pigeon_cells and not covering else NOTHING


@kernel
def block_cell(game: GameState, cell: int) -> None:
    game.free &= ~spot(cell)
    game.blocked |= spot(cell)
