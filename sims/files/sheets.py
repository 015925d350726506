"""The cells of a CSV, XLSX or ODS file, as text."""

import csv
import io
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sims.errors import InputError, unknown
from sims.files.text import MAX_SAVED_BYTES, decoded, fold, loose, read_bytes
from sims.files.values import typed_path
from sims.files.workbooks import Sheet, read_workbook

WORKBOOKS = (".xlsx", ".xlsm", ".ods")
LINES_SEARCHED = 200  # for the headings
_OLD_EXCEL, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"

Fit = Callable[[list[str]], int]  # how many headings a line holds, or 0 if it is no line of headings


def path_and_tab(source: str | os.PathLike[str], folder: Path = Path()) -> tuple[Path, str]:
    """`cards.xlsx#Objectives` names a tab."""
    named = re.fullmatch(r"(?is)(.*?\.(?:xls[xm]|ods))#(.*)", str(source))
    return (typed_path(named[1], folder), named[2].strip()) if named else (typed_path(source, folder), "")


def read_sheets(path: Path, fit: Fit = len) -> list[Sheet]:
    """A text file is one sheet, with no title."""
    data, place = read_bytes(path, MAX_SAVED_BYTES), str(path)
    if data.startswith(_OLD_EXCEL):
        raise InputError(f"{path}: an old or encrypted Excel file; save it as XLSX, ODS or CSV")
    return read_workbook(data, place) if data.startswith(_ZIP) else [_csv(decoded(data, place), place, fit)]


def tab_called(sheets: list[Sheet], title: str) -> Sheet:
    for spelling in (fold, loose):
        for sheet in sheets:
            if spelling(sheet.title) == spelling(title):
                return sheet
    raise unknown("tab", title, [sheet.title for sheet in sheets])


def _csv(text: str, place: str, fit: Fit) -> Sheet:
    lines = io.StringIO(text).readlines()

    def split(some: list[str], separator: str) -> Any:
        return csv.reader(some, delimiter=separator, skipinitialspace=True)

    def best(separator: str) -> tuple[int, int]:
        """Line by line, so that a stray quote in a title hides no headings."""
        rows = (cells for line in lines[:LINES_SEARCHED] for cells in split([line], separator))
        return max(((fit(cells), len(cells)) for cells in rows), default=(0, 0))

    try:
        # The headings tell the separator; csv.Sniffer is misled by titles and by lists in cells.
        # A comma loses a tie, since it may be the decimal mark.
        separator = max(";\t|,", key=best)
        reader, sheet, start, width = split(lines, separator), Sheet("", {}), 0, best(separator)[1]
        for row, cells in enumerate(reader):
            record, start = lines[start : reader.line_num], reader.line_num
            if "".join(record[1:]).strip() and _swallows_rows(record, cells, separator, width):
                raise InputError(
                    f'{place}: row {row + 1}: a quote (") opens here and is not closed in its row, so the '
                    "rows below would be read as part of one cell. Close it or remove it"
                )
            if any(line := list(map(str.strip, cells))):
                sheet.lines[row] = line
    except csv.Error as error:
        raise InputError(f"{place}: not a readable CSV file: {error}") from None
    return sheet


def _swallows_rows(record: list[str], cells: list[str], separator: str, width: int) -> bool:
    """For a record of several lines. Two stray quotes make good CSV, but the cell between them holds whole rows."""
    mark = re.escape(separator)
    try:
        tidy = re.sub(f'" +(?={mark}|\n|$)', '"', "".join(record))
        list(csv.reader(io.StringIO(tidy), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return any(
        cell.count(separator) >= max(width - 2, 1) * cell.count("\n") > 0
        and re.search(rf"{mark} *\d+ *({mark}|\n)", cell)
        for cell in cells
    )
