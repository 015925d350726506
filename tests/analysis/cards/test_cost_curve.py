"""With an income worth 10, the shipped cards give 2, 13, 25, 38 and 52 points for 2, 3, 4, 5 and 7 ingredients."""

import pytest

import banquete as bq
from analysis.cards.cost_curve import CostCurve, outclassed

CHALET = {
    "copies": 2,
    "row": "small",
    "length": 2,
    "income": 0,
    "points": 1,
    "cost": [*["seafood", "meat"] * 3, "bread"],
}
BISTRO = {
    "copies": 2,
    "row": "large",
    "length": 4,
    "income": 3,
    "points": 8,
    "cost": ["potato", "tomato", "flour", "meat"],
}


def curve(**changes):
    return CostCurve(bq.rules(set={f"restaurants.{key.replace('__', '.')}": new for key, new in changes.items()}), 10)


def test_three_planted_cards_do_not_move_the_curve():
    planted = curve(grill__points=15, bistro=BISTRO, chalet=CHALET)
    assert planted.usual_worth(4) == pytest.approx(25, abs=1)
    assert [planted.excess(name) for name in ("grill", "bistro")] == pytest.approx([10, 13], abs=1)


def test_a_card_that_is_too_good_has_a_fair_stand_in_and_the_others_stay():
    planted = curve(grill__points=35, grill__income=1, creperie__on_open={"draw": 2})
    assert planted.supply() == bq.rules().restaurants


def test_a_fair_card_duels_a_fair_peer():
    planted = curve(grill__points=15, bistro=BISTRO, chalet=CHALET)
    assert planted.peer_of("grill") == planted.peer_of("bistro") == "bar_a_vin"
    assert (planted.as_peer(planted.peer_of("bar_a_vin")).points, planted.as_peer("bistro").income) == (5, 2)
    # A card that can hardly be paid for would flatter its rival.
    assert len(planted.deck[planted.peer_of("gastronomique")].cost) == 4


def test_a_card_that_is_better_in_every_number_is_named_without_playing():
    assert outclassed(bq.rules()) == []
    assert outclassed(bq.rules(set={"restaurants.bistro": BISTRO})) == [("bistro", "bar_a_vin"), ("bistro", "grill")]
