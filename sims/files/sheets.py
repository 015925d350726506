"""The cells of a CSV or XLSX file, as text."""

import csv
import io
import itertools
import warnings
import zipfile
from pathlib import Path

from sims.errors import InputError, unknown
from sims.files.text import fold, read_bytes, read_text

MAX_LINES = 2000
MAX_COLUMNS = 100
MAX_UNPACKED_BYTES = 20_000_000


def read_sheet(path: Path, sheet: str = "", likely_sheet: str = "") -> list[list[str]]:
    data = read_bytes(path)
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, str(path), fold(sheet), likely_sheet)
    return parse_csv(read_text(path), str(path))


def parse_csv(text: str, place: str) -> list[list[str]]:
    def split(separator: str) -> list[list[str]]:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        return [[cell.strip() for cell in line] for line in reader]

    def header_width(lines: list[list[str]]) -> int:
        return next((len(line) for line in lines if "name" in map(fold, line)), 0)

    try:
        # The header tells the separator; csv.Sniffer is misled by titles and by lists in cells.
        return max(map(split, ",;\t|"), key=header_width)
    except csv.Error as error:
        raise InputError(f"{place}: not a readable CSV file: {error}") from None


def _read_workbook(data: bytes, place: str, sheet: str, likely_sheet: str) -> list[list[str]]:
    import openpyxl

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"{place}: unpacks to more than 20 MB")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = {fold(each.title): each for each in book.worksheets}
        if sheet and sheet not in sheets:
            raise InputError(f"{place}: {unknown('sheet', sheet, sheets)}")
        wanted = sheet or likely_sheet
        tables = []
        for each in [sheets[wanted]] if wanted in sheets else sheets.values():
            each.reset_dimensions()
            rows = list(itertools.islice(each.iter_rows(max_col=MAX_COLUMNS, values_only=True), MAX_LINES + 1))
            lines = [["" if cell is None else str(cell).strip() for cell in row] for row in rows]
            if any(map(any, lines[MAX_LINES:])):
                raise InputError(f"{place}: more than {MAX_LINES} rows")
            if any("name" in map(fold, line) for line in lines):
                tables.append(lines)
    except InputError:
        raise
    except Exception as error:  # openpyxl raises many kinds of error on a damaged workbook
        raise InputError(f"{place}: not a readable XLSX file: {error}") from None
    if len(tables) > 1:
        raise InputError(f"{place}: several sheets hold cards; name one, as in cards.xlsx#{next(iter(sheets))}")
    return tables[0] if tables else []
