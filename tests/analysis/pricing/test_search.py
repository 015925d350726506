"""The search for a card's numbers, on cards whose figures are given by a formula."""

import pytest

import banquete as bq
from analysis.evaluation.evaluation import Scope
from analysis.experiments.design import Design
from analysis.pricing.objective_reprints import _smaller_shapes, objective_ladder
from analysis.pricing.reprints import Ladder, Reprint, weaker_effects
from analysis.pricing.search import Search
from reports.wording import Words
from reports.writing.instructions import instructions
from tests.analysis.fake_evaluation import FakeEvaluator, figures


def searched(edge, printed, prices, guess=1, **about):
    start = figures(edge(printed), **about)
    ladder = Ladder([Reprint({"points": points}, abs(points - printed)) for points in prices], guess, True)
    search = Search(max(start, key=lambda each: each.severity), ladder, start)
    while reprint := search.next_reprint():
        search.record(reprint, figures(edge(reprint.changes["points"]), **about))
    return search


@pytest.mark.parametrize("guess", [1, 15, 39])
def test_a_gift_comes_to_the_price_that_suits_every_table(guess):
    search = searched(lambda points: {2: 0.5 * (points - 4), 4: 0.5 * (points - 12)}, 40, range(39, 0, -1), guess)
    assert 6 <= search.best.reprint.changes["points"] <= 10 and len(search.attempts) <= 4


def test_tables_that_disagree_get_the_nearest_price_and_no_cut():
    search = searched(lambda points: {2: points - 3, 4: points - 13}, 30, range(29, 0, -1))
    assert search.best.reprint.changes == {"points": 8} and search.best.severity == 2 and not search.is_hopeless


def test_a_trap_that_no_allowed_price_mends_is_hopeless():
    search = searched(lambda points: {4: 0.2 * points - 7}, 5, range(6, 9))
    assert search.is_hopeless and search.attempts[-1].reprint.changes == {"points": 8}


def test_a_restaurant_is_not_weakened_further_once_it_is_fair():
    about = {"kind": "restaurant", "name": "restaurant_gap", "floor": float("-inf")}
    search = searched(lambda points: {4: max(points - 5, 2.4)}, 20, range(19, -1, -1), 15, **about)
    assert [each.reprint.changes["points"] for each in search.attempts] == [5]


def test_a_weaker_power_keeps_an_effect():
    weaker = weaker_effects("on_open", {"draw": 1, "money": 4})
    assert [changes for changes, _ in weaker] == [
        {"on_open.money": 3},
        {"on_open.draw": 0, "on_open.money": 2},
        {"on_open.draw": 0, "on_open.money": 1},
    ]


def test_a_shape_is_eased_from_its_ends():
    assert _smaller_shapes((".#.", "###", ".#.", ".#."))[:2] == [[".#.", "###", ".#."], [".#.", "###"]]


def test_a_goal_is_tried_before_a_price_outside_the_deck_and_a_name_follows_its_goal():
    rules = bq.rules(set={"objectives.north.label": "9 in the north"})
    evaluator = FakeEvaluator(lambda ruleset, name: 9 if name == "north" else 0)
    diagnosis = evaluator.evaluate(Design(rules, (), [4], 1000, 1), Scope.CARDS, "")
    (fault,) = [figure for figure in diagnosis.found if figure.id == "objective_edge/4p/north"]
    first, *_, last = (reprint.changes for reprint in objective_ladder(fault, diagnosis).reprints)
    assert first == {"objectives.north.count": 10, "objectives.north.label": "10 in the north"}
    assert last["objectives.north.points"] == 2


def test_a_majority_card_that_loses_its_namesake_is_renamed():
    before = bq.rules()
    after = bq.rules(set={"majority_cards.flowers_restaurants": ["flower_bed", "west", "band"]})
    (sentence,) = instructions(Words("en", before), before, after).values()
    assert sentence.startswith("On “Flowers and restaurants”") and sentence.endswith("“Flower beds, West and Bands”.")
