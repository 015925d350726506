"""A move is one integer: a verb, its subject (a card or a restaurant) and a cell. Runs store these numbers."""

from typing import Annotated

from sims.engine.rulebook import COINS, CROWD, OBJECTIVE
from sims.native.compiler import kernel
from sims.native.structs import Array, Int32, Struct

(
    KEEP, SHARE, DRAW_DECK, DRAW, DISCARD, OPEN, BUILD, COIN,
    PIGEON_COINS, PIGEON_CROWD, TERRACE, CLAIM, PIGEON_OBJECTIVE, PIGEON_CLAIM, DONE, PIGEON, BLOCK,
) = range(17)  # fmt: skip
# Three boxed pigeons have verbs of their own. Any other is the subject of `PIGEON`.
_PIGEON_VERBS = 1 << PIGEON | 1 << PIGEON_COINS | 1 << PIGEON_CROWD | 1 << PIGEON_OBJECTIVE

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


@kernel
def plays_pigeon(verb: int) -> bool:
    """For its effects, which uses no action."""
    return _PIGEON_VERBS >> verb & 1 != 0


@kernel
def pigeon_move(pigeon: int) -> int:
    if pigeon == COINS:
        return PIGEON_COINS << VERB_SHIFT
    if pigeon == CROWD:
        return PIGEON_CROWD << VERB_SHIFT
    return PIGEON_OBJECTIVE << VERB_SHIFT if pigeon == OBJECTIVE else PIGEON << VERB_SHIFT | pigeon << SUBJECT_SHIFT


@kernel
def pigeon_of(verb: int, subject: int) -> int:
    return (
        subject if verb == PIGEON else COINS if verb == PIGEON_COINS else CROWD if verb == PIGEON_CROWD else OBJECTIVE
    )
