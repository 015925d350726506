"""The tabs of an XLSX or ODS file, with the values that their formulas last had."""

import datetime
import io
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from sims.errors import InputError, quoted
from sims.files.markings import Cell, Markings, ods_markings, xlsx_markings
from sims.files.text import tidied

_MOST_UNPACKED_BYTES = 500_000_000  # of cells; pictures are never unpacked
_MOST_PACKING = 300  # a real workbook unpacks to fewer times its size
_MOST_CELLS = 20_000_000  # within the rectangles that the tabs fill


@dataclass
class Sheet:
    title: str
    lines: dict[int, list[str]]  # the rows that hold anything, by their number from 0
    is_hidden: bool = False
    marks: dict[int, dict[int, str]] = field(default_factory=dict)  # as in `Markings`
    merged: list[tuple[Cell, Cell]] = field(default_factory=list)


def read_workbook(data: bytes, place: str) -> list[Sheet]:
    try:
        archive = ZipFile(io.BytesIO(data))
        _check_unpacked_size(archive, len(data))
        is_ods = "content.xml" in archive.namelist()
        markings = ods_markings(archive) if is_ods else xlsx_markings(archive)
        _check_extent(markings)
        book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), []
        for tab in (each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
            cells, own = book.get_sheet_by_name(tab.name, load_merged_cells=not is_ods), markings[tab.name]
            merged = own.merged if is_ods else cells.merged_cell_ranges
            sheets.append(
                Sheet(tab.name, _lines(cells, own), tab.visible != SheetVisibleEnum.Visible, own.marks, merged)
            )
        return sheets
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    except Exception as error:  # a damaged workbook raises many kinds of error
        raise InputError(f"{place}: not a readable XLSX or ODS file: {error}") from None


@cache
def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def address(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


def _check_unpacked_size(archive: ZipFile, size: int) -> None:
    unpacked = sum(part.file_size for part in archive.infolist() if part.filename.endswith((".xml", ".rels")))
    if unpacked > min(_MOST_UNPACKED_BYTES, max(_MOST_PACKING * size, 20_000_000)):
        raise InputError(
            f"it unpacks to {unpacked // 1_000_000:,} MB, and the limit is {_MOST_UNPACKED_BYTES // 1_000_000} MB or "
            f"{_MOST_PACKING} times its size. Copy the table to a new file, or save it as CSV"
        )


def _check_extent(tabs: dict[str, Markings]) -> None:
    """The library takes memory for every cell up to the furthest that is filled."""
    sizes = {title: each.rows * each.columns for title, each in tabs.items()}
    if sum(sizes.values()) > _MOST_CELLS:
        title = max(sizes, key=lambda each: sizes[each])
        raise InputError(
            f"the tab {quoted(title)} is filled as far as row {tabs[title].rows:,} and column "
            f"{column_letters(tabs[title].columns - 1)}, and the limit is {_MOST_CELLS:,} cells. Clear any stray cell"
        )


def _lines(cells: CalamineSheet, markings: Markings) -> dict[int, list[str]]:
    lines = {}
    rows: list[list[Any]] = cells.to_python(skip_empty_area=False, preserve_errors=True)
    for row, values in enumerate(rows):
        if values.count("") < len(values):
            lines[row] = ["" if value == "" else _text(value) for value in values]
    for row, marks in markings.marks.items():
        for column, formula in ((column, mark) for column, mark in marks.items() if mark.startswith("=")):
            line = lines.setdefault(row, [])
            line += [""] * (column + 1 - len(line))
            line[column] = formula
    width = markings.columns
    return {row: line + [""] * (width - len(line)) for row, line in sorted(lines.items()) if any(line)}


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, float):
        return f"{value:.15g}"  # as many digits as a spreadsheet shows
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return tidied(str(value)).strip()
