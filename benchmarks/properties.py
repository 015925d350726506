"""Statistical properties that take too many games for the tests. `make audit` runs them with pytest."""

import pandas as pd
import pytest

import banquete as bq
from analysis.cards import fair_price
from banquete._players import load_players
from sims.runs.plan import Intervention, Plan, focal_seat
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers
from tests.analysis.helpers import examined, problems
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
    locked = ["restaurants.*", "objectives.*", "rows.*"]
    report = bq.balance(seats=4, games=6000, reference="champion", targets={"locked": locked, "objective": 9})
    rules = bq.rules(report.path / "balanced.toml")
    assert max(rules.table(4).bonus_points, default=0) <= 10
    assert report.tables["trials"].astype(str).stack().str.contains("finish_round").any()
    shares = bq.simulate(["champion"] * 4, 12_000, rules=rules, seed=99).seats.groupby("seat").win.mean()
    assert shares.between(0.22, 0.28).all()
    assert set(report.tables["trials"].kept) == {True, False}


def test_at_its_fair_price_a_card_is_worth_what_the_middle_one_is(tmp_path):
    few = {f"objectives.{name}": False for name in bq.rules().objectives if name.startswith("shape")}
    focus = frozenset(("objective", name) for name in bq.rules(set=few).objectives)
    study = examined(
        tmp_path / "a", 4, 12_000, few | {"objectives.bands.points": 20}, focus=focus, priced=frozenset(["bands"])
    )
    (price,) = fair_price.fair_prices(study)[0].estimates()
    played = sorted(arm.run.ruleset.objectives["bands"].points for arm in fair_price.PRICES.arms(study).values())
    assert played[0] - 1 <= price.estimate <= played[1] + 1 and price.low < price.estimate < price.high < 14

    def lead(card):
        rules = bq.rules(set=few | {"objectives.bands.points": round(price.estimate)})
        plan = Plan.of_lineups(rules, [load_players(["champion"] * 4)], 77, Intervention(objective=card))
        seats = play_runs([RunSpec(plan, 1000, tmp_path / card)], Workers())[0].seats
        leads = (4 * seats.total - seats.groupby("game").total.transform("sum")) / 3
        return leads[seats.seat == focal_seat(seats.game, 4)].to_numpy()

    leads = pd.DataFrame({name: lead(name) for _, name in sorted(focus)})
    gap = leads.pop("bands") - leads[leads.mean().sort_values().index[5:7]].mean(axis=1)
    assert abs(gap.mean()) < 2.5 * gap.sem()


def test_trust_says_what_moves_and_by_how_much(three_players):
    moved = three_players.findings["with_strong_change_in_end_reason_share/3p/terraces"]
    assert moved.estimate == pytest.approx(-0.16, abs=0.04) and moved.moved_far
    shown = three_players.chapters["trust"].highlights
    assert any(each.id.startswith("with_strong_change_in_end_reason") for each in shown)
    assert any(each.id.startswith("with_build_for") for each in shown)


def test_a_bonus_is_found_again_once_a_rule_has_changed_for_another_table():
    """Extra cards suit four seats, but on top of the last round that three seats get, they favour the last."""
    locked = ["restaurants", "objectives", "rows", "pigeons", "players.3.bonus_*", "players.*.bonus_income"]
    targets = {"locked": locked, "objective": 9, "runaway": 0.9}
    report = bq.balance(seats=[3, 4], games=8000, changes=3, targets=targets, reference="champion")
    rules = bq.rules(report.path / "balanced.toml")
    assert rules.rules.end_timing == "finish_round"
    shares = bq.simulate(["champion"] * 4, 4000, rules=rules, seed=9).seats.groupby("seat")["win"].mean()
    assert shares.between(0.2, 0.3).all()


@pytest.mark.parametrize("rules", RULESETS)
def test_search_against_champion(rules):
    assert assert_as_documented("search", "champion", rules, 240, jobs=None) < 0.08
