"""A number as it is printed."""

import math

_PERCENT = ("share", "percent", "edge")
_SIGNED = ("edge", "gain")


def digits_for(value: float, unit: str, margin: float | None) -> int:
    """Gives as many decimals as an interval of half-width `margin` supports.

    A share is never rounded to nothing, or to all.
    """
    if unit == "whole":
        return 0
    if unit == "multiple":
        return 2
    if unit == "share" and (0 < value < 0.0005 or 0.9995 <= value < 1):
        return 2
    if margin is None:
        if unit not in ("share", "percent"):
            return 1
        has_tenths = abs(100 * value - round(100 * value)) >= 0.05
        return 1 if has_tenths else 0
    if unit == "share" and (0 < value < 0.01 or 0.99 < value < 1):
        return 1
    widest_for_a_decimal = {"share": 0.003, "percent": 0.003, "edge": 0.01}.get(unit, 1)
    return 1 if margin < widest_for_a_decimal else 0


def number(value: float, unit: str, lang: str, digits: int, signed: bool = True) -> str:
    """Prints a number in its unit and language.

    The units are share, percent (it may pass 0 or 1), edge (a difference of shares), points, gain (signed), whole,
    and multiple (of an even share).
    """
    if not math.isfinite(value):
        return "–"
    shown = round(100 * value if unit in _PERCENT else value, digits) + 0.0  # adding 0.0 turns -0.0 into 0.0
    sign = "+" if signed and shown and unit in _SIGNED else ""
    text = f"{shown:{sign},.{digits}f}".replace("-", "−")
    if lang == "es":
        text = text.translate(str.maketrans(",.", ".,"))
    if unit in ("share", "percent"):
        text += {"en": "%", "es": "\xa0%"}[lang]
    return text
