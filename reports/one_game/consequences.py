"""What a move does, and how two turns differ, in words."""

from typing import Any

from analysis.advice.reasons import Contrast, Reason, reasons_for, reasons_to_prefer
from reports.wording import Words
from sims.engine.position import Position

_MOST_REASONS = 3


def why(words: Words, position: Position, move: int, instead_of: int | None = None) -> str:
    """Gives the reasons for a move, worded to follow "it". The text is empty if nothing on the table speaks for it.

    What the move `instead_of` does as well is left out, since it is no reason to prefer this one.
    """
    if instead_of is None:
        reasons = reasons_for(position, move)
    else:
        reasons = reasons_to_prefer(position, move, instead_of)
    return words.listed(_in_words(words, reason) for reason in reasons[:_MOST_REASONS])


def contrast_title(words: Words, contrast: Contrast) -> str:
    """Names the figure in which two turns differ."""
    card_kind = "restaurant" if contrast.kind == "lacking" else contrast.kind
    name = words.name(card_kind, contrast.subject) if contrast.subject else ""
    return words(f"contrast.{contrast.kind}", name=name)


def _in_words(words: Words, reason: Reason) -> str:
    values: dict[str, Any] = dict(reason.values)
    for kind in ("objective", "majority"):
        if kind in values:
            values[kind] = words.name(kind, values[kind])
    if "restaurants" in values:
        values["restaurants"] = words.listed(words.name("restaurant", name) for name in values["restaurants"])
    return words(f"why.{reason.kind}", **values)
