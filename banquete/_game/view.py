"""A position in plain words and numbers: all that one seat may know."""

import pickle
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from banquete._game.legal_moves import LegalMoves
from sims.engine import moves as verbs
from sims.engine import scene
from sims.engine.notation import UNSEEN_CARD, joined, parts
from sims.engine.position import Position, Setup
from sims.engine.scene import Cell, Move, OpenRestaurant, moves_of, named_move, open_restaurants
from sims.engine.state import CLAIMING_AGAIN, NOTHING, PHASES
from sims.errors import BanqueteError, whole_number
from sims.native.bitboard import cells_of
from sims.players.chances import chances_in
from sims.players.move_table import MoveTable
from sims.players.player import Decision, Past
from sims.players.scorers import scorer_for
from sims.players.waiting import Waiting
from sims.records.positions.writing import written_position
from sims.rules.schema import Ruleset
from sims.runs.plan import MAX_SEED

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

World = TypeVar("World")  # a game that can be played on


class PastMove(NamedTuple):
    round: int
    seat: int
    move: Move


@dataclass(frozen=True)
class SeatView:
    income: int
    tiles: list[Cell]
    taken: dict[str, int]  # tiles taken from each row
    claimed: list[str]
    cards_in_hand: int
    pigeons_drawn: int
    points: int  # those on the table: all but majorities and personal objectives


@lru_cache(maxsize=64)
def _pickled_rules(setup: Setup) -> bytes:
    return pickle.dumps(setup.ruleset)


