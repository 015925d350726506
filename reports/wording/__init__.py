"""Every sentence and label, in every language. The TOML files here give each message's translations side by side."""

import string
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from sims.errors import unknown
from sims.files.text import fold
from sims.rules.schema import Ruleset

LANGUAGES = ("en", "es")


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """From a key such as `seats.title` to its text in each language."""
    messages: dict[str, dict[str, str]] = {}
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        for group, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
            added = {f"{group}.{key}": texts for key, texts in entries.items()}
            if repeated := added.keys() & messages.keys():
                raise ValueError(f"{path.name} gives the message {min(repeated)} a second time")
            messages |= added
    return messages


class Words(string.Formatter):
    """`words("key", value=0.25)`. In a message, `{value:share}` formats a number by its unit."""

    def __init__(self, lang: str = "en", ruleset: Ruleset | None = None, play: str = "") -> None:
        self.lang, self.ruleset, self.play = fold(str(lang)), ruleset, play
        if self.lang not in LANGUAGES:
            raise unknown("language", lang, LANGUAGES)

    def __call__(self, key: str, /, **values: Any) -> str:
        return self.format(catalogue()[key][self.lang], **{"who": self.who(self.play)} | values)

    def who(self, play: str) -> str:
        """Whose games a figure comes from, to follow a number: `4 strong players`."""
        return catalogue()[f"who.{play or 'any'}"][self.lang]

    def has(self, key: str) -> bool:
        return key in catalogue()

    def format_field(self, value: Any, unit: str) -> str:
        return self.number(value, unit) if unit else str(value)

    def number(self, value: float, unit: str) -> str:
        """Units: share, percent (it may pass 0 or 1), edge (a difference of shares), points, gain (signed), whole."""
        unit = "share" if unit == "percent" else unit
        percent = unit in ("share", "edge")
        shown = 100 * value if percent else value
        digits = 0 if unit == "whole" else 2 if unit == "share" and 0 < shown < 0.5 else 1
        text = f"{round(shown, digits) + 0.0:{'+' if unit in ('edge', 'gain') else ''},.{digits}f}".replace("-", "−")
        if self.lang == "es":
            text = text.translate(str.maketrans(",.", ".,"))
        return text + ({"en": "%", "es": "\xa0%"}[self.lang] if unit == "share" else "")

    def listed(self, items: Iterable[object]) -> str:
        *first, last = map(str, items)
        return self("common.and", first=", ".join(first), last=last) if first else last

    def name(self, kind: str, value: Any) -> str:
        """The readable name of a card, player, seat… A user's own name is shown as it was typed."""
        kind = {"rival": "player", "route": "player", "first": "restaurant", "second": "restaurant"}.get(kind, kind)
        cards: Any = self.ruleset and {"objective": self.ruleset.objectives, "restaurant": self.ruleset.restaurants}
        card = cards.get(kind, {}).get(value) if cards else None
        if card and card.label:
            return card.label
        if (kind, value) == ("objective", "twenty"):  # the one name that states a number of the ruleset
            return self("objective.twenty", count=(card and card.count) or 20)
        if kind == "resource":
            return "/".join(self.name("ingredient", part) for part in value.split("/"))
        if kind == "tip":
            rule, _, filled = value.partition(":")
            number = filled.replace(".", ",") if self.lang == "es" else filled
            return self(f"tip.{rule}", number=number, restaurant=self.name("restaurant", filled))
        if kind == "players":
            return self("common.players", n=value)
        if kind == "mechanic" and "/" in value:
            group, _, member = value.partition("/")
            return self(f"mechanic.{group}", name=self.name(group, member))
        if self.has(f"{kind}.{value}"):
            return self(f"{kind}.{value}")
        if kind == "objective" and str(value).startswith("shape_"):
            return self("common.shape", name=value.removeprefix("shape_").replace("_", " "))
        return str(value) if kind in ("player", "setting") else str(value).replace("_", " ")
