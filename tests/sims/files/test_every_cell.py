"""Every cell that holds something is read, or listed as left out. And how a sheet is saved changes nothing."""

import contextlib
import logging
import logging.handlers
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import banquete as bq
from tests.sheets import write_csv, write_ods, write_xlsx

SHEETS = {
    "restaurants": """Draft two
        Name|Qty|Row|Length|Income|Points|Cost||On open|Bonus|Notes
        Kiosk|2|small|2|0|1|bread|cheese|draw 2||quick
        Café|1|medium|3|1|2|2 meat, tomato|||2 per pigeons|
        Total|3""",
    "pigeons": "name|copies|when|effects|art\nFeast|3|drawn|draw 3|a table\nTip jar|2|kept|money 3, points 1|",
    "objectives": """name|points|kind|count|half|shape|needs
        Up|3|in_half|4|north||
        Ell|4|shape|||#./##|
        Rich|5|counts||||income 8""",
    "seats": """Our games
        Date|Seat 1|Seat 2|Seat 3|Rounds|Ending|Notes
        3 May|71|64|80|9|restaurants|close
        4 May|55|60||11|terraces|
        Average|63|62|80""",
    "players": """Date|Game|Player|Seat|Terraces|Score|Colour
        3 May|1|Ana|2|30|71|red
        ||Max|1|20|41+23|blue
        9 May|1|José||25|55|red
        9 May|1|Luis|||60|""",
    "log": """play ID|game name|player 1 name|player 1 startposition|player 1 score|player 2 name|player 2 score|win
        901|Dinner in Paris|Ana|2|80|Luis|71|1
        902|Dinner in Paris|Eva||0|Ana|0|2
        903|Dinner in Paris|Eva||55|Ana|60|2""",
}
OTHER_CELLS = ["", "7", "13", "-4", "mystery", "Max", "Total", "meat", "draw 1", "large", "kept", "1,000", "#REF!"]


def lines_of(name):
    lines = [line.strip().split("|") for line in SHEETS[name].splitlines()]
    return [line + [""] * (max(map(len, lines)) - len(line)) for line in lines]


@contextlib.contextmanager
def notes():
    handler = logging.handlers.BufferingHandler(1000)
    logging.getLogger().addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logging.getLogger().removeHandler(handler)


def outcome(name, path):
    """What was read, and what was listed."""
    with notes() as said:
        if name in ("seats", "players", "log"):
            read = bq.playtests(path, check=True).to_csv()
        else:
            read = str(bq.rules({"extends": "published", "add": {name: path}}).as_data()[name])
    return read, [each.getMessage().replace(str(path), "") for each in said]


def saved(folder, lines, kind, *how):
    path = folder / f"sheet.{kind}"
    if kind == "csv":
        write_csv(path, lines, *how)
    else:
        typed = [[int(cell) if cell.isdigit() else cell for cell in line] for line in lines]
        (write_xlsx if kind == "xlsx" else write_ods)(path, {"Sheet": typed})
    return path


@settings(max_examples=150)
@given(st.sampled_from(list(SHEETS)), st.sampled_from(["csv", "csv", "xlsx", "ods"]), st.data())
def test_changing_any_filled_cell_shows(tmp_path_factory, name, kind, data):
    folder, lines = tmp_path_factory.getbasetemp(), lines_of(name)
    before = outcome(name, saved(folder, lines, kind))
    filled = [(row, column) for row, line in enumerate(lines) for column, cell in enumerate(line) if cell]
    row, column = data.draw(st.sampled_from(filled))
    lines[row][column] = data.draw(st.sampled_from([each for each in OTHER_CELLS if each != lines[row][column]]))
    with contextlib.suppress(bq.InputError):
        assert outcome(name, saved(folder, lines, kind)) != before


@pytest.mark.parametrize("name", SHEETS)
def test_saving_it_another_way_changes_nothing(tmp_path, name):
    def read(path):
        return re.sub("'label': '[^']*', ", "", outcome(name, path)[0].lower())  # a name is printed as it was typed

    lines = lines_of(name)
    expected = read(saved(tmp_path, lines, "csv"))
    for separator, encoding, ending in zip(
        ",;\t|", ("utf-8-sig", "cp1252", "utf-16", "utf-8"), ("\n", "\r\n", "\r", "\n")
    ):
        path = saved(tmp_path, lines, "csv", separator)
        path.write_bytes(path.read_text(encoding="utf-8").replace("\n", ending).encode(encoding))
        assert read(path) == expected
    for kind, case in (("csv", str.upper), ("xlsx", str.lower), ("xlsx", str.upper), ("ods", str.title)):
        assert read(saved(tmp_path, [list(map(case, line)) for line in lines], kind)) == expected
