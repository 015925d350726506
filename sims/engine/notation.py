"""Moves as the text of a record."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sims.engine import moves as verbs
from sims.engine.rulebook import INGREDIENT
from sims.engine.state import BLOCKING, PHASES
from sims.errors import InputError, quoted, unknown
from sims.native.bitboard import STRIDE
from sims.native.compiler import in_python
from sims.rules.names import Names
from sims.rules.schema import Ruleset

WORDS = (
    "keep", "share", "draw deck", "draw", "discard", "open", "build", "coin",
    "pigeon coins", "pigeon crowd", "terrace", "claim", "pigeon objective", "pigeon claim", "done", "pigeon", "block",
)  # fmt: skip
VERBS = tuple(word.removesuffix(" deck") for word in WORDS)  # a blind draw is a draw with no card
ON_OBJECTIVES = (verbs.KEEP, verbs.SHARE, verbs.CLAIM, verbs.PIGEON_CLAIM)
ON_RESOURCES = (verbs.DRAW, verbs.DISCARD)
ON_CELLS = (verbs.OPEN, verbs.TERRACE, verbs.BLOCK)
UNSEEN_CARD = verbs.SUBJECT_MASK  # the subject of `keep ?`
_MAX_LENGTH = 1000
_move_of, _verb_of, _subject_of, _cell_of = map(
    in_python, (verbs.move_of, verbs.verb_of, verbs.subject_of, verbs.cell_of)
)
pigeon_move, _plays_pigeon, _pigeon_of = map(in_python, (verbs.pigeon_move, verbs.plays_pigeon, verbs.pigeon_of))


@dataclass
class Payment:
    """For an opening."""

    cards: list[int] = field(default_factory=list)
    stood_in: int = 0  # the times that `pigeon` is written
    pigeon: int | None = None  # the one that stands in, if it is named


def parts(move: Any) -> tuple[Any, Any, Any]:
    """The verb, subject and cell of a move, or of an array of moves."""
    return _verb_of(move), _subject_of(move), _cell_of(move)


def joined(verb: int, subject: int = 0, cell: int = 0) -> int:
    return _move_of(verb, subject, cell)


def pigeon_played(move: int) -> int | None:
    """The card that a move plays for its effects."""
    verb, subject, _ = parts(move)
    return _pigeon_of(verb, subject) if _plays_pigeon(verb) else None


def pigeon_subjects(ruleset: Ruleset) -> list[int]:
    """The cards that the verb `PIGEON` can play."""
    cards = enumerate(ruleset.pigeon_cards.values())
    by_a_move = [pigeon for pigeon, card in cards if card.moment in ("action", "build")]
    return [pigeon for pigeon in by_a_move if parts(pigeon_move(pigeon))[0] == verbs.PIGEON]


def stand_in_word(names: Names, pigeon: int) -> str:
    return "pigeon" if pigeon == INGREDIENT else f"pigeon:{names.pigeons[pigeon]}"


def subject_names(names: Names, verb: int) -> list[str]:
    if verb == verbs.PIGEON:
        return names.pigeons
    if verb in ON_OBJECTIVES:
        return names.objectives
    return names.resources if verb in ON_RESOURCES else names.restaurants if verb == verbs.OPEN else []


def write_move(names: Names, move: int, payment: Sequence[str] = ()) -> str:
    verb, subject, cell = parts(move)
    words = [WORDS[verb]]
    if known := subject_names(names, verb):
        words.append(known[subject] if subject < len(known) else "?")
    if verb == verbs.TERRACE:
        words.append(str(subject))
    if verb in ON_CELLS:
        words.append(f"{cell % STRIDE},{cell // STRIDE}")
    return " ".join([*words, *payment])


def read_move(names: Names, text: str) -> tuple[int, Payment]:
    """The move, and the cards that pay for it."""
    if len(text) > _MAX_LENGTH:
        raise InputError(f"a move is at most {_MAX_LENGTH} characters long")
    words = re.sub(r" ?([,/:]) ?", r"\1", " ".join(text.lower().split())).split()
    if words[:1] == ["pigeon"] and words[1:] and words[1] != "claim":
        return pigeon_move(names.index("pigeons", " ".join(words[1:]))), Payment()
    length = 2 if " ".join(words[:2]) in WORDS else 1
    phrase, rest = " ".join(words[:length]), words[length:]
    if phrase not in WORDS:
        raise unknown("move", phrase, WORDS)
    verb = WORDS.index(phrase)
    if verb == verbs.OPEN and len(rest) >= 2:
        at = max((at for at, word in enumerate(rest) if at and re.fullmatch(r"\d+,\d+", word)), default=1)
        payment = _read_payment(names, rest[at + 1 :])
        return joined(verb, names.index("restaurants", " ".join(rest[:at])), _read_cell(rest[at])), payment
    if verb == verbs.TERRACE and len(rest) == 2 and re.fullmatch(r"[0-9]{1,2}", rest[0]):
        return joined(verb, int(rest[0]), _read_cell(rest[1])), Payment()
    if verb == verbs.BLOCK and len(rest) == 1:
        return joined(verb, 0, _read_cell(rest[0])), Payment()
    if verb == verbs.KEEP and rest == ["?"]:
        return joined(verb, UNSEEN_CARD), Payment()
    if verb in ON_OBJECTIVES + ON_RESOURCES and rest:
        return joined(
            verb, names.index("resources" if verb in ON_RESOURCES else "objectives", " ".join(rest))
        ), Payment()
    forms = {verbs.OPEN: " TYPE X,Y CARD…", verbs.TERRACE: " NUMBER X,Y", verbs.PIGEON: " NAME", verbs.BLOCK: " X,Y"}
    forms |= dict.fromkeys(ON_OBJECTIVES, " OBJECTIVE")
    form = forms.get(verb, " CARD" if verb in ON_RESOURCES else "")
    if form or rest:
        raise InputError(f"this move is written `{phrase}{form}`")
    return joined(verb), Payment()


def _read_payment(names: Names, words: list[str]) -> Payment:
    payment = Payment()
    for word in words:
        first, _, name = word.partition(":")
        if first != "pigeon":
            payment.cards.append(names.index("resources", word))
            continue
        payment.stood_in += 1
        if name:
            if payment.pigeon not in (None, names.index("pigeons", name)):
                raise InputError("only one pigeon may help to pay for an opening")
            payment.pigeon = names.index("pigeons", name)
    return payment


def _read_cell(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,2}),([0-9]{1,2})", text)
    if not match or max(int(match[1]), int(match[2])) >= STRIDE:
        raise InputError(f"{quoted(text)} is not a cell of the map; write X,Y")
    return int(match[2]) * STRIDE + int(match[1])


def phases_of(ruleset: Ruleset) -> tuple[str, ...]:
    """Those that its games can be in."""
    return PHASES if ruleset.has_effect("block") else PHASES[:BLOCKING]
