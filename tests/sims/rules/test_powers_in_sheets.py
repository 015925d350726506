"""Powers as a designer types them: in a file, in a sheet's columns, or in the words that a card prints."""

import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import banquete as bq
from reports.wording import LANGUAGES, Words
from reports.wording.cards import pigeon_text, power_text
from sims.rules.keys import differences
from sims.rules.workbook_writing import as_workbook
from tests.helpers import STREET_LIFE
from tests.sims.engine.test_properties import CARDS

PLAIN = {"name": "New", "copies": 1, "row": "small", "length": 2, "income": 0, "points": 1, "cost": "bread, meat"}
EACH_TURN = {"when": "each_turn", "effects": {"draw": 1}}


def from_sheet(folder, deck, row):
    with open(folder / "cards.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([row.keys(), row.values()])
    return getattr(bq.rules({"extends": "published", "add": {deck: folder / "cards.csv"}}), deck)["new"]


def written(powers):
    return [power.model_dump(exclude_none=True) for power in powers]


def test_every_card_of_the_expansion_comes_back_from_a_workbook(tmp_path):
    (tmp_path / "street.xlsx").write_bytes(as_workbook(bq.rules(STREET_LIFE)))
    assert differences(bq.rules(STREET_LIFE), bq.rules(tmp_path / "street.xlsx")) == {}


@settings(max_examples=8)
@given(st.fixed_dictionaries(CARDS))
def test_any_power_comes_back_from_a_workbook_and_from_its_printed_words(tmp_path_factory, cards):
    folder = tmp_path_factory.mktemp("sheets")
    ruleset = bq.rules(set={key: card for key, card in cards.items() if not key.startswith("rules.")})
    (folder / "rules.xlsx").write_bytes(as_workbook(ruleset))
    assert differences(ruleset, bq.rules(folder / "rules.xlsx")) == {}
    for lang in LANGUAGES:
        words = Words(lang, ruleset)
        for card in (ruleset.restaurants[name] for name in ("friterie", "creperie", "pizzeria", "grill")):
            again = from_sheet(folder, "restaurants", PLAIN | {"power": power_text(words, card)})
            assert power_text(words, again) == power_text(words, card)
        for card in (ruleset.pigeons[name] for name in ("at_once", "later", "pantry")):
            again = from_sheet(folder, "pigeons", {"name": "New", "copies": 1, "effects": pigeon_text(words, card)})
            assert pigeon_text(words, again) == pigeon_text(words, card)


@pytest.mark.parametrize(
    ("cells", "powers"),
    [
        ({"power": "At the start of each of your turns, draw a card."}, [EACH_TURN]),
        ({"powers": "each turn: draw 1"}, [EACH_TURN]),
        ({"when": "Each turn", "effects": "draw 1"}, [EACH_TURN]),
        ({"poder": "Al empezar cada uno de tus turnos: roba una carta."}, [EACH_TURN]),
        ({"power": "Its terraces cost 1 less."}, [{"when": "always", "effects": {"discount": 1}}]),
        ({"power": "When a rival opens next to it, draw a card."}, [EACH_TURN | {"when": "rival_opens_beside"}]),
        (
            {"power": "2 points for each restaurant next to it."},
            [{"when": "end", "effects": {"points": 2}, "per": {"count": "neighbours"}}],
        ),
        (
            {"bonus": "1 point for every 3 tiles"},
            [{"when": "end", "effects": {"points": 1}, "per": {"count": "tiles", "every": 3}}],
        ),
        (
            {"on open": "2 points per pigeons"},
            [{"when": "opened", "effects": {"points": 2}, "per": {"count": "pigeons"}}],
        ),
        (
            {"when": "each_turn", "only if": "cards <= 2, last", "effects": "draw 1", "for each": "2 restaurants"},
            [
                EACH_TURN
                | {"only_if": {"count": "cards", "at_most": 2, "place": "last"}}
                | {"per": {"count": "restaurants", "every": 2}}
            ],
        ),
        (
            {"power": "On opening: points −2\nEach turn: draw 1"},
            [{"when": "opened", "effects": {"points": -2}}, EACH_TURN],
        ),
    ],
)
def test_a_power_as_a_designer_types_it(tmp_path, cells, powers):
    assert written(from_sheet(tmp_path, "restaurants", PLAIN | cells).all_powers) == powers


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"when": "each_turn", "effects": ""}, "needs the effects"),
        ({"when": "end", "effects": "each turn: draw 1"}, "two different things for 'when'"),
        ({"power": "each turn, if it rains: draw 1"}, "cannot read the condition"),
        ({"power": "At the end of each round, draw a card."}, "cannot read"),
        ({"power": "You may draw a card."}, "cannot read"),
        ({"power": "Each rival must draw a card."}, "cannot read"),
        ({"power": "When a rival opens a restaurant within 3 cells, draw a card."}, "within"),
        ({"notes": "", "text": "At the start of each of your turns, draw a card."}, "seems to be a power"),
    ],
)
def test_a_power_that_is_not_understood_whole_is_refused(tmp_path, cells, cause):
    with pytest.raises(bq.InputError, match=cause):
        from_sheet(tmp_path, "restaurants", PLAIN | cells)


