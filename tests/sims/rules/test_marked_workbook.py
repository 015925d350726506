import io

import openpyxl

import banquete as bq
from sims.rules.loading import card_rows, changed
from sims.rules.marked_workbook import marked_copy
from tests.sheets import write_xlsx


def copied(source, book, changes):
    before = bq.rules(source)
    rows = {card: row for card, row in card_rows(source).items() if row.path == book}
    content, whole = marked_copy(book, rows, before, changed(before, changes))
    book.write_bytes(content)
    cells = [cell for tab in openpyxl.load_workbook(io.BytesIO(content)) for line in tab for cell in line]
    return changed(before, changes), whole, [cell for cell in cells if cell.fill.start_color.rgb == "00FFFF00"]


def test_every_kind_of_change_is_written_and_reads_back(tmp_path):
    bq.rules(set={"restaurants.grill.on_open": {"draw": 3}}, new=(book := tmp_path / "mine.xlsx"))
    changes = {
        "restaurants.grill.income": 0,
        "restaurants.grill.on_open.draw": 1,
        "restaurants.pizzeria.cost": ["tomato", "flour"],
        "pigeons.coins.effects.money": 1,
        "objectives.shape_fork.shape": ["#.#", "###"],
        "objectives.empty_row": False,
        "majority_cards.lamps_restaurants": ["lamp", "east", "north"],
    }
    wanted, _, marked = copied(book, book, changes)
    assert bq.rules(book) == wanted
    assert sum(not cell.font.strike for cell in marked) == 6


def test_a_designers_own_columns_stay_and_a_change_with_no_cell_is_named(tmp_path):
    lines = [
        ["Name", "Copies", "Row", "Length", "Income", "VP", "Bread", "Meat", "Notes"],
        ["Kiosk", 2, "small", 2, 6, 2, 1, 2, "too good?"],
    ]
    write_xlsx(book := tmp_path / "cards.xlsx", {"Restaurants": lines})
    (source := tmp_path / "mine.toml").write_text('extends = "banquete"\n[add]\nrestaurants = "cards.xlsx"\n')
    changes = {"restaurants.kiosk.income": 0, "restaurants.kiosk.cost": ["meat"], "restaurants.grill.points": 4}
    wanted, whole, marked = copied(source, book, changes)
    assert whole == {("restaurants", "kiosk")} and [cell.coordinate for cell in marked] == ["E2", "G2", "H2"]
    assert bq.rules(source).restaurants["kiosk"] == wanted.restaurants["kiosk"]
    assert openpyxl.load_workbook(book).active["I2"].value == "too good?"
