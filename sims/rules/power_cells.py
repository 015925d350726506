"""What a cell of a card sheet says of a power: `draw 3, points 1`, `2 per restaurant_kinds`, `income 8`."""

import re
from typing import Any

from sims.errors import InputError, quoted, unknown
from sims.files.text import fold
from sims.rules import cells
from sims.rules.naming import referred_to
from sims.rules.vocabulary import DECOR, EFFECTS, HALVES, MAJORITIES

_MOMENTS = ("drawn", "kept")
_NUMBER = r"-?\d+(?:\.\d+)?"
_BONUS = rf"(?is)\+?({_NUMBER}) *(?:points?|puntos?|pts|vp|pv)? *(?:per|for each|por cada|por|/|[x×] ) *(.+)"


def read_power(column: str, cell: str) -> Any:
    if len(cell) > 1000:
        raise InputError(f"{quoted(cell)} is too long")
    if column == "when":
        return _known("when", "moment", cell, _MOMENTS)
    if column == "bonus":
        if not (match := re.fullmatch(_BONUS, cell)):
            raise InputError(f"cannot read {quoted(cell)}; write points for each of a count, as in 2 per pigeons")
        return {"points": cells.number(match[1]), "per": _count(match[2])}
    if column == "needs":
        return [_count(name) | {"at_least": number} for name, number in _numbered(cell, "income 8")]
    effects = [(_known("effect", "effect", name, EFFECTS), number) for name, number in _numbered(cell, "draw 2")]
    if len(dict(effects)) < len(effects):
        raise InputError(f"{quoted(cell)} gives an effect twice")
    return dict(effects)


def is_meant_as_a_power(column: str, cell: str) -> bool:
    """As against a remark in the designer's own words, such as `the best one`."""
    if column == "bonus":
        return bool(re.fullmatch(_BONUS, cell[:1000]))
    try:
        return bool(read_power(column, cell))
    except InputError:
        return False


def _numbered(cell: str, example: str) -> list[tuple[str, int]]:
    found = []
    for piece in filter(str.strip, re.split(r"[,;|\n&]| (?:and|y) ", re.sub(r"(?<=\d),0+\b", "", cell))):
        numbers = re.findall(_NUMBER, piece)
        if len(numbers) != 1:
            raise InputError(f"cannot read {quoted(piece.strip())}; give each name one number, as in {example}")
        name = re.sub(rf"(?i){_NUMBER}|>=|[=≥+×{{}}]|\bx\b|at[ _]least|or more|al menos|o más", " ", piece)
        found.append((name.strip(" :"), cells.number(numbers[0])))
    return found


def _count(text: str) -> dict[str, str]:
    """A count, and after it whatever narrows it: `tiles (north)`, `restaurants: small`."""
    words = re.sub(r"[():]", " ", text).split()[:12]
    for size in range(len(words), 0, -1):
        if name := referred_to("majority", fold(" ".join(words[:size])), MAJORITIES):
            rest = fold(" ".join(words[size:]))
            place = referred_to("majority", rest, (*HALVES, *DECOR)) if rest else None
            key = "half" if place in HALVES else "decor" if place else "row"
            return {"count": name} | ({key: place or rest} if rest else {})
    raise unknown("count", text.strip(), MAJORITIES)


def _known(kind: str, what: str, name: str, known: Any) -> str:
    if key := referred_to(kind, fold(name), known):
        return key
    raise unknown(what, name, known)
