"""An expansion, from its sheets to the words of a report."""

from collections import Counter

import pytest

import banquete as bq
from analysis.variants import changed_cards
from tests.helpers import ROOT, pages

EXAMPLE = ROOT / "examples/street_food/street_food.toml"
FIFTH = {"players.5": {"ring": 0, "end_restaurants": 17, "majority_points": [12, 8, 4, 2, 0]}}


@pytest.fixture(scope="module")
def run():
    return bq.simulate(["balanced"] * 5, 40, rules=EXAMPLE, set=FIFTH | {"rules.turn_order": "rotating_start"}, jobs=1)


def test_each_card_is_described_from_its_data_in_the_readers_language(run):
    text = " ".join(pages(bq.report(run, lang="es").pdf))
    assert "Al robarla: roba 3 cartas." in text and "Al final: 7 puntos × tipos de restaurante." in text
    assert "Restaurantes servidos: al menos 3; ingreso: al menos 8." in text and "5.º puesto" in text


def test_the_story_names_every_pigeon_that_is_won(run):
    steps = [step for game in range(3) for step in bq.replay(run, game).steps]
    told = Counter(step.words.rpartition("wins the pigeon ")[2] for step in steps if "wins the pigeon" in step.words)
    drawn = run.pigeons.query("game < 3").groupby("pigeon", observed=True).drawn.sum()
    assert told.total() == drawn.sum() and told["“Feast”"] == drawn["feast"] > 0


@pytest.mark.slow
def test_a_gift_with_no_fair_price_gets_the_nearest_with_its_worth_there(monkeypatch):
    monkeypatch.setattr(changed_cards, "fair_prices", lambda study: [])
    few = {f"objectives.{name}": False for name in bq.rules().objectives if name.startswith("shape")}
    gift = {"points": 14, "kind": "counts", "needs": [{"count": "restaurants", "at_least": 1}]}
    before = bq.rules("published", set=few)
    report = bq.compare(before, bq.rules(before, set={"objectives.easy": gift}), seats=2, games=4000, jobs=1)
    worth = report.findings["at_fair_number_objective_edge/2p/easy"]
    assert worth.estimate < report.findings["objective_edge/2p/easy"].estimate - 3
    assert report.tables["fair_numbers"].new.item() < 10
