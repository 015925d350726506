"""From a name as someone types it, or as a report prints it in any language, to the key that it means."""

import re
import tomllib
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from sims.files.text import fold, loose
from sims.rules.vocabulary import COIN

PRINTED = Path(__file__).with_name("printed") / "names.toml"
PRINTED_POWERS = PRINTED.with_name("powers.toml")
_ALSO = {"bar_a_vin": ["Wine bar"]}  # the manual gives this name, though the card prints its French one
# What each table of a ruleset holds.
KINDS = {
    "resources": "resource",
    "pigeons": "pigeon",
    "rows": "row",
    "restaurants": "restaurant",
    "objectives": "objective",
    "majority_cards": "majority_card",
}


def meant(kind: str, typed: str, known: Collection[str]) -> str | None:
    """`known` is the keys, or a table of cards, whose labels then count. None unless just one of them is meant."""
    name = fold(typed)
    if name in known:
        return name
    if kind == "resource":
        parts = sorted(meant("ingredient", part, ingredients_of(known)) or part for part in name.split("/"))
        found = [card for card in known if sorted(card.split("/")) == parts]
        return found[0] if found else None
    cards = known if isinstance(known, Mapping) else dict.fromkeys(known)
    found = [key for key, card in cards.items() if loose(name) in _spellings(kind, key, card)]
    return found[0] if len(found) == 1 else None


def referred_to(kind: str, typed: str, known: Collection[str]) -> str | None:
    """Where a name can only be one that exists, the singular and the plural are alike."""
    forms = (typed, typed.removesuffix("s"), typed.removesuffix("es"), f"{typed}s", f"{typed}es")
    return next(filter(None, (meant(kind, form, known) for form in forms)), None)


def ingredients_of(resources: Collection[str]) -> list[str]:
    """With the coin."""
    return list(dict.fromkeys(part for card in resources for part in card.split("/")))


def _spellings(kind: str, key: str, card: Any) -> set[str]:
    card = card if isinstance(card, Mapping) else vars(card) if hasattr(card, "label") else {}
    names = [name.replace("{count}", str(card.get("count") or 20)) for name in _printed()[kind].get(key, {}).values()]
    names += _ALSO.get(key, [])
    if key == COIN:
        names += [name.split()[-1] for name in names]  # without its article
    if shape := re.fullmatch("shape_(.+)", key):
        names += [f"forma {shape[1]}", f"{shape[1]} shape"]
    return {loose(str(name)) for name in (key, card.get("label") or key, *names)} - {""}


@cache
def _printed() -> dict[str, dict[str, dict[str, str]]]:
    return tomllib.loads(PRINTED.read_text(encoding="utf-8"))
