"""The keys of a position file. Its limits keep every number within the engine's fields."""

from typing import Annotated, Any, Literal

from pydantic import Field

from sims.engine.rulebook import POWERS_OF_A_CARD
from sims.engine.state import PHASES
from sims.errors import within
from sims.files.models import Folded, Model, Name, Whole
from sims.rules import limits
from sims.rules.names import Names
from sims.rules.schema import PlayerCount, Ruleset
from sims.rules.vocabulary import END_REASONS

UNSEEN = "?"
Few = Annotated[Whole, Field(ge=0, le=1000)]
Money = Annotated[Whole, Field(ge=0, le=limits.MAX_BUDGET + 320)]
SeatNumber = Annotated[Whole, Field(ge=0, lt=limits.MAX_PLAYERS)]
Coordinate = Annotated[Whole, Field(ge=0, lt=limits.MAX_SIDE)]
Cards = Annotated[tuple[Name, ...], Field(max_length=limits.MAX_DECK)]
RestaurantNumber = Annotated[Whole, Field(ge=0, lt=limits.MAX_RESTAURANTS)]
PowerDue = tuple[RestaurantNumber, Annotated[Whole, Field(ge=1, le=POWERS_OF_A_CARD)]]  # which of its powers, from 1


class RestaurantAt(Model):
    kind: Name
    owner: SeatNumber
    at: tuple[Coordinate, Coordinate]  # its north or west end
    terraces: Annotated[
        tuple[tuple[Coordinate, Coordinate, SeatNumber], ...], Field(max_length=limits.MAX_SIDE**2)
    ] = ()
    powers_used: Annotated[tuple[Money, ...], Field(max_length=POWERS_OF_A_CARD)] = ()  # times, for each of its powers


class SeatAt(Model):
    hand: Cards = ()
    pigeons: Cards = ()
    new_pigeons: Cards = ()  # won in this turn
    played_pigeons: Cards = ()
    pigeons_won: Few | None = None  # by default, its terraces on pigeon cells, or its pigeons if they are more
    objectives: Cards = ()
    claimed: Cards = ()
    choice: Cards = ()  # at set-up, the objectives to keep one of
    spare: Cards = ()  # and then the one not kept
    covered: dict[Name, Few] = Field(default_factory=dict)  # tiles lost to covers, by row
    income: Money | None = None  # by default, what its restaurants and rows give
    points: Annotated[Whole, Field(ge=-100_000_000, le=100_000_000)] | None = (
        None  # from effects; by default, its restaurants'
    )
    saved_money: Money = 0
    saved_covers: Money = 0
    saved_actions: Few = 0
    pardons: Few = 0
    discards_due: Few = 0


class TurnAt(Model):
    """By default, a turn that is about to begin."""

    phase: Annotated[Literal[PHASES], Folded] = "draw"  # type: ignore[valid-type]
    of: SeatNumber | None = None  # whose it is, while an effect asks something of a rival
    actions_left: Few | None = None
    draws_due: Few | None = None
    builds: Annotated[Whole, Field(ge=0, le=10)] = 0
    building: bool = False
    budget: Money = 0
    income_used: Money = 0
    may_claim_again: bool = False
    objectives_due: Few = 0
    offered: Name | None = None
    free_terraces: Money = 0
    free_terraces_for: RestaurantNumber | None = None
    covers_waiting: Money = 0
    covers_left: Annotated[tuple[tuple[RestaurantNumber, Money], ...], Field(max_length=limits.MAX_RESTAURANTS)] = ()
    blocks_due: Few = 0
    steals_due: Few = 0
    pigeons_due: Few = 0
    power_of: RestaurantNumber | None = None  # the restaurant whose power is being settled
    powers_due: Annotated[tuple[PowerDue, ...], Field(max_length=1000)] = ()
    awaits_first_draw: bool = False


# The keys of a turn that are fields of the engine's state, just as they stand.
TURN_FIELDS = (
    "builds", "budget", "income_used", "may_claim_again", "objectives_due", "free_terraces", "covers_waiting",
    "blocks_due", "steals_due", "pigeons_due", "awaits_first_draw",
)  # fmt: skip
SEAT_FIELDS = ("saved_money", "saved_covers", "saved_actions", "pardons", "discards_due")


class Layout(Model):
    format: Any = 1
    rules: Any
    players: PlayerCount
    round: Annotated[Whole, Field(ge=0, le=limits.MAX_ROUNDS)]
    to_move: SeatNumber
    turn: TurnAt = TurnAt()
    ending: Annotated[Literal[END_REASONS], Folded] | None = None  # type: ignore[valid-type]
    last_round: Annotated[Whole, Field(ge=1, le=limits.MAX_ROUNDS)] | None = None  # once the end is set off
    first_seat: SeatNumber | None = None  # of this round, where the scores decide it
    majority_card: Name
    market: Cards
    discards: Cards = ()
    common_objectives: Cards = ()
    restaurants: Annotated[tuple[RestaurantAt, ...], Field(max_length=limits.MAX_RESTAURANTS)] = ()
    blocked: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(max_length=limits.MAX_SIDE**2)] = ()
    seats: Annotated[tuple[SeatAt, ...], Field(max_length=limits.MAX_PLAYERS)]


_TABLES = {"kind": "restaurants", "majority_card": "majority_cards"}  # that the cards under a key come from
_TABLES |= dict.fromkeys(("market", "discards", "hand"), "resources")
_TABLES |= dict.fromkeys(("pigeons", "new_pigeons", "played_pigeons"), "pigeons")
_TABLES |= dict.fromkeys(("common_objectives", "objectives", "claimed", "choice", "spare", "offered"), "objectives")


def with_keys(layout: Layout, ruleset: Ruleset) -> Layout:
    """With each card under its key, however its name was typed."""
    names = Names.of(ruleset)

    def keyed(value: Any, key: str, where: str) -> Any:
        if isinstance(value, Model):
            fields = {name: keyed(each, name, f"{where}.{name}".lstrip(".")) for name, each in value}
            return value.model_copy(update=fields)
        if isinstance(value, tuple):
            return tuple(keyed(each, key, f"{where}[{index}]") for index, each in enumerate(value))
        if key not in _TABLES or value is None or (value == UNSEEN and key not in ("kind", "majority_card")):
            return value
        with within(where):
            return getattr(names, _TABLES[key])[names.index(_TABLES[key], value)]

    return keyed(layout, "", "")
