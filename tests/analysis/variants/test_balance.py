import itertools
import json
from dataclasses import replace

import numpy as np
import pytest

import banquete as bq
from analysis.checks.estimates import broken
from analysis.checks.tolerances import Tolerances, load_tolerances
from analysis.stats.response_surface import ResponseSurface, likeness
from analysis.variants.brief import Brief
from tests.analysis.helpers import CHEAP
from tests.helpers import pages

LAX = {"seat": 0.3, "runaway": 1, "out_of_it": 1, "objective": 8}
CARDS = ["restaurants", "objectives", "pigeons", "rows", "majority_cards"]


def test_a_response_surface_finds_an_interaction_and_averages_out_the_noise():
    def truth(a, b):
        return 3 * a - 2 * b + 0.5 * a * b

    chance, kernels = np.random.default_rng(0), [likeness(np.arange(5.0)[:, None])] * 3
    levels = chance.integers(5, size=(60, 3))
    values = truth(levels[:, 0], levels[:, 1]) + chance.normal(size=60)
    surface = ResponseSurface(kernels, levels, values[:, None], np.ones((60, 1)))
    grid = np.array(list(itertools.product(range(5), repeat=3)))
    means, errors = surface.at(list(grid.T))
    misses = means[:, 0] - truth(grid[:, 0], grid[:, 1])
    assert np.sqrt((misses**2).mean()) < 0.5 and (np.abs(misses) < 3 * errors[:, 0]).mean() > 0.95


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
def test_an_impossible_brief_is_reported_first_and_nothing_is_broken():
    targets = {"rounds": [40, 45], "seat": 0.2, "locked": CARDS}
    report = bq.balance(rules="published", targets=targets, seats=3, games=600, **CHEAP)
    assert str(report).splitlines()[1].strip().startswith("The brief is not met. With 3 players, the number of rounds")
    drafts = report.tables["drafts"].pivot_table("verdict", "id", "draft", aggfunc="first")
    is_changed = (
        bq.rules(report.path / "balanced.toml").as_data() | {"name": "published"} != bq.rules("published").as_data()
    )
    assert list(drafts) == (["As printed", "Proposed"] if is_changed else ["As printed"])
    assert not ((drafts["As printed"] == "fine") & (drafts.iloc[:, -1] == "problem")).any()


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
        ("rounds=9", "rounds: give the shortest and the longest"),
        ("rounds=[9]", "rounds: give the shortest and the longest"),
        ('locked="rules.end_round"', "locked: should be a list in square brackets"),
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
