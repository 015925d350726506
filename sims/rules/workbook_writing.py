"""A whole ruleset as a workbook, with a line of help for each key."""

import io
from collections.abc import Iterable, Mapping
from typing import Any

from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from sims.errors import BanqueteError
from sims.files.workbooks import column_letters
from sims.rules.headings import COLUMNS, POWERS
from sims.rules.keys import spelled_out
from sims.rules.power_cells import PARTS, written_cell
from sims.rules.schema import Ruleset
from sims.rules.workbook_layout import HELP, KEY, TABS, VALUE, help_lines

_HEADING, _HELP = Font("Calibri", 11, bold=True), Font("Calibri", 9, italic=True, color="666666")
_MAP_COLOURS = {"p": "D9D9D9", "F": "9DC3E6", "B": "F4B183", "W": "A9D18E", "L": "FFE699"}
_CHANGED = PatternFill("solid", start_color="FFFF00")
_NARROWEST, _WIDEST = 16, 70  # columns, in letters

Line = list[str | float]


def as_workbook(ruleset: Ruleset, former: Ruleset | None = None) -> bytes:
    """Its name is left empty, so that a variant is called after its file. What differs from `former` is marked."""
    data = spelled_out(ruleset, ruleset.pigeons)
    former_data = spelled_out(former, former.pigeons) if former else data
    book = Workbook()
    book.remove(book.worksheets[0])
    tabs = {table: book.create_sheet(title) for table, title in TABS.items()}
    values = {key: [cell_of(value)] for key, value in ({"name": "", "format": data["format"]} | data["rules"]).items()}
    _write_keys(tabs["rules"], [VALUE], values, help_lines()["rules"])
    values = {key: [cell_of(each[key]) for each in data["players"].values()] for key in help_lines()["players"]}
    _write_keys(tabs["players"], [f"{count} players" for count in data["players"]], values, help_lines()["players"])
    _write_map(tabs["board"], data["board"]["map"])
    for deck in COLUMNS:
        _write_deck(tabs[deck], deck, data[deck], former_data[deck])
    return _saved(book)


def table_as_workbook(
    title: str,
    lines: list[Line],
    prompts: Mapping[str, str] | None = None,
    choices: Mapping[str, list[str]] | None = None,
) -> bytes:
    """One tab, whose first line is its headings. By heading, a column's cells may show a prompt or offer choices."""
    book = Workbook()
    tab = book.worksheets[0]
    tab.title = title
    _append(tab, lines)
    _fit_columns(tab, lines, narrowest=8 if lines[1:] else 12)
    _head(tab, 1)
    if lines[1:]:
        tab.auto_filter.ref = tab.dimensions
    for column, heading in enumerate(map(str, lines[0])):
        cells = f"{column_letters(column)}2:{column_letters(column)}1000"
        if prompts and heading in prompts:
            tab.add_data_validation(DataValidation(sqref=cells, prompt=prompts[heading], showInputMessage=True))
        if choices and heading in choices:
            tab.add_data_validation(DataValidation("list", f'"{",".join(choices[heading])}"', sqref=cells))
    return _saved(book)


def _saved(book: Workbook) -> bytes:
    file = io.BytesIO()
    try:
        book.save(file)
    except OSError as error:  # the library goes through temporary files
        raise BanqueteError(f"cannot write a workbook: {error.strerror or error}") from None
    return file.getvalue()


def cell_of(value: Any, key: str = "") -> str | float:
    if key in POWERS and value:
        return written_cell(key, value)
    if isinstance(value, list):
        return ("/" if key == "shape" else ", ").join(map(str, value))
    if isinstance(value, float):
        return f"{value:.9g}"
    return str(value).lower() if isinstance(value, bool) else value


