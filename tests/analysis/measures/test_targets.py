"""The figures that a brief asks for, and races, against plain pandas."""

import pytest

import banquete as bq
from analysis.checks.observing import checked, observed
from analysis.checks.tolerances import Tolerances, load_tolerances
from analysis.measures.endings import minutes
from analysis.measures.measured_run import MeasuredRun
from analysis.measures.races import race
from analysis.measures.strategies import objective_share
from analysis.measures.tension import margin


@pytest.fixture(scope="module")
def run():
    return bq.simulate(["champion"] * 4, 400, jobs=1)


def figures(run, measure, **tolerances):
    found = observed(MeasuredRun(run), measure, Tolerances(**tolerances), "strong").estimates()
    return {figure.id: figure for figure in found}


def test_the_figures_of_a_brief(run):
    best = run.seats.groupby("game").total.nlargest(2).groupby("game")
    assert figures(run, margin)["margin/4p"].estimate == pytest.approx((1 - best.last() / best.first()).mean())
    share = run.seats.objectives.sum() / run.seats.total.sum()
    assert figures(run, objective_share)["objective_share/4p"].estimate == pytest.approx(share)
    time = figures(run, minutes, move_seconds=30, minutes=(35, 45))["minutes/4p"]
    assert time.estimate == pytest.approx(run.games.decisions.mean() / 2) and time.verdict == "problem"


def test_a_race_is_among_too_few_copies(run):
    firsts = run.seats.merge(run.restaurants.drop_duplicates(["game", "seat"]), "left", ["game", "seat"])
    missers = firsts[~firsts.restaurant.isin(["brasserie", "gastronomique"])]
    found = figures(run, race)
    assert found["race/4p/brasserie+gastronomique"].estimate == pytest.approx(4 * missers.win.mean())
    assert found["race/4p/brasserie+gastronomique"].verdict == "problem"
    assert "race/4p/friterie" not in found and "race/4p/bar_a_vin+grill" not in found


def test_any_figure_takes_a_target_by_its_id(run):
    targets = load_tolerances({"close_finish": [0.9, 1], "seat_win_share/4p/0": [0.3, 0.7]})
    verdicts = {check.id: check for check in checked(MeasuredRun(run), targets, "strong")}
    assert verdicts["close_finish/4p"].verdict == "problem" and verdicts["seat_win_share/4p/0"].verdict == "fine"
    assert verdicts["seat_win_share/4p/3"].tolerance == (0.23, 0.27)


def test_the_starting_hands_are_those_that_were_dealt():
    run = bq.simulate(["random"] * 3, 9, set={"players.3.bonus_cards": [0, 1, 2]}, jobs=1)
    hands = run.hands.groupby(["game", "seat"]).card.agg(sorted)
    assert hands.map(len).tolist() == [4, 5, 6] * 9
    for game, seat in ((0, 0), (4, 2), (8, 1)):
        assert hands[game, seat] == sorted(run.game(game, 0).view(seat).hand)
