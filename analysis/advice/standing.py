"""How one seat stands, as far as it can see. Every figure is asked of the engine, and is the one that a page shows."""

from dataclasses import dataclass
from typing import NamedTuple

from analysis.advice.progress import Progress, cards_lacking, on_offer, progress
from sims.engine.legal import affordable_restaurants
from sims.engine.pigeons import ripen_pigeons
from sims.engine.position import Position
from sims.engine.restaurants import affordable_kinds
from sims.engine.scene import Cell, moves_of, objectives_in
from sims.engine.state import BUILDING, BY_BOARD_FULL, BY_RESTAURANTS, BY_TERRACES, PLACING_FREE
from sims.engine.terraces import lay_tile
from sims.native.bitboard import STRIDE, cells_of
from sims.native.bits import members_of
from sims.native.compiler import Entry
from sims.rules.vocabulary import DECOR, HALVES

REACH = 4  # terraces

_affordable_kinds = Entry(affordable_kinds)
_affordable_restaurants = Entry(affordable_restaurants)
_ripen_pigeons = Entry(ripen_pigeons)
_lay_tile = Entry(lay_tile)


class Race(NamedTuple):
    """A seat's count in one majority, and the highest of its rivals'."""

    own: int
    rival: int


class Reach(NamedTuple):
    """What lies within a few terraces of a restaurant. A distance is the fewest terraces that get there."""

    cells: int
    pigeon: int | None
    majorities: dict[str, int]  # those that count the terraces in some part of the square


@dataclass(frozen=True)
class Standing:
    points: int  # on the table
    income: int
    cards: int
    pigeons: int  # won so far
    restaurants: int
    rivals_terraces: int
    lacking: dict[str, int]  # the cards that each restaurant on offer still needs
    payable: list[str]  # those that it could open, with a pigeon if need be
    objectives: dict[str, Progress]  # its own and the common ones
    majorities: dict[str, Race]
    has_set_off_the_end: bool


def standing_of(position: Position, seat: int) -> Standing:
    setup = position.setup
    game = position.game
    holder = game.seats[seat]
    rivals = [other for other in range(setup.players) if other != seat]
    majorities = setup.ruleset.majority_cards[setup.names.majority_cards[game.majority_card]]
    races = [Race(counts[seat], max(counts[rival] for rival in rivals)) for counts in position.majority_counts(seat)]
    objectives = objectives_in(position, holder.personal | game.common)
    return Standing(
        points=position.banked_points()[seat],
        income=holder.income,
        cards=holder.hand.size,
        pigeons=holder.pigeons_drawn,
        restaurants=len(members_of(holder.restaurants)),
        rivals_terraces=sum(len(cells_of(game.seats[rival].tiles)) for rival in rivals),
        lacking={name: cards_lacking(position, seat, name) for name in on_offer(position)},
        payable=payable(position, seat),
        objectives={name: progress(position, seat, name) for name in objectives},
        majorities=dict(zip(majorities, races)),
        has_set_off_the_end=game.end_reason in (BY_RESTAURANTS, BY_TERRACES, BY_BOARD_FULL) and game.ended_by == seat,
    )


def _spreading(position: Position, seat: int, restaurant: int) -> Position:
    """Gives a copy in which the legal moves are this restaurant's cells, whatever they cost."""
    spread = position.copy()
    spread.game.seat = seat
    spread.game.phase = PLACING_FREE
    spread.game.free_terrace_for = restaurant
    spread.game.crowded = spread.game.covers_waiting = 0
    return spread


def next_cells(position: Position, seat: int, restaurant: int) -> list[Cell | None]:
    return [move.cell for move in moves_of(_spreading(position, seat, restaurant))]


def reach_of(position: Position, seat: int, restaurant: int) -> Reach:
    """Lets the engine spread a restaurant's terraces over every cell that they may take, one step at a time."""
    spread = _spreading(position, seat, restaurant)
    setup = position.setup
    names = setup.ruleset.majority_cards[setup.names.majority_cards[position.game.majority_card]]
    pigeon_cells = set(cells_of(setup.rules.pigeon_cells)) if position.game.pigeons.size else set()
    at_first = position.majority_counts(seat)
    cells = 0
    pigeon = None
    majorities: dict[str, int] = {}
    for distance in range(1, REACH + 1):
        step = [move.cell for move in moves_of(spread) if move.cell]
        for x, y in step:
            _lay_tile(setup.rules, spread.game, restaurant, y * STRIDE + x)
        cells += len(step)
        if pigeon is None and pigeon_cells.intersection(step):
            pigeon = distance
        for name, old, new in zip(names, at_first, spread.majority_counts(seat)):
            if name in (*DECOR, *HALVES) and new[seat] > old[seat]:
                majorities.setdefault(name, distance)
    return Reach(cells, pigeon, majorities)


def payable(position: Position, seat: int) -> list[str]:
    """Lists the restaurants that a seat's cards pay for, once it may play all the pigeons that it holds."""
    later = position.copy()
    later.game.seat = seat
    _ripen_pigeons(later.game.seats[seat])
    kinds = _affordable_kinds(position.setup.rules, later.game)
    return [position.setup.names.restaurants[kind] for kind in members_of(kinds)]


def obstacle_to_building(position: Position) -> str | None:
    """Says why a build that is under way can place no terrace, even with every coin and pigeon: `money` or `room`."""
    position = position.copy()
    while position.game.phase == BUILDING:
        moves = moves_of(position)
        if any(move.verb == "terrace" for move in moves):
            break
        helps = [code for move, code in moves.items() if move.verb != "done"]
        if not helps:
            return "room" if _affordable_restaurants(position.setup.rules, position.game) else "money"
        position.step(helps[0])
    return None
