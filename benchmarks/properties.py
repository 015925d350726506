"""Statistical properties that take too many games for the tests. `make audit` runs them with pytest."""

import pytest
from audit import CASES, SHIPPED, fair_cards_among

import banquete as bq
from tests.analysis.helpers import problems
from tests.sims.players.test_ladder import RULESETS, assert_as_documented


@pytest.fixture(scope="module")
def three_players():
    return bq.study(seats=3, games=8000)


def test_a_style_that_beats_the_others_is_no_problem_of_the_game(three_players):
    seats = three_players.run.seats
    among_styles = seats[~seats.game.isin(seats.query("player == 'champion'").game)]
    assert among_styles.query("player == 'pigeons'").win.mean() > 0.4
    assert three_players.findings["route_win_share/3p/pigeons"].estimate < 0.42
    assert "strategy" not in dict(problems(three_players))


def test_the_seats_are_levelled_for_strong_players_without_a_large_head_start():
    locked = ["restaurants.*", "objectives.*", "rows.*", "majority_cards.*"]
    report = bq.balance(seats=4, games=6000, reference="champion", targets={"locked": locked, "objective": 9})
    rules = bq.rules(report.path / "balanced.toml")
    assert max(rules.table(4).bonus_points, default=0) <= 10
    assert report.tables["trials"].astype(str).stack().str.contains("finish_round").any()
    shares = bq.simulate(["champion"] * 4, 12_000, rules=rules, seed=99).seats.groupby("seat").win.mean()
    assert shares.between(0.22, 0.28).all()
    assert set(report.tables["trials"].kept) == {True, False}


def test_a_fresh_study_finds_none_of_six_planted_faults_once_they_are_priced():
    planted = {
        "restaurants.grill.points": 15,
        "restaurants.creperie.income": 3,
        "restaurants.chalet": CASES["dead_chalet"]["set"]["restaurants.chalet"],
        "pigeons.jackpot": {"copies": 2, "when": "drawn", "effects": {"points": 25}},
        "objectives.north.points": 20,
        "objectives.twenty.count": 60,
    }
    faults = {(key.split(".")[0].removesuffix("s"), key.split(".")[1]) for key in planted}
    report = bq.price(set=planted, seats=4, games=20_000, out="runs/audit-price")
    assert faults <= set(problems(report)) <= faults | SHIPPED["banquete"]
    again = bq.study(rules=report.path / "priced.toml", seats=4, games=20_000, seed=5, out="runs/audit-priced-{id}")
    assert not fair_cards_among(set(problems(again)))


def test_trust_says_what_moves_and_by_how_much(three_players):
    moved = three_players.findings["with_strong_change_in_end_reason_share/3p/terraces"]
    assert moved.estimate == pytest.approx(-0.16, abs=0.04) and moved.moved_far
    shown = three_players.chapters["trust"].highlights
    assert any(each.id.startswith("with_strong_change_in_end_reason") for each in shown)
    assert any(each.id.startswith("with_build_for") for each in shown)


def test_a_bonus_is_found_again_once_a_rule_has_changed_for_another_table():
    """Extra cards suit four seats, but on top of the last round that three seats get, they favour the last."""
    locked = [
        "restaurants",
        "objectives",
        "rows",
        "pigeons",
        "majority_cards",
        "players.3.bonus_*",
        "players.*.bonus_income",
    ]
    targets = {"locked": locked, "objective": 9, "runaway": 0.9}
    report = bq.balance(seats=[3, 4], games=8000, changes=3, targets=targets, reference="champion")
    rules = bq.rules(report.path / "balanced.toml")
    assert rules.rules.end_timing == "finish_round"
    shares = bq.simulate(["champion"] * 4, 4000, rules=rules, seed=9).seats.groupby("seat")["win"].mean()
    assert shares.between(0.2, 0.3).all()


@pytest.mark.parametrize("rules", RULESETS)
def test_search_against_champion(rules):
    assert assert_as_documented("search", "champion", rules, 240, jobs=None) < 0.08
