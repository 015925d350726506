"""What a workbook marks on its cells, which calamine does not report.

That is what is struck out, which formulas have no stored value, and in ODS which cells are merged.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

STRUCK = "struck"
PARTLY_STRUCK = "partly struck"
MAY_BE_STRUCK = "under a rule"  # of conditional formatting, which only a spreadsheet program can work out
_TABLE, _OFFICE, _STYLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "style", "text")
)

Cell = tuple[int, int]  # its row and column, from 0


@dataclass
class Markings:
    # By row and column: one of the three marks above, or the text of a formula that has no value.
    marks: dict[int, dict[int, str]] = field(default_factory=dict)
    merged: list[tuple[Cell, Cell]] = field(default_factory=list)  # the first cell of each range, and the last
    rows: int = 0  # as far as anything is filled
    columns: int = 0


def xlsx_markings(archive: ZipFile) -> dict[str, Markings]:
    """By the title of the tab."""
    book_part = next(part for kind, part in _related(archive, "").values() if kind == "officeDocument")
    book, related = _parsed(archive, book_part), _related(archive, book_part)
    styles, strings = (_parsed(archive, dict(related.values()).get(kind)) for kind in ("styles", "sharedStrings"))
    fonts = [_has_strike(font) for font in styles.iterfind("{*}fonts/{*}font")]
    formats = styles.iterfind("{*}cellXfs/{*}xf")
    struck_styles = {str(index) for index, each in enumerate(formats) if fonts[int(each.get("fontId", 0))]}
    changes = styles.iterfind("{*}dxfs/{*}dxf")
    struck_formats = {str(index) for index, change in enumerate(changes) if _has_strike(change)}
    runs_by_string = {str(index): runs for index, string in enumerate(strings) if (runs := _runs(string))}

    found: dict[str, Markings] = {}
    formulas = []
    for tab in book.iterfind("{*}sheets/{*}sheet"):
        markings = found[tab.get("name", "")] = Markings()
        link = next(value for key, value in tab.items() if key.endswith("}id"))
        rules: list[Element] = []
        for row, column, cell in _xlsx_cells(archive.open(related[link][1]), rules):
            markings.rows, markings.columns = row + 1, max(markings.columns, column + 1)
            kind, first = cell.get("t", "n"), cell[0]
            is_struck = cell.get("s", "0") in struck_styles
            runs = runs_by_string.get(first.text or "", []) if kind == "s" else _runs(first)
            strikes = {is_struck if each is None else each for each in runs} if runs else {is_struck}
            if True in strikes:
                markings.marks.setdefault(row, {})[column] = PARTLY_STRUCK if False in strikes else STRUCK
            elif first.tag.endswith("}f"):
                formulas.append((markings, row, column, f"={first.text or ''}", kind, cell.findtext("{*}v")))
        for rule in rules:
            if _has_strike(rule) or any(part.get("dxfId") in struck_formats for part in rule):
                _mark_ranges(markings, rule.get("sqref") or rule.findtext("{*}sqref") or "")

    # XlsxWriter stores 0 for every formula, and asks the next program to work them out.
    asks = any(each.get("fullCalcOnLoad") in ("1", "true") for each in book.iterfind("{*}calcPr"))
    are_dummies = asks and all(value in (None, "", "0") for *_, value in formulas)
    for markings, row, column, formula, kind, value in formulas:
        if kind == "n" and (not value or are_dummies):
            markings.marks.setdefault(row, {})[column] = formula
    return found


def _mark_ranges(markings: Markings, ranges: str) -> None:
    """Marks the cells of ranges such as `A2:G9 I:I`, as far as the tab is filled."""
    for span in ranges.replace("$", "").split():
        first, *_, last = [*span.split(":")] * 2
        rows = [int(re.sub(r"\D", "", corner) or whole) for corner, whole in ((first, 1), (last, markings.rows))]
        right = _column_of(last) if last[0].isalpha() else markings.columns
        columns = range(max(_column_of(first), 0), min(right + 1, markings.columns))
        for row in range(rows[0] - 1, min(rows[1], markings.rows)):
            markings.marks[row] = dict.fromkeys(columns, MAY_BE_STRUCK) | markings.marks.get(row, {})


def _parsed(archive: ZipFile, part: str | None) -> Element:
    return ElementTree.parse(archive.open(part)).getroot() if part else Element("none")


def _related(archive: ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """By their ids, the kind and the name of each part that this one refers to."""
    folder, name = posixpath.split(part)
    return {
        link.attrib["Id"]: (
            posixpath.basename(link.attrib["Type"]),
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for link in _parsed(archive, posixpath.join(folder, "_rels", f"{name}.rels"))
    }


def _runs(string: Element) -> list[bool | None]:
    """For each stretch of a text that has several fonts, whether it is struck out. None is the cell's own font."""
    runs = (each for each in string if each.tag.endswith("}r"))
    return [None if run.find("{*}rPr") is None else _has_strike(run) for run in runs]


