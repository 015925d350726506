"""A whole ruleset as one workbook."""

import openpyxl
import pytest
from openpyxl.styles import Font

import banquete as bq
from sims.rules import schema
from sims.rules.headings import COLUMNS
from sims.rules.workbook_layout import help_lines
from sims.rules.workbook_writing import written_columns
from tests.helpers import ROOT, command
from tests.sheets import saved_by_libreoffice

ODD = {
    "players.5": {"ring": 0, "end_restaurants": 16, "majority_points": [9, 6, 3, 0, 0], "bonus_cards": [0, 0, 1, 1, 2]},
    "rules.mirror_shapes": True,
    "rules.turn_order": "rotating_start",
    "rows.row_2": {"cost": [1], "points": ["+"]},
    "restaurants.St. Germain": {
        "label": "=1+1", "copies": 1, "row": "row_2", "length": 2, "income": 0, "points": 0, "cost": ["meat"],
        "bonus": {"points": 2, "per": {"count": "tiles", "row": "row_2"}},
    },
    "pigeons.coins.effects.money": 5,
    "objectives.odd": {"points": 1, "kind": "counts", "needs": [{"count": "tiles", "row": "row_2", "at_least": 1}]},
    "majority_cards.odd": ["restaurants:row_2", "tiles:small", "lamp"],
}  # fmt: skip
RULESETS = {
    "banquete": bq.rules(),
    "published": bq.rules("published"),
    "street_food": bq.rules(ROOT / "examples/street_food/street_food.toml"),
    "odd": bq.rules({"extends": "banquete", "name": "odd"}, set=ODD),
}


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    folder = tmp_path_factory.mktemp("books")
    for name, ruleset in RULESETS.items():
        bq.rules(ruleset, new=folder / f"{name}.xlsx")
    return [folder / f"{name}.xlsx" for name in RULESETS]


def edited(books, tmp_path, edit):
    book = openpyxl.load_workbook(books[1])
    edit(book)
    book.save(tmp_path / "mine.xlsx")
    return tmp_path / "mine.xlsx"


def assert_unchanged(paths):
    for path in paths:
        # As text, so that the order of the cards counts too.
        assert str(bq.rules(path).as_data()) == str(RULESETS[path.stem].as_data())


def test_a_ruleset_goes_to_a_workbook_and_back_with_nothing_left_out(books, caplog):
    assert_unchanged(books)
    assert not caplog.text


@pytest.mark.office
@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_also_after_libreoffice_has_saved_it(books, kind, tmp_path, caplog):
    assert_unchanged(saved_by_libreoffice(books, kind, tmp_path))
    assert not caplog.text


def test_every_key_has_a_line_of_help():
    assert help_lines()["rules"].keys() >= schema.Switches.model_fields.keys()
    assert help_lines()["players"].keys() == schema.Table.model_fields.keys()
    assert all(help_lines()[deck].keys() == {"name", *written_columns(deck)} for deck in COLUMNS)


def test_edits_are_read_wherever_a_ruleset_is(books, tmp_path, caplog):
    def edit(book):
        book["Rules"]["B6"], book["Rules"]["B12"], book["Players"]["B5"], book["Map"]["E7"] = 9, True, "0; 4", "P"
        book["Restaurants"].append(["Kiosk", 1, "small", 1, 0, 1, "2 pan"])
        book["Restaurants"]["A3"].font = Font(strike=True)
        book.create_sheet("Ideas")["A1"] = "more pigeons"

    path = edited(books, tmp_path, edit)
    rules = bq.rules(path)
    assert (rules.name, rules.rules.hand_limit, rules.rules.mirror_shapes) == ("mine", 9, True)
    assert rules.table(2).bonus_points == (0, 4) and rules.board.map.splitlines()[4][4] == "p"
    assert rules.restaurants["kiosk"].cost == ("bread", "bread") and "friterie" not in rules.restaurants
    assert "left out the tab 'Ideas'" in caplog.text and "left out row 3 (struck out)" in caplog.text
    (tmp_path / "more.toml").write_text('extends = "mine.xlsx"\n[rules]\nmarket_size = 5\n')
    assert bq.rules(tmp_path / "more.toml").rules.hand_limit == 9
    assert bq.simulate(["random", "random"], 2, rules=path, jobs=1).ruleset == rules
    assert "hand_limit = 9" in command("rules", path).stdout


@pytest.mark.parametrize(
    ("tab", "cell", "value", "cause"),
    [
        ("Rules", "B6", 99, "#Rules: row 6, cell B6: rules.hand_limit: should be less than or equal to 20"),
        ("Rules", "B6", None, "cell B6: rules.hand_limit: is missing"),
        ("Rules", "A6", "hand_limt", "cell A6: unknown key 'hand_limt'; did you mean 'hand_limit'"),
        ("Rules", "B3", 2, "format '2' is not one that this release reads"),
        ("Players", "C4", "12, 6", "#Players: row 4, cell C4: players.3.majority_points: needs 3 numbers"),
        ("Players", "C4", 12.6, "cell C4: majority_points: should be a whole number"),
        ("Players", "C1", "three", "cell C1: this column seems to be for a player count"),
        ("Map", "E7", "Z", "#Map: row 7, cell E7: lies within the map, and holds 'Z'"),
        ("Map", "E7", None, "cell E7: lies within the map, and holds nothing"),
        ("Restaurants", "C3", "smal", "#Restaurants: row 3: restaurants.friterie.row: unknown row 'smal'"),
    ],
)
def test_a_slip_is_refused_at_its_cell(books, tmp_path, tab, cell, value, cause):
    with pytest.raises(bq.InputError, match=cause):
        bq.rules(edited(books, tmp_path, lambda book: book[tab].__setitem__(cell, value)))


def test_a_workbook_that_extends_another_may_leave_a_tab_out_but_not_misname_it(books, tmp_path):
    def renamed(book):
        book["Rules"].append(["extends", "published"])
        book["Restaurants"].title = "Mine"

    with pytest.raises(bq.InputError, match="the tab 'Mine' holds cards"):
        bq.rules(edited(books, tmp_path, renamed))
    path = edited(books, tmp_path, lambda book: (renamed(book), book.remove(book["Mine"])))
    assert bq.rules(path).restaurants == RULESETS["published"].restaurants


def test_a_missing_tab_is_refused(books, tmp_path):
    with pytest.raises(bq.InputError, match="no visible tab is called 'Pigeons'"):
        bq.rules(edited(books, tmp_path, lambda book: setattr(book["Pigeons"], "title", "Birds")))


def test_a_ruleset_that_would_come_back_otherwise_is_not_written(tmp_path):
    with pytest.raises(bq.InputError, match=r"cannot hold this ruleset \(resources.total\)"):
        bq.rules(set={"resources.total": 2}, new=tmp_path / "mine.xlsx")
    assert not list(tmp_path.iterdir())
