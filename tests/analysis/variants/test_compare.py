import re

import pytest

import banquete as bq
from analysis.checks.tolerances import Tolerances
from analysis.variants import compare
from banquete._players import load_players
from sims.runs.plan import Plan, derived_seed
from sims.runs.workers import Workers
from tests.analysis.helpers import CHEAP, QUICK, problems
from tests.helpers import SMALL, pages


def test_a_ruleset_compared_with_itself_differs_by_exactly_nothing():
    report = bq.compare("published", "published", games=300, **QUICK)
    findings = [each for each in report.findings if each.id.startswith("change_in_")]
    assert not report.tables["drafts"].moved.any() and "None is clearly healthier" in str(report)
    assert len(findings) > 60
    assert {(each.estimate, each.low, each.high) for each in findings} == {(0, 0, 0)}


def test_a_change_is_found_with_the_paired_interval():
    result = bq.compare("published", set={"players.3.bonus_points": [0, 0, 10]}, games=900, **QUICK)
    before, after = (bq.load(result.path / arm) for arm in ("before", "after"))
    change = (after.seats.win - before.seats.win)[after.seats.seat == 2].groupby(after.seats.game // 3).mean()
    row = result.tables["change_in_seat_win_share"].iloc[2]
    assert (row.estimate, row.error) == pytest.approx((change.mean(), change.sem()))
    assert row.moved and row.error < row.unpaired_error
    text = " ".join(pages(result.pdf))
    assert "0/0/10 with 3 players" in text and "times as many games" in text


@pytest.mark.parametrize("precision", [None, 0.09])
@pytest.mark.slow
def test_other_deals_seldom_raise_a_false_alarm(tmp_path, monkeypatch, precision):
    monkeypatch.setattr(compare, "_FIRST_LOOK", 100)
    alarms = 0
    for seed in range(20):
        lineup = load_players("balanced,random")
        plans = [Plan.of_lineups(bq.rules("published"), [lineup], each) for each in (seed, derived_seed(seed, 4))]
        (played,) = compare.play_comparisons(
            plans, 1600 if precision else 200, precision, tmp_path / str(seed), Workers(1)
        )
        alarms += any(table.moved.any() for table in played.changes(compare.COMPARED).values())
        assert not precision or compare.half_width(played) <= precision or len(played.before.run) == 1600
    assert alarms <= 2


@pytest.mark.slow
def test_drafts_stand_side_by_side_and_a_further_one_alone_is_played(tmp_path):
    drafts = []
    for name, text in {
        "tilted": "players.2.bonus_points = [40, 0]",
        "fair": "rules.end_timing = 'finish_round'",
    }.items():
        drafts.append(tmp_path / f"{name}.toml")
        drafts[-1].write_text(f'extends = "banquete"\n{text}')
    shared = {"games": 1200, "seats": 2, "reference": "champion", "jobs": 1, "out": tmp_path / "{id}"}
    two = bq.compare("banquete", drafts[0], **shared)
    played = {path: path.stat().st_mtime_ns for path in two.path.rglob("*.parquet")}
    three = bq.compare("banquete", *drafts, **shared)
    assert three.path == two.path and all(path.stat().st_mtime_ns == then for path, then in played.items())
    seats = three.tables["drafts"].query("id == 'seat_win_share/2p/0'").set_index("draft")
    own = bq.simulate(["champion"] * 2, 1200, rules=drafts[1], jobs=1).seats.query("seat == 0").win.mean()
    assert seats.estimate["fair.toml"] == pytest.approx(own) and seats.moved.tolist() == [False, True, True]
    text = " ".join(pages(three.pdf)[0].split())
    assert "The healthiest is fair.toml" in text and "Players out of it" in text and "worse" in text


def test_two_players_are_compared_in_the_same_seats():
    result = bq.compare("random", "balanced", players="rusher,gourmet", games=150, jobs=1)
    assert result.findings["change_in_player_win_share/3p/candidate"].low > 0.2


@pytest.mark.parametrize(
    "keys", ["players.3.end_restaurants=5..9:4", ["players.3.end_restaurants=5,9", "rules.build_for=own,any"]]
)
def test_a_sweep_shows_the_trend(keys):
    table = bq.sweep(keys, games=90, **QUICK).tables["mean_rounds"]
    rounds = table.groupby("players.3.end_restaurants").estimate.mean()
    assert rounds[9] > rounds[5] + 1


KIOSK = {"copies": 2, "row": "small", "length": 2, "income": 6, "points": 2, "cost": ["bread", "cheese"]}


@pytest.mark.slow
def test_compare_names_a_new_card_that_is_too_strong_and_the_number_that_is_fair():
    report = bq.compare(set={"restaurants.kiosk": KIOSK}, seats=4, games=3000)
    assert problems(report) == [("restaurant", "kiosk")] and "Kiosk is too strong" in pages(report.pdf)[0]
    assert "On “Kiosk”, print 0 income instead of 6 income" in " ".join(pages(report.pdf)[0].split())
    assert report.tables["fair_numbers"].to_numpy().tolist() == [["restaurants.kiosk.income", 6, 0]]
    assert report.findings["at_fair_number_restaurant_gap/4p/kiosk"].estimate < Tolerances().peer


@pytest.mark.slow
def test_of_two_drafts_with_one_broken_card_the_milder_is_healthier():
    """The first prints the card as the second does, so only the third differs from it."""
    drafts = [bq.rules(set=SMALL | {"restaurants.grill.points": points}) for points in (45, 45, 25)]
    report = bq.compare(*drafts, games=600, **CHEAP)
    gaps = report.tables["drafts"].query("id == 'restaurant_gap/2p/grill'")
    assert gaps.verdict.tolist() == ["problem"] * 3 and gaps.estimate.is_monotonic_decreasing
    best = re.search(r"(?:The healthiest is|still wrong with) (banquete \(\d\))", " ".join(str(report).split()))
    assert best[1] == gaps.draft.iloc[-1]


def test_a_table_that_only_one_draft_has_is_played_and_told():
    five = {"players.5": bq.rules().as_data()["players"]["4"] | {"majority_points": [12, 8, 4, 2, 0]}}
    five["players.5"] |= dict.fromkeys(("bonus_points", "bonus_cards", "bonus_income"), [0] * 5)
    report = bq.compare(set=five, games=400, **CHEAP)
    drafts = report.tables["drafts"]
    assert drafts.query("players == 5").draft.unique().tolist() == [drafts.draft.iloc[-1]]
    assert drafts.query("id == 'mean_rounds/5p'").estimate.item() > 5
    text = " ".join(pages(report.pdf)[0].split())
    assert "can also be played by 5" in text and "not tested" in text


def test_a_much_longer_game_is_not_called_fine():
    report = bq.compare(bq.rules(set=SMALL), set={"players.2.end_restaurants": 7}, games=200, **CHEAP)
    lengths = report.tables["drafts"].query("id == 'mean_rounds/2p'").estimate.tolist()
    assert lengths[1] > 1.3 * lengths[0]
    text = " ".join(pages(report.pdf)[0].split())
    assert "is a much longer game" in text and text.count("much longer") == 2  # and in the scorecard
