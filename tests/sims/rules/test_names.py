"""A card may be called what the report calls it, and any name works everywhere."""

import json

import pytest

import banquete as bq
from reports.wording import LANGUAGES, Words
from sims.rules.loading import changed
from tests.helpers import FIXTURES

TYPED = FIXTURES / "inputs/typed"
RULES = bq.rules()


def test_something_that_nothing_uses_draws_a_warning(caplog):
    assert bq.rules(set={"resources.rice": 10}).resources["rice"] == 10
    assert "nothing uses 'rice'" in caplog.text


@pytest.mark.parametrize(
    ("source", "settings", "meant"),
    [
        (TYPED / "near_miss.toml", None, "coin"),
        ("banquete", "resources.coins=10", "coin"),
        ("banquete", "resources.potatos/meat=1", "potato"),
        ("banquete", {"rows.smal": {"cost": [1], "points": [1]}}, "small"),
    ],
)
def test_a_near_miss_that_nothing_uses_is_refused(source, settings, meant):
    with pytest.raises(bq.InputError, match=f"nothing uses .*did you mean '{meant}'"):
        bq.rules(source, set=settings)


def test_games_that_were_played_with_a_near_miss_still_open(tmp_path):
    rules = changed(RULES, {"resources.coins": 10})
    bq.simulate(["random", "random"], 2, rules=rules, out=tmp_path, jobs=1)
    run = bq.load(tmp_path)
    game = bq.Game.from_record(bq.replay(run, 0).record, 5)
    for ruleset in (run.ruleset, game.rules, bq.Game.from_position(game.position).rules):
        assert ruleset.resources["coins"] == 10
    assert bq.rules(run.ruleset, set="rules.hand_limit=8").resources["coins"] == 10


def test_the_shipped_rulesets_draw_none(caplog):
    bq.rules("published"), bq.rules("banquete", set={"rules.hand_limit": 8})
    assert not caplog.text


@pytest.mark.parametrize("file", ["printed_name", "accented_key"])
def test_a_printed_name_means_that_card(file):
    restaurants = bq.rules(TYPED / f"{file}.toml").restaurants
    assert list(restaurants) == list(RULES.restaurants) and restaurants["creperie"].points == 4


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("kind", ["restaurant", "objective"])
def test_set_reaches_every_card_by_its_printed_name(kind, lang):
    for key in getattr(RULES, f"{kind}s"):
        changed = bq.rules(RULES, set=f"{kind}s.{Words(lang, RULES).name(kind, key)}.points=77")
        assert [name for name, card in getattr(changed, f"{kind}s").items() if card.points == 77] == [key]


@pytest.mark.parametrize("name", ["St. Germain", '"St. Germain"', "st._germain"])
def test_set_reaches_a_name_with_a_dot(name):
    ruleset = bq.rules(TYPED / "dotted_name.toml", set=f"restaurants.{name}.points=3")
    assert ruleset.restaurants["st._germain"].points == 3 and len(ruleset.restaurants) == len(RULES.restaurants) + 1


@pytest.mark.slow
def test_balance_mends_a_card_with_a_dot_in_its_name():
    lax = {"seat": 0.5, "runaway": 1, "objective": 99, "reach": 0, "dead": 0, "routes": 0, "majorities": [0, 1]}
    targets = lax | {"card": 0.2}  # it brings about 0.3 of a win, which is on the edge of the default tolerances
    result = bq.balance(
        rules=TYPED / "dotted_name.toml", seats=2, games=3000, changes=1, targets=targets, reference="champion", jobs=1
    )
    assert bq.rules(result.path / "balanced.toml").restaurants["st._germain"].points < 30


def test_curly_quotes_and_a_decimal_comma_are_read():
    assert bq.rules(TYPED / "curly_quotes.toml").restaurants == RULES.restaurants
    assert bq.rules(TYPED / "decimal_comma.toml").rules.hand_limit == 8


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_record_may_use_printed_names(small_run, lang):
    record, words = small_run.game(0).record, Words(lang, RULES)
    printed = json.loads(json.dumps(record))
    printed["objective_draws"] = [words.name("objective", each) for each in record["objective_draws"]]
    for index, (verb, *rest) in enumerate(map(str.split, record["moves"])):
        if verb in ("open", "keep"):
            name = words.name("restaurant" if verb == "open" else "objective", rest[0])
            printed["moves"][index] = " ".join([verb, name, *rest[1:]])
    assert printed["moves"] != record["moves"] and bq.replay(printed).result == bq.replay(record).result
