"""Workbooks as programs really save them, and their limits."""

import datetime
import re
import tracemalloc
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

import banquete as bq
from sims.files.sheets import read_sheets
from sims.files.text import decoded
from tests.sheets import saved_by_libreoffice, write_ods, write_xlsx

LINES = [["Seat 1", "Seat 2"], [71, 64], [55, 60]]


def scores(path):
    return bq.playtests(path, check=True).score.tolist()


def repacked(path, change=lambda name, data: (name, data), more=()):
    with zipfile.ZipFile(path) as archive:
        parts = [change(name, archive.read(name)) for name in archive.namelist()]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in (*parts, *more):
            archive.writestr(name, data)


@pytest.fixture
def plain(tmp_path):
    write_xlsx(tmp_path / "games.xlsx", {"Games": LINES})
    return tmp_path / "games.xlsx"


@pytest.fixture
def marked(tmp_path):
    book = openpyxl.Workbook()
    tab = book.active
    half = CellRichText(TextBlock(InlineFont(strike=True), "meat"), " bread")
    for line in [["date", "text", "number"], [datetime.date(2026, 5, 3), half, 5], *[["gone", "gone", 1]] * 4, ["hid"]]:
        tab.append(line)
    for cell in (cell for line in tab["A3:C6"] for cell in line):
        cell.font = Font(strike=True)
    tab["A8"], tab.row_dimensions[7].hidden = 60, True
    tab.merge_cells("A8:B9")
    book.create_sheet("Old").sheet_state = "hidden"
    book.save(tmp_path / "marked.xlsx")
    return tmp_path / "marked.xlsx"


def assert_marked(path):
    tab, old = read_sheets(path)
    assert (tab.lines[1], tab.lines[6][0], tab.merged) == (["2026-05-03", "meat bread", "5"], "hid", [((7, 0), (8, 1))])
    assert tab.marks == {1: {1: "partly struck"}} | dict.fromkeys(range(2, 6), dict.fromkeys(range(3), "struck"))
    assert old.is_hidden and not tab.is_hidden


def test_what_is_struck_merged_or_hidden_is_seen(marked):
    assert_marked(marked)


@pytest.mark.office
@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_it_is_the_same_in_every_format(marked, kind, tmp_path):
    write_xlsx(formulas := tmp_path / "formulas.xlsx", {"Tab": [['="Ki"&"osk"', "=1+1", "=1/0"]]})
    saved, computed = saved_by_libreoffice([marked, formulas], kind, tmp_path / "saved")
    assert_marked(saved)
    assert read_sheets(computed)[0].lines == {0: ["Kiosk", "2", "#DIV/0!"]}


def test_one_struck_score_is_refused_and_a_struck_game_is_left_out(plain, caplog):
    book = openpyxl.load_workbook(plain)
    book.active["A2"].font = Font(strike=True)
    book.save(plain)
    with pytest.raises(bq.InputError, match="cell A2: '71' is struck out"):
        scores(plain)
    book.active["B2"].font = Font(strike=True)
    book.save(plain)
    assert scores(plain) == [55, 60] and "left out row 2 (struck out)" in caplog.text


def test_the_zeros_that_a_script_stores_for_formulas_are_no_values(tmp_path):
    write_xlsx(path := tmp_path / "games.xlsx", {"Games": [*LINES, ["=30+20", 40]]})
    repacked(path, lambda name, data: (name, re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", data)))
    with pytest.raises(bq.InputError, match=r"cell A4: the formula '=30\+20' has no stored value"):
        scores(path)


def test_the_workbooks_part_may_have_any_name(plain):
    repacked(plain, lambda name, data: (name.replace("workbook.", "book."), data.replace(b"/workbook.", b"/book.")))
    assert scores(plain) == [71, 64, 55, 60]


def test_pictures_and_a_million_formatted_rows_do_not_matter(plain):
    blank = b"".join(b'<row r="%d"><c r="A%d" s="0"/></row>' % (row, row) for row in range(4, 1_048_577))
    picture = ("xl/media/art.bmp", bytes(30_000_000))
    repacked(plain, lambda name, data: (name, data.replace(b"</sheetData>", blank + b"</sheetData>")), [picture])
    assert scores(plain) == [71, 64, 55, 60]


def test_what_is_past_a_limit_is_refused_in_little_memory(plain, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(300_000_000)
    far = openpyxl.load_workbook(plain)
    far.active["CA1000000"] = "oops"
    far.save(tmp_path / "far.xlsx")
    endless = b'<table:table-cell table:number-columns-repeated="99999999" office:value-type="float" office:value="1"/>'
    write_ods(tmp_path / "wide.ods", {"Games": [*LINES, [endless]]})
    with zipfile.ZipFile(plain, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", bytes(40_000_000))
    causes = {
        "huge.csv": "limit of 200 MB",
        "far.xlsx": "column CA",
        "wide.ods": "20,000,000",
        plain.name: "unpacks to",
    }
    tracemalloc.start()
    try:
        for file, cause in causes.items():
            with pytest.raises(bq.InputError, match=cause):
                read_sheets(tmp_path / file)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["€1", "x=“y”", "ÀÉÎÕÜ,ÑÑÑ,çççç", "#.#.# é", "# coding: cp1252\né", "a,1\n" * 9999 + "ñ", ""], ids=len
)
def test_text_comes_back_in_any_encoding(text, encoding):
    assert decoded(text.encode(encoding), "file") == text


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(bq.InputError, match="save it as UTF-8"):
        decoded("name".encode("utf-16-le"), "file")
