import json

import numpy as np
import pytest

import banquete as bq


def test_a_tournament_with_identical_players_and_one_who_never_wins():
    result = bq.tournament(["balanced", "balanced", "random"], 600, seats=2, rules="published", jobs=1)
    found = result.findings
    assert found["rating/2p/balanced"].estimate == pytest.approx(found["rating/2p/balanced (2)"].estimate, abs=60)
    assert found["rating/2p/random"].high < -300 and found["rating/2p/random"].low == -np.inf
    assert found["equilibrium_share/2p/balanced"].estimate == pytest.approx(0.5)
    assert result.run.seats.groupby(["player", "seat"], observed=True).size().nunique() == 1


def test_identical_players_share_the_mix_though_they_met_other_luck():
    found = bq.tournament(
        "balanced,balanced,random,blocker,champion,champion", 1200, rules="published", jobs=1
    ).findings
    shares = {each.subject["player"]: each.estimate for each in found.of("equilibrium_share")}
    assert shares == pytest.approx({"balanced": 0.5, "balanced (2)": 0.5, "blocker": 0})


def test_a_tournament_of_exact_ties():
    nothing_happens = {
        "rules.max_rounds": 1,
        "rules.actions_per_turn": 1,
        "rules.starting_hand": 0,
        "resources.coin": 0,
    }
    no_points = {f"objectives.{name}.points": 0 for name in bq.rules().objectives}
    found = bq.tournament("balanced,rusher,gourmet", 200, seats=2, set=nothing_happens | no_points, jobs=1).findings
    assert [each.estimate for each in found.of("rating")] == pytest.approx([0, 0, 0])
    assert [each.estimate for each in found.of("equilibrium_share")] == pytest.approx([1 / 3] * 3)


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
