"""What a cell of a card sheet says of a power: `draw 3, points 1`, `2 per restaurant_kinds`, `income 8`."""

import itertools
import re
from typing import Any

from sims.errors import InputError, quoted, unknown
from sims.files.numbers import with_minus_signs
from sims.files.text import fold
from sims.rules import cells
from sims.rules.naming import referred_to
from sims.rules.vocabulary import DECOR, EFFECTS, HALVES, MAJORITIES

_MOMENTS = ("drawn", "kept")
_NUMBER = r"-?\d+(?:[.,]\d+)?"
_NARROWING = r"\([^()]*[^\W\dx][^()]*\)"  # as in `tiles (north)`; a row's name may hold a digit
_BONUS = rf"(?is)\+?({_NUMBER}) *(?:points?|puntos?|pts|vp|pv)? *(?:per|for each|por cada|por|/|[x×] ) *(.+)"


def read_power(column: str, cell: str) -> Any:
    if len(cell) > 1000:
        raise InputError(f"{quoted(cell)} is too long")
    cell = with_minus_signs(cell)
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


def reads_as_a_power(column: str, cell: str) -> bool:
    """As against a remark in the designer's own words, such as `the best one`."""
    try:
        return bool(read_power(column, cell))
    except InputError:
        return False


def names_an_effect(remark: str) -> bool:
    words = re.findall(r"[^\W\d]+", remark[:1000])
    phrases = [*words, *map(" ".join, itertools.pairwise(words))]
    return any(referred_to("effect", fold(each), EFFECTS) for each in phrases)


def has_digit(remark: str) -> bool:
    return any(map(str.isdigit, remark))


def written_power(column: str, value: Any) -> str:
    """The cell that `read_power` reads as this value."""
    if column == "when":
        return str(value)
    if column == "bonus":
        return f"{value['points']} per {_written_count(value['per'])}"
    if column == "needs":
        return ", ".join(f"{_written_count(need)} {need['at_least']}" for need in value)
    return ", ".join(f"{name} {number}" for name, number in value.items())


def _written_count(count: dict[str, Any]) -> str:
    narrowing = count.get("half") or count.get("decor") or count.get("row")
    return f"{count['count']} ({narrowing})" if narrowing else count["count"]


def _numbered(cell: str, example: str) -> list[tuple[str, int]]:
    found = []
    for piece in filter(str.strip, re.split(r"(?i)(?<!\d),|,(?!\d)|[;|\n&]| (?:and|y) ", cell)):
        numbers = [each for each in re.finditer(f"{_NARROWING}|({_NUMBER})", piece) if each[1]]
        if len(numbers) != 1:
            raise InputError(f"cannot read {quoted(piece.strip())}; give each name one number, as in {example}")
        before, after = piece[: numbers[0].start()], piece[numbers[0].end() :]
        if before.rstrip().endswith("-"):
            raise InputError(f"the dash in {quoted(piece.strip())} could be a minus sign; write it as in {example}")
        name = re.sub(r"(?i)>=|[=≥+×{}]|\bx\b|at[ _]least|or more|al menos|o más", " ", f"{before} {after}")
        if re.search("[<≤]|at most|fewer|less than", name):
            raise InputError(f"{quoted(piece.strip())} sets a most, and a card can only ask for at least so many")
        name = re.sub(r"(?i)(?<=draw) +cards?\b", "", " ".join(name.split()))
        found.append((name.strip(" :"), cells.number(numbers[0][1])))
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
