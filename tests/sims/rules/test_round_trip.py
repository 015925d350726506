"""A ruleset that is written to sheets in any accepted form is read back whole."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import banquete as bq
from tests.sheets import write_csv, write_ods, write_xlsx

BASE = bq.rules().as_data()
SPANISH = {
    "bread": "pan", "cheese": "queso", "flour": "harina", "meat": "carne", "potato": "patata", "tomato": "tomate",
    "seafood": "marisco", "bar_a_vin": "Vinoteca",
}  # fmt: skip
INGREDIENTS = list(SPANISH)[:7]
HEADINGS = {
    "name": ["name", "Nombre", "NAME "], "copies": ["copies", "Copias", "Qty", "Quantity", "Count", "Num"],
    "row": ["row", "Fila"], "length": ["Length", "longitud"], "income": ["income", "Ingresos"],
    "points": ["points", "Puntos", "Points (VP)"], "cost": ["cost", "Coste"], "kind": ["kind", "Tipo"],
}  # fmt: skip
NEW_NAMES = ["st._germain", "café_noir", "chez_l'ami", "bar_2", "寿司", "fish,_chips"]
RESTAURANT = st.fixed_dictionaries(
    {
        "copies": st.integers(2, 3),
        "row": st.sampled_from(list(BASE["rows"])),
        "length": st.integers(2, 5),
        "income": st.integers(0, 4),
        "points": st.integers(0, 40),
        "cost": st.lists(st.sampled_from(INGREDIENTS), min_size=1, max_size=3),
    }
)
SPACES = st.lists(st.tuples(st.integers(0, 9), st.just("+") | st.integers(0, 50)), min_size=1, max_size=12)
ROW = SPACES.map(lambda spaces: dict(zip(("cost", "points"), map(list, zip(*spaces)))))
TABLES = st.fixed_dictionaries(
    {
        "resources": st.fixed_dictionaries({name: st.integers(3, 9) for name in BASE["resources"]}),
        "pigeons": st.fixed_dictionaries({name: st.integers(0, 9) for name in BASE["pigeons"]}),
        "restaurants": st.dictionaries(st.sampled_from([*BASE["restaurants"], *NEW_NAMES]), RESTAURANT, min_size=8),
        "rows": st.fixed_dictionaries(dict.fromkeys(BASE["rows"], ROW)),
        "objectives": st.just(BASE["objectives"]),
        "majority_cards": st.just(BASE["majority_cards"]),
    }
)


def lines_of(table, cards, chance):
    def name(key):
        return chance.choice([key, key.replace("_", " ").title(), SPANISH.get(key, key)])

    def number(value):
        return chance.choice([value, str(value), f"{value},0", value + 4e-15 * bool(value), value or "-"])

    def cell(column, value):
        if isinstance(value, int):
            return number(value)
        if table == "rows":
            return chance.choice([" ", ", ", ";", ","]).join(map(str, value))
        if column == "cost":
            form = chance.choice(["{n} {name}", "{n}x {name}", "{name} x{n}", "{n} × {name}", "{name} ({n})", ""])
            runs = [form.format(n=len(list(run)), name=name(key)) for key, run in itertools.groupby(value)]
            return chance.choice([", ", " ", " + ", "\n", ";"]).join(runs if form else map(name, value))
        return " ".join(value) if isinstance(value, list) else value

    alone = "majorities" if table == "majority_cards" else "copies"
    cards = {key: card if isinstance(card, dict) else {alone: card} for key, card in cards.items()}
    columns = ["name", *{column: None for card in cards.values() for column in card}, *["Notes"] * chance.randrange(2)]
    chance.shuffle(columns)
    lines = [[chance.choice(HEADINGS.get(column, [column])) for column in columns]]
    for key, card in cards.items():
        cells = {column: cell(column, value) for column, value in card.items()}
        cells |= {"name": name(key), "Notes": chance.choice(["", 'too "strong", maybe', "two\nlines"])}
        lines += [[cells.get(column, "") for column in columns], *[[]] * (chance.random() < 0.1)]
    return [["My cards, draft 2"], []] * chance.randrange(2) + lines


@pytest.mark.slow
@settings(max_examples=60)
@given(TABLES, st.sampled_from(["csv", "xlsx", "ods"]), st.randoms(use_true_random=True))
def test_nothing_is_lost(tmp_path_factory, tables, kind, chance):
    folder = tmp_path_factory.mktemp("sheets")
    sheets = {table: lines_of(table, cards, chance) for table, cards in tables.items()}
    files = {table: folder / (f"{table}.csv" if kind == "csv" else f"cards.{kind}") for table in tables}
    if kind == "csv":
        for table, lines in sheets.items():
            write_csv(files[table], lines, chance.choice(",;\t"), chance.choice(["utf-8", "utf-8-sig", "utf-16"]))
    else:
        (write_xlsx if kind == "xlsx" else write_ods)(files["rows"], sheets)
    read = bq.rules({"extends": "banquete"} | files).as_data()
    for key, card in read["restaurants"].items():  # a new card is printed with the capitals that it was typed with
        assert card.pop("label", key).lower().replace(" ", "_") == key
    assert {table: list(read[table].items()) for table in tables} == {
        table: list(cards.items()) for table, cards in tables.items()
    }
