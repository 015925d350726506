"""A run outlives an edit that changes no game, and an edit that changes one does not pass unnoticed."""

import os
import shutil
import subprocess
import sys

import pytest

import banquete as bq
from sims import behaviour
from tests.helpers import ROOT, assert_same_tables, command


def edited_copy(folder, file, old, new):
    for name in ("sims", "analysis", "reports", "banquete", "tests"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    text = (folder / file).read_text(encoding="utf-8")
    assert old in text
    (folder / file).write_text(text.replace(old, new), encoding="utf-8")
    settings = {"PYTHONPATH": str(folder)}
    if "@kernel" in text:  # any other edit can use what is already compiled
        settings["BANQUETE_CACHE"] = str(folder / "cache")
    return {"cwd": folder, "env": os.environ | settings}


def test_a_new_comment_in_a_kernel_leaves_a_run_resumable(tmp_path):
    copy = edited_copy(tmp_path, "sims/engine/step.py", "@shared\ndef step", "# A remark.\n@shared\ndef step")
    copy["env"]["NUMBA_DISABLE_JIT"] = "1"  # one game is played sooner than compiled
    bq.simulate("random,random", 1, out=tmp_path / "run")
    result = command("simulate", "--players", "random,random", "--games", 2, "--out", "run", **copy)
    assert result.returncode == 0, result.stderr
    assert_same_tables(tmp_path / "run", bq.simulate("random,random", 2).path)


def test_a_raised_version_extends_no_older_run(tmp_path, monkeypatch):
    bq.simulate("random,random", 1, out=tmp_path)
    monkeypatch.setattr(behaviour, "BEHAVIOUR", behaviour.BEHAVIOUR + 1)
    with pytest.raises(bq.InputError, match="another version of the engine"):
        bq.simulate("random,random", 2, out=tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    "edit",
    [
        ("sims/rules/printed/pigeons.toml", "covers = 2", "covers = 1"),
        ("sims/rules/schema.py", "points * taken if rules", "points * taken + (taken > 9) if rules"),
        ("sims/runs/deals.py", "spawn_key=(index,", "spawn_key=(index + 1,"),
        ("sims/players/compiled/spending.py", "w.keep_coin * ", "1.1 * w.keep_coin * "),
    ],
    ids=["a rule", "a tile's score", "the deals' seeds", "a weight's meaning"],
)
def test_an_edit_that_changes_games_fails_the_golden_games(tmp_path, edit):
    line = [sys.executable, "-m", "pytest", "-qx", "tests/sims/test_golden_games.py", "-k", "champion"]
    result = subprocess.run(line, capture_output=True, text=True, **edited_copy(tmp_path, *edit))
    assert result.returncode == 1 and "raise BEHAVIOUR" in result.stdout
