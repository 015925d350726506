"""A number as it is printed."""

import math

_PERCENT = ("share", "percent", "edge")
_SIGNED = ("edge", "gain")


def digits_for(value: float, unit: str, margin: float | None) -> int:
    """As many decimals as an interval of that half-width supports. A share is never rounded to nothing, or to all."""
    if unit == "whole":
        return 0
    if unit == "multiple":
        return 2
    if unit == "share" and (0 < value < 0.0005 or 0.9995 <= value < 1):
        return 2
    if margin is None:
        return int(unit not in ("share", "percent") or abs(100 * value - round(100 * value)) >= 0.05)
    if unit == "share" and (0 < value < 0.01 or 0.99 < value < 1):
        return 1
    return int(margin < (0.003 if unit in ("share", "percent") else 0.01 if unit == "edge" else 1))


def number(value: float, unit: str, lang: str, digits: int, signed: bool = True) -> str:
    """Units: share, percent (it may pass 0 or 1), edge (a difference of shares), points, gain (signed), whole, and
    multiple (of an even share).
    """
    if not math.isfinite(value):
        return "–"
    shown = round(100 * value if unit in _PERCENT else value, digits) + 0.0
    text = f"{shown:{'+' if signed and shown and unit in _SIGNED else ''},.{digits}f}".replace("-", "−")
    if lang == "es":
        text = text.translate(str.maketrans(",.", ".,"))
    return text + ({"en": "%", "es": "\xa0%"}[lang] if unit in ("share", "percent") else "")
