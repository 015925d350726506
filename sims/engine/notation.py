"""Moves as the text of a record."""

import re
from collections.abc import Sequence
from typing import Any

from sims.engine import moves as verbs
from sims.errors import InputError, quoted, unknown
from sims.native.bitboard import STRIDE
from sims.native.compiler import in_python
from sims.rules.names import Names

WORDS = (
    "keep", "share", "draw deck", "draw", "discard", "open", "build", "coin",
    "pigeon coins", "pigeon crowd", "terrace", "claim", "pigeon objective", "pigeon claim", "done",
)  # fmt: skip
VERBS = tuple(word.removesuffix(" deck") for word in WORDS)  # a blind draw is a draw with no card
ON_OBJECTIVES = (verbs.KEEP, verbs.SHARE, verbs.CLAIM, verbs.PIGEON_CLAIM)
ON_RESOURCES = (verbs.DRAW, verbs.DISCARD)
UNSEEN_CARD = verbs.SUBJECT_MASK  # the subject of `keep ?`
PIGEON = -1  # the ingredient pigeon, among the cards that pay
_MAX_LENGTH = 1000
_move_of, _verb_of, _subject_of, _cell_of = map(
    in_python, (verbs.move_of, verbs.verb_of, verbs.subject_of, verbs.cell_of)
)


def parts(move: Any) -> tuple[Any, Any, Any]:
    """The verb, subject and cell of a move, or of an array of moves."""
    return _verb_of(move), _subject_of(move), _cell_of(move)


def joined(verb: int, subject: int = 0, cell: int = 0) -> int:
    return _move_of(verb, subject, cell)


def subject_names(names: Names, verb: int) -> list[str]:
    if verb in ON_OBJECTIVES:
        return names.objectives
    return names.resources if verb in ON_RESOURCES else names.restaurants if verb == verbs.OPEN else []


def write_move(names: Names, move: int, payment: Sequence[str] = ()) -> str:
    verb, subject, cell = parts(move)
    words = [WORDS[verb]]
    if known := subject_names(names, verb):
        words.append(known[subject])
    if verb == verbs.TERRACE:
        words.append(str(subject))
    if verb in (verbs.OPEN, verbs.TERRACE):
        words.append(f"{cell % STRIDE},{cell // STRIDE}")
    return " ".join([*words, *payment])


def read_move(names: Names, text: str) -> tuple[int, list[int]]:
    """The move, and the cards that pay for it."""
    if len(text) > _MAX_LENGTH:
        raise InputError(f"a move is at most {_MAX_LENGTH} characters long")
    words = re.sub(r" ?([,/]) ?", r"\1", " ".join(text.lower().split())).split()
    length = 2 if " ".join(words[:2]) in WORDS or words[:1] == ["pigeon"] else 1
    phrase, rest = " ".join(words[:length]), words[length:]
    if phrase not in WORDS:
        raise unknown("move", phrase, WORDS)
    verb = WORDS.index(phrase)
    if verb == verbs.OPEN and len(rest) >= 2:
        at = max((at for at, word in enumerate(rest) if at and re.fullmatch(r"\d+,\d+", word)), default=1)
        payment = [PIGEON if card == "pigeon" else names.index("resources", card) for card in rest[at + 1 :]]
        return joined(verb, names.index("restaurants", " ".join(rest[:at])), _read_cell(rest[at])), payment
    if verb == verbs.TERRACE and len(rest) == 2 and re.fullmatch(r"[0-9]{1,2}", rest[0]):
        return joined(verb, int(rest[0]), _read_cell(rest[1])), []
    if verb == verbs.KEEP and rest == ["?"]:
        return joined(verb, UNSEEN_CARD), []
    if verb in ON_OBJECTIVES + ON_RESOURCES and rest:
        return joined(verb, names.index("resources" if verb in ON_RESOURCES else "objectives", " ".join(rest))), []
    forms = {verbs.OPEN: " TYPE X,Y CARD…", verbs.TERRACE: " NUMBER X,Y"} | dict.fromkeys(ON_OBJECTIVES, " OBJECTIVE")
    form = forms.get(verb, " CARD" if verb in ON_RESOURCES else "")
    if form or rest:
        raise InputError(f"this move is written `{phrase}{form}`")
    return joined(verb), []


def _read_cell(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,2}),([0-9]{1,2})", text)
    if not match or max(int(match[1]), int(match[2])) >= STRIDE:
        raise InputError(f"{quoted(text)} is not a cell of the map; write X,Y")
    return int(match[2]) * STRIDE + int(match[1])
