import numpy as np
import pytest

import banquete as bq
from analysis.cards.duels import DUELS, cost_curve, curve_by_duels, restaurant_gaps
from analysis.experiments.experiment import STRONG_PLAY
from banquete._players import load_player, load_players
from sims.runs.plan import Intervention, Plan
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers
from tests.analysis.helpers import by_id, examined
from tests.helpers import SMALL

CHAMPION = load_player("champion")


def duelled(folder, count, games, settings, *names):
    focus = frozenset(("restaurant", name) for name in names)
    return examined(
        folder, count, games, settings, (STRONG_PLAY, DUELS), reference=CHAMPION, focus=focus, first_share=1
    )


@pytest.mark.parametrize("count", [2, 3, 4])
def test_each_side_opens_only_its_own_card_and_they_change_sides(tmp_path, count):
    plan = Plan.of_lineups(
        bq.rules(), [load_players(["champion"] * count)], 1, Intervention(duel=("grill", "pizzeria"))
    )
    (run,) = play_runs([RunSpec(plan, 60, tmp_path)], Workers(1))
    assert run.games.deal.tolist() == np.repeat(range(30), 2).tolist()
    sides = (run.restaurants.game + run.restaurants.seat) % 2
    assert set(sides[run.restaurants.restaurant == "grill"]) == {0}
    assert set(sides[run.restaurants.restaurant == "pizzeria"]) == {1}


def test_ten_more_points_are_a_gap_of_about_ten_and_the_peer_is_not_blamed(tmp_path):
    study = duelled(tmp_path, 3, 800, {"restaurants.grill.points": 15}, "grill", "bar_a_vin")
    found = by_id(restaurant_gaps(study)[0].estimates())
    grill, peer = found["restaurant_gap/3p/grill"], found["restaurant_gap/3p/bar_a_vin"]
    assert grill.verdict == "problem" and 6 < grill.estimate < 12
    assert peer.verdict != "problem" and abs(peer.estimate) < 3
    assert 6 < cost_curve(study).income_worth < 20

    # Bar à vin sorts first, so Grill is on the side where the game and the seat add up to an odd number.
    seats = DUELS.arms(study)["grill/3p"].run.seats
    by_deal = (seats.total * np.where((seats.game + seats.seat) % 2, 1, -1)).groupby(seats.game // 2).sum() / 2
    assert (grill.estimate, grill.margin) == pytest.approx((by_deal.mean(), 1.96 * by_deal.sem()), rel=0.01)


def test_the_curve_follows_a_duel_that_disagrees_with_the_printed_numbers(tmp_path):
    study = duelled(tmp_path, 4, 400, {}, "gastronomique")
    (gap,) = restaurant_gaps(study)[0].table.itertuples()
    printed, shown = cost_curve(study), curve_by_duels(study)
    assert printed.excess("gastronomique") - printed.excess(gap.peer) < gap.estimate - 3
    assert shown.excess("gastronomique") - shown.excess(gap.peer) == pytest.approx(gap.estimate, abs=0.5)


def test_a_gross_fault_is_found_in_a_deck_too_small_for_a_curve(tmp_path):
    study = duelled(tmp_path, 2, 200, SMALL | {"restaurants.grill.points": 60}, "grill")
    assert [each.verdict for each in restaurant_gaps(study)[0].estimates()] == ["problem"]


def test_a_deck_at_the_limits_of_the_engine_can_duel(tmp_path):
    grill = bq.rules().as_data()["restaurants"]["grill"]
    more = {f"restaurants.copy_{number}": grill | {"copies": 1 + (number < 14)} for number in range(16)}
    assert sum(card.copies for card in bq.rules(set=more).restaurants.values()) == 48
    assert len(restaurant_gaps(duelled(tmp_path, 2, 40, more, "pizzeria"))[0].table) == 1
