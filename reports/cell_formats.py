"""Tables as CSV or XLSX, in which a user's text never becomes a formula.

The logs have tens of millions of cells but few distinct values. So each value is formatted once, and Arrow joins the
rows: libraries that write a cell at a time would take minutes.
"""

import itertools
import math
import re
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

SHEET_ROWS = 1_048_575  # Excel's limit, less the header
_ROWS_AT_ONCE = 100_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'


def _rows(table: pd.DataFrame, cell: Callable[[Any], str], start: str, between: str, end: str) -> Iterator[bytes]:
    """Yields the table's rows as bytes. `cell` formats a plain Python value, or None for a gap."""
    for first in range(0, len(table), _ROWS_AT_ONCE):
        cells = []
        for _, column in table[first : first + _ROWS_AT_ONCE].items():
            codes, values = pd.factorize(column)
            plain = (value.item() if isinstance(value, np.generic) else value for value in values)
            texts = pa.array([cell(None), *map(cell, plain)])  # a gap has the code -1
            cells.append(texts.take(codes + 1))
        rows = pc.binary_join_element_wise(start, pc.binary_join_element_wise(*cells, between), end, "")
        yield pc.binary_join(pa.ListArray.from_arrays([0, len(rows)], rows), "")[0].as_buffer().to_pybytes()


def _with_header(part: pd.DataFrame, index: int) -> list[pd.DataFrame]:
    """Gives a part of a table, after a row of headings if it is the first part."""
    return [pd.DataFrame([list(part.columns)]), part] if index == 0 else [part]


def _csv_cell(value: Any) -> str:
    """Quotes all text, so that a spreadsheet that splits at semicolons cannot start a cell inside a name."""
    if isinstance(value, int | float):
        return str(value)
    text = "" if value is None else _no_formula(str(value))
    return '"' + text.replace('"', '""') + '"'


def _no_formula(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def as_printed_csv(table: pd.DataFrame) -> str:
    """Gives CSV for a terminal: no byte-order mark, and quotes only where a spreadsheet could split a text."""

    def cell(value: Any) -> str:
        if value is None:
            return ""
        is_plain = not isinstance(value, str) or re.fullmatch(r"(\w[\w ./:-]*)?", value)
        return str(value) if is_plain else _csv_cell(value)

    chunks: list[bytes] = []
    for part in _with_header(table, 0):
        chunks += _rows(part, cell, "", ",", "\n")
    return b"".join(chunks).decode()


def as_csv(parts: Iterable[pd.DataFrame]) -> Iterator[bytes]:
    yield "".encode("utf-8-sig")  # the mark tells Excel the encoding
    for index, part in enumerate(parts):
        if len(part.columns) == 0:
            continue
        for table in _with_header(part, index):
            yield from _rows(table, _csv_cell, "", ",", "\n")


def _sheet_cell(value: Any) -> str:
    if isinstance(value, bool):
        return f'<c t="b"><v>{value:d}</v></c>'
    if value is None:
        return "<c/>"
    if isinstance(value, int | float):
        return f"<c><v>{value}</v></c>" if math.isfinite(value) else "<c/>"
    text = escape(_NOT_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", str(value)))
    return f'<c t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'


def _pages(parts: Iterable[pd.DataFrame]) -> Iterator[tuple[int, pd.DataFrame]]:
    """Cuts the parts where a sheet is full, and yields each piece with its sheet's number."""
    written = 0
    for part in parts:
        while len(part):
            page = written // SHEET_ROWS + 1
            room = SHEET_ROWS - written % SHEET_ROWS
            yield page, part[:room]
            written += len(part[:room])
            part = part[room:]


def as_workbook(tables: dict[str, Iterator[pd.DataFrame]]) -> Iterator[bytes]:
    """Yields an XLSX file with a sheet for each table that has rows. A long table goes on in further sheets."""
    with tempfile.TemporaryFile() as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
            titles: list[str] = []
            for name, parts in tables.items():
                for page, pieces in itertools.groupby(_pages(parts), lambda numbered: numbered[0]):
                    titles.append(f"{name} {page}" if page > 1 else name)
                    _add_sheet(book, len(titles), (piece for _, piece in pieces))
            if not titles:  # a workbook needs a sheet
                titles.append(next(iter(tables)))
                _add_sheet(book, 1, ())
            for path, text in _index(titles).items():
                with book.open(path, "w") as entry:
                    entry.write((_XML + text).encode())
        file.seek(0)
        yield from iter(lambda: file.read(1 << 20), b"")


def _add_sheet(book: zipfile.ZipFile, number: int, parts: Iterable[pd.DataFrame]) -> None:
    with book.open(f"xl/worksheets/sheet{number}.xml", "w") as sheet:
        sheet.write(f'{_XML}<worksheet xmlns="{_MAIN}"><sheetData>'.encode())
        for index, part in enumerate(parts):
            for table in _with_header(part, index):
                sheet.writelines(_rows(table, _sheet_cell, "<row>", "", "</row>"))
        sheet.write(b"</sheetData></worksheet>")


def _index(titles: list[str]) -> dict[str, str]:
    """Gives, by path, the files that tell a reader what the workbook holds."""

    def links(kind: str, targets: list[str]) -> str:
        listed = (
            f'<Relationship Id="rId{n}" Type="{_LINKS}/{kind}" Target="{to}"/>' for n, to in enumerate(targets, 1)
        )
        return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(listed)}</Relationships>'

    files = [f"worksheets/sheet{number}.xml" for number in range(1, len(titles) + 1)]
    sheets = "".join(
        f'<sheet name={quoteattr(title)} sheetId="{n}" r:id="rId{n}"/>' for n, title in enumerate(titles, 1)
    )
    types = [
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
        '<Default Extension="xml" ContentType="application/xml"/>',
        f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>',
        *(f'<Override PartName="/xl/{file}" ContentType="{_TYPE}.worksheet+xml"/>' for file in files),
    ]
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">{"".join(types)}</Types>',
        "_rels/.rels": links("officeDocument", ["xl/workbook.xml"]),
        "xl/_rels/workbook.xml.rels": links("worksheet", files),
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_LINKS}"><sheets>{sheets}</sheets></workbook>',
    }
