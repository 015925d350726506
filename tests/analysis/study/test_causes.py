"""A study finds what causes its problems, and tells those with a common cause as one."""

import json

import pytest

import banquete as bq
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.experiment import STRONG_PLAY, examine
from analysis.experiments.store import RunStore
from analysis.study.causes import CAUSES, causes_of, problems_of_play
from reports.chapters.contents import write_chapters
from sims.players.player import Player
from tests.helpers import pages


def studied(folder, settings, count=3, **tolerances):
    design = Design(bq.rules("published", set=settings), (), [count], 3000, 1, reference=Player.of_style("champion"))
    return examine(design, (STRONG_PLAY, CAUSES), Tolerances(**tolerances), RunStore(folder), "Testing")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "value", "kind"),
    [("players.3.bonus_income", [0, 0, 3], "seat"), ("players.3.majority_points", [90, 30, 0], "majority")],
)
def test_a_planted_key_is_the_first_cause_and_an_idle_edit_is_none(tmp_path, key, value, kind):
    study = studied(tmp_path, {key: value, "rules.max_rounds": 90})
    (problem,) = [problem for problem in problems_of_play(study) if problem[0].kind == kind]
    causes = causes_of(study, problem)
    assert list(causes[0].changes) == [key]
    assert not any("rules.max_rounds" in cause.changes for cause in causes)


@pytest.mark.slow
def test_a_study_offers_a_rule_for_a_length_that_was_asked_for(tmp_path):
    study = studied(tmp_path, {}, rounds=(6, 8.4), seat=0.3, runaway=1, out_of_it=1)
    chapter = write_chapters(study, "en", ["levers"])["levers"]
    diagnosis = chapter.diagnoses["length", "all"]
    assert diagnosis.causes[0].keys in (["rules.end_round"], ["players.3.end_restaurants"])
    assert 6 < chapter.findings[diagnosis.causes[0].finding].estimate < 8.4
    levers = chapter.tables["levers"].query("figure == 'mean_rounds'").set_index(["lever", "way"])
    assert levers.high["players.3.end_restaurants", "down"] < 0 and not levers.matters["rules.mirror_shapes", "true"]


@pytest.mark.slow
def test_the_default_game_is_told_as_a_race():
    report = bq.study(seats=4, games=6000, reference="champion", players="balanced", jobs=1)
    first, *others = json.loads((report.path / "findings.json").read_text(encoding="utf-8"))["problems"]
    assert (first["kind"], first["subject"]) == ("race", "brasserie+gastronomique")
    assert "copies" in first["causes"][0]["keys"][0]
    seats = next(problem for problem in others if problem["kind"] == "seat")
    assert ["rules.end_timing"] in [cause["keys"] for cause in seats["causes"]]
    for problem in (first, *others):
        assert all(report.findings[cause["finding"]] for cause in problem["causes"])

    page = pages(report.pdf)[0]
    assert page.index("The game is a race for Brasserie and Gastronomique") < page.index("The game's health")
    assert "the sudden end" in page and "a race for Brasserie" in page.partition("The game's health")[2]
    assert report.findings["race_ban/4p/brasserie+gastronomique"].high < 0.75
    assert bq.levers(report.path).tables["levers"].equals(report.tables["levers"])


def test_the_published_game_has_no_race(small_study):
    races = small_study.findings.of("race")
    assert races and not races.problems
