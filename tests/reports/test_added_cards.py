"""An expansion, from its sheets to the words of a report."""

from collections import Counter

import pytest

import banquete as bq
from tests.helpers import ROOT, pages

EXAMPLE = ROOT / "examples/street_food/street_food.toml"
FIFTH = {"players.5": {"ring": 0, "end_restaurants": 17, "majority_points": [12, 8, 4, 2, 0]}}


@pytest.fixture(scope="module")
def run():
    return bq.simulate(["balanced"] * 5, 40, rules=EXAMPLE, set=FIFTH | {"rules.turn_order": "rotating_start"}, jobs=1)


def test_each_card_is_described_from_its_data_in_the_readers_language(run):
    text = " ".join(pages(bq.report(run, lang="es").pdf))
    assert "Al robarla: roba 3 cartas." in text and "Al final, por cada tipo de restaurante: gana 7 puntos." in text
    assert "Restaurantes servidos: al menos 3; ingreso: al menos 8." in text and "5.º puesto" in text


def test_the_story_names_every_pigeon_that_is_won(run):
    steps = [step for game in range(3) for step in bq.replay(run, game).steps]
    told = Counter(step.words.rpartition("wins the pigeon ")[2] for step in steps if "wins the pigeon" in step.words)
    drawn = run.pigeons.query("game < 3").groupby("pigeon", observed=True).drawn.sum()
    assert told.total() == drawn.sum() and told["“Feast”"] == drawn["feast"] > 0


@pytest.mark.slow
def test_every_added_card_gets_a_figure_and_a_gift_gets_a_price():
    few = {f"objectives.{name}": False for name in bq.rules().objectives if name.startswith("shape")}
    gift = {"points": 24, "kind": "counts", "needs": [{"count": "restaurants", "at_least": 1}]}
    added = {
        "objectives.easy": gift,
        "pigeons.feast": {"copies": 3, "when": "drawn", "effects": {"draw": 3}},
        "majority_cards.sprawl": ["largest_group", "north"],
    }
    before = bq.rules("published", set=few)
    report = bq.compare(before, bq.rules(before, set=added), seats=2, games=3000, reference="champion", jobs=1)
    table = report.tables["price_list"].set_index("card")
    assert list(table.index) == ["feast", "easy", "sprawl"] and table.figure.notna().all()
    assert table.action.to_dict() == {"feast": "keep", "easy": "change", "sprawl": "keep"}
    assert report.findings["at_fair_number_objective_edge/2p/easy"].estimate < table.figure["easy"] - 6
