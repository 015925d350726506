"""How the chances of winning moved during one game, and the turns that moved them most."""

import itertools
from typing import NamedTuple

import numpy as np

from sims.players.chances import chances_in
from sims.records.reading import Reader

_TURNING_POINTS = 3
_LEAST_SWING = 0.1


class Moment(NamedTuple):
    """The start of a turn, or the end of the record."""

    moves: int  # played so far
    round: int
    seat: int
    chances: list[float]


class Swing(NamedTuple):
    moment: int  # the turn from this moment to the next
    seat: int  # whose chance rose most
    gain: float


def moments_of(reader: Reader) -> list[Moment]:
    """Returns each seat's chance of winning at the start of every turn, and at the end.

    The list is empty if the record leaves cards unseen, since a guess at them would show as a swing.
    """
    if reader.has_unseen:
        return []

    moments = []
    last = None
    for turn in reader.turns():
        game = turn.position.game
        if game.round and last != (game.round, game.turn_of):
            last = (game.round, game.turn_of)
            chances = chances_in(turn.position, worlds=1).tolist()
            moments.append(Moment(turn.index, game.round, game.turn_of, chances))

    game = reader.position.game
    moves = len(reader.record.script.moves)
    return [*moments, Moment(moves, game.round, game.turn_of, chances_in(reader.position).tolist())]


def turning_points(moments: list[Moment]) -> list[Swing]:
    """Returns the few turns that raised a seat's chance most, in the order of play."""
    swings = []
    for index, (before, after) in enumerate(itertools.pairwise(moments)):
        change = np.subtract(after.chances, before.chances)
        gain = float(change.max())
        if gain >= _LEAST_SWING:
            swings.append(Swing(index, int(change.argmax()), gain))
    largest = sorted(swings, key=lambda swing: -swing.gain)
    return sorted(largest[:_TURNING_POINTS])
