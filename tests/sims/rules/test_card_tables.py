import openpyxl
import pytest

import banquete as bq
from tests.helpers import FIXTURES
from tests.sheets import write_csv, write_ods

ROWS = [
    ["Name", "Copies", "Row", "Length", "Income", "Points", "Cost"],
    ["Friterie", "9", "small", "2", "0", "2", "potato potato"],
    ["Café Noir", "8", "LARGE", "3", "2", "6", "bread cheese"],
]


def restaurants(folder, file):
    (folder / "mine.toml").write_text(f'extends = "banquete"\nrestaurants = "{file}"\n')
    return {
        name: (kind.copies, kind.row, kind.points, kind.cost)
        for name, kind in bq.rules(folder / "mine.toml").restaurants.items()
    }


EXPECTED = {"friterie": (9, "small", 2, ("potato", "potato")), "café_noir": (8, "large", 6, ("bread", "cheese"))}


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_csv_with_a_title_and_empty_rows(tmp_path, separator, encoding):
    header, *cards = map(separator.join, ROWS)
    text = "\r\n".join(["My cards, second draft", "", header, cards[0], separator * 6, cards[1], ""])
    (tmp_path / "cards.csv").write_bytes(text.encode(encoding))
    assert restaurants(tmp_path, "cards.csv") == EXPECTED


def test_decimal_comma_is_read_and_a_fraction_is_refused(tmp_path):
    text = "\n".join(map(";".join, ROWS))
    for six in ("6,00", "6.0", "6E+00"):
        (tmp_path / "cards.csv").write_text(text.replace(";6;", f";{six};"), encoding="utf-8")
        assert restaurants(tmp_path, "cards.csv") == EXPECTED
    (tmp_path / "cards.csv").write_text(text.replace(";6;", ";6,5;"), encoding="utf-8")
    with pytest.raises(bq.InputError, match="row 3, cell F3: points: should be a whole number"):
        restaurants(tmp_path, "cards.csv")


def test_xlsx_finds_the_sheet_named_after_the_table(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["name", "something else"])
    sheet = book.create_sheet("Restaurants")
    for row in [["My cards"], [], *ROWS]:
        sheet.append([None, *(float(cell) if cell.isdigit() else cell for cell in row)])
    book.save(tmp_path / "cards.xlsx")
    assert restaurants(tmp_path, "cards.xlsx") == restaurants(tmp_path, "cards.xlsx#restaurants") == EXPECTED


def read(file, table="restaurants"):
    return bq.rules({"extends": "banquete", table: FIXTURES / "inputs/sheets" / file}).as_data()[table]


CHIPS = {"copies": 9, "row": "small", "length": 2, "income": 0, "points": 2, "cost": ["potato", "potato"]}
GRILL = {"copies": 7, "row": "large", "length": 4, "income": 2, "points": 5, "cost": ["meat", "tomato"]}
LONGER = {"grill": GRILL | {"cost": ["meat", "tomato", "cheese"]}}


@pytest.mark.parametrize(
    ("file", "others", "note"),
    [
        ("spilled_cost.csv", LONGER, ""),
        ("spilled_cost.xlsx", LONGER, ""),
        ("count.csv", {}, "left out column I, 'Description' (not used): 'Quick, cheap.'"),
        ("qty.csv", {}, "read 'Qty' as copies"),
        ("dash.csv", {}, ""),
        ("dust.xlsx", {"chips": CHIPS | {"points": 3}}, ""),
        ("merged.xlsx", {"stall": CHIPS | {"copies": 3, "cost": ["bread"]}}, ""),
    ],
)
def test_sheets_as_designers_keep_them(file, others, note, caplog):
    assert read(file) == {"chips": CHIPS, "grill": GRILL} | others and note in caplog.text


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("open_quote.csv", "row 3: a quote"),
        ("uncomputed.xlsx", "cell F2: the formula '=D2.0' has no stored"),
        ("multiples.csv", "cell E3: cost: '2 meat/tomato' could mean both or either"),
    ],
)
def test_a_sheet_that_would_lose_something_is_refused(file, cause):
    with pytest.raises(bq.InputError, match=f"{file}.*{cause}"):
        read(file)


def test_a_row_of_formulas_with_no_values_is_not_dropped(tmp_path):
    book = openpyxl.Workbook()
    for row in [*ROWS, [f"={letter}2" for letter in "ABCDEFG"]]:
        book.active.append(row)
    book.save(tmp_path / "cards.xlsx")
    with pytest.raises(bq.InputError, match="cell A4: the formula"):
        restaurants(tmp_path, "cards.xlsx")


def test_a_total_is_no_card_and_a_decimal_comma_parts_no_tiles(caplog):
    assert (
        sum(read("total_row.csv", "resources").values()) == 41
        and "left out row 10 (a total or a summary): 'Total, 41'" in caplog.text
    )
    assert read("decimal_commas.csv", "rows")["small"] == {"cost": [1, 1, 2], "points": [1, 2, 3]}


def test_ods_with_merged_repeated_and_computed_cells_in_spanish(tmp_path):
    merged = b'<table:table-cell table:number-rows-spanned="2" office:value-type="string">'
    merged += b"<text:p>small</text:p></table:table-cell>"
    twice = b'<table:table-cell table:number-columns-repeated="2" office:value-type="float" office:value="2"/>'
    computed = b'<table:table-cell table:formula="of:=1+5" office:value-type="float" office:value="6"/>'
    lines = [
        ["nombre", "copias", "fila", "longitud", "ingresos", "puntos", "coste"],
        ["Vinoteca", 9, merged, twice, computed, "pan x2"],
        ["Grill", 8, b"<table:covered-table-cell/>", 3, 1, 4, "2 carne y queso"],
    ]
    write_ods(tmp_path / "cartas.ods", {"Notas": [["nada"]], "Restaurantes": lines})
    assert restaurants(tmp_path, "cartas.ods") == {
        "bar_a_vin": (9, "small", 6, ("bread", "bread")),
        "grill": (8, "small", 4, ("meat", "meat", "cheese")),
    }


@pytest.mark.parametrize("place", [(0, 8), (1, 7), (2, 9), (3, 0), (3, 4), (3, 8)])
def test_no_stray_cell_is_dropped_without_a_word(tmp_path, caplog, place):
    lines = [[*row, "", "", ""] for row in [*ROWS, [""] * 7]]
    lines[place[0]][place[1]] = "mystery"
    write_csv(tmp_path / "cards.csv", lines)
    try:
        restaurants(tmp_path, "cards.csv")
    except bq.InputError as error:
        assert f"row {place[0] + 1}" in str(error)
    else:
        assert "mystery" in caplog.text
