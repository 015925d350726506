import openpyxl
import pytest

import banquete as bq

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
    with pytest.raises(bq.InputError, match="row 3, points: should be a whole number"):
        restaurants(tmp_path, "cards.csv")


def test_xlsx_finds_the_sheet_named_after_the_table(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["name", "something else"])
    sheet = book.create_sheet("Restaurants")
    for row in [["My cards"], [], *ROWS]:
        sheet.append([None, *(float(cell) if cell.isdigit() else cell for cell in row)])
    book.save(tmp_path / "cards.xlsx")
    assert restaurants(tmp_path, "cards.xlsx") == restaurants(tmp_path, "cards.xlsx#restaurants") == EXPECTED
