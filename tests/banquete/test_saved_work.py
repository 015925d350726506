"""Tuning resumes exactly, and no command overwrites an edit or goes by file times."""

import json
import os
import shutil
import tomllib

import numpy as np
import pytest

import banquete as bq
from analysis.learning.tuning import Tuning
from tests.helpers import command

TUNING = {"games": 3840, "seats": 2, "against": "balanced", "jobs": 1, "set": {"rules.max_rounds": 8}}


def weights(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))["when"][0]["weights"]


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    path = tmp_path_factory.mktemp("tuned") / "t.toml"
    bq.tune(out=path, **TUNING)
    return path


def test_a_tune_that_is_resumed_on_another_machine_is_the_uninterrupted_one(tuned, tmp_path, monkeypatch):
    fitnesses, eigh, played = Tuning._fitnesses, np.linalg.eigh, []

    def counted(self, workers, generation, *more):
        played.append(generation)
        if played == [0, 1, 2]:
            raise KeyboardInterrupt
        return fitnesses(self, workers, generation, *more)

    def other_eigh(matrix):
        values, vectors = eigh(matrix)
        return values, vectors * np.resize([1, -1, -1], len(values))

    monkeypatch.setattr(Tuning, "_fitnesses", counted)
    with pytest.raises(KeyboardInterrupt):
        bq.tune(out=tmp_path / "t.toml", **TUNING)
    monkeypatch.setattr(np.linalg, "eigh", other_eigh)
    bq.tune(out=tmp_path / "t.toml", **TUNING)
    assert played == [0, 1, 2, 2] and weights(tmp_path / "t.toml") == weights(tuned)


@pytest.mark.slow
def test_the_command_tunes_as_the_function_does_with_other_threads(tuned, tmp_path):
    line = "tune --games 3840 --seats 2 --against balanced --jobs 1 --set rules.max_rounds=8 --out t.toml"
    command(*line.split(), cwd=tmp_path, env=os.environ | {"OPENBLAS_NUM_THREADS": "2"})
    assert (tmp_path / "t.toml").read_bytes() == tuned.read_bytes()


def test_tuning_again_keeps_edits(tuned, tmp_path, caplog):
    path = shutil.copytree(tuned.parent, tmp_path / "copy") / "t.toml"
    old = weights(path)
    edited = path.read_text().replace(f"\npigeon = {old['pigeon']}\n", "\npigeon = 9.5  # mine\n") + "# the end\n"
    path.write_text(edited)
    bq.tune(out=path, **TUNING)
    assert path.read_text() == edited and "keeps your edits to pigeon" in caplog.text
    bq.tune(out=path, **TUNING | {"games": 1280})
    assert "pigeon = 9.5  # mine" in path.read_text() and sum(old[key] != weights(path)[key] for key in old) > 20


def test_a_copied_run_exports_what_its_report_says(tmp_path):
    run = bq.simulate(["balanced"] * 2, 200, jobs=1)
    bq.report(run, lang="es", tolerance={"seat": 0.4})
    copy = shutil.copytree(run.path, tmp_path / "copy", copy_function=shutil.copyfile)
    os.utime(copy / "findings.json", (0, 0))
    bq.export(run), bq.export(copy)
    text = (copy / "export/findings.csv").read_text(encoding="utf-8-sig")
    assert text == (run.path / "export/findings.csv").read_text(encoding="utf-8-sig") and "puesto" in text

    bq.export(bq.simulate(["balanced"] * 2, 300, out=copy, jobs=1))
    text = (copy / "export/findings.csv").read_text(encoding="utf-8-sig")
    assert ",300," in text and "puesto" in text

    (copy / "export/seats.csv").write_text("my notes")
    assert copy / "export/seats-2.csv" in bq.export(copy) and (copy / "export/seats.csv").read_text() == "my notes"


def test_an_edited_record_or_ruleset_is_kept(small_run, tmp_path):
    (tmp_path / "game.json").write_text("my notes")
    bq.replay(small_run, 0, record=tmp_path / "game.json")
    assert (tmp_path / "game-2.json").read_text() == "my notes" and json.loads((tmp_path / "game.json").read_text())
    (tmp_path / "mine.toml").write_text("# my notes")
    with pytest.raises(bq.InputError):
        bq.rules(new=tmp_path / "mine.toml")
    assert (tmp_path / "mine.toml").read_text() == "# my notes"


@pytest.mark.slow
def test_balance_names_the_file_that_it_wrote_beside_an_edited_one(tmp_path):
    (brief := tmp_path / "brief.toml").write_text('locked = ["rules", "players", "objectives"]')
    out = bq.balance(games=60, seats=2, jobs=1, targets=brief, out=tmp_path / "out").path
    (out / "balanced.toml").write_text("# my notes")
    line = ["balance", "--games", 60, "--seats", 2, "--jobs", 1, "--targets", brief, "--out", out]
    assert str(out / "balanced-2.toml") in command(*line).stdout.splitlines()
    assert (out / "balanced.toml").read_text() == "# my notes" and bq.rules(out / "balanced-2.toml")
