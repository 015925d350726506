"""A position and its moves in names and coordinates, in place of the engine's codes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from sims.engine import moves as verbs
from sims.engine.notation import ON_CELLS, VERBS, parts, subject_names, write_move
from sims.engine.position import Position, Setup
from sims.engine.terraces import discounted
from sims.native.bitboard import STRIDE, cells_of
from sims.native.bits import members_of
from sims.native.compiler import in_python

Cell = tuple[int, int]


class Move(str):
    """A move as a record writes it, such as `terrace 2 5,7`, with its parts as attributes."""

    verb: str
    card: str | None  # the resource, objective, kind of restaurant or added pigeon
    restaurant: int | None  # the number of the restaurant that a terrace is for
    cell: Cell | None

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a move cannot be changed, since every game shares it; keep what you need in view.notes")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)


@lru_cache(maxsize=1 << 16)
def named_move(setup: Setup, code: int) -> Move:
    verb, subject, cell = parts(code)
    move, cards = Move(write_move(setup.names, code)), subject_names(setup.names, verb)
    vars(move).update(
        verb=VERBS[verb],
        card=cards[subject] if subject < len(cards) else None,
        restaurant=subject if verb == verbs.TERRACE else None,
        cell=(cell % STRIDE, cell // STRIDE) if verb in ON_CELLS else None,
    )
    return move


def moves_of(position: Position) -> dict[Move, int]:
    """The legal moves, each with its code."""
    return {named_move(position.setup, code): code for code in position.legal()}


@dataclass(frozen=True)
class OpenRestaurant:
    kind: str
    owner: int
    cells: list[Cell]
    terraces: list[Cell]


def open_restaurants(position: Position) -> list[OpenRestaurant]:
    game, setup = position.game, position.setup
    across = set(cells_of(setup.rules.ring_across))
    found = []
    for index in range(game.opened):
        opening = game.openings[index]
        y, x = divmod(opening.cell, STRIDE)
        length = setup.rules.kinds[opening.kind].length
        cells = [(x + step, y) if (x, y) in across else (x, y + step) for step in range(length)]
        kind, terraces = setup.names.restaurants[opening.kind], cells_of(game.plots[index].terraces)
        found.append(OpenRestaurant(kind, opening.owner, cells, terraces))
    return found


def hand_of(position: Position, seat: int) -> list[str]:
    return repeated(position.setup.names.resources, position.game.seats[seat].hand.count.data)


def market_of(position: Position) -> list[str]:
    game = position.game
    return [position.setup.names.resources[card] for card in game.market.data[: game.market_size]]


def pigeons_of(position: Position, seat: int) -> list[str]:
    holder = position.game.seats[seat]
    return repeated(position.setup.names.pigeons, holder.playable.data + holder.fresh.data)


def objectives_in(position: Position, cards: int) -> list[str]:
    return [position.setup.names.objectives[card] for card in members_of(cards)]


def repeated(names: Sequence[str], counts: Iterable[int]) -> list[str]:
    return [name for name, count in zip(names, counts) for _ in range(count)]


def price_of_terrace(position: Position, restaurant: int) -> int:
    """What the player to move pays for the restaurant's next one, in a build."""
    rules = position.setup.rules
    opening = position.game.openings[restaurant]
    row = rules.kinds[opening.kind].row
    printed = rules.rows[row].price[position.game.seats[position.game.seat].taken[row]]
    return in_python(discounted)(printed, opening.discount)