def _has_strike(element: Element) -> bool:
    strikes = (each for each in element.iter() if each.tag.endswith("}strike"))
    return any(each.get("val", "1") not in ("0", "false") for each in strikes)


def _xlsx_cells(part: IO[bytes], rules: list[Element]) -> Iterator[tuple[int, int, Element]]:
    """Yields the cells that hold a value or a formula, and adds the tab's conditional formatting to `rules`."""
    parser: ElementTree.XMLPullParser = ElementTree.XMLPullParser()
    row = -1
    for piece in _without_blank_rows(part):
        parser.feed(piece)
        for _, line in parser.read_events():  # type: ignore[misc]
            if isinstance(line, Element) and line.tag.endswith("}row"):
                row, column = int(line.get("r", row + 2)) - 1, -1
                for cell in line:
                    column = _column_of(cell.attrib["r"]) if "r" in cell.attrib else column + 1
                    if len(cell):
                        yield row, column, cell
                line.clear()
            elif isinstance(line, Element) and line.tag.endswith("}conditionalFormatting"):
                rules.append(line)


def _without_blank_rows(part: IO[bytes]) -> Iterator[bytes]:
    """A tab may be formatted down to its millionth row, and to parse all of those would take many seconds."""
    while block := part.read(1 << 18):
        first, last = block.find(b"<row "), block.rfind(b"<row ")
        is_blank = first < last and not re.search(rb"<(?:v|f|is)\b", block[first:last])
        yield block[:first] + block[last:] if is_blank else block


def _column_of(address: str) -> int:
    number = 0
    for letter in address.rstrip("0123456789"):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def ods_markings(archive: ZipFile) -> dict[str, Markings]:
    """By the title of the tab."""
    struck: dict[str | None, str] = defaultdict(str)  # the mark that each style gives, by its name
    found, markings, row = {}, Markings(), 0
    column_styles: list[str | None] = []
    for part in (each for each in ("styles.xml", "content.xml") if each in archive.namelist()):
        for _, element in ElementTree.iterparse(archive.open(part)):
            if element.tag == f"{_STYLE}style":
                struck[element.get(f"{_STYLE}name")] = _mark_of_style(element, struck)
            elif element.tag == f"{_TABLE}table-column":
                copies = min(_count(element, "columns-repeated"), 1 << 14)
                column_styles += [element.get(f"{_TABLE}default-cell-style-name")] * copies
            elif element.tag == f"{_TABLE}table-row":
                _mark_ods_row(markings, row, element, column_styles, struck)
                row += _count(element, "rows-repeated")
                element.clear()
            elif element.tag == f"{_TABLE}table":
                found[element.get(f"{_TABLE}name", "")] = markings
                markings, row, column_styles = Markings(), 0, []
    return found


def _mark_of_style(style: Element, struck: dict[str | None, str]) -> str:
    if any(struck[rule.get(f"{_STYLE}apply-style-name")] for rule in style.iterfind(f"{_STYLE}map")):
        return MAY_BE_STRUCK
    text = style.find(f"{_STYLE}text-properties")
    lines = [] if text is None else [text.get(f"{_STYLE}text-line-through-{key}") for key in ("style", "type")]
    if not any(lines):
        return struck[style.get(f"{_STYLE}parent-style-name")]
    return "" if "none" in lines else STRUCK


def _mark_ods_row(
    markings: Markings, row: int, line: Element, column_styles: list[str | None], struck: dict[str | None, str]
) -> None:
    marks: dict[int, str] = {}
    end, rows = 0, _count(line, "rows-repeated")
    for cell in line:
        start, end = end, end + _count(cell, "columns-repeated")
        has_value = f"{_OFFICE}value-type" in cell.attrib or cell.find(f"{_TEXT}p") is not None
        if not (has_value or f"{_TABLE}formula" in cell.attrib):
            continue
        markings.rows, markings.columns = row + rows, max(markings.columns, end)
        last = (row + _count(cell, "rows-spanned") - 1, start + _count(cell, "columns-spanned") - 1)
        if last != (row, start):
            markings.merged.append(((row, start), last))
        own_style = cell.get(f"{_TABLE}style-name") or line.get(f"{_TABLE}default-cell-style-name")
        paragraphs = cell.findall(f"{_TEXT}p")
        spans = (span for each in paragraphs for span in each.iter(f"{_TEXT}span"))
        struck_text = _text_of(span for span in spans if struck[span.get(f"{_TEXT}style-name")])
        for column in range(start, min(end, 1 << 14)):
            mark = struck[own_style or next(iter(column_styles[column : column + 1]), None)]
            if mark:
                marks[column] = mark
            elif not has_value:
                marks[column] = cell.attrib[f"{_TABLE}formula"].removeprefix("of:")
            elif struck_text:
                marks[column] = STRUCK if struck_text == _text_of(paragraphs) else PARTLY_STRUCK
    if marks:
        markings.marks |= dict.fromkeys(range(row, row + min(rows, 1 << 20)), marks)


def _text_of(elements: Iterable[Element]) -> str:
    return "".join(text for each in elements for text in each.itertext())


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
