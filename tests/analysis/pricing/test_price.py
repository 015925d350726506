"""`price`, from a workbook with planted faults to its files."""

import openpyxl
import pandas as pd
import pytest

import banquete as bq
from tests.analysis.helpers import CHEAP, problems
from tests.helpers import pages

SHAPES = {f"objectives.{name}": False for name in bq.rules().objectives if name.startswith("shape")}
PLANTED = {
    "restaurants.grill.points": 25,
    "restaurants.grill.label": "=1+1",
    "pigeons.jackpot": {"copies": 3, "when": "drawn", "effects": {"points": 25}},
    "objectives.north.points": 30,
    "objectives.twenty.count": 60,
    "majority_cards.idle": ["restaurants:grand", "restaurants:large"],
}


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    folder = tmp_path_factory.mktemp("price")
    bq.rules("published", set=SHAPES | PLANTED, new=folder / "mine.xlsx")
    return bq.price(rules=folder / "mine.xlsx", seats=3, games=1500, out=folder / "out", **CHEAP)


@pytest.mark.slow
def test_planted_cards_are_mended_within_the_range_of_their_decks(fresh):
    planted = {("restaurant", "grill"), ("pigeon", "jackpot"), ("objective", "north"), ("objective", "twenty")}
    assert planted <= set(problems(fresh))
    priced, shipped = bq.rules(fresh.path / "priced.toml"), bq.rules("published")
    assert priced.restaurants["grill"].points == 5 and priced.pigeon_cards["jackpot"].effects["points"] < 8
    assert 2 <= priced.objectives["north"].points <= 8 and priced.objectives["twenty"].count <= 30
    assert all(card == shipped.restaurants[name] for name, card in priced.restaurants.items() if name != "grill")


@pytest.mark.slow
def test_the_list_has_every_card_and_the_workbook_is_the_priced_ruleset(fresh):
    table, printed = pd.read_csv(fresh.path / "prices.csv").set_index(["deck", "card"]), fresh.run.ruleset
    assert len(table) == 8 + 7 + len(printed.objectives) + 9 and table.figure.notna().all()
    grill = table.loc["restaurants", "grill"]
    assert (grill.verdict, grill.print_instead) == ("problem", "5 points") and grill.low > 3 > grill.figure_after
    names = {row[1].value: row[2] for row in openpyxl.load_workbook(fresh.path / "prices.xlsx").active}
    assert (names["grill"].value, names["grill"].data_type) == ("=1+1", "s") and grill["name"] == "'=1+1"
    from_book, from_text = (bq.rules(fresh.path / f"priced.{kind}").as_data() for kind in ("xlsx", "toml"))
    assert from_book == from_text
    assert "What should be printed instead?" in pages(fresh.pdf)[0] and len(pages(fresh.pdf)) <= 7


@pytest.mark.slow
def test_a_majority_card_is_listed_with_the_fault_that_it_is_changed_for(fresh):
    changes = fresh.chapters["prices"].sections[0].printed_tables[0]
    (fault,) = [row[3] for row in changes.rows if row[0] == "Idle"]
    worst = next(each for each in fresh.findings.problems if each.card == ("majority", "idle"))
    assert fault.startswith("ties: ") and f"{worst.estimate:.0%}" in fault


def test_one_deck_is_priced_alone_and_a_locked_card_is_left():
    settings = {"restaurants.grill.points": 40}
    locks = {"locked": ["restaurants.grill"]}
    report = bq.price(
        rules="published", deck="Restaurantes", seats=2, games=200, set=settings, tolerance=locks, **CHEAP
    )
    table = report.tables["price_list"].set_index("card")
    assert set(table.deck) == {"restaurants"} and table.loc["grill", ["verdict", "action"]].tolist() == [
        "problem",
        "undecided",
    ]
    assert bq.rules(report.path / "priced.toml").restaurants["grill"].points == 40
    assert str(report).splitlines()[-1].split() == [
        "banquete",
        "prototype",
        "--rules",
        str(report.path / "priced.toml"),
    ]


@pytest.mark.parametrize(("deck", "cause"), [("objetives", "did you mean"), ("pigeons", "has no such cards")])
def test_a_deck_that_is_not_there_is_refused(deck, cause):
    with pytest.raises(bq.InputError, match=cause):
        bq.price(deck=deck, set={f"pigeons.{name}": 0 for name in bq.rules().pigeons})


@pytest.mark.slow
def test_the_default_reference_mends_a_planted_card_at_every_table_size(without_pdf):
    report = bq.price(set={"restaurants.grill.points": 30}, deck="restaurants", games=1800, jobs=1)
    assert report.run.players == ["expert"] and sorted(report.run.games.players.unique()) == [2, 3, 4]
    assert ("restaurant", "grill") in problems(report)
    assert bq.rules(report.path / "priced.toml").restaurants["grill"].points <= 9


@pytest.mark.slow
def test_price_tells_what_an_expansion_does_to_the_whole_game(without_pdf):
    stall = {"copies": 8, "row": "small", "length": 1, "income": 2, "points": 6, "cost": ["potato"]}
    settings = {"restaurants.stall": stall}
    report = bq.price(set=settings, deck="majority_cards", seats=4, games=1000, reference="champion", jobs=1)
    before, after = (report.findings[f"{which}_mean_rounds/4p"].estimate for which in ("extended", "expanded"))
    assert before == pytest.approx(bq.simulate(["champion"] * 4, 400, jobs=1).games.rounds.mean())
    assert after < before - 1
    told = " ".join(str(report).split())
    assert "Games are shorter" in told and "now often passed over" in told
