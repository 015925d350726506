"""Statistical properties that take too many games for the tests. `make audit` runs them with pytest."""

import pytest

import banquete as bq
from benchmarks.audit import CASES, FLAGGED, fair_cards_among
from tests.analysis.helpers import problems
from tests.sims.players.test_ladder import RULESETS, assert_as_documented


@pytest.fixture(scope="module")
def three_players():
    return bq.study(seats=3, games=4000)


def test_a_style_that_beats_the_others_is_no_problem_of_the_game(three_players):
    seats = bq.load(
        three_players.path / "experiments" / three_players.run.manifest["experiments"]["mixed"]["mixed"]
    ).seats
    among_styles = seats[~seats.game.isin(seats.query("player == 'champion'").game)]
    assert among_styles.query("player == 'pigeons'").win.mean() > 0.4
    assert three_players.findings["route_win_share/3p/pigeons"].estimate < 0.42
    assert "strategy" not in dict(problems(three_players))


@pytest.mark.parametrize("locked", [[], ["rules.end_round"]])
def test_fair_seats_and_nine_rounds_hold_on_fresh_deals(locked):
    report = bq.balance(targets={"seat": 0.03, "rounds": [8.5, 9.5], "locked": locked})
    for count in (2, 3, 4):
        run = bq.simulate(["expert"] * count, 12_000, rules=report.path / "balanced.toml", seed=777)
        assert 8.5 <= run.games.rounds.mean() <= 9.5
        assert (run.seats.groupby("seat").win.mean() - 1 / count).abs().max() <= 0.03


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
    report = bq.price(set=planted, seats=4, games=10_000, out="runs/audit-price")
    assert faults <= set(problems(report)) <= faults | FLAGGED["banquete"]
    again = bq.study(rules=report.path / "priced.toml", seats=4, games=10_000, seed=5, out="runs/audit-priced-{id}")
    assert not fair_cards_among(set(problems(again)))


def test_trust_says_what_moves_and_by_how_much(three_players):
    moved = three_players.findings["with_strong_change_in_end_reason_share/3p/terraces"]
    assert moved.estimate == pytest.approx(-0.16, abs=0.04) and moved.moved_far
    shown = three_players.chapters["trust"].highlights
    assert any(each.id.startswith("with_strong_change_in_end_reason") for each in shown)
    assert any(each.id.startswith("with_build_for") for each in shown)


@pytest.mark.parametrize("rules", RULESETS)
def test_search_against_champion(rules):
    assert assert_as_documented("search", "champion", rules, 240, jobs=None) < 0.08