def _write_keys(tab: Worksheet, headings: list[str], values: dict[str, Line], helps: dict[str, str]) -> None:
    lines: list[Line] = [[KEY, *headings, HELP], *([key, *line, helps[key]] for key, line in values.items())]
    _append(tab, lines)
    _fit_columns(tab, lines)
    for *_, cell in tab.iter_rows(min_row=2):
        cell.font, cell.alignment = _HELP, Alignment(wrap_text=True, vertical="top")
    _head(tab, 1)


def written_columns(deck: str) -> list[str]:
    """A restaurant may have several powers, so they are written whole in one cell."""
    return [key for key in COLUMNS[deck] if not (deck == "restaurants" and key in PARTS)]


def _line_of(deck: str, name: str, card: Any) -> Line:
    keys = written_columns(deck)
    card = card if isinstance(card, dict) else {keys[0]: card}
    return [name, *(cell_of(card.get(key, ""), key) for key in keys)]


def _write_deck(tab: Worksheet, deck: str, cards: dict[str, Any], former: dict[str, Any]) -> None:
    keys = written_columns(deck)
    lines: list[Line] = [["name", *(key.replace("_", " ") for key in keys)]]
    lines += [_line_of(deck, name, card) for name, card in (former | cards).items()]
    helps = [help_lines()[deck][key] for key in ("name", *keys)]
    _append(tab, [[*helps], *lines])
    widths = _fit_columns(tab, lines, [len(each) // 4 for each in helps])
    for cell in tab[1]:
        cell.font, cell.alignment = _HELP, Alignment(wrap_text=True, vertical="top")
    tab.row_dimensions[1].height = 13 * max(len(text) // width + 1 for text, width in zip(helps, widths))
    _head(tab, 2)
    for row, (name, card) in enumerate(former.items(), 3):
        for cell, was in zip(tab[row], _line_of(deck, name, card)):
            if name not in cards:  # a row that is struck out is no longer read
                cell.font = Font("Calibri", 11, strike=True)
                cell.fill = _CHANGED
            elif was != ("" if cell.value is None else cell.value):
                cell.comment = Comment(f"← {was}", "Banquete")
                cell.fill = _CHANGED
    # As text, a list that is typed later is not taken for a number, a date or a formula.
    for column, key in enumerate(keys, 1):
        if key in ("cost", "shape") or deck == "rows":
            tab.column_dimensions[column_letters(column)].number_format = "@"


def _write_map(tab: Worksheet, square: str) -> None:
    lines: list[Line] = [[*line] for line in square.splitlines()]
    _append(tab, [[help_lines()["board"]["map"]], [], *lines])
    tab["A1"].font = _HELP
    for line in tab.iter_rows(min_row=3):
        for cell in line:
            tab.column_dimensions[cell.column_letter].width = 3
            cell.alignment = Alignment(horizontal="center")
            if cell.value in _MAP_COLOURS:
                cell.fill = PatternFill("solid", start_color=_MAP_COLOURS[cell.value])


def _append(tab: Worksheet, lines: Iterable[Line]) -> None:
    for row, line in enumerate(lines, 1):
        for column, value in enumerate(line, 1):
            cell = tab.cell(row, column, None if value == "" else value)
            cell.alignment = Alignment(horizontal="left", vertical="top")
            if isinstance(value, str):
                cell.number_format = "@"
            if isinstance(cell.value, str):
                cell.data_type = "s"  # a name that starts with = stays text


def _fit_columns(
    tab: Worksheet, lines: list[Line], least: Iterable[int] = (), narrowest: int = _NARROWEST
) -> list[int]:
    widths = [max(len(str(value)) + 2 for value in column) for column in zip(*lines)]
    for column, width in enumerate(least):
        widths[column] = max(widths[column], width)
    widths = [min(max(width, narrowest), _WIDEST) for width in widths]
    for column, width in enumerate(widths):
        tab.column_dimensions[column_letters(column)].width = width
    return widths


def _head(tab: Worksheet, row: int) -> None:
    for cell in tab[row]:
        cell.font = _HEADING
    tab.freeze_panes = f"B{row + 1}"
