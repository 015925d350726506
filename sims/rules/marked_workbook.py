"""A copy of a designer's workbook in which some cards print something else. Each cell that differs is marked."""

import copy
import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell import MergedCell
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill
from openpyxl.worksheet.worksheet import Worksheet

from sims.files.text import MAX_SAVED_BYTES, loose, read_bytes
from sims.rules.headings import COLUMNS
from sims.rules.keys import spelled_out
from sims.rules.schema import Ruleset
from sims.rules.spreadsheets import CardRow
from sims.rules.workbook_layout import TABS
from sims.rules.workbook_writing import cell_of

EDITABLE = (".xlsx", ".xlsm")
_MARK = PatternFill("solid", start_color="FFFF00")
_OTHER_TABS = {loose(title) for table, title in TABS.items() if table not in COLUMNS}

CardRows = Mapping[tuple[str, str], CardRow]  # by table and card


def marked_copy(path: Path, rows: CardRows, before: Ruleset, after: Ruleset) -> tuple[bytes, set[tuple[str, str]]]:
    """`rows` are those of this workbook. Also returns the cards that the copy now has just as `after` does.

    A card that is cut is struck out, so that it is no longer read.
    """
    content = read_bytes(path, MAX_SAVED_BYTES)
    book, stored = (load_workbook(io.BytesIO(content), data_only=only, rich_text=not only) for only in (False, True))
    _keep_values_that_are_read(book, stored, rows)
    old, new = spelled_out(before, before.pigeons), spelled_out(after, after.pigeons)
    whole = set()
    for (table, name), row in rows.items():
        if name not in old[table]:
            continue
        if name not in new[table]:
            _strike(book[row.tab], row)
            whole.add((table, name))
            continue
        printed, wanted = (_by_column(table, each[table][name]) for each in (old, new))
        written = [_write(book[row.tab], row, key, value) for key, value in wanted.items() if value != printed.get(key)]
        if all(written):
            whole.add((table, name))
    book.save(file := io.BytesIO())
    return file.getvalue(), whole


def _by_column(table: str, card: Any) -> dict[str, Any]:
    return card if isinstance(card, dict) else {COLUMNS[table][0]: card}


def _keep_values_that_are_read(book: Any, stored: Any, rows: CardRows) -> None:
    """A formula loses its value in the copy until a spreadsheet program saves it, so one that we read becomes that."""
    cells = [
        book[row.tab].cell(row.row + 1, column + 1)
        for row in rows.values()
        for column in (*row.columns.keys, *row.columns.amounts)
    ]
    cells += [cell for tab in book if loose(tab.title) in _OTHER_TABS for line in tab.iter_rows() for cell in line]
    for cell in (each for each in cells if each.data_type == "f"):
        _set(cell, stored[cell.parent.title][cell.coordinate].value)


def _write(tab: Worksheet, row: CardRow, key: str, value: Any) -> bool:
    """False if the sheet has no cell of the card's own for it."""
    columns = [column for column, each in row.columns.keys.items() if each == key]
    values = dict(zip(columns, [cell_of(value, key), *[None] * len(columns)]))
    if key == "cost" and row.columns.amounts:
        values = {column: value.count(ingredient) or None for column, ingredient in row.columns.amounts.items()}
    cells = {tab.cell(row.row + 1, column + 1): new for column, new in values.items()}
    if not cells or any(isinstance(cell, MergedCell) or cell.coordinate in tab.merged_cells for cell in cells):
        return False
    for cell, new in cells.items():
        if cell.value != new and not (new is None and cell.value == 0):
            cell.fill = _MARK
            cell.comment = cell.comment or Comment(f"← {'' if cell.value is None else cell.value}", "Banquete")
            _set(cell, new)
    return True


def _set(cell: Any, value: Any) -> None:
    cell.value = value
    if isinstance(value, str):
        cell.data_type = "s"  # a text that starts with = stays text


def _strike(tab: Worksheet, row: CardRow) -> None:
    for cell in (each for each in tab[row.row + 1] if each.value is not None):
        font = copy.copy(cell.font)
        font.strike = True
        cell.font, cell.fill = font, _MARK
        if not isinstance(cell.value, int | float) and cell.data_type != "f":
            _set(cell, str(cell.value))  # text with fonts of its own would not be struck
