"""An expansion's sheets: powers in cells, and cards that are added to a deck."""

import pytest

import banquete as bq
from tests.helpers import ROOT

EXAMPLE = ROOT / "examples/street_food/street_food.toml"
HEADINGS = {
    "pigeons": "name;copies;when;effects\nNew;2;kept;",
    "objectives": "name;points;kind;needs\nNew;4;counts;",
    "restaurants": "name;copies;row;length;income;points;cost;bonus\nNew;1;small;2;0;1;bread;",
}


def added(folder, table, cell):
    (folder / "new.csv").write_text(HEADINGS[table] + cell, encoding="utf-8")
    (folder / "mine.toml").write_text(f'extends = "published"\n[add]\n{table} = "new.csv"\n')
    return bq.rules(folder / "mine.toml").as_data()[table]["new"]


def test_the_example_adds_its_cards_to_the_box():
    box, cards = bq.rules("published").as_data(), bq.rules(EXAMPLE).as_data()
    for table in ("restaurants", "pigeons", "objectives"):
        assert cards[table].items() > box[table].items() and len(cards[table]) == len(box[table]) + 2
    assert cards["restaurants"]["food_truck"]["on_open"] == {"free_terraces": 2}
    assert cards["restaurants"]["night_market"]["bonus"] == {"points": 7, "per": {"count": "restaurant_kinds"}}
    assert cards["pigeons"]["tip_jar"] == {"copies": 2, "when": "kept", "effects": {"money": 3, "points": 1}}


def test_the_how_to_shows_the_examples_cards():
    page = (ROOT / "docs/expansions.md").read_text(encoding="utf-8")
    shown = {"".join(line.replace("|", "").replace(",", "").split()) for line in page.splitlines()}
    for sheet in EXAMPLE.parent.glob("*.csv"):
        for line in sheet.read_text(encoding="utf-8").splitlines():
            assert "".join(line.replace('"', "").replace(",", "").split()) in shown


@pytest.mark.parametrize("cell", ["money 3, points 1", "Money: 3 and +1 points", "{ points = 1, money = 3 }"])
def test_effects_as_people_type_them(tmp_path, cell):
    assert added(tmp_path, "pigeons", cell)["effects"] == {"money": 3, "points": 1}


def test_needs_and_bonuses_may_be_narrowed(tmp_path):
    assert added(tmp_path, "objectives", "tiles (north) >= 5, at least 2 restaurants: small")["needs"] == [
        {"count": "tiles", "half": "north", "at_least": 5},
        {"count": "restaurants", "row": "small", "at_least": 2},
    ]
    bonus = added(tmp_path, "restaurants", "2 points for each lamp")["bonus"]
    assert bonus == {"points": 2, "per": {"count": "tiles", "decor": "lamp"}}


@pytest.mark.parametrize(
    "table, cell, cause",
    [
        ("pigeons", "drwa 2", "did you mean 'draw'"),
        ("pigeons", "draw", "one number"),
        ("pigeons", "draw 1, draw 2", "twice"),
        ("pigeons", "ingredients 1, money 2", "no moment suits both"),
        ("objectives", "incme 8", "did you mean 'income'"),
        ("restaurants", "2 per terace", "unknown count"),
    ],
)
def test_a_power_that_cannot_be_read_names_its_row(tmp_path, table, cell, cause):
    with pytest.raises(bq.InputError, match=f"row 2.*{cause}"):
        added(tmp_path, table, cell)
