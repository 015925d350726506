"""A deck, read from the sheet in which a designer keeps it."""

import re
from functools import cache, partial
from typing import Any

from sims.errors import InputError, nearest, quoted, within
from sims.files.left_out import LeftOut
from sims.files.numbers import is_dash
from sims.files.sheets import tab_called
from sims.files.tables import Row, Table, fits_of, only_visible
from sims.files.text import Key, fold, loose
from sims.files.workbooks import Sheet
from sims.rules import cells
from sims.rules.card_columns import NUMBERS, read_columns
from sims.rules.effects import BOXED_PIGEONS
from sims.rules.headings import COLUMNS, NOTES, ON_OPEN, OPTIONAL, POWERS, TITLES, fit, holds_list
from sims.rules.limits import MAX_COST
from sims.rules.naming import KINDS, ingredients_of, meant, referred_to
from sims.rules.power_cells import (
    PARTS,
    has_digit,
    is_told_by,
    names_an_effect,
    read_cell,
    reads_as_a_power,
    with_powers_joined,
)
from sims.rules.vocabulary import MAJORITIES

_TOTAL = r"(grand_|sub-?_?)?(total(s|es)?|suma?)([_:(].*)?|.*_totals?:?"
# A sign where only a letter can stand. Excel for Mac's CSV turns `Crepería` into `Creper’a`.
_LOST_ACCENT = r"[‡ˆ‰]|[a-z][ŽŸ]|\w\w[’–—](?!(s|t|ll|re|ve)\b)[a-z]{1,2}\b|[a-z]—$"
_MOST_ROWS = 2000  # far more than any deck has kinds of card


def tab_named_after(deck: str, sheets: list[Sheet]) -> Sheet | None:
    titles = {loose(sheet.title): sheet for sheet in reversed(sheets) if not sheet.is_hidden}
    return next((titles[title] for title in TITLES[deck].split() if title in titles), None)


def tab_of_deck(deck: str, sheets: list[Sheet], title: str, file: str) -> Sheet:
    """The tab with that title, or the one named after the deck, or the only one with its headings."""
    if title:
        return tab_called(sheets, title)
    if named := tab_named_after(deck, sheets):
        return named
    fits = [(sheet, max(fits_of(sheet, partial(fit, deck)).values(), default=0)) for sheet in sheets]
    best = max((count for sheet, count in fits if not sheet.is_hidden), default=0)
    enough = max(min(best, 1 + len(set(COLUMNS[deck]) - set(OPTIONAL))), 1)
    return only_visible([sheet for sheet, count in fits if count >= enough], "cards", file)


