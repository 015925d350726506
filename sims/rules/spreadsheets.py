"""The spreadsheets that one ruleset is read from, and what was left out of them."""

import os
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sims.errors import InputError, quoted, within
from sims.files.left_out import LeftOut
from sims.files.sheets import path_and_tab, read_sheets
from sims.files.tables import fits_of, list_tabs
from sims.files.text import loose
from sims.files.workbooks import Sheet
from sims.rules.card_tables import CardTable, tab_named_after, tab_of_deck
from sims.rules.headings import COLUMNS, fit
from sims.rules.workbook_layout import TABS
from sims.rules.workbook_reading import read_map, read_players, read_rules, without_help

_READERS = {"rules": read_rules, "players": read_players, "board": read_map}


class Deck(NamedTuple):
    cards: dict[str, Any]
    place: str
    rows: list[int]  # where each card stands, from 0
    columns: list[tuple[int, str]]  # each column that is read, and the card's key that it gives


@dataclass
class Spreadsheets:
    """A workbook may serve several decks, so its other tabs are listed only at the end."""

    _workbooks: dict[Path, list[Sheet]] = field(default_factory=dict)
    _read: set[tuple[Path, str]] = field(default_factory=set)  # by the title of the tab
    _left_out: dict[str, LeftOut] = field(default_factory=lambda: defaultdict(LeftOut))
    _guesses: list[str] = field(default_factory=list)

    def deck(self, deck: str, source: str | os.PathLike[str], folder: Path, ruleset: dict[str, Any]) -> Deck:
        """`ruleset` is the data so far."""
        path, title = path_and_tab(source, folder)
        sheets = self._sheets(path, deck)
        with within(str(path)):
            sheet = tab_of_deck(deck, sheets, title, path.name)
        place = self._take(path, sheet)
        with within(place):
            table = CardTable(deck, sheet, ruleset, self._left_out[place])
        if table.guessed_headings:
            self._guesses.append(f"{place}: read {', '.join(table.guessed_headings)}")
        amounts = [(column, "cost") for column in table.columns.amounts]
        return Deck(table.cards, place, table.rows, [*table.columns.keys.items(), *amounts])

    def ruleset(self, path: Path) -> tuple[dict[str, Any], dict[str, str]]:
        """A workbook's data, in which each deck names its tab; and where each value stands, by its dotted key."""
        sheets, data, places = self._sheets(path, "restaurants"), dict[str, Any](), dict[str, str]()
        titles = {loose(sheet.title): sheet for sheet in sheets if not sheet.is_hidden}
        for table, title in TABS.items():
            sheet = tab_named_after(table, sheets) if table in COLUMNS else titles.get(loose(title))
            if sheet and table in COLUMNS:
                data[table] = f"{path.name}#{sheet.title}"
            elif sheet:
                with within(place := self._take(path, sheet)):
                    own, own_places = _READERS[table](sheet, self._left_out[place])
                data |= own
                places |= {key: f"{place}: {cell}" for key, cell in own_places.items()}
            elif "extends" not in data:
                raise InputError(
                    f"{path}: no visible tab is called {title!r}. To start a ruleset's workbook, run: "
                    "banquete rules --new mine.xlsx"
                )
        self._refuse_misnamed_decks(path, data)
        return data, places

    def notes(self) -> list[str]:
        notes = [note for place, left_out in self._left_out.items() for note in left_out.notes(place)]
        for path, sheets in self._workbooks.items():
            list_tabs((each for each in sheets if (path, each.title) not in self._read), tabs := LeftOut())
            notes += tabs.notes(str(path))
        return [*self._guesses, *notes]

    def _sheets(self, path: Path, deck: str) -> list[Sheet]:
        if path in self._workbooks:
            return self._workbooks[path]
        sheets = list(map(without_help, read_sheets(path, partial(fit, deck))))
        if any(sheet.title for sheet in sheets):
            self._workbooks[path] = sheets
        return sheets

    def _take(self, path: Path, sheet: Sheet) -> str:
        self._read.add((path, sheet.title))
        return f"{path}#{sheet.title}" if len(self._workbooks.get(path, ())) > 1 else str(path)

    def _refuse_misnamed_decks(self, path: Path, data: dict[str, Any]) -> None:
        """A workbook that extends another may leave a deck out, so a renamed tab would be passed over."""
        unread = (each for each in self._workbooks[path] if (path, each.title) not in self._read)
        others = [each for each in unread if f"{path.name}#{each.title}" not in data.values()]
        for deck in (each for each in COLUMNS if each not in data):
            for sheet in (each for each in others if not each.is_hidden and fits_of(each, partial(fit, deck))):
                raise InputError(
                    f"{path}: the tab {quoted(sheet.title)} holds cards. Name it after its deck, or hide it"
                )
