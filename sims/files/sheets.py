"""The cells of a CSV, XLSX or ODS file, as text."""

import csv
import io
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sims.errors import InputError
from sims.files.text import read_bytes, read_text
from sims.files.workbooks import Sheet, read_workbook

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_sheets(path: Path, fit: Callable[[list[str]], int]) -> list[Sheet]:
    """`fit` counts the headings that a line holds. A text file is one sheet, with no title."""
    data = read_bytes(path)
    if data.startswith(_OLD_EXCEL):
        raise InputError(f"{path}: an old or encrypted Excel file; save it as XLSX, ODS or CSV")
    return read_workbook(data, str(path)) if data.startswith(b"PK\x03\x04") else [_csv(read_text(path), str(path), fit)]


def _csv(text: str, place: str, fit: Callable[[list[str]], int]) -> Sheet:
    lines = io.StringIO(text).readlines()

    def split(some: list[str], separator: str) -> Any:
        return csv.reader(some, delimiter=separator, skipinitialspace=True)

    def best(separator: str) -> tuple[int, int]:
        """Line by line, so that a stray quote in a title hides no headings."""
        return max(
            ((fit(cells), len(cells)) for line in lines[:200] for cells in split([line], separator)), default=(0, 0)
        )

    try:
        # The headings tell the separator; csv.Sniffer is misled by titles and by lists in cells.
        separator = max(",;\t|", key=best)
        reader, sheet, start, width = split(lines, separator), Sheet(""), 0, best(separator)[1]
        for cells in reader:
            record, start = lines[start : reader.line_num], reader.line_num
            if "".join(record[1:]).strip() and _swallows_rows(record, cells, separator, width):
                raise InputError(
                    f'{place}: row {len(sheet.lines) + 1}: a quote (") opens here and is not closed in its row, so the '
                    "rows below would be read as part of one cell. Close it or remove it"
                )
            sheet.lines.append([cell.strip() for cell in cells])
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
