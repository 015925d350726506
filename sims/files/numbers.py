"""A number, as people type one into a cell."""

import re
from decimal import Decimal

from sims.errors import InputError, quoted

DASHES = "-‐‑‒–—−"  # a word processor turns a minus sign into any of these
_DUST = Decimal("1e-9")  # a spreadsheet's arithmetic is off by less
_NUMBER = re.compile(r"(?i)'?([-+]?) ?([0-9]{1,9}(?:[.,]([0-9]{1,20}))?(e[-+]?[0-9]{1,2})?)")
_AS_MINUS = str.maketrans(dict.fromkeys(DASHES, "-"))


def with_minus_signs(text: str) -> str:
    return text.translate(_AS_MINUS)


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(with_minus_signs(text)))


def is_dash(text: str) -> bool:
    """People put one in a cell to say that it is empty."""
    return with_minus_signs(text) in ("-", "--")


def whole(text: str) -> int:
    if match := _NUMBER.fullmatch(with_minus_signs(text)):
        sign, digits, decimals, exponent = match.groups("")
        value = Decimal(sign + digits.replace(",", "."))
        if len(decimals) == 3 and not exponent:
            raise InputError(f"{quoted(text)} could have decimals or thousands; write a whole number with digits alone")
        if abs(value - round(value)) < _DUST:
            return round(value)
    raise InputError(f"should be a whole number, not {quoted(text)}")


def share(text: str) -> float:
    """Such as 0.5, 0,5 or 50%."""
    if not (match := re.fullmatch(r"'?([0-9]{0,9}[.,]?[0-9]{1,20}) ?(%?)", text)):
        raise InputError(f"should be a share such as 0.5 or 50%, not {quoted(text)}")
    return float(round(Decimal(match[1].replace(",", ".")) / (100 if match[2] else 1), 9))
