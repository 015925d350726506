"""A full study from the command to the PDF, at a small size."""

import json
import shutil

import pytest

import banquete as bq
from analysis.experiments import study_folder
from analysis.measures import measured_run
from tests.helpers import FEW_CARDS, SMALL, command, pages

SETTINGS = SMALL | {"restaurants.grill.points": 60}
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    settings = [word for key, value in SETTINGS.items() for word in ("--set", f"{key}={value}")]
    flags = ("--depth", "full", "--reference", "champion", "--games", 300, "--jobs", 1)
    result = command("study", *flags, "--out", folder, *settings)
    assert result.returncode == 0 and result.stdout.splitlines()[-1] == str(folder / "report.pdf"), result.stderr
    return folder


def test_every_experiment_is_played_recorded_and_told(folder):
    experiments = bq.load(folder).manifest["experiments"]
    assert sorted(experiments["objectives"]) == sorted(f"{name}/2p" for name in FEW_CARDS["objectives"])
    stored = json.loads((folder / "findings.json").read_text(encoding="utf-8"))
    tested = {each["id"].partition("/")[0] for each in stored["findings"] if each["basis"] == "experiment"}
    assert tested >= {"ladder", "objective_worth", "pigeon_worth", "card_worth", "ban_cost", "mixed_variance_share"}
    assert tested >= {"restaurant_strength", "route_win_share", "tip_trial", "with_search_change_in_mean_rounds"}
    text = " ".join(pages(folder / "report.pdf"))
    assert "Grill is too strong" in text and "points instead of 60 points" in text and "Without it" in text
    assert "play was tuned for it" in text
    assert "proposes a whole ruleset" in " ".join(text.split()) and "banquete balance" not in text
    assert "mirrored shapes allowed" in text and "How much is the deal, and how much the player?" in text
    assert "This takes experiments" not in text


def test_arms_are_found_by_the_manifest_and_not_by_their_folders_names(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "study")
    manifest = json.loads((copy / "manifest.json").read_text())
    shutil.copytree(copy / "experiments" / manifest["experiments"]["luck"]["none"], copy / "experiments/ladder-9")
    (copy / "experiments" / manifest["experiments"]["mixed"]["mixed"]).rename(copy / "experiments/elsewhere")
    manifest["experiments"]["mixed"]["mixed"] = "elsewhere"
    (copy / "manifest.json").write_text(json.dumps(manifest))
    assert bq.luck(copy).findings == bq.luck(folder).findings

    manifest["experiments"]["mixed"]["mixed"] = "../.."
    (copy / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(bq.InputError, match=r"experiments\.mixed\.mixed"):
        bq.luck(copy)


def test_a_missing_arm_is_not_passed_over(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "study")
    arm = bq.load(copy).manifest["experiments"]["objectives"]["north/2p"]
    shutil.rmtree(copy / "experiments" / arm)
    with pytest.raises(bq.InputError, match=arm):
        bq.objectives(copy)


@pytest.mark.parametrize(
    "name", ["strategies", "metagame", "seats", "objectives", "majorities", "endings", "tension", "board", "trust"]
)
def test_a_chapter_lists_its_measures_so_the_logs_are_read_once(small_run, monkeypatch, name):
    passes, logs = [], measured_run.Logs
    monkeypatch.setattr(measured_run.RunCache, "sums", lambda *_: None)
    monkeypatch.setattr(study_folder, "_last_opened", [])
    monkeypatch.setattr(measured_run, "Logs", lambda *given: passes.append(given) or logs(*given))
    getattr(bq, name)(small_run.path)
    assert len(passes) == 1


def test_a_full_study_has_one_reference_and_playtests_are_cited(tmp_path):
    (sheet := tmp_path / "ours.csv").write_text("Seat 1,Seat 2\n" + "200,180\n210,190\n" * 4)
    report = bq.study(set=SMALL, games=60, depth="full", players="balanced", playtests=sheet, jobs=1)
    route = bq.load(report.path / "experiments" / min(report.run.manifest["experiments"]["tuned_routes"].values()))
    assert report.run.players == ["expert"] and all("learned" in player for player in route.manifest["players"])
    assert report.findings["people_score/2p"].verdict == "problem"
    assert "The playtests in ours.csv give 8 finished games" in " ".join(pages(report.pdf))
    assert "playtest" not in {
        each["kind"] for each in json.loads((report.path / "findings.json").read_text())["problems"]
    }