class CardTable:
    """`ruleset` is the data so far, for the names that it knows."""

    def __init__(self, deck: str, sheet: Sheet, ruleset: dict[str, Any], left_out: LeftOut) -> None:
        self.cards: dict[str, Any] = {}
        self.rows: list[int] = []  # where each card stands, from 0
        self._deck = deck
        self._old, resources = (
            each if isinstance(each := ruleset.get(key), dict) else {} for key in (deck, "resources")
        )
        self._known = ingredients_of(resources) if deck == "restaurants" else list(MAJORITIES)
        self._resolve = cache(self._key_in_a_list)

        if not (fits := fits_of(sheet, partial(fit, deck))):
            raise InputError(f"no header row with the columns name, {', '.join(COLUMNS[deck])}")
        if len(sheet.lines) > _MOST_ROWS:
            raise InputError(f"more than {_MOST_ROWS:,} rows are filled")
        self._table = Table(sheet, max(fits, key=lambda row: fits[row]), left_out)
        self.columns = read_columns(deck, self._table, self._resolve)
        for row in self._table.rows:
            if why := self._why_no_card(row):
                self._table.leave_out(row, why)
            else:
                self._read_card(row)
        self._table.finish()

    @property
    def guessed_headings(self) -> list[str]:
        pairs = ((self._table.heading(column), key) for column, key in self.columns.keys.items())
        return [f"{quoted(heading)} as {key}" for heading, key in pairs if heading and fold(heading) != key]

    def _key_in_a_list(self, text: str) -> str | None:
        if self._deck == "restaurants":
            return referred_to("ingredient", fold(text), self._known)
        count, colon, row = fold(text).partition(":")
        key = referred_to("majority", count.strip("_"), self._known)
        return key and key + colon + row.strip("_")

    def _why_no_card(self, row: Row) -> str:
        name = fold(row.shown(self.columns.name))
        if meant(KINDS[self._deck], name, self._old):
            return ""
        given = {key: row.shown(at) for at, key in self.columns.keys.items() if row.shown(at) and key != "name"}
        is_whole = bool({"cost", "kind", "effects"} & given.keys())
        labels = [name] if name else map(fold, row.cells)
        if any(re.fullmatch(_TOTAL, label) for label in labels) and not (name and is_whole):
            return "summary"
        if any(text.startswith("=") for text in row.cells):
            return ""
        if not name and any(self._goes_on_a_card(key, text) for key, text in given.items()):
            return ""
        if self._is_total_of_copies(row):
            return "summary"
        if not name and not is_whole and all(re.fullmatch(r"[\d.,]+", text) for text in given.values()):
            return "no_card"
        needs_several_cells = len(set(COLUMNS[self._deck]) - set(OPTIONAL)) > 1
        is_alone = sum(map(bool, row.cells)) == 1
        return "remark" if is_alone and (needs_several_cells or re.search(r"\W", name)) else ""

    def _goes_on_a_card(self, key: str, text: str) -> bool:
        """As the second line of a cost or a shape does."""
        if holds_list(self._deck, key):
            return self._goes_on_a_list(text)
        return (
            reads_as_a_power(self._deck, key, text)
            if key in POWERS
            else key == "shape" and bool(re.fullmatch(r"[#./ ]+", text))
        )

    def _is_total_of_copies(self, row: Row) -> bool:
        """Under any name, such as `Deck size`."""
        *others, last = self._table.rows
        column = next((at for at, key in self.columns.keys.items() if key == "copies"), 0)
        copies = [int(each.shown(column)[:9]) for each in others if each.shown(column).isdecimal()]
        return row is last and self._deck == "resources" and len(copies) > 3 and row.shown(column) == str(sum(copies))

    def _read_card(self, row: Row) -> None:
        self._table.refuse_overflow(row, [at for at in self.columns.keys if self._goes_on_a_list(row.shown(at))])
        name = Key.of(row.text(self.columns.name))
        if not name:
            raise row.fault(self.columns.name, "the name is empty")
        if re.search(_LOST_ACCENT, name.typed):
            cause = f'{quoted(name.typed)} seems to have lost an accent. Save the sheet as "CSV UTF-8", or as XLSX'
            raise row.fault(self.columns.name, cause)
        if name in self.cards:
            raise row.fault(self.columns.name, f"{quoted(name)} is listed twice")
        card: dict[str, Any] = {}
        unread = self._table.unread
        for column, key in self.columns.keys.items():
            text = row.text(column)
            if not text or key == "name" or (key in OPTIONAL and is_dash(text)):
                continue
            if self._is_remark(row, column, name):
                self._table.leave_out_cell(row, column, "remark")
                unread.append(column)
                continue
            with within(f"{row.place(column)}: {key}"):
                value = self._value(key, text)
            card[key] = card.get(key, []) + value if holds_list(self._deck, key) else value
            if holds_list(self._deck, key):
                self._refuse_spill_under_a_heading(row, column, key)
        for column, ingredient in self.columns.amounts.items():
            card["cost"] = card.get("cost", []) + [ingredient] * self._amount(row, column)
        with within(row.place(self.columns.name)):
            card = with_powers_joined(card, any(loose(heading) in ON_OPEN for heading in self._table.headings))
        for column in (each for each in unread if row.shown(each)):
            self._refuse_unread_power(row, column, self._boxed(name) | card, name)
        first_key = COLUMNS[self._deck][0]
        if first_key not in card:
            raise row.fault(self.columns.name, f"{quoted(name)} has no {first_key}")
        is_one_value = len(COLUMNS[self._deck]) == 1 or (self._deck == "pigeons" and card.keys() == {"copies"})
        self.cards[name] = card[first_key] if is_one_value else card
        self.rows.append(row.index)

    def _amount(self, row: Row, column: int) -> int:
        text = row.text(column)
        with within(row.place(column)):
            amount = cells.amount(text)
            if not 0 <= amount <= MAX_COST:
                raise InputError(f"should be from 0 to {MAX_COST}, not {quoted(text)}")
        return amount

    def _is_remark(self, row: Row, column: int, name: str) -> bool:
        """Designers also describe their cards in their own words. That is harmless only if it can hide no power."""
        key, text = self.columns.keys[column], row.cells[column]
        if not self._table.heading(column):
            return not self._goes_on_a_list(text)
        if key in ("only_if", "per") or key not in POWERS or reads_as_a_power(self._deck, key, text):
            return False
        if self._deck == "objectives":
            return "counts" not in map(fold, row.cells)
        if self._deck == "pigeons":
            effects = self._boxed(name).get("effects", {})
            return bool(effects) and set(re.findall(r"\d+", text)) <= set(map(str, effects.values()))
        is_known = meant("restaurant", name, self._old) is not None
        return (
            is_known
            and loose(self._table.heading(column)) != "onopen"
            and not (has_digit(text) or names_an_effect(text))
        )

    def _boxed(self, name: str) -> dict[str, Any]:
        return BOXED_PIGEONS.get(meant("pigeon", name, BOXED_PIGEONS) or "", {}) if self._deck == "pigeons" else {}

    def _refuse_unread_power(self, row: Row, column: int, card: dict[str, Any], name: str) -> None:
        """Unless it only repeats the one that the card has."""
        text, heading = row.cells[column], loose(self._table.heading(column))
        is_plain = (
            self._deck == "restaurants" and name not in self._old and not {"on_open", "bonus", "powers"} & card.keys()
        )
        is_rules_text = is_plain and not re.search(NOTES, heading) and names_an_effect(text) and has_digit(text)
        for key in (each for each in COLUMNS[self._deck] if each in POWERS and each not in PARTS):
            if reads_as_a_power(self._deck, key, text):
                is_lost = not is_told_by(card, read_cell(self._deck, key, text))
            else:
                is_misspelt = column not in self.columns.keys and nearest(heading, [loose(key)], 0.8)
                is_lost = (bool(is_misspelt) and key not in card and not is_dash(text)) or is_rules_text
            if is_lost:
                raise row.fault(
                    column,
                    f"{quoted(text)} seems to be a power, but its column is not read. Put it in one column headed "
                    f"{key.replace('_', ' ')!r}, or delete it"
                    + (". Remarks belong under Notes" if is_rules_text else ""),
                )

    def _goes_on_a_list(self, cell: str) -> bool:
        """A misspelt name does too, so that it is refused and not lost."""
        if self._deck == "rows":
            return bool(re.fullmatch(r"[\d+\s,;|.]+", cell))
        try:
            listed = cells.names(cell, self._resolve)
        except InputError:
            return False
        return bool(listed) and all(self._resolve(name) or nearest(name, self._known, 0.75) for name in listed)

    def _refuse_spill_under_a_heading(self, row: Row, column: int, key: str) -> None:
        """A list that was not put in quotes goes on in the next cell."""
        text = row.shown(column + 1)
        is_unread = column + 1 not in self.columns.keys
        is_item = re.fullmatch(r"\d+|\+", text) if self._deck == "rows" else self._resolve(re.sub(r"\d+x?", "", text))
        if text and is_unread and is_item and not re.search(r"[,;|]|\d \d", row.cells[column]):
            raise row.fault(
                column + 1, f"{quoted(text)} could be part of the {key}. Move it to that cell, or move its column away"
            )

    def _value(self, key: str, text: str) -> Any:
        if self._deck == "rows":
            return cells.spaces(text)
        if key == "cost" and re.search(r"(?i)/| (or|o) ", text):
            raise InputError(
                f"{quoted(text)} could mean both or either, and a cost has no either-or; write 2 meat, tomato"
            )
        if holds_list(self._deck, key):
            return cells.names(text, self._resolve)
        if key in POWERS and self._deck != "restaurants":
            return read_cell(self._deck, key, text)
        if key in POWERS:
            try:
                return read_cell(self._deck, key, text)
            except InputError as error:
                raise InputError(f"{error} (a remark in your own words belongs in a column such as Notes)") from None
        if key == "shape":
            return [line for line in re.split(r"[\s,;|/]+", text.replace("…", "...")) if line]
        return cells.number(text) if key in NUMBERS else text
