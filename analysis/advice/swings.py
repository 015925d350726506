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
    """Empty if the record leaves cards unseen, since a guess at them would show as a swing."""
    moments = []
    last = None
    if reader.has_unseen:
        return []
    for turn in reader.turns():
        game = turn.position.game
        if game.round and last != (game.round, game.turn_of):
            last = (game.round, game.turn_of)
            moments.append(Moment(turn.index, *last, chances_in(turn.position, worlds=1).tolist()))
    game = reader.position.game
    moves = len(reader.record.script.moves)
    return [*moments, Moment(moves, game.round, game.turn_of, chances_in(reader.position).tolist())]


def turning_points(moments: list[Moment]) -> list[Swing]:
    """In the order of play."""
    changes = [np.subtract(after.chances, before.chances) for before, after in itertools.pairwise(moments)]
    swings = [Swing(index, int(change.argmax()), float(change.max())) for index, change in enumerate(changes)]
    largest = sorted((each for each in swings if each.gain >= _LEAST_SWING), key=lambda each: -each.gain)
    return sorted(largest[:_TURNING_POINTS])
