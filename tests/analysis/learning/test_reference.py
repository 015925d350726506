"""Who passes a study's verdicts, and the expert's say on those of a weaker player."""

import json

import pytest

import banquete as bq
from analysis.experiments.design import Design
from analysis.experiments.store import RunStore
from analysis.learning.reference import contested
from banquete._players import load_player
from tests.helpers import SMALL, pages


@pytest.mark.parametrize(
    ("holder", "challenger", "winner"),
    [
        ("champion", "expert", "expert"),
        ("expert", "champion", "expert"),
        ("balanced", "balanced(deck=0.01)", "balanced"),
    ],
)
def test_only_a_clearly_stronger_player_takes_the_references_place(tmp_path, holder, challenger, winner):
    players = {"reference": load_player(holder), "challenger": load_player(challenger)}
    design = contested(Design(bq.rules("published"), [], [2], 10, 1, **players), RunStore(tmp_path))
    assert (design.reference.name, design.challenger) == (winner, None)


def test_champion_stays_the_reference_of_a_variant_too_far_from_what_the_expert_learned(tmp_path):
    players = {"reference": load_player("champion"), "challenger": load_player("expert")}
    design = contested(Design(bq.rules(set=SMALL), [], [2], 10, 1, **players), RunStore(tmp_path))
    assert design.reference.name == "champion"


@pytest.mark.slow
def test_experts_confirm_a_real_fault_and_clear_one_that_is_only_the_references():
    settings = SMALL | {"restaurants.grill.points": 60, "objectives.north.points": 40, "players.2.end_restaurants": 6}
    del settings["objectives.west"]
    settings["objectives.every_row"] = False  # no restaurant is left for one of the rows
    blind = "champion(keep_crowd=1000)"  # it hoards that pigeon until its last turn
    report = bq.study(set=settings, games=6000, players="balanced", reference=blind, tolerance={"dead": 0.3}, jobs=1)
    listed = json.loads((report.path / "findings.json").read_text(encoding="utf-8"))["problems"]
    doubted = {each["subject"]: "goes away" in each["text"] for each in listed}
    assert (doubted["crowd"], doubted["grill"], doubted["north"]) == (True, False, False)
    assert report.findings["strong_pigeon_taken/2p/crowd"].high < 0.3
    assert report.findings["expert_pigeon_taken/2p/crowd"].low > 0.3
    assert 20 < report.findings["expert_objective_edge/2p/north"].estimate < 45
    assert "shows too" in " ".join(pages(report.pdf))
