"""A ruleset's card tables, read from the CSV or XLSX files in which designers keep them."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Any

from sims.errors import InputError, quoted, unknown
from sims.files.sheets import read_sheet
from sims.files.text import fold

CARD_TABLES = {
    "resources": ("copies",),
    "pigeons": ("copies",),
    "restaurants": ("copies", "row", "length", "income", "points", "cost", "label"),
    "rows": ("cost", "points"),
    "objectives": ("points", "kind", "count", "decor", "half", "shape", "label"),
    "majority_cards": ("majorities",),
}
_NUMBERS = {"copies", "length", "income", "points", "count"}
_REMARKS = {"note", "notes", "comment", "comments", "remark", "remarks", "description", "notas", "comentarios"}


def read_card_table(table: str, folder: Path, source: str) -> dict[str, Any]:
    """`source` is a file's name; `cards.xlsx#Sheet` picks a sheet."""
    file, sheet = re.split(r"(?i)(?<=\.xlsx)#|$", source.strip().replace("\\", "/"), maxsplit=1)
    path = folder / file
    return parse_card_table(table, read_sheet(path, sheet, table), str(path))


def parse_card_table(table: str, lines: list[list[str]], place: str) -> dict[str, Any]:
    columns = CARD_TABLES[table]
    start = next((n for n, line in enumerate(lines) if "name" in map(fold, line) and sum(map(bool, line)) > 1), None)
    if start is None:
        raise InputError(f"{place}: no header row with the columns name, {', '.join(columns)}")
    header = [fold(title) for title in lines[start]]
    for title in filter(None, header):
        if title not in ("name", *columns, *_REMARKS):
            raise InputError(f"{place}: row {start + 1}: {unknown('column', title, ('name', *columns, 'notes'))}")
        if header.count(title) > 1:
            raise InputError(f"{place}: row {start + 1}: the column {title!r} is given twice")
    cards: dict[str, Any] = {}
    for number, line in enumerate(lines[start + 1 :], start + 2):
        here = f"{place}: row {number}"
        if any(line[len(header) :]):
            raise InputError(f"{here}: more cells than the header has columns; put quotes round a list")
        cells = {title: cell for title, cell in zip(header, line) if cell and title in ("name", *columns)}
        if not cells or [fold(cell) for cell in line] == header:
            continue
        name = fold(cells.pop("name", ""))
        if not name or name in cards:
            raise InputError(f"{here}: " + (f"{quoted(name)} is listed twice" if name else "the name is empty"))
        if not cells:
            raise InputError(f"{here}: {quoted(name)} has no {columns[0]}")
        card = {title: _value(table, title, cell, f"{here}, {title}") for title, cell in cells.items()}
        cards[name] = card[columns[0]] if len(columns) == 1 else card
    return cards


def _value(table: str, column: str, cell: str, place: str) -> Any:
    if table == "rows":
        return [item if item == "+" else _number(item, place) for item in re.split(r"[\s,;|]+", cell) if item]
    if column == "shape":
        return [row for row in re.split(r"[\s,;|/]+", cell) if row]
    if column in ("cost", "majorities"):
        words = re.sub(r"(?i)flower bed", "flower_bed", cell)
        return [
            item for item in re.split(r"[,;|+\n]" if re.search(r"[,;|+\n]", cell) else r"\s+", words) if item.strip()
        ]
    return _number(cell, place) if column in _NUMBERS else cell


def _number(cell: str, place: str) -> int:
    # "1,000" could be one or a thousand, so three decimals are refused.
    if re.fullmatch(r"(?i)'?\+?([0-9]{1,9}([.,]0{1,2})?|[0-9]([.,][0-9]{1,9})?e\+?0?[0-9])", cell):
        number = Decimal(cell.lstrip("'").replace(",", "."))
        if number == int(number):
            return int(number)
    raise InputError(f"{place}: should be a whole number, not {quoted(cell)}")
