"""Each seat's final score and chance of winning, foretold from its features by a fitted regression."""

import math
from typing import Annotated

from sims.native.compiler import kernel
from sims.native.lowering import clear, local
from sims.native.structs import Array, Struct
from sims.players.compiled.features import Features
from sims.rules.limits import MAX_PLAYERS

SIGNS, STAGES = len(Features.layout), 3
_TABLE_SIGNS = 9
_CLOCK_SIGNS = 3 * _TABLE_SIGNS + 2
_LEAST_ERROR = 1.0  # in points


class Coefficients(Struct):
    clock: Annotated[Array[float], _CLOCK_SIGNS]  # for the turns left in the game
    gains: Annotated[Array[Annotated[Array[float], SIGNS + 1]], STAGES]  # for the final score; the last is a constant
    error: float  # the error of that score at the end
    error_per_turn: float


class Signs(Struct):
    """`Features`, read as a vector."""

    of: Annotated[Array[float], SIGNS]


class Prediction(Struct):
    """Of one position."""

    clock: Annotated[Array[float], _CLOCK_SIGNS]  # the signs of how long the game will last
    stages: Annotated[Array[Annotated[Array[float], STAGES]], MAX_PLAYERS]
    scores: Annotated[Array[float], MAX_PLAYERS]  # less the table's mean
    chances: Annotated[Array[float], MAX_PLAYERS]
    left: float  # turns
    error: float  # the usual error of the scores


class _Table(Struct):
    of: Annotated[Array[float], _TABLE_SIGNS]


@kernel
def _read_clock(features: Array[Features], first: int, players: int, clock: Array[float]) -> None:
    table, to_open = local(_Table).of, features[first].to_open
    clear(table)
    table[0] = 1.0
    for seat in range(first, first + players):
        read = features[seat]
        table[1] += read.seat * read.is_next
        table[2] += read.can_open / (1 + read.wait)
        table[3] += read.turns
        table[4] += read.can_open
        table[5] += read.one_short
        table[6] += read.cards
        table[7], table[8] = max(table[7], read.tiles), max(table[8], read.income)
    for sign in range(_TABLE_SIGNS):
        clock[sign] = table[sign] * (to_open > 0)
        clock[_TABLE_SIGNS + sign] = clock[sign] / (to_open + 0.5)
        clock[2 * _TABLE_SIGNS + sign] = table[sign] * math.sqrt(to_open)
    clock[_CLOCK_SIGNS - 2], clock[_CLOCK_SIGNS - 1] = to_open <= 0, table[1] * (to_open <= 0)


@kernel
def _dot(signs: Array[float], coefficients: Array[float]) -> float:
    total = 0.0
    for sign in range(len(signs)):
        total += signs[sign] * coefficients[sign]
    return total


@kernel
def _score(fitted: Coefficients, signs: Signs, turns: float, stages: Array[float]) -> float:
    """A sign's worth changes with the seat's own turns left: it has a fixed part, a quick one and a slow one."""
    stages[0], stages[1], stages[2], score = 1.0, turns / (turns + 0.7), turns / (turns + 4), 0.0
    for stage in range(STAGES):
        score += stages[stage] * (_dot(signs.of, fitted.gains[stage]) + fitted.gains[stage][SIGNS])
    return score


def foretell(
    fitted: Coefficients, players: int, features: Array[Features], signs: Array[Signs], outlooks: Array[Prediction]
) -> None:
    """`features` has a place for each seat of each position, and `signs` is the same memory."""
    for index in range(len(outlooks)):
        outlook, first = outlooks[index], index * players
        _read_clock(features, first, players, outlook.clock)
        outlook.left = max(_dot(outlook.clock, fitted.clock), 0.0)
        outlook.error = max(fitted.error + fitted.error_per_turn * outlook.left, _LEAST_ERROR)
        total, best, odds = 0.0, -math.inf, 0.0
        for seat in range(players):
            turns = max((outlook.left - features[first + seat].wait - 1) / players + 0.5, 0.0)
            outlook.scores[seat] = _score(fitted, signs[first + seat], turns, outlook.stages[seat])
            total, best = total + outlook.scores[seat], max(best, outlook.scores[seat])
        for seat in range(players):
            outlook.chances[seat] = math.exp((outlook.scores[seat] - best) / outlook.error)
            odds += outlook.chances[seat]
        for seat in range(players):
            outlook.scores[seat] -= total / players
            outlook.chances[seat] /= odds
