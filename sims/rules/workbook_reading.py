"""The tabs of a ruleset's workbook that hold no deck: the rules, the tables by player count, and the map."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sims.errors import InputError, quoted, unknown, within
from sims.files.left_out import LeftOut
from sims.files.numbers import is_dash, is_number, whole, yes_or_no
from sims.files.tables import Row, Table, fits_of, rows_of
from sims.files.text import fold, loose
from sims.files.workbooks import Sheet, address
from sims.rules import cells, schema
from sims.rules.square import LETTERS
from sims.rules.workbook_layout import HELP, KEY, VALUE, help_lines

Data = dict[str, Any]
Places = dict[str, str]  # where each value stands, by its dotted key

_FILE_KEYS = ("name", "format", "extends")


def without_help(sheet: Sheet) -> Sheet:
    """Our own lines of help are no part of what the user wrote."""
    ours = {line.casefold() for lines in help_lines().values() for line in lines.values()} | {HELP}
    lines = {row: ["" if text.casefold() in ours else text for text in line] for row, line in sheet.lines.items()}
    return replace(sheet, lines={row: line for row, line in lines.items() if any(line)})


def read_rules(sheet: Sheet, left_out: LeftOut) -> tuple[Data, Places]:
    table = _table(sheet, left_out)
    columns = [column for column, heading in enumerate(table.headings) if fold(heading) == VALUE]
    if len(columns) != 1:
        raise InputError(f"row {table.header.number}: one column should be headed {VALUE!r}")
    data: Data = {"rules": {}}
    places = {}
    for key, row in _keyed_rows(table, columns, [*_FILE_KEYS, *schema.Switches.model_fields]):
        places[key if key in _FILE_KEYS else f"rules.{key}"] = row.place(columns[0])
        text = row.text(columns[0])
        with within(f"{row.place(columns[0])}: {key}"):
            if text and key in _FILE_KEYS:
                data[key] = text
            elif text and schema.Switches.model_fields[key].annotation is bool:
                data["rules"][key] = text if yes_or_no(text) is None else yes_or_no(text)
            elif text:
                data["rules"][key] = text
    table.finish()
    return data, places


def read_players(sheet: Sheet, left_out: LeftOut) -> tuple[Data, Places]:
    table, columns = _table(sheet, left_out), {}
    for column, heading in enumerate(table.headings):
        if found := re.fullmatch(r"(\d)(?:p|players?|jugadores)?", loose(heading)):
            if found[1] in columns:
                raise table.header.fault(column, f"there are two columns for {found[1]} players")
            columns[found[1]] = column
    players: Data = {count: {} for count in columns}
    places = {f"players.{count}": table.header.place(column) for count, column in columns.items()}
    for key, row in _keyed_rows(table, list(columns.values()), list(schema.Table.model_fields)):
        for count, column in columns.items():
            places[f"players.{count}.{key}"] = row.place(column)
            text = row.text(column)
            with within(f"{row.place(column)}: {key}"):
                if key.endswith(("_points", "_cards", "_income")):
                    players[count][key] = [] if is_dash(text) else cells.spaces(text)
                elif text:
                    players[count][key] = whole(text)
    for column in table.unread:
        if sum(is_number(row.cells[column]) for row in table.filled(column)) > 1:
            raise table.header.fault(column, "this column seems to be for a player count. Head it as in '5 players'")
    table.finish()
    return {"players": players}, places


def read_map(sheet: Sheet, left_out: LeftOut) -> tuple[Data, Places]:
    """The map is the rectangle round the cells that hold one of its letters. Text outside it is a remark."""
    rows, letters = rows_of(sheet), set(LETTERS.lower())
    found = [(row.index, at) for row in rows for at, text in enumerate(row.cells) if text.lower() in letters]
    if not found:
        raise InputError(f"no cell holds one of the letters {' '.join(LETTERS)}")
    down, across = (range(min(each), max(each) + 1) for each in zip(*found))
    corner = address(down[-1], across[-1])
    mend = f"Write one of {' '.join(LETTERS)}, or if the map does not reach {corner}, clear the letters outside it"
    by_index, lines = {row.index: row for row in rows}, []
    for index in down:
        row = by_index.get(index, Row(index, [], {}))
        for column in (each for each in across if row.text(each).lower() not in letters):
            holds = quoted(row.shown(column)) if row.shown(column) else "nothing"
            raise row.fault(column, f"lies within the map, and holds {holds}. {mend}")
        lines.append("".join(row.cells[column] for column in across))
    for row in rows:
        if outside := [text for at, text in enumerate(row.cells) if text and not (row.index in down and at in across)]:
            left_out.add("outside_map", "row", row.number, outside)
    return {"board": {"map": "\n".join(lines)}}, {"board": f"rows {down.start + 1} to {down.stop}"}


def _fit(line: list[str]) -> int:
    return sum(map(bool, line)) if KEY in map(fold, line) else 0


def _table(sheet: Sheet, left_out: LeftOut) -> Table:
    if not (fits := fits_of(sheet, _fit)):
        raise InputError(f"no column is headed {KEY!r}")
    return Table(sheet, min(fits), left_out)


def _keyed_rows(table: Table, values: list[int], known: list[str]) -> Iterator[tuple[str, Row]]:
    column, seen = list(map(fold, table.headings)).index(KEY), set()
    for row in table.read([column, *values], [column], _fit):
        key = fold(row.text(column))
        if key not in known and not any(map(row.shown, values)):
            table.leave_out(row, "remark")
        elif key not in known:
            raise row.fault(column, str(unknown("key", key, known)))
        elif key in seen:
            raise row.fault(column, f"{quoted(key)} is given twice")
        else:
            seen.add(key)
            yield key, row
