"""What `price` and `balance` make of verdicts that are given by a formula."""

import pytest

from analysis.checks.tolerances import Tolerances
from analysis.levers.brief import Brief
from analysis.pricing.price_list import price_whole_decks
from analysis.variants.balance import Balancing
from tests.analysis.fake_evaluation import PRINTED, FakeEvaluator, as_in_the_box, design_with


def priced(evaluator, **points):
    return price_whole_decks(design_with(**points), ["objective"], evaluator).prices


def proposed(evaluator, most_keys=100, **points):
    return Balancing(design_with(**points), Brief.of(evaluator.tolerances), evaluator, most_keys).propose()


def test_only_the_mispriced_cards_get_new_prices_and_those_are_fair():
    evaluator = FakeEvaluator()
    prices = priced(evaluator, north=30, quarters=40)
    assert set(prices.changes) == {"objectives.north.points", "objectives.quarters.points"}
    for name in ("north", "quarters"):
        assert abs(prices.changes[f"objectives.{name}.points"] - PRINTED[name].points) <= 3
    assert {(figure.about, figure.verdict) for figure in prices.confirmed} == {("north", "fine"), ("quarters", "fine")}
    (confirmation,) = evaluator.confirmed
    assert confirmation.seed not in evaluator.seeds


def test_a_fair_deck_is_left_as_it_is():
    evaluator = FakeEvaluator()
    assert priced(evaluator).by_card == {} and evaluator.confirmed == []
    assert proposed(FakeEvaluator()).changes == []


def test_a_card_that_no_number_mends_is_cut_unless_it_is_locked():
    def north_is_a_trap(ruleset, name):
        return -9 if name == "north" else 0

    assert priced(FakeEvaluator(north_is_a_trap)).changes == {"objectives.north": False}
    prices = priced(FakeEvaluator(north_is_a_trap, Tolerances(locked=("objectives.north.points",))))
    assert prices.changes == {} and prices.by_card["objective", "north"].outcome == "left"


def test_prices_that_the_reference_cannot_play_are_not_confirmed():
    prices = priced(FakeEvaluator(is_playable=lambda ruleset: False), north=30)
    assert prices.changes and prices.confirmed == []


@pytest.mark.parametrize(("most_keys", "names"), [(1, ["quarters"]), (2, ["quarters", "north"])])
def test_balance_spends_its_keys_on_the_worst_cards_first(most_keys, names):
    proposal = proposed(FakeEvaluator(), most_keys, north=20, quarters=40)
    assert [change["key"] for change in proposal.changes] == [f"objectives.{name}.points" for name in names]
    assert all(abs(as_in_the_box(proposal.after.ruleset, name)) <= 1.5 for name in names)


def test_balance_proposes_nothing_that_breaks_a_fair_card_for_good():
    def mending_north_ruins_south(ruleset, name):
        if name == "south":
            return 0 if ruleset.objectives["north"].points == 30 else -9
        return as_in_the_box(ruleset, name)

    evaluator = FakeEvaluator(mending_north_ruins_south, Tolerances(locked=("objectives.south",)))
    proposal = proposed(evaluator, north=30)
    assert proposal.changes == [] and [other.name for other in proposal.alternatives] == ["bolder"]
