"""Card sheets in which a guess could change a card. Each is read rightly, or refused at its cell."""

import pytest

import banquete as bq
from tests.helpers import FIXTURES

CARDS = FIXTURES / "inputs/cards"
HEAD = "name,copies,row,length,income,points,cost"
KIOSK = {"copies": 2, "row": "small", "length": 2, "income": 0, "points": 1, "cost": ["bread", "cheese"]}
CANTEEN = {"copies": 2, "row": "medium", "length": 3, "income": 1, "points": 2, "cost": ["meat", "potato", "tomato"]}


def added(path, deck="restaurants"):
    cards = bq.rules({"extends": "published", "add": {deck: path}}).as_data()[deck]
    return {name: card for name, card in cards.items() if name not in bq.rules("published").as_data()[deck]}


def typed(tmp_path, text):
    (tmp_path / "cards.csv").write_text(text, encoding="utf-8")
    return tmp_path / "cards.csv"


@pytest.mark.parametrize(
    ("file", "note"),
    [
        ("struck_row.xlsx", "left out row 4 (struck out): 'Palace"),
        ("hidden_tab.xlsx", "left out the tab 'Restaurants' (hidden)"),
        ("strict.xlsx", ""),
    ],
)
def test_a_workbook_gives_the_cards_that_its_owner_sees(file, note, caplog):
    assert added(CARDS / file) == {"kiosk": KIOSK, "canteen": CANTEEN} and note in caplog.text


def test_a_hidden_tab_is_read_when_it_is_named():
    assert list(added(f"{CARDS / 'hidden_tab.xlsx'}#Restaurants")) == ["palace"]


def test_a_column_of_abilities_is_read():
    assert added(CARDS / "ability_column.csv") == {
        "kiosk": KIOSK | {"on_open": {"free_terraces": 2}},
        "canteen": CANTEEN | {"on_open": {"draw": 3}},
    }


@pytest.mark.parametrize(
    ("file", "deck", "cause"),
    [
        ("thousand.csv", "pigeons", "cell D2.*'1,000' could have decimals or thousands"),
        ("same_name.csv", "restaurants", r"row 2.*already have 'grill'.*rename this one.*under \[restaurants\]"),
    ],
)
def test_sheets_that_were_misread_are_refused(file, deck, cause):
    with pytest.raises(bq.InputError, match=cause):
        added(CARDS / file, deck)


def test_a_dash_before_points_makes_a_drawback():
    assert added(CARDS / "dash_minus.csv", "pigeons")["toll"]["effects"] == {"draw": 2, "points": -2}


@pytest.mark.parametrize("dash", "-‐–—−")
def test_every_dash_is_a_minus_sign(tmp_path, dash):
    toll = added(typed(tmp_path, f"name,copies,when,effects\nToll,2,drawn,points {dash}2"), "pigeons")
    assert toll["toll"]["effects"] == {"points": -2}
    text = f"{HEAD},bonus\nKiosk,2,small,2,0,{dash}1,bread,{dash}2 per pigeons"
    kiosk = added(typed(tmp_path, text), "restaurants")["kiosk"]
    assert (kiosk["points"], kiosk["bonus"]["points"]) == (-1, -2)
    for deck, text in [
        ("pigeons", f"name,copies,when,effects\nToll,2,drawn,draw {dash}2"),
        ("pigeons", f"name,copies,when,effects\nToll,2,drawn,points {dash} 2"),
        ("restaurants", f"{HEAD}\nKiosk,2,small,2,0,1,bread {dash}1"),
        ("objectives", f"name,points,kind,needs\nPoor,2,counts,income {dash}2"),
    ]:
        with pytest.raises(bq.InputError, match="row 2"):
            added(typed(tmp_path, text), deck)


