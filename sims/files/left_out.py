"""The list of what a reader left out of a user's file. Whatever is not on it was read."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from sims.errors import quoted
from sims.files.models import Model

_MOST_PLACES, _MOST_TEXTS = 20, 12  # that are shown for one reason


class Omission(Model):
    """Things of one kind that were left out for one reason. It has no contents, so a report may show it."""

    why: str  # a key of `left_out.toml`, as is `what`
    what: str
    places: tuple[str, ...]  # the first few
    count: int
    heading: str = ""

    def where(self, lang: str = "en") -> str:
        words, places = _words()["what"], ", ".join(self.places)
        if not self.places:
            return words["counted"][lang].format(count=self.count)
        if self.count > len(self.places):
            places = words["more"][lang].format(places=places, count=f"{self.count - len(self.places):,}")
        told = words[f"{self.what}s" if self.count > 1 else self.what][lang].format(places=places)
        return f"{told}, {quoted(self.heading)}" if self.heading else told

    def reason(self, lang: str = "en") -> str:
        return _words()["why"][self.why][lang]


@dataclass
class LeftOut:
    # By why, what and heading: each place, with what it holds.
    entries: dict[tuple[str, str, str], list[tuple[str, list[str]]]] = field(default_factory=dict)

    def add(self, why: str, what: str, place: object, contents: Iterable[str] = (), heading: str = "") -> None:
        self.entries.setdefault((why, what, heading), []).append((str(place), list(filter(None, contents))))

    def omissions(self) -> list[Omission]:
        found = []
        for (why, what, heading), some in self.entries.items():
            places = tuple(place for place, _ in some[:_MOST_PLACES])
            found.append(Omission(why=why, what=what, places=places, count=len(some), heading=heading))
        return found

    def notes(self, file: str) -> list[str]:
        """A line for each omission, with the first of its contents."""
        lines = []
        for omission, some in zip(self.omissions(), self.entries.values()):
            if omission.what == "column":
                texts = list(dict.fromkeys(text for _, contents in some for text in contents))
            else:
                texts = list(dict.fromkeys(", ".join(contents) for _, contents in some if contents))
            shown = [quoted(text) for text in texts[:_MOST_TEXTS]]
            if len(texts) > _MOST_TEXTS:
                shown.append("…")
            line = f"{file}: left out {omission.where()} ({omission.reason()})"
            lines.append(f"{line}: {', '.join(shown)}" if shown else line)
        return lines


@cache
def _words() -> dict[str, dict[str, dict[str, str]]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
