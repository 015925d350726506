import json
from dataclasses import replace

import pytest

import banquete as bq
from analysis.checks.estimates import broken
from analysis.checks.tolerances import Tolerances, load_tolerances
from analysis.levers.brief import Brief
from tests.analysis.helpers import CHEAP
from tests.helpers import pages

LAX = {"seat": 0.3, "runaway": 1, "out_of_it": 1, "objective": 8}
CARDS = ["restaurants", "objectives", "pigeons", "rows", "majority_cards"]


def test_only_what_the_designer_states_is_a_limit():
    assert Brief.of(load_tolerances({"seat": 0.02, "locked": ["rules.*"]})).stated == {"seat"}
    assert Brief.of(load_tolerances(None)).stated == Brief.of(Tolerances()).stated == set()


@pytest.mark.parametrize(
    ("before", "verdict", "is_broken"),
    [(-1, "fine", True), (-2.7, "inconclusive", True), (-3.8, "inconclusive", False), (-4, "problem", False)],
)
def test_a_change_breaks_only_a_card_that_was_within_its_tolerance(small_study, before, verdict, is_broken):
    def edge(value, verdict):
        card = small_study.findings["objective_edge/4p/quarters"]
        interval = {"estimate": value, "low": value - 0.5, "high": value + 0.5, "deals": 1000}
        return replace(card, **interval, verdict=verdict, severity=(abs(value) - 3) / 3)

    assert bool(broken([edge(before, verdict)], [edge(-6, "problem")])) == is_broken


@pytest.mark.slow
def test_a_brief_is_met_with_the_last_round_locked_and_each_change_is_explained():
    targets = {"seat": 0.05, "rounds": [8.4, 9.6], "locked": ["rules.end_round"]}
    report = bq.balance(targets=targets, seats=3, games=1200, **CHEAP)
    rules = bq.rules(report.path / "balanced.toml")
    run = bq.simulate(["champion"] * 3, 3000, rules=rules, seed=99, jobs=1)
    assert 8.4 < run.games.rounds.mean() < 9.6
    assert (run.seats.groupby("seat").win.mean() - 1 / 3).abs().max() < 0.06
    bonuses = [each for kind, each in rules.table(3) if "bonus" in kind and any(each)]
    assert len(bonuses) <= 1 and all(list(each) == sorted(each) for each in bonuses)
    proposal = report.tables["proposal"].set_index("key")
    assert "the number of rounds is 1" in proposal.without_it["players.3.end_restaurants"]
    assert not rules.rules.end_round and "The brief is met" in pages(report.pdf)[0]


@pytest.mark.slow
def test_an_impossible_brief_is_reported_first_with_whatever_it_breaks():
    targets = {"rounds": [40, 45], "seat": 0.2, "locked": CARDS}
    report = bq.balance(rules="published", targets=targets, seats=3, games=600, **CHEAP)
    assert (
        str(report)
        .splitlines()[1]
        .strip()
        .startswith("The brief is not met. With 3 strong players, the number of rounds")
    )
    drafts = report.tables["drafts"].pivot_table("verdict", "id", "draft", aggfunc="first")
    is_changed = (
        bq.rules(report.path / "balanced.toml").as_data() | {"name": "published"} != bq.rules("published").as_data()
    )
    assert ("Proposed" in drafts) == is_changed
    spoiled = (drafts["As printed"] == "fine") & (drafts.get("Proposed", "") == "problem")
    assert not spoiled.any() or "it makes a new problem" in " ".join(str(report).split())


@pytest.mark.slow
def test_a_planted_number_comes_back_within_the_limit_on_keys():
    planted = {"restaurants.grill.points": 60}
    report = bq.balance(rules="published", set=planted, targets=LAX, games=1200, seats=3, changes=1, **CHEAP)
    (change,) = json.loads((report.path / "proposal.json").read_text())["changes"]
    assert change["key"] == "restaurants.grill.points" and change["new"] < 12
    assert bq.rules(report.path / "balanced.toml").restaurants["grill"].points == change["new"]


@pytest.mark.slow
def test_balance_leaves_locked_numbers_and_says_what_is_left():
    targets = LAX | {"locked": ["restaurants.*", "rules", "players"]}
    result = bq.balance(
        rules="published", set={"restaurants.grill.points": 60}, targets=targets, games=600, seats=3, **CHEAP
    )
    assert bq.rules(result.path / "balanced.toml").restaurants["grill"].points == 60
    assert "Grill is too strong" in " ".join(str(result).split())


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("rounds=9", "rounds: give the least and the most"),
        ("rounds=[9]", "rounds: give the least and the most"),
        ('locked="rules.end_round"', "locked: should be a list in square brackets"),
        ("audience=[experts]", "audience.*'strong' or 'middling'"),
        ("close_finish=0.3", "close_finish: give the least and the most"),
    ],
)
def test_a_mistyped_brief_says_what_to_write(target, cause):
    with pytest.raises(bq.InputError, match=cause):
        bq.balance(targets=target)


@pytest.mark.slow
def test_the_default_reference_meets_a_brief_at_every_table_size(without_pdf):
    targets = LAX | {"rounds": [8, 9.2], "reach": 0, "tied": 1, "locked": CARDS}
    report = bq.balance(targets=targets, games=600, jobs=1)
    assert report.run.players == ["expert"] and "The brief is met" in str(report), str(report)
    for count in (2, 3, 4):
        run = bq.simulate(["expert"] * count, 200, rules=report.path / "balanced.toml", seed=99, jobs=1)
        assert 7.8 < run.games.rounds.mean() < 9.4


@pytest.mark.slow
def test_a_last_round_alone_meets_a_brief_for_two(without_pdf):
    report = bq.balance(seats=2, games=800, set={"rules.end_round": 6}, targets="rounds=[8,10]", jobs=1)
    assert report.tables["proposal"][["key", "new"]].to_numpy().tolist() == [["rules.end_round", 9]]
    assert "The brief is met with one change" in " ".join(str(report).split())
    assert str(report).endswith(f"banquete prototype --rules {report.path / 'balanced.toml'}")


@pytest.mark.slow
def test_a_brief_for_ordinary_players_is_met_among_them_and_any_figure_can_be_a_target(without_pdf):
    targets = {"audience": ["middling", "strong"], "seat": 0.05, "minutes": [30, 36], "mean_score/2p": [0, 150]}
    report = bq.balance(targets=targets | {"locked": CARDS}, seats=2, games=1200, **CHEAP)
    assert "The brief is met" in str(report), str(report)
    for player in ("champion", "balanced"):
        run = bq.simulate([player] * 2, 2000, rules=report.path / "balanced.toml", seed=99, jobs=1)
        assert abs(run.seats.query("seat == 0").win.mean() - 0.5) < 0.06
    assert 30 < run.games.decisions.mean() * 10.8 / 60 < 36
    assert report.findings["proposed_middling_mean_score/2p"].estimate < 150
