"""A full study from the command to the PDF, at a small size."""

import json
import shutil

import pytest

import banquete as bq
from analysis.measures import means
from tests.helpers import command, pages
from tests.promises.recording import KEPT, SMALL

SETTINGS = SMALL | {"restaurants.grill.points": 14}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    settings = [word for key, value in SETTINGS.items() for word in ("--set", f"{key}={value}")]
    result = command("study", "--depth", "full", "--games", 400, "--jobs", 1, "--out", folder, *settings)
    assert result.returncode == 0 and result.stdout.splitlines()[-1] == str(folder / "report.pdf"), result.stderr
    return folder


def test_every_experiment_is_played_recorded_and_told(folder):
    experiments = bq.load(folder).manifest["experiments"]
    assert sorted(experiments["objectives"]) == sorted(KEPT["objectives"])
    listed = {name for arms in experiments.values() for name in arms.values()}
    assert listed | {"balance"} == {path.name for path in (folder / "experiments").iterdir()}
    stored = json.loads((folder / "findings.json").read_text(encoding="utf-8"))
    tested = {each["id"].partition("/")[0] for each in stored["findings"] if each["basis"] == "experiment"}
    assert tested >= {"ladder", "objective_worth", "pigeon_worth", "card_worth", "ban_cost", "variance_share"}
    text = " ".join(pages(folder / "report.pdf"))
    assert "Grill scores too much" in text and "points on Grill instead of 14" in text
    assert "the other ruling on mirrored shapes" in text and "does luck weigh heavily" in text
    assert "This takes experiments" not in text


def test_arms_are_found_by_the_manifest_and_not_by_their_folders_names(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "study")
    shutil.copytree(copy / "experiments/objective-00", copy / "experiments/ladder-9")
    (copy / "experiments/strong").rename(copy / "experiments/elsewhere")
    manifest = json.loads((copy / "manifest.json").read_text())
    manifest["experiments"]["strong"]["strong"] = "elsewhere"
    (copy / "manifest.json").write_text(json.dumps(manifest))
    assert bq.luck(copy).findings == bq.luck(folder).findings

    manifest["experiments"]["strong"]["strong"] = "../.."
    (copy / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(bq.InputError, match="experiments is damaged"):
        bq.luck(copy)


def test_a_missing_arm_is_not_passed_over(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "study")
    shutil.rmtree(copy / "experiments/objective-01")
    with pytest.raises(bq.InputError, match="objective-01"):
        bq.objectives(copy)


@pytest.mark.parametrize(
    "name", ["strategies", "metagame", "seats", "objectives", "majorities", "endings", "tension", "board", "trust"]
)
def test_a_chapter_lists_its_measures_so_the_logs_are_read_once(small_run, monkeypatch, name):
    passes, stretches = [], means.stretches
    monkeypatch.setattr(means, "stretches", lambda runs: passes.append(runs) or stretches(runs))
    getattr(bq, name)(small_run.path)
    assert len(passes) == 1
