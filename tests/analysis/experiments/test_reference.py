"""One reference passes every verdict and gives all advice: `expert`, unless `champion` is shown to be stronger."""

import json

import numpy as np
import pytest

import banquete as bq
from analysis.experiments import reference
from analysis.experiments.reference import reference_for
from tests.helpers import SMALL, seen_by


@pytest.fixture
def contest(monkeypatch):
    """Sets the expert's share of the wins at each table size, give or take 0.01."""

    def set_shares(shares):
        def wins(plan, deals):
            return shares[plan.counts[0]] + np.resize([-0.15, 0.15], len(deals))

        monkeypatch.setattr("sims.runs.batches.wins_of_first", wins)

    reference._is_champion_stronger.cache_clear()
    yield set_shares
    reference._is_champion_stronger.cache_clear()


@pytest.mark.parametrize(
    ("shares", "winner"),
    [
        ({2: 0.6, 4: 0.4}, "expert"),
        ({2: 0.49, 4: 0.25}, "expert"),
        ({2: 0.45, 4: 0.4}, "expert"),
        ({2: 0.4, 4: 0.26}, "champion"),
    ],
)
def test_champion_must_be_clearly_the_stronger_over_all_tables(contest, shares, winner):
    contest(shares)
    assert reference_for([bq.rules(set="rules.hand_limit=6")], [2, 4]).name == winner


def test_the_expert_wins_the_real_contest_on_a_small_variant():
    assert reference_for([bq.rules(set=SMALL)], [2]).name == "expert"


def players_of(report):
    findings = json.loads((report.path / "findings.json").read_text(encoding="utf-8"))["findings"]
    return {each["id"]: each["played_by"] for each in findings}


@pytest.mark.parametrize(("share", "name"), [(0.7, "expert"), (0.3, "champion")])
def test_compare_sweep_and_advise_all_use_it(contest, share, name):
    contest({2: share})
    rules, shared = bq.rules(set=SMALL), {"games": 40, "jobs": 1}
    for report in (
        bq.compare(rules, set="rules.hand_limit=6", **shared),
        bq.sweep("rules.hand_limit=5,6", rules=rules, **shared),
    ):
        assert report.run.players == [name] and set(map(tuple, players_of(report).values())) == {(name,)}
    record = bq.simulate("balanced,balanced", 1, rules=rules).game(0).record
    assert f"if the {name} plays every seat" in str(bq.advise(seen_by(record, 0, 2), rollouts=30))


def test_others_can_be_named():
    shared = {"games": 40, "jobs": 1, "rules": bq.rules(set=SMALL)}
    assert bq.sweep("rules.hand_limit=5,6", reference="champion", **shared).run.players == ["champion"]
    assert bq.sweep("rules.hand_limit=5,6", players="rusher,gourmet", **shared).run.players == ["rusher", "gourmet"]


def test_each_finding_of_a_study_names_its_players(small_study):
    players = players_of(small_study)
    assert players["strong_seat_win_share/4p/0"] == players["objective_edge/4p/north"] == ["expert"]
    assert players["seat_win_share/4p/0"] == small_study.run.players and all(players.values())
    assert not [key for key in players if key.startswith(("expert_", "with_expert_", "middling_"))]
