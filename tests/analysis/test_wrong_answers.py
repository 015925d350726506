"""Answers that Banquete once gave wrongly, each with what is true."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import banquete as bq
from analysis.checks.tolerances import Tolerances
from analysis.experiments import claims, prices, skill, tips
from analysis.experiments.experiment import Design
from analysis.experiments.judging import verdicts
from analysis.experiments.objectives import objective_verdicts
from analysis.experiments.study import CARD_TESTS, examine
from analysis.experiments.subject import paired
from banquete._players import load_players
from sims.runs.plan import Intervention, Plan, focal_seat
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers
from tests.helpers import pages

KIOSK = {"copies": 2, "row": "small", "length": 2, "income": 6, "points": 2, "cost": ["bread", "cheese"]}


def examined(folder, count, games, settings=None, experiments=CARD_TESTS, **more):
    design = Design(bq.rules(set=settings), load_players("balanced,rusher"), [count], games, 1, **more)
    return examine(design, Tolerances(), folder, Workers(), experiments=experiments)


def by_id(estimates):
    return {each.id: each for each in estimates}


def problems(report):
    listed = json.loads((report.path / "findings.json").read_text(encoding="utf-8"))["problems"]
    return [(each["kind"], each["subject"]) for each in listed]


@pytest.fixture(scope="module")
def three_players():
    return bq.study(seats=3, games=8000)


def test_a_rich_restaurant_is_too_strong_whatever_points_it_prints(tmp_path):
    rich, focus = {"restaurants.gastronomique.income": 12}, frozenset([("restaurant", "gastronomique")])
    found = by_id(verdicts(examined(tmp_path, 4, 6000, rich, focus=focus)))
    assert found["restaurant_strength/4p/gastronomique"].verdict == "problem"
    watched = bq.report(bq.simulate("balanced,gourmet", 300, set=rich, jobs=1)).findings.of("restaurant_rate")
    assert watched and "fine" not in {each.verdict for each in watched}


def test_a_card_that_nearly_everyone_needs_is_too_strong(tmp_path):
    """Nobody has a third of a win to lose at a table of four, so `card` alone could never flag it."""
    cheap = {"copies": 4, "row": "small", "length": 2, "income": 0, "points": 30, "cost": ["potato", "potato"]}
    evidence = examined(tmp_path, 4, 4000, {"restaurants.cheap": cheap}, focus=frozenset([("restaurant", "cheap")]))
    found, opened = by_id(verdicts(evidence))["restaurant_strength/4p/cheap"], evidence.reference.run.restaurants
    taken = len(opened.query("restaurant == 'cheap'").groupby(["game", "seat"])) / len(evidence.reference.run.seats)
    assert found.row["ceiling"] == pytest.approx(0.5 * 0.25 / taken)
    assert found.verdict == "problem" and found.estimate < Tolerances().card


@pytest.mark.slow
def test_compare_names_a_new_card_that_is_too_strong_and_the_number_that_is_fair():
    report = bq.compare(set={"restaurants.kiosk": KIOSK}, seats=4, games=8000)
    assert problems(report) == [("restaurant", "kiosk")] and "Kiosk is too strong" in pages(report.pdf)[0]
    assert len(report.tables["fair_numbers"]) and "To make Kiosk fair" in pages(report.pdf)[0]
    assert report.findings["at_fair_number_restaurant_strength/4p/kiosk"].estimate < Tolerances().card


@pytest.mark.long
def test_a_style_that_beats_the_others_is_no_problem_of_the_game(three_players):
    style, route = (three_players.findings[f"{name}_win_share/3p/pigeons"] for name in ("style", "route"))
    assert style.estimate > 0.4 and style.verdict == "info" and route.estimate < 0.42
    assert "strategy" not in dict(problems(three_players))


def test_strong_play_passes_the_verdicts_and_each_figure_says_whose_it_is(small_study):
    strong = bq.load(small_study.path / "experiments/strong")
    seats = strong.seats.merge(strong.games).query("players == 4 and seat == 0")
    assert strong.players == ["champion"]
    for name, truth in {"seat_win_share/4p/0": seats.win.mean(), "mean_rounds/4p": seats.rounds.mean()}.items():
        assert small_study.findings[f"strong_{name}"].estimate == pytest.approx(truth)
        assert "4 strong players" in small_study.findings[f"strong_{name}"].text
        assert "4 players of mixed styles" in small_study.findings[name].text
    assert {each.verdict for each in small_study.findings.of("seat_win_share")} == {"info"}
    assert "info" not in {each.verdict for each in small_study.findings.of("strong_seat_win_share")}


@pytest.mark.long
def test_the_seats_are_levelled_for_strong_players_without_a_large_head_start():
    locked = ["restaurants.*", "objectives.*", "rows.*"]
    report = bq.balance(seats=4, games=6000, reference="champion", targets={"locked": locked, "objective": 9})
    rules = bq.rules(report.path / "balanced.toml")
    assert max(rules.table(4).bonus_points, default=0) <= 10
    assert report.tables["trials"].astype(str).stack().str.contains("finish_round").any()
    shares = bq.simulate(["champion"] * 4, 12_000, rules=rules, seed=99).seats.groupby("seat").win.mean()
    assert shares.between(0.22, 0.28).all()
    assert set(report.tables["trials"].kept) == {True, False}


@pytest.mark.slow
def test_what_winners_happen_to_do_is_not_advice(tmp_path):
    evidence = examined(tmp_path, 4, 12_000, experiments=(skill.STRONG, tips.TIPS))
    tried, tested = (figures.table.set_index("tip") for figures in tips.tip_gains(evidence))
    assert {"end_whenever:", "open_first:gastronomique"} <= set(tried.index)
    advice = tested[tested.is_advice]
    assert len(advice) and (advice.low > 0).all() and "end_whenever:" not in advice.index
    shown = bq.guide(tmp_path).sections[0].shown
    assert {each.subject["tip"] for each in shown} == set(advice.index) and {each.basis for each in shown} == {
        "experiment"
    }
    assert {arm.run.seed for arm in tips.TIPS.arms(evidence).values()} != {1}


@pytest.mark.long
def test_at_its_fair_price_a_card_is_worth_what_the_middle_one_is(tmp_path):
    few = {f"objectives.{name}": False for name in bq.rules().objectives if name.startswith("shape")}
    focus = frozenset(("objective", name) for name in bq.rules(set=few).objectives)
    evidence = examined(
        tmp_path / "a", 4, 12_000, few | {"objectives.bands.points": 20}, focus=focus, priced=frozenset(["bands"])
    )
    (price,) = prices.fair_prices(evidence)[0].estimates()
    played = sorted(arm.run.ruleset.objectives["bands"].points for arm in prices.PRICES.arms(evidence).values())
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


def test_a_card_that_only_our_player_fails_is_not_blamed(tmp_path):
    focus = frozenset(("objective", name) for name in ("every_row", "north", "east", "twenty"))
    evidence = examined(tmp_path, 3, 800, {"objectives.twenty.count": 60}, CARD_TESTS[:3], focus=focus, first_share=1)
    met, edges = (by_id(each.estimates()) for each in objective_verdicts(evidence))
    row, twenty = met["objective_met/3p/every_row"], met["objective_met/3p/twenty"]
    assert row.estimate < 0.4 and row.row["blind_spot"] and edges["objective_edge/3p/every_row"].verdict == "info"
    assert twenty.verdict == "problem" and not twenty.row["blind_spot"]


@pytest.mark.long
def test_trust_says_what_moves_and_by_how_much(three_players):
    moved = three_players.findings["with_strong_change_in_end_reason_share/3p/terraces"]
    assert moved.estimate == pytest.approx(-0.16, abs=0.04) and moved.row["large"]
    shown = three_players.chapters["trust"].highlights
    assert any(each.id.startswith("with_strong_change_in_end_reason") for each in shown)
    assert any(each.id.startswith("with_build_for") for each in shown)


def test_no_check_is_asked_of_each_majority_card_and_style(small_study):
    cells = small_study.findings.of("card_player_win_share") + small_study.findings.of("card_seat_win_share")
    assert len(cells) > 200 and {each.verdict for each in cells} == {"info"}
    assert [each.players for each in small_study.findings.of("strong_card_seat_spread")] == [2, 3, 4]


def test_an_unused_ending_is_no_problem_unless_asked_but_a_runaway_is(small_run):
    def full_board(**tolerance):
        return bq.endings(small_run, tolerance=tolerance).findings["end_reason_share/3p/board_full"].verdict

    assert (full_board(), full_board(ending=0.5)) == ("info", "problem")
    head_start = bq.simulate("balanced,balanced", 300, rules="published", set={"players.2.bonus_points": [0, 200]})
    settled = bq.tension(head_start).findings["left_when_settled/2p"]
    assert settled.verdict == "problem" and settled.estimate == pytest.approx((1 - 1 / head_start.games.rounds).mean())


def test_no_pool_of_players_settles_whether_luck_weighs_heavily(tmp_path):
    shares = []
    for pool in ("balanced,gourmet", "balanced,random"):
        design = Design(bq.rules(), load_players(pool), [2], 900, 1)
        (arm,) = claims.CLAIMS.declare(design)
        arm = replace(arm, experiments={claims.luck.LUCK: arm.experiments[claims.luck.LUCK]})
        boxed = bq.load(play_runs(list(arm.specs(tmp_path / pool)), Workers(1))[0].path)
        ruling = next(claims.rulings(claims.Evidence(boxed)))
        assert (ruling.claim, ruling.outcome) == ("luck", "depends")
        shares.append(ruling.figures.table.estimate.mean())
    assert shares[0] < 0.5 < shares[1]


def test_an_unbeaten_player_has_only_a_lower_bound():
    report = bq.tournament({"champion": "champion", "a": "random", "b": "random"}, 600, seats=2, jobs=1)
    rating = report.findings["rating/2p/champion"]
    assert (
        (rating.high, rating.low) == (np.inf, rating.estimate)
        and "at least" in rating.text
        and "or more" in rating.span
    )
    stored = json.loads((report.path / "findings.json").read_text(encoding="utf-8"))["findings"]
    assert next(each for each in stored if each["id"] == rating.id)["high"] is None


@pytest.mark.long
def test_a_bonus_is_found_again_once_a_rule_has_changed_for_another_table():
    """Extra cards suit four seats, but on top of the last round that three seats get, they favour the last."""
    locked = ["restaurants", "objectives", "rows", "pigeons", "players.3.bonus_*", "players.*.bonus_income"]
    targets = {"locked": locked, "objective": 9, "runaway": 0.9}
    report = bq.balance(
        seats=[3, 4], games=8000, changes=3, targets=targets, reference="champion", players="balanced,builder"
    )
    rules = bq.rules(report.path / "balanced.toml")
    assert rules.rules.end_timing == "finish_round"
    shares = bq.simulate(["champion"] * 4, 4000, rules=rules, seed=9).seats.groupby("seat")["win"].mean()
    assert shares.between(0.2, 0.3).all()


def test_sixty_deals_that_all_end_alike_do_not_show_that_wins_never_change():
    """Were one deal in 25 to change hands, sixty would still show none nearly one time in eleven."""
    same = pd.DataFrame({"win": [1.0, 0.0, 0.0] * 20})
    (row,) = paired({("crowd", 3): same}, same, "win", "pigeon").itertuples()
    assert row.estimate == 0 and row.low < -0.04 and 0.04 < row.high < 0.06


@pytest.mark.slow
def test_a_card_that_decides_games_is_listed_before_the_problems_that_it_causes():
    report = bq.study(games=1200, seats=4, set={"restaurants.gastronomique.income": 12}, jobs=1)
    assert problems(report)[0] == ("restaurant", "gastronomique") and ("seat", "0") in problems(report)
    assert "1. The restaurant Gastronomique is too strong" in pages(report.pdf)[0]
