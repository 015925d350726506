"""The sheets of an XLSX or ODS file, with the values that their formulas last had."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree

from sims.errors import InputError

MAX_LINES = 2000
MAX_COLUMNS = 100
MAX_UNPACKED_BYTES = 20_000_000
_MAX_CELLS_IN_RANGES = 300_000
_TABLE, _OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text")
)

Cell = tuple[int, int]  # its row and column, from 0


@dataclass
class Sheet:
    title: str
    lines: list[list[str]] = field(default_factory=list)
    uncomputed: dict[Cell, str] = field(default_factory=dict)  # formulas with no stored value
    marked: dict[int, str] = field(default_factory=dict)  # rows that are hidden or struck through
    is_too_large: bool = False

    def put(self, cell: Cell, text: str, rows: int = 1, formula: str = "") -> None:
        """A merged cell counts for each of its rows. `formula` is one that has no value."""
        (top, column), text = cell, text.strip()
        if (text or formula) and (top >= MAX_LINES or column >= MAX_COLUMNS):
            self.is_too_large = True
        elif text or formula:
            for row in range(top, min(top + rows, MAX_LINES)):
                self.lines += [[""] * MAX_COLUMNS for _ in range(row + 1 - len(self.lines))]
                self.lines[row][column] = text or formula
                if formula:
                    self.uncomputed[row, column] = formula


def read_workbook(data: bytes, place: str) -> list[Sheet]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ValueError("it unpacks to more than 20 MB")
        with warnings.catch_warnings(action="ignore"):
            return list(_ods(archive) if "content.xml" in archive.namelist() else _xlsx(archive, data))
    except Exception as error:  # a damaged workbook raises many kinds of error
        raise InputError(f"{place}: not a readable XLSX or ODS file: {error}") from None


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _xlsx(archive: zipfile.ZipFile, data: bytes) -> Iterator[Sheet]:
    import openpyxl
    from openpyxl.worksheet.cell_range import CellRange

    # openpyxl makes an object for each cell of these ranges.
    pattern = rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^>]{0,500}?ref=["']([^"']+)"""
    sizes = (
        CellRange(ref.decode()).size for name in archive.namelist() for ref in re.findall(pattern, archive.read(name))
    )
    if sum(size["rows"] * size["columns"] for size in sizes) > _MAX_CELLS_IN_RANGES:
        raise ValueError("too many of its cells are merged")
    values, formulas = (openpyxl.load_workbook(io.BytesIO(data), data_only=only) for only in (True, False))
    # XlsxWriter stores 0 for every formula, and asks the next program to work them out.
    results = [
        each.cell(*at).value
        for each, typed in zip(values.worksheets, formulas.worksheets)
        for at in _formula_cells(typed)
    ]
    are_dummies = bool(re.search(rb'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml"))) and not any(results)
    for shown, typed in zip(values.worksheets, formulas.worksheets):
        sheet, computed = Sheet(shown.title), _formula_cells(typed)
        heights = {(each.min_row, each.min_col): each.size["rows"] for each in shown.merged_cells.ranges}
        for (row, column), cell in sorted(shown._cells.items()):
            is_missing = cell.data_type == "n" and (cell.value is None or are_dummies)
            formula = computed.get((row, column), "") if is_missing else ""
            text = "" if cell.value is None or formula else str(cell.value)
            sheet.put((row - 1, column - 1), text, heights.get((row, column), 1), formula)
            if text and cell.font.strike:
                sheet.marked[row - 1] = "struck through"
        sheet.marked |= {row - 1: "hidden" for row, size in shown.row_dimensions.items() if size.hidden}
        yield sheet


def _formula_cells(sheet: Any) -> dict[Cell, str]:
    return {
        at: str(getattr(cell.value, "text", cell.value)) for at, cell in sheet._cells.items() if cell.data_type == "f"
    }


def _ods(archive: zipfile.ZipFile) -> Iterator[Sheet]:
    content = archive.read("content.xml")
    if b"<!ENTITY" in content:
        raise ValueError("it defines XML entities")
    for table in ElementTree.fromstring(content).iter(f"{_TABLE}table"):
        sheet, row = Sheet(table.get(f"{_TABLE}name", "")), 0
        for line in table.iter(f"{_TABLE}table-row"):
            column, rows = 0, int(line.get(f"{_TABLE}number-rows-repeated", 1))
            for cell in line:
                columns, text = int(cell.get(f"{_TABLE}number-columns-repeated", 1)), _ods_text(cell)
                has_value = text or f"{_OFFICE}value-type" in cell.attrib or cell.find(f"{_TEXT}p") is not None
                formula = "" if has_value else cell.get(f"{_TABLE}formula", "").removeprefix("of:")
                height = max(int(cell.get(f"{_TABLE}number-rows-spanned", 1)), rows)
                if cell.tag == f"{_TABLE}table-cell" and (text or formula):  # the others lie under a merged cell
                    for each in range(column, column + min(columns, MAX_COLUMNS + 1)):
                        sheet.put((row, each), text, height, formula)
                column += columns
            if line.get(f"{_TABLE}visibility", "visible") != "visible":
                sheet.marked |= dict.fromkeys(range(row, min(row + rows, MAX_LINES)), "hidden")
            row += rows
        yield sheet


def _ods_text(cell: ElementTree.Element) -> str:
    def text(part: ElementTree.Element) -> str:
        own = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}.get(part.tag, part.text or "")
        return own + "".join(text(child) + (child.tail or "") for child in part)

    shown = "\n".join(map(text, cell.findall(f"{_TEXT}p")))
    # A number is shown rounded, and a failed formula has the value 0.
    return shown if shown.startswith(("#", "Err:")) else cell.get(f"{_OFFICE}value", shown)
