"""Any input to a parser of ours gives a result or an InputError, in bounded memory."""

import contextlib
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import banquete as bq
from analysis.variants.sweep import read_axes
from sims.engine.notation import WORDS, read_move, write_move
from sims.rules.headings import COLUMNS
from sims.rules.keys import dotted
from sims.rules.names import Names
from tests.helpers import CONFORMANCE
from tests.sheets import write_csv

RULESET = bq.rules()
NAMES, KEYS = Names.of(RULESET), list(dotted(RULESET.as_data()))
NUMBERS = st.sampled_from(
    ["0", "-1", "3", "1e400", "nan", "9" * 5000, "٣", "²", "1,5", "true", "false", "[]", "{}", "1979-05-27"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)


def soup(words, joiners=" "):
    return st.builds(
        str.join, st.sampled_from(joiners), st.lists(st.sampled_from(words) | NUMBERS | st.text(max_size=4), max_size=9)
    )


@contextlib.contextmanager
def result_or_clear_error():
    tracemalloc.start()
    try:
        yield
    except bq.InputError as error:
        assert 0 < len(str(error)) < 2000
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < 50_000_000


@settings(max_examples=400)
@given(soup([*WORDS, "3,2", "99,1", "?", "pigeon", *NAMES.resources, "grill", "north"]))
def test_moves(text):
    with result_or_clear_error():
        move, _ = read_move(NAMES, text)
        assert "?" in text or read_move(NAMES, write_move(NAMES, move))[0] == move


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.sampled_from(KEYS) | soup([part for key in KEYS[::7] for part in key.split(".")], "."),
    NUMBERS | soup(list('[]{}=,"a'), [""]),
)
def test_set(key, value):
    with result_or_clear_error():
        bq.rules(set=[f"{key}={value}"])
    with result_or_clear_error():
        read_axes(f"{key}={value}")


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from(KEYS), st.integers(0, 2), JSON)
def test_any_value_under_any_key(key, cut, value):
    with result_or_clear_error():
        bq.rules(set={key.rsplit(".", cut)[0]: value})


@pytest.mark.slow
@given(st.lists(st.text(".pFBWL x", min_size=7, max_size=8), max_size=9) | st.lists(st.text(), max_size=4))
def test_maps(lines):
    with result_or_clear_error():
        bq.rules(set={"board.map": "\n".join(lines)})


@pytest.mark.slow
@settings(max_examples=200)
@given(
    st.sampled_from(list(COLUMNS)),
    st.lists(soup(["name", "grill", '"', "small", "+", "#.", "north"], ",;\t"), max_size=5),
)
@pytest.mark.filterwarnings("ignore")
def test_card_tables(tmp_path_factory, table, lines):
    sheet = tmp_path_factory.getbasetemp() / "fuzzed.csv"
    sheet.write_text("\n".join([",".join(["name", *COLUMNS[table]]), *lines]), encoding="utf-8")
    with result_or_clear_error():
        bq.rules({"extends": "banquete", table: str(sheet)})


HEADINGS = (
    "Game|play ID|game name|Date|Group|Round|Player|Seat|Puesto|Score|Score 1|Score 2|Seat 1|Seat 2|Seat 3|Player 1|"
    "Player 2|Player 1 seat|Start player|Players|Rounds|Ending|Terraces|Restaurants built|Seat 1 terraces|Notes|"
)
CELLS = "||||0|1|1|2|2|3|50|60|70|-4|1,5|20+30|Ana|Bo|Max|Total|Best|x|-|Banquete|Seat 1|Score|#REF!|terraces|²|٣"


@pytest.mark.slow
@settings(max_examples=200)
@given(
    st.sampled_from([["Game", "Score"], ["Seat 1", "Seat 2"], ["Seat", "Score"], []]),
    st.lists(st.sampled_from(HEADINGS.split("|")), max_size=4, unique=True),
    st.lists(st.lists(st.sampled_from(CELLS.split("|")), min_size=2, max_size=6), max_size=6),
)
def test_sheets_of_results(tmp_path_factory, needed, others, lines):
    write_csv(sheet := tmp_path_factory.getbasetemp() / "fuzzed.csv", [[*needed, *others], *lines])
    with result_or_clear_error():
        assert len(bq.playtests(sheet, check=True)) > 1


@settings(max_examples=60)
@given(st.sampled_from(["rules", "players", "majority_card", "resource_draws", "objective_draws", "moves"]), JSON)
def test_records(key, value):
    game = CONFORMANCE[0]
    assert bq.replay(game | {"moves": []}).legal == []
    with result_or_clear_error():
        bq.replay(game | {"moves": game["moves"][:9], key: value})
