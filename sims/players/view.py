"""A position in plain words and numbers: all that a Python player may know."""

import random
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

from sims.engine import moves as verbs
from sims.engine.native.bitboard import STRIDE, cells_of
from sims.engine.native.bits import members_of
from sims.engine.notation import WORDS, parts, subject_names, write_move
from sims.engine.position import Edition, Position
from sims.players.mind import Mind
from sims.players.style import load_style
from sims.rules.schema import PIGEONS, Ruleset

Cell = tuple[int, int]
PHASES = ("set_up", "draw", "discard", "action", "build", "free_terrace", "keep_or_share", "claim_again", "over")


class Move(str):
    """A move as a record writes it, such as `terrace 2 5,7`, with its parts as attributes."""

    verb: str
    card: str | None  # the resource, objective or kind of restaurant
    restaurant: int | None  # the number of the restaurant that a terrace is for
    cell: Cell | None

    @classmethod
    @lru_cache(maxsize=1 << 16)
    def _of(cls, edition: Edition, code: int) -> Self:
        verb, subject, cell = parts(code)
        move, cards = cls(write_move(edition.names, code)), subject_names(edition.names, verb)
        move.verb = "draw" if verb == verbs.DRAW_DECK else WORDS[verb]
        move.card = cards[subject] if cards else None
        move.restaurant = subject if verb == verbs.TERRACE else None
        move.cell = (cell % STRIDE, cell // STRIDE) if verb in (verbs.OPEN, verbs.TERRACE) else None
        return move


@dataclass(frozen=True)
class OpenRestaurant:
    kind: str
    owner: int
    cells: list[Cell]
    terraces: list[Cell]


@dataclass(frozen=True)
class SeatView:
    income: int
    tiles: list[Cell]
    taken: dict[str, int]  # tiles taken from each row
    claimed: list[str]
    cards_in_hand: int
    pigeons_drawn: int


def open_restaurants(position: Position) -> list[OpenRestaurant]:
    game, edition = position.game, position.edition
    across = set(cells_of(edition.rules.ring_across))
    found = []
    for index in range(game.opened):
        opening = game.openings[index]
        y, x = divmod(opening.cell, STRIDE)
        length = edition.rules.kinds[opening.kind].length
        cells = [(x + step, y) if (x, y) in across else (x, y + step) for step in range(length)]
        kind, terraces = edition.names.restaurants[opening.kind], cells_of(game.plots[index].terraces)
        found.append(OpenRestaurant(kind, opening.owner, cells, terraces))
    return found


@lru_cache(maxsize=64)
def _shipped_mind(style: str, edition: Edition) -> Mind:
    return Mind.of(load_style(style), edition)


class View:
    """What the seat to move can see. The position behind it has had its hidden cards dealt again."""

    def __init__(self, position: Position) -> None:
        self._position = position.redealt(0)
        self._game, self._names = self._position.game, position.edition.names
        self.rules: Ruleset = position.edition.ruleset
        self.seat: int = self._game.seat
        self.round: int = self._game.round
        self.phase: str = PHASES[self._game.phase]
        self.actions_left: int = self._game.actions_left
        self.budget: int = self._game.budget
        self.majority_card: str = self._names.majority_cards[self._game.majority_card]
        self._me = self._game.seats[self.seat]

    @cached_property
    def rng(self) -> random.Random:
        """This decision's own chance. A player that uses it plays reproducible games."""
        return random.Random(f"{self._me.stream} {self._game.decisions}")

    @property
    def hand(self) -> list[str]:
        return _repeated(self._names.resources, self._me.hand.count.data)

    @property
    def market(self) -> list[str]:
        return [self._names.resources[card] for card in self._game.market.data[: self._game.market_size]]

    @property
    def discards(self) -> list[str]:
        return _repeated(self._names.resources, self._game.discards.data)

    @property
    def pigeons(self) -> list[str]:
        return _repeated(list(PIGEONS), self._me.playable.data + self._me.fresh.data)

    @property
    def objectives(self) -> list[str]:
        return self._objectives(self._me.personal)

    @property
    def common_objectives(self) -> list[str]:
        return self._objectives(self._game.common)

    @property
    def supply(self) -> dict[str, int]:
        return dict(zip(self._names.restaurants, self._game.supply))

    @cached_property
    def restaurants(self) -> list[OpenRestaurant]:
        return open_restaurants(self._position)

    @cached_property
    def seats(self) -> list[SeatView]:
        return [
            SeatView(
                seat.income,
                cells_of(seat.tiles),
                dict(zip(self._names.rows, seat.taken)),
                self._objectives(seat.claimed),
                seat.hand.size,
                seat.pigeons_drawn,
            )
            for seat in list(self._game.seats)[: self._position.edition.players]
        ]

    @property
    def me(self) -> SeatView:
        return self.seats[self.seat]

    def scores(self, style: str = "balanced") -> dict[Move, float]:
        """What a style thinks each legal move is worth, in points."""
        edition = self._position.edition
        mind = Mind.of(load_style(style), edition) if "." in style else _shipped_mind(style, edition)
        return dict(zip(moves_of(self._position), mind.scores(self._position).tolist()))

    def _objectives(self, cards: int) -> list[str]:
        return [self._names.objectives[card] for card in members_of(cards)]


def moves_of(position: Position) -> dict[Move, int]:
    """The legal moves, each with its code."""
    return {Move._of(position.edition, code): code for code in position.legal()}


def _repeated(names: list[str], counts: list[int]) -> list[str]:
    return [name for name, count in zip(names, counts) for _ in range(count)]
