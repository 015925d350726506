"""What a move brings about beside itself, found by comparing the positions before it and after."""

from collections.abc import Iterator
from typing import NamedTuple

from sims.engine.position import Position
from sims.engine.rulebook import OPENED
from sims.engine.scene import repeated


class Event(NamedTuple):
    kind: str  # a `pigeon` is won, a `power` acts, or a card is `stolen`
    seat: int  # whose gain it is
    card: str  # the pigeon, the restaurant or the resource


def events_between(before: Position, after: Position) -> Iterator[Event]:
    """A power that acts on opening is part of that move, and is left out."""
    names = after.setup.names
    for number in range(after.game.opened):
        opening = after.game.openings[number]
        has_acted = after.game.times_used[number].data > before.game.times_used[number].data
        if (has_acted & (after.setup.rules.powers[opening.kind].of.data["when"] != OPENED)).any():
            yield Event("power", opening.owner, names.restaurants[opening.kind])
    for seat in range(after.setup.players):
        old = before.game.seats[seat].data
        new = after.game.seats[seat].data
        won = new["played"] + new["playable"] + new["fresh"] - old["played"] - old["playable"] - old["fresh"]
        yield from (Event("pigeon", seat, card) for card in repeated(names.pigeons, won))
        yield from (Event("stolen", seat, card) for card in repeated(names.resources, new["stolen"] - old["stolen"]))
