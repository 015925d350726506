"""A move is one integer: a verb, its subject (a card or a restaurant) and a cell. Runs store these numbers."""

from typing import Annotated

from sims.native.compiler import kernel
from sims.native.structs import Array, Int32, Struct

(
    KEEP, SHARE, DRAW_DECK, DRAW, DISCARD, OPEN, BUILD, COIN,
    PIGEON_COINS, PIGEON_CROWD, TERRACE, CLAIM, PIGEON_OBJECTIVE, PIGEON_CLAIM, DONE,
) = range(15)  # fmt: skip

SUBJECT_SHIFT, VERB_SHIFT = 10, 18
CELL_MASK, SUBJECT_MASK = 1023, 255

# 24 kinds of restaurant on 112 ring cells; or 784 cells, each beside at most 4 restaurants' terraces.
MAX_MOVES = 4096


class Moves(Struct):
    size: int
    codes: Annotated[Array[Int32], MAX_MOVES]


@kernel
def move_of(verb: int, subject: int, cell: int) -> int:
    return verb << VERB_SHIFT | subject << SUBJECT_SHIFT | cell


@kernel
def verb_of(move: int) -> int:
    return move >> VERB_SHIFT


@kernel
def subject_of(move: int) -> int:
    return move >> SUBJECT_SHIFT & SUBJECT_MASK


@kernel
def cell_of(move: int) -> int:
    return move & CELL_MASK