@pytest.mark.parametrize(
    ("deck", "text", "cause"),
    [
        ("restaurants", f"{HEAD},Special\nKiosk,2,small,2,0,1,bread,draw 3", "H2: 'draw 3' seems to be a power"),
        ("restaurants", f"{HEAD},\nKiosk,2,small,2,0,1,bread,2 per pigeons", "H2.*seems to be a power"),
        ("restaurants", f"{HEAD},bonnus\nKiosk,2,small,2,0,1,bread,2 per pidgeon", "H2.*seems to be a power"),
        ("restaurants", f"{HEAD},Effect\nKiosk,2,small,2,0,1,bread,Draw three cards", "H2: on_open"),
        ("restaurants", f"{HEAD},Notes\nKiosk,2,small,2,0,1,bread,cheese", "H2: 'cheese' could be part of the cost"),
        ("restaurants", f"{HEAD}\nParrilla,2,small,2,0,1,bread", "already have 'grill'"),
        ("restaurants", f"Kiosk,2,small,2,0,1,bread\n{HEAD}\nStall,2,small,2,0,1,meat", "row 1 looks like a row"),
        (
            "restaurants",
            f"{HEAD}\nKiosk,2,small,2,0,1,bread\nname,copies,row,length,points,income,cost",
            "E3: a second",
        ),
        (
            "restaurants",
            "name,copies,row,length,income,points,bread,rice,meat\nKiosk,2,small,2,0,1,1,1,1",
            "H1: 'rice'",
        ),
        ("pigeons", "name,copies,when,effects,Notes\nFeast,2,drawn,draw 2,points 1", "E2.*seems to be a power"),
        ("resources", "Number,Name\n1,rice\n2,beans", "A1: 'Number' seems to number the cards"),
        ("resources", "Name,Qty,Count\nrice,3,5", "could both be the copies"),
        ("restaurants", f"{HEAD},Qty 1\nKiosk,2,small,2,0,1,meat,2", "H1: these seem to be amounts"),
        ("restaurants", "name,copies,row,length,income,points,meat,tomatoe\nKiosk,2,small,2,0,1,2,1", "H1: 'tomatoe'"),
        ("restaurants", f"{HEAD}\nKiosk,2,small,2,0,1,meat\n,,,,,,tomato", "A3: the name is empty"),
        ("restaurants", f"{HEAD}\nKiosk,2,small,2,0,1,meat or tomato", "no either-or"),
        ("restaurants", f"{HEAD},Text\nKiosk,2,small,2,0,1,meat,Gain 3 money at once", "H2.*seems to be a power"),
        ("objectives", "name,points,kind,shape\nEll,4,shape,##\n,,,#.", "A3: the name is empty"),
        ("pigeons", "name,copies,when,effects,points\nFeast,2,drawn,Draw 2 cards,1", "E1: 'points' is an effect"),
        ("resources", "name,copies\nmeat or tomato,2", "row 2.*with slashes: meat/tomato"),
        ("resources", "name,copies\nbread,2", "already have 'bread'"),
        ("rows", 'name,cost,points\ntiny,"1,000","1,2"', "B2.*decimals or thousands"),
    ],
)
def test_other_cases_of_each_kind_are_refused(tmp_path, deck, text, cause):
    with pytest.raises(bq.InputError, match=cause):
        added(typed(tmp_path, text), deck)


def test_words_that_only_describe_a_boxed_card_are_listed(tmp_path, caplog):
    text = "name,copies,effect,text\ndraw_two,3,Draw 2 cards at once,draw 2\ncoins,5,money 4,\n"
    pigeons = bq.rules({"extends": "published", "pigeons": typed(tmp_path, text)}).as_data()["pigeons"]
    assert pigeons == {"draw_two": 3, "coins": {"copies": 5, "when": "kept", "effects": {"money": 4}}}
    assert "left out cell C2 (a title or a remark): 'Draw 2 cards at once'" in caplog.text
    with pytest.raises(bq.InputError, match="cell C2"):
        bq.rules({"extends": "published", "pigeons": typed(tmp_path, text.replace("Draw 2 cards", "Draw 3 cards"))})