def test_every_number_of_a_power_has_a_dotted_key():
    changes = {"restaurants.bakery.powers.1.effects.draw": 2, "pigeons.carrier.only_if.place": "first"}
    changes["restaurants.pawnshop.bonus.per.every"] = 4
    ruleset = bq.rules(STREET_LIFE, set=changes)
    assert {key: new for key, (_, new) in differences(bq.rules(STREET_LIFE), ruleset).items()} == changes
    assert bq.rules(STREET_LIFE, set="restaurants.bakery.powers=false").restaurants["bakery"].all_powers == []
    assert bq.rules(STREET_LIFE, set="restaurants.bakery.powers.1=false").restaurants["bakery"].all_powers == []


@pytest.fixture
def files(tmp_path):
    def write(**texts):
        for name, text in texts.items():
            (tmp_path / f"{name}.toml").write_text(text)
        return tmp_path / "both.toml"

    return write


@pytest.mark.parametrize("order", ['"cards.toml", "fair.toml"', '"fair.toml", "cards.toml"'])
def test_an_expansion_and_a_proposal_are_played_together(files, order):
    both = files(
        cards=STREET_LIFE.read_text() + "[restaurants.grill]\npoints = 6\n[resources]\ncoin = 3",
        fair='extends = "banquete"\nrules.hand_limit = 8\npigeons.crowd = 1\nresources.coin = 3\n'
        "restaurants.friterie = false\nrestaurants.grill.income = 1",
        both=f"extends = [{order}]\nrules.market_size = 5",
    )
    changes = {"rules.hand_limit": 8, "pigeons.crowd": 1, "resources.coin": 3, "rules.market_size": 5}
    changes |= {"restaurants.friterie": False, "restaurants.grill.points": 6, "restaurants.grill.income": 1}
    changes |= {key: new for key, (_, new) in differences(bq.rules("published"), bq.rules("banquete")).items()}
    assert differences(bq.rules(STREET_LIFE, set=changes), bq.rules(both)) == {}


@pytest.mark.parametrize(
    ("one", "other", "cause"),
    [
        (
            "rules.hand_limit = 8",
            "rules.hand_limit = 9",
            "rules.hand_limit: one.toml sets it to 8, and other.toml .* 9",
        ),
        (
            "rules.hand_limit = 8",
            "rules.hand_limit = 7",
            "rules.hand_limit: one.toml sets it to 8, and other.toml .* 7",
        ),
        ("restaurants.grill = false", "restaurants.grill.points = 6", "grill.points: one.toml removes it"),
        ("pigeons.crowd = 1", "pigeons.crowd.copies = 2", "pigeons.crowd.copies: one.toml sets it to 1"),
    ],
)
def test_two_files_that_set_one_key_differently_are_refused(files, one, other, cause):
    base = 'extends = "published"\n'
    with pytest.raises(bq.InputError, match=f"both.toml: extends: .*{cause}"):
        bq.rules(files(one=base + one, other=base + other, both='extends = ["one.toml", "other.toml"]'))