class View(Generic[World]):
    """What one seat can see. The position behind it has had its hidden cards dealt again."""

    def __init__(
        self,
        position: Position,
        seat: int,
        past: Callable[[], Past],
        notes: dict[Any, Any],
        play_on: Callable[[Position, Past], World],
        worlds: random.Random | None = None,
    ) -> None:
        """`play_on` makes an imagined game. `worlds` deals those, where several views may be taken of one position."""
        if position.game.phase == CLAIMING_AGAIN and seat != position.game.seat:
            position = position.copy()
            position.step(joined(verbs.DONE))  # the question would give away a pigeon, so rivals see it as declined
        self._play_on = play_on
        self._worlds = worlds
        self._position = position.redealt(0, seat)
        self._past = past
        self._game = self._position.game
        self._names = position.setup.names
        self.seat = seat
        self.to_move: int | None = None if position.over else self._game.seat
        self.notes = notes  # the seat's own, for the length of one game
        self.round: int = self._game.round
        self.phase: str = PHASES[self._game.phase]
        self.actions_left: int = self._game.actions_left
        self.budget: int = self._game.budget
        self.majority_card: str = self._names.majority_cards[self._game.majority_card]
        self._me = self._game.seats[self.seat]

    @cached_property
    def rules(self) -> Ruleset:
        """The ruleset, as a copy, so that writing to it changes nothing else."""
        return pickle.loads(_pickled_rules(self._position.setup))

    @cached_property
    def rng(self) -> random.Random:
        """A random generator for this decision alone. A player that uses it plays reproducible games."""
        return random.Random(f"{self._me.stream} {self._game.decisions}")

    @property
    def hand(self) -> list[str]:
        return scene.hand_of(self._position, self.seat)

    @property
    def market(self) -> list[str]:
        return scene.market_of(self._position)

    @property
    def discards(self) -> list[str]:
        return scene.repeated(self._names.resources, self._game.discards.data)

    @property
    def pigeons(self) -> list[str]:
        return scene.pigeons_of(self._position, self.seat)

    @property
    def objectives(self) -> list[str]:
        return self._objectives(self._me.personal)

    @property
    def offered(self) -> list[str]:
        """The objectives that the seat has been dealt, and has yet to keep or share."""
        drawn = self._game.offered if self.seat == self.to_move else NOTHING
        cards = self._me.choice
        if drawn != NOTHING:
            cards |= 1 << drawn
        return self._objectives(cards)

    @property
    def common_objectives(self) -> list[str]:
        return self._objectives(self._game.common)

    @property
    def supply(self) -> dict[str, int]:
        return dict(zip(self._names.restaurants, self._game.supply))

    @cached_property
    def restaurants(self) -> list[OpenRestaurant]:
        return open_restaurants(self._position)

    @property
    def blocked(self) -> list[Cell]:
        return cells_of(self._game.blocked)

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
                points,
            )
            for seat, points in zip(self._game.seats, self._position.banked_points())
        ]

    @property
    def me(self) -> SeatView:
        return self.seats[self.seat]

    @cached_property
    def history(self) -> list[PastMove]:
        """The moves so far, as this seat saw them."""
        return [PastMove(round, seat, named_move(self._position.setup, code)) for round, seat, _, code in self._seen()]

    @property
    def position(self) -> dict[str, Any]:
        """The table as a position file holds it, with "?" for each card that this seat cannot see."""
        return written_position(self._position, [self.seat])

    def imagine(self, seed: int | None = None) -> World:
        """A game from here on, with the hidden cards dealt at random. Without a seed, each call deals another."""
        if seed is None:
            chance = self._worlds or self.rng
        else:
            seed = whole_number("seed", seed, 0, MAX_SEED)
            chance = random.Random(seed)
        world = self._position.redealt(chance.getrandbits(63), self.seat)
        world.game.decisions = 0  # it counts choices that only a rival knew it had
        for seat in world.game.seats:
            seat.stream = chance.getrandbits(63)  # the real ones would foretell the rivals' random choices
        return self._play_on(world, self._seen())

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        from banquete._game.showing import chart_of

        return chart_of(self._position, without_secrets=True)(ax)

    def scores(self, style: str | Path = "balanced") -> dict[Move, float]:
        """What a style thinks each legal move is worth, in points."""
        scorer = scorer_for(style, self._position.setup)
        if self.seat != self.to_move:
            return {}
        return dict(zip(moves_of(self._position), scorer.scores(self._position).tolist()))

    @property
    def moves(self) -> LegalMoves:
        """The legal moves, as a vectorised player gets them."""
        if self.seat != self.to_move:
            raise BanqueteError(f"seat {self.seat} is not to move, so it has no moves")
        return LegalMoves(MoveTable(Waiting.of([Decision(0, self._position, self._seen)])))

    def chances(self) -> list[float]:
        """Each seat's chance of winning, as far as this one can tell, if `expert` played every seat from here."""
        return chances_in(self._position, self.seat).tolist()

    def __repr__(self) -> str:
        return f"<View of seat {self.seat} in round {self.round}>"

    def __str__(self) -> str:
        from banquete._game.showing import status

        # The hidden cards are guesses, so the position cannot say who won.
        heading = f"Over in round {self.round}" if self._position.over else status(self._position)
        secrets = {"hand": self.hand, "pigeons": self.pigeons, "objectives": self.objectives}
        if self.offered:
            secrets["offered"] = self.offered
        lines = [heading, self._table_as_text(), "", f"Seen only by seat {self.seat}"]
        return "\n".join(lines + [_listed(name, cards) for name, cards in secrets.items()])

    def _table_as_text(self) -> str:
        """Describes what everyone can see. Cards go by their keys, as they do in moves."""
        from banquete._game.showing import board_as_text

        lines = [board_as_text(self._position), ""]
        lines += [_listed("market", self.market), _listed("common objectives", self.common_objectives)]
        lines.append(_listed("majorities", list(self.rules.majority_cards[self.majority_card])))
        for number, seat in enumerate(self.seats):
            counts = f"{seat.points} points on the table, income {seat.income}, {len(seat.tiles)} terraces"
            lines.append(f"seat {number} ({chr(ord('A') + number)}): {counts}, {seat.cards_in_hand} cards")
        return "\n".join(lines)

    def _repr_png_(self) -> bytes:
        return self.plot()._repr_png_()  # type: ignore[attr-defined]

    def _seen(self) -> Past:
        """Gives the past moves as this seat saw them.

        A rival keeps its objectives face down, and nobody learns that it could have claimed a second one.
        """
        seen = []
        for round, seat, phase, code in self._past():
            if seat != self.seat:
                verb = parts(code)[0]
                if verb == verbs.DONE and phase == CLAIMING_AGAIN:
                    continue
                if verb == verbs.KEEP:
                    code = joined(verb, UNSEEN_CARD)
            seen.append((round, seat, phase, code))
        return seen

    def _objectives(self, cards: int) -> list[str]:
        return scene.objectives_in(self._position, cards)


def _listed(name: str, cards: list[str]) -> str:
    return f"{name}: {', '.join(cards) or 'none'}"
