"""Stands a position's restaurants and terraces on the square, with the engine's own rules."""

from collections.abc import Iterator

from sims.engine import restaurants, terraces
from sims.engine.position import Position
from sims.errors import within
from sims.native.bitboard import STRIDE, cells_of
from sims.native.compiler import Entry
from sims.records.faults import Fault
from sims.records.positions.format import Layout, RestaurantAt

_place_restaurant = Entry(restaurants.place_restaurant)
_take_tile, _lay_tile = Entry(terraces.take_tile), Entry(terraces.lay_tile)
_block_cell = Entry(terraces.block_cell)
Cell = tuple[int, int]


def lay_out_square(position: Position, layout: Layout) -> Iterator[Fault]:
    """Whatever is at fault is left off."""
    served: dict[Cell, tuple[int, int]] = {}  # the restaurant and the seat of each terrace
    for number, written in enumerate(layout.restaurants):
        kind = position.setup.names.restaurants.index(written.kind)
        if fault := _open(position, written, kind, f"restaurants[{number}]"):
            yield fault
        else:
            yield from _furnish(position, written, kind, number, served)
    for x, y in layout.blocked:
        if (x, y) in cells_of(position.game.free):
            _block_cell(position.game, y * STRIDE + x)
        else:
            yield Fault("blocked", "blocked", {"x": x, "y": y})
    has_crowds = position.setup.ruleset.has_effect("covers")
    has_covers = any(any(own.covered.values()) for own in layout.seats)  # only a cover may touch its own builder
    for (x, y), (number, seat) in served.items():
        others = (served.get(cell, (number, seat)) for cell in ((x + 1, y), (x, y + 1)))
        if any(
            other != number and (not has_crowds or (builder == seat and not has_covers)) for other, builder in others
        ):
            yield Fault("touching", f"restaurants[{number}]", {"x": x, "y": y})
    for seat, own in enumerate(layout.seats):
        for name, tiles in own.covered.items():
            with within(f"seats[{seat}].covered"):
                row = position.setup.names.index("rows", name)
            for _ in range(tiles):
                if fault := _take(position, seat, row):
                    yield fault
                    break
                position.game.seats[seat].lost[row] += 1


def _open(position: Position, written: RestaurantAt, kind: int, where: str) -> Fault | None:
    rules, game, (x, y) = position.setup.rules, position.game, written.at
    printed, about = rules.kinds[kind], {"restaurant": position.setup.names.restaurants[kind], "x": x, "y": y}
    if max([written.owner, *(seat for *_, seat in written.terraces)]) >= rules.players:
        return Fault("seat", where, {"last": rules.players - 1})
    if game.supply[kind] == 0:
        return Fault("supply", where, about | {"copies": printed.copies})
    is_across = (x, y) in cells_of(rules.ring_across)
    cells = {(x + step, y) if is_across else (x, y + step) for step in range(printed.length)}
    if not cells <= set(cells_of(game.free_ring & (rules.ring_across if is_across else rules.ring_down))):  # type: ignore[operator]
        return Fault("site", where, about | {"length": printed.length})
    game.seat = written.owner
    _place_restaurant(rules, game, kind, y * STRIDE + x)
    game.times_used[game.opened - 1].fill(written.powers_used)
    owner = game.seats[written.owner]
    owner.income = max(owner.income + rules.powers[kind].sure_income, 0)
    owner.points_gained += rules.powers[kind].sure_points
    return None


def _furnish(
    position: Position, written: RestaurantAt, kind: int, number: int, served: dict[Cell, tuple[int, int]]
) -> Iterator[Fault]:
    rules, game, where = position.setup.rules, position.game, f"restaurants[{number}]"
    paving, name = set(cells_of(rules.paving)), position.setup.names.restaurants[kind]
    linked = _linked({(x, y) for x, y, _ in written.terraces}, set(cells_of(game.plots[game.opened - 1].front)))
    for x, y, seat in written.terraces:
        broken = {
            "paving": (x, y) not in paving,
            "taken": (x, y) in served,
            "owner": seat != written.owner and not rules.build_for_any,
            "linked": (x, y) not in linked,
        }
        if any(broken.values()):
            yield Fault(next(key for key in broken if broken[key]), where, {"restaurant": name, "x": x, "y": y})
        elif fault := _take(position, seat, rules.kinds[kind].row):
            yield fault._replace(values=fault.values | {"x": x, "y": y})
        else:
            game.seat, served[x, y] = seat, (number, seat)
            _lay_tile(rules, game, game.opened - 1, y * STRIDE + x)


def _take(position: Position, seat: int, row: int) -> Fault | None:
    rules, holder = position.setup.rules, position.game.seats[seat]
    if holder.taken[row] == rules.rows[row].length:
        return Fault("row", f"seats[{seat}]", {"row": position.setup.names.rows[row], "length": holder.taken[row]})
    _take_tile(rules, position.game, holder, row)
    return None


def _linked(cells: set[Cell], front: set[Cell]) -> set[Cell]:
    linked = fringe = cells & front
    while fringe:
        fringe = {near for x, y in fringe for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))} & cells - linked
        linked = linked | fringe
    return linked
