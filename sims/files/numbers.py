"""A number, or a yes or a no, as people type one: into a cell, after a flag or in a brief."""

import re
from decimal import Decimal

from sims.errors import InputError, quoted

DASHES = "-‐‑‒–—−"  # a word processor turns a minus sign into any of these
_DUST = Decimal("1e-9")  # a spreadsheet's arithmetic is off by less
_DIGITS = "(?=[.,]?[0-9])(?:[0-9]{1,20}(?:_[0-9]{3}){0,2})?"
_NUMBER = re.compile(rf"(?i)'?([-+]?) ?({_DIGITS}(?:[.,]([0-9]{{1,20}}))?(e[-+]?[0-9]{{1,2}})?)")
_YES = ("1", "true", "yes", "y", "x", "✓", "✔", "✅", "si", "sí", "verdadero")
_NO = ("", "-", "0", "false", "no", "n", "falso")
_AS_MINUS = str.maketrans(dict.fromkeys(DASHES, "-"))


def with_minus_signs(text: str) -> str:
    return text.translate(_AS_MINUS)


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(with_minus_signs(text)))


def is_dash(text: str) -> bool:
    """People put one in a cell to say that it is empty."""
    return with_minus_signs(text) in ("-", "--")


def whole(text: str) -> int:
    match = _NUMBER.fullmatch(with_minus_signs(text.strip()))
    if match and len(match[3] or "") == 3 and not match[4]:
        raise InputError(f"{quoted(text)} could have decimals or thousands; write a whole number with digits alone")
    if not match or abs(_value(match) - round(_value(match))) >= _DUST:
        raise InputError(f"should be a whole number, not {quoted(text)}")
    return round(_value(match))


def real(text: str) -> float:
    """Such as 0.5 or 0,5."""
    match = _NUMBER.fullmatch(with_minus_signs(text.strip()))
    if not match:
        raise InputError(f"should be a number, not {quoted(text)}")
    return float(_value(match))


def share(text: str) -> float:
    """Such as 0.5, 0,5 or 50%."""
    digits = text.strip().removesuffix("%")
    if not is_number(digits.strip()):
        raise InputError(f"should be a share such as 0.5 or 50%, not {quoted(text)}")
    return round(real(digits) / (100 if "%" in text else 1), 9)


def yes_or_no(text: str) -> bool | None:
    """Reads a mark, such as `x` or `yes`. An empty cell is a no, and any other text is neither."""
    mark = text.strip().lower().removesuffix("\ufe0f")
    return True if mark in _YES else False if mark in _NO else None


def _value(match: re.Match[str]) -> Decimal:
    return Decimal(match[1] + match[2].replace(",", "."))
