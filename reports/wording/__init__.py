"""Fills in messages, in any language.

A message is in a TOML file beside the code that uses it, with its translations side by side. Those that several parts
use are in this folder.
"""

import math
import re
import string
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from analysis.checks.estimates import Card, Estimate
from reports.wording.numbers import digits_for, number
from sims.errors import unknown
from sims.files.text import fold
from sims.records.faults import FAULTS
from sims.rules.counts import Count
from sims.rules.keys import split_key
from sims.rules.naming import PRINTED, PRINTED_POWERS
from sims.rules.schema import Ruleset
from sims.rules.vocabulary import MAJORITIES

_MOST_NAMED = 4
LANGUAGES = ("en", "es")
_CARDS = ("restaurant", "objective", "pigeon", "majority_card")  # a key is in lower case, and a card is not
_QUOTED = ("objective", "pigeon", "majority", "majority_card", "end_reason", "route", "player", "rival")


@cache
def catalogue(*folders: Path) -> dict[str, dict[str, str]]:
    """Maps each key, such as `ask.seat_favoured`, to its text in each language."""
    messages: dict[str, dict[str, str]] = {}
    paths = [PRINTED, PRINTED_POWERS, FAULTS]
    for folder in folders:
        paths += sorted(folder.rglob("*.toml"))
    for path in paths:
        for group, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
            added = {f"{group}.{key}": texts for key, texts in entries.items()}
            repeated = added.keys() & messages.keys()
            if repeated:
                raise ValueError(f"{path.name} gives the message {min(repeated)} a second time")
            messages |= added
    return messages


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class Words(string.Formatter):
    """`words("key", value=0.25)`. In a message, `{value:share}` formats a number by its unit.

    An estimate prints with the digits that its interval supports. It also has these forms:

    - `:size` is without its sign, and `:span` is its interval.
    - `:name` is the card or seat that it is about, and `:what` is the quantity that it measures.
    - `:table` is as in "4 strong players", and `:where` names its table if there are several.
    - `:before` and `:after` are the two sides of a change, and `:tolerated` is its tolerance.

    A list of estimates has `:names`, `:range`, `:least` (the lowest of its bounds), `:tables`, and `:wider` (the
    same, but only if there are several).
    """

    folders: tuple[Path, ...] = (Path(__file__).parents[1],)  # where its messages are

    def __init__(
        self, lang: str = "en", ruleset: Ruleset | None = None, play: str = "", counts: Sequence[int] = ()
    ) -> None:
        self.lang = fold(str(lang))
        self.ruleset = ruleset
        self.play = play
        self.counts = counts
        if self.lang not in LANGUAGES:
            raise unknown("language", lang, LANGUAGES)

    @property
    def messages(self) -> dict[str, dict[str, str]]:
        return catalogue(*self.folders)

    def __call__(self, key: str, /, **values: Any) -> str:
        """Fills in a message. One whose key ends in `_one` stands in where `count` is 1."""
        if values.get("count") == 1 and self.has(f"{key}_one"):
            key += "_one"
        who = values.setdefault("who", self.who(self.play))
        whom = self.who("these") if who == self.who("") else who  # for where no number comes first
        return self.format(self.messages[key][self.lang], whom=whom, **values)

    def who(self, play: str) -> str:
        """Says whose games a figure comes from, to follow a number: `4 strong players`."""
        return self.messages[f"who.{play or 'any'}"][self.lang]

    def has(self, key: str) -> bool:
        return key in self.messages

    def format_field(self, value: Any, form: str) -> str:
        """Words one field of a message. `form` is what follows the colon, as in `{found:names}`."""
        if form == "names":
            return self.listed(dict.fromkeys(map(self.called, value)))
        if form == "tables":
            return self.tables(estimate.players for estimate in value)
        if form == "wider":
            return f" {self.format_field(value, 'tables')}" if len({estimate.players for estimate in value}) > 1 else ""
        if form == "least":
            return self.number(min(estimate.low for estimate in value), "whole")
        if form == "range":
            return self._range(value)
        if isinstance(value, Estimate):
            return self._estimate_as(value, form)
        if form:
            return self.number(value, form)
        return str(value).replace("-", "−") if isinstance(value, int) else str(value)

    def _range(self, estimates: Sequence[Estimate]) -> str:
        """Gives the lowest to the highest of the figures, or one figure if they print alike."""
        margin = max(estimate.margin for estimate in estimates)
        figures = [estimate.estimate for estimate in estimates]
        low = self.number(min(figures), estimates[0].unit, margin)
        high = self.number(max(figures), estimates[0].unit, margin)
        if low != high and re.fullmatch(r"[\d,]+\xa0%", low):  # in Spanish it follows an article: el 8–28 %
            return f"{low.split()[0]}–{high}"
        return self("common.to").join(dict.fromkeys((low, high)))

    def _estimate_as(self, value: Estimate, form: str) -> str:
        """Words the part of an estimate that `form` names, such as `span` for its interval, or else its figure."""
        if form == "table":
            return f"{value.players} {self.who(value.play)}"
        if form == "where":
            return self("common.at_table", n=value.players) if len(self.counts) > 1 else ""
        if form == "size":
            return self.figure(value, signed=False)
        if form in ("before", "after"):
            unit = "share" if value.unit == "edge" else "points"
            return self.number(getattr(value.change, form), unit, value.margin)
        if form == "tolerated":
            sides = (self.number(side, value.unit, 0.5) for side in (value.floor, value.ceiling))
            return self("common.to").join(dict.fromkeys(sides))
        if form == "what":
            return self.quantity(value.name, value.subject)
        if form == "name":
            return self.called(value)
        return self.span(value) if form == "span" else self.figure(value)

    def quantity(self, measure: str, subject: Mapping[str, object]) -> str:
        """Names what is measured, such as "the win share of the 1st seat"."""
        if not self.has(f"quantity.{measure}"):
            return self("quantity.by_id", id="/".join([measure, *map(str, subject.values())]))
        return self(f"quantity.{measure}", **{key: self.name(key, value) for key, value in subject.items()})

    def number(self, value: float, unit: str, margin: float | None = None) -> str:
        """Prints a number. `margin` is its interval's half-width. The unit `plain` is for a setting, which has none."""
        digits = len(f"{value:g}".partition(".")[2]) if unit == "plain" else digits_for(value, unit, margin)
        return number(value, unit, self.lang, digits)

    def figure(self, estimate: Estimate, signed: bool = True) -> str:
        value = estimate.estimate if signed else abs(estimate.estimate)
        return number(value, estimate.unit, self.lang, digits_for(value, estimate.unit, estimate.margin), signed)

    def span(self, estimate: Estimate) -> str:
        """Words an estimate's interval, by its one finite end if the other is infinite."""
        low = self.number(estimate.low, estimate.unit, estimate.margin)
        high = self.number(estimate.high, estimate.unit, estimate.margin)
        if math.isinf(estimate.high):
            key = "at_least"
        elif math.isinf(estimate.low):
            key = "at_most"
        else:
            key = "span"
        return self(f"common.{key}", low=low, high=high)

    def listed(self, items: Iterable[object]) -> str:
        *first, last = [*map(str, items)] or [""]
        key = "common.and_i" if re.match(r"(?i)\W*h?[ií](?!e)", last) else "common.and"  # Spanish says "e ingresos"
        return self(key, first=", ".join(first), last=last) if first else last

    def either(self, items: Iterable[object]) -> str:
        """Joins a list that follows a negative, as in "never opens Grill or Pizzeria"."""
        *first, last = map(str, items)
        return self("common.nor", first=", ".join(first), last=last) if first else last

    def tables(self, counts: Iterable[int]) -> str:
        """Names some table sizes in one phrase."""
        distinct = sorted(set(counts))
        is_all = len(distinct) > 1 and distinct == list(self.counts)
        return self("common.every_table") if is_all else self("common.some_tables", counts=self.listed(distinct))

    def by_table(self, clauses: Sequence[tuple[int, str]]) -> list[str]:
        """Gives a sentence for each player count, from pairs of a count and a clause that holds there."""
        by_count: dict[int, list[str]] = {}
        for count, clause in clauses:
            by_count.setdefault(count, []).append(clause)
        return [self("common.with_players", n=count, clauses=self.listed(texts)) for count, texts in by_count.items()]

    def called(self, estimate: Estimate) -> str:
        """Names what an estimate is about, in quotation marks where the name could be taken for ordinary words."""
        kind, value = list(estimate.subject.items())[-1]
        return self("common.quoted", name=self.name(kind, value)) if kind in _QUOTED else self.name(kind, value)

    def key_name(self, key: str) -> str:
        """Names what a ruleset's dotted key sets, such as "the points of Grill"."""
        table, name, *rest = split_key(key)
        if table in ("rules", "board"):
            setting = name
        elif rest:
            setting = rest[-1]
        elif table in ("resources", "pigeons"):
            setting = "copies"
        else:
            setting = "other"
        what = self(f"key.{setting}" if self.has(f"key.{setting}") else "key.other")

        if table == "players":
            return self("key.at_table", what=what, n=name)
        if table == "rows":
            return self("key.of", what=what, name=self("mechanic.row", name=self.name("row", name)))
        if table.endswith("s") and table != "rules":
            return self("key.of", what=what, name=self.name(table[:-1], name))
        return what

    def keys_name(self, keys: Sequence[str]) -> str:
        """Names what some keys set, such as "the copies of Brasserie and Gastronomique"."""
        parts = list(map(split_key, keys))
        table, _, *rest = parts[0]
        is_alike = all([part[0], *part[2:]] == [table, *rest] for part in parts)
        if len(keys) == 1 or not is_alike or table not in ("restaurants", "objectives"):
            return self.listed(map(self.key_name, keys))
        names = self.listed(self.name(table[:-1], part[1]) for part in parts)
        if self.ruleset and len(keys) > _MOST_NAMED:
            is_all = len(keys) == len(getattr(self.ruleset, table))
            names = self(f"deck.{table}") if is_all else self("key.so_many", count=len(keys))
        return self("key.of", what=self(f"key.{rest[-1]}"), name=names)

    def limit(self, miss: Estimate) -> str:
        """Prints the end of its tolerance that a figure is beyond."""
        bound = miss.ceiling if miss.is_too_high else miss.floor
        return self.number(bound, "plain" if miss.unit == "points" else miss.unit)

    def _has_lost_its_name(self, card: str) -> bool:
        """Whether a majority card is named after a majority that it no longer sets. It is then called by its own."""
        majorities = self.ruleset.majority_cards.get(card, ()) if self.ruleset else ()
        words = {word.removesuffix("s") for word in card.split("_")}

        def first_words(names: Iterable[str]) -> set[str]:
            return {re.split("[_:]", name)[0].removesuffix("s") for name in names}

        return bool(majorities) and not words & first_words(MAJORITIES) <= first_words(majorities)

    def card_name(self, card: Card) -> str:
        kind, key = card
        return self.name("majority_card" if kind == "majority" else kind, key)

    def name(self, kind: str, value: Any) -> str:
        """The readable name of a card, player, seat… A card's label is shown as it was typed."""
        kind = {"rival": "player", "route": "player", "first": "restaurant", "second": "restaurant"}.get(kind, kind)
        is_card = self.ruleset and kind in ("objective", "restaurant", "pigeon")
        card: Any = getattr(self.ruleset, f"{kind}s").get(value) if is_card else None
        label = getattr(card, "label", None)
        if label:
            return label
        if kind == "majority" and ":" in value:
            count = Count.named(value)
            narrowing = self.name("row", count.row) if count.row else self.name(kind, count.half or count.decor)
            return self("common.narrowed", name=self.name(kind, count.count), row=narrowing)
        if (kind, value) == ("objective", "twenty"):  # the one name that states a number of the ruleset
            return self("objective.twenty", count=(card and card.count) or 20)
        if kind == "race":
            cards = sorted(self.ruleset.restaurants) if self.ruleset else value.split("+")
            return self.listed(self.name("restaurant", card) for card in cards if f"+{card}+" in f"+{value}+")
        if kind == "majority_card" and self._has_lost_its_name(value):
            assert self.ruleset
            return self.listed(self.name("majority", majority) for majority in self.ruleset.majority_cards[value])
        if kind == "resource":
            return "/".join(self.name("ingredient", part) for part in value.split("/"))
        if kind == "tip":
            rule, _, filled = value.partition(":")
            typed = filled.replace(".", ",") if self.lang == "es" else filled
            typed, _, round = typed.partition("/")
            return self(f"tip.{rule}", number=typed, round=round, restaurant=self.name("restaurant", filled))
        if kind == "setting":  # as a sweep labels it: KEY=VALUE, once or twice
            return "; ".join(self.name("value", part) for part in re.split(r" ?\S+=", value)[1:])
        if kind == "players":
            return self("common.players", n=value)
        if kind == "mechanic" and "/" in value:
            group, _, member = value.partition("/")
            return self(f"mechanic.{group}", name=self.name(group, member))
        if self.has(f"{kind}.{value}"):
            return self(f"{kind}.{value}")
        if kind == "objective" and str(value).startswith("shape_"):
            return self("common.shape", name=value.removeprefix("shape_").replace("_", " "))
        text = str(value) if kind in ("player", "value") else str(value).replace("_", " ")
        return capital(text) if kind in _CARDS else text
