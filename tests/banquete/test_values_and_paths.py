"""NumPy's and pandas' values work where plain ones do, and so does any legal path."""

import csv
import errno
import itertools
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import banquete as bq
from sims.files import locks
from sims.files.output import write_whole
from sims.runs.workers import Workers
from tests.helpers import ROOT, assert_same_tables, command

PAIR = ["balanced", "random"]


def test_numpy_and_pandas_values():
    settings = {"rules.hand_limit": np.int8(8), "players.2.bonus_points": np.arange(2), "rules.mirror_shapes": np.True_}
    run = bq.simulate(np.array(PAIR), np.int64(4), seed=np.uint32(7), set=pd.Series(settings), jobs=np.int64(1))
    plain = {"rules.hand_limit": 8, "players.2.bonus_points": [0, 1], "rules.mirror_shapes": True}
    same = bq.simulate(pd.Series(PAIR), 4.0, seed=7, set=plain, jobs=1)
    assert_same_tables(run.path, same.path)
    assert run.ruleset == same.ruleset and run.game(np.int64(3)).record == same.game(3).record
    frame = pd.DataFrame(bq.rules().as_data()["restaurants"]).T
    assert bq.rules({"extends": "banquete", "restaurants": frame}).restaurants == bq.rules().restaurants


@pytest.mark.parametrize("seats", [np.array([2]), np.int64(2)])
def test_a_sweep_over_an_array_or_a_lone_value(seats):
    one = bq.sweep({"rules.hand_limit": np.arange(6, 8)}, seats=seats, games=8, players="balanced", jobs=1)
    assert one.findings == bq.sweep("rules.hand_limit=6,7", seats=2, games=8, players="balanced", jobs=1).findings
    with pytest.raises(bq.InputError, match="a sweep needs two values"):
        bq.sweep({"rules.hand_limit": np.int64(6)}, seats=seats)


@pytest.mark.parametrize("name", ["prueba-10:30", "a b#c%20?*[1]", "players=4", "_ñ", os.fsdecode(b"caf\xe9")])
def test_any_legal_folder(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    bq.simulate(PAIR, 4, out=name, jobs=1)
    assert len(bq.load(name).seats) == 8 and bq.seats(name).findings and os.listdir() == [name]


def test_a_tilde_is_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    bq.rules(new="~/m.toml")
    (tmp_path / "t.toml").write_text("seat = 0.1")
    (tmp_path / "p.py").write_text("def play(view, moves):\n    return moves[0]")
    bq.simulate(["~/p.py:play", "balanced"], 2, rules="~/m.toml", out="~/r", jobs=1)
    bq.replay("~/r", 0, record="~/g.json", html="~/g.html"), bq.replay("~/g.json")
    bq.seats("~/r", tolerance="~/t.toml"), bq.export("~/r", out="~/e")
    assert len(bq.load("~/r")) == 2
    assert {"m.toml", "r", "g.json", "g.html", "e", "~"} - set(os.listdir()) == {"~"}


def test_a_printed_command_can_be_pasted(tmp_path):
    rules = tmp_path / "my rules.toml"
    bq.rules(new=rules)
    run = bq.simulate(PAIR, 4, rules=rules, set={"players.2.bonus_points": [0, 1]}, out=tmp_path / "my run", jobs=1)
    whole = shutil.copytree(run.path, tmp_path / "whole")
    next((run.path / "seats").iterdir()).unlink()
    with pytest.raises(bq.InputError) as refusal:
        bq.report(run.path)
    repair = command(*shlex.split(re.search("banquete (.*)", str(refusal.value))[1]), cwd=whole)
    assert_same_tables(run.path, whole)
    assert shlex.split(re.search("For more: banquete (.*)", repair.stdout)[1]) == ["report", str(run.path)]


@pytest.mark.slow
def test_a_minus_sign_survives_a_narrow_encoding(small_run):
    text = command("replay", small_run.path, "--game", 0, env=os.environ | {"PYTHONIOENCODING": "utf-8"}).stdout
    script = "from banquete import cli; cli.app = lambda: print('−13.0 ñ'); cli.main()"
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert subprocess.check_output([sys.executable, "-c", script], env=narrow) == "-13.0 ñ\n".encode("cp1252")
    assert command("replay", small_run.path, "--game", 0, env=narrow, encoding="cp1252").stdout.count(
        "?"
    ) == text.count("?")


def test_whole_numbers_with_gaps_stay_whole(tmp_path):
    run = bq.simulate(["balanced"] * 2, 20, jobs=1)
    gappy = [column for column in run.objectives if run.objectives[column].isna().any()]
    assert gappy and all(pd.api.types.is_integer_dtype(run.objectives[column]) for column in gappy)
    bq.export(run)
    with (run.path / "export/objectives.csv").open(encoding="utf-8-sig") as file:
        cells = {row[column] for row in csv.DictReader(file) for column in gappy}
    assert "" in cells and all(map(str.isdecimal, cells - {""}))


def test_a_disk_that_refuses_locks(monkeypatch, caplog):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", refuse)
    assert len(bq.simulate(PAIR, 2, jobs=1)) == 2 and "This disk refuses locks" in caplog.text


def test_a_disk_that_refuses_locks_on_windows(monkeypatch, tmp_path):
    def refuse(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(locks, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(locking=refuse, LK_NBLCK=2))
    with locks.locked(tmp_path / ".lock", wait=False):
        assert not (tmp_path / ".lock").exists()


@pytest.mark.parametrize(("refusals", "content"), [(2, "new"), (99, "old")])
def test_a_file_that_another_program_has_open_is_waited_for(monkeypatch, tmp_path, refusals, content):
    """Windows refuses to replace such a file."""
    tries, replace = itertools.count(), os.replace

    def busy(new, old):
        if next(tries) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(new, old)

    (path := tmp_path / "file").write_text("old")
    monkeypatch.setattr("os.replace", busy)
    with pytest.raises(bq.BanqueteError, match="close any program") if content == "old" else nullcontext():
        write_whole(path, "new")
    assert path.read_text() == content and list(tmp_path.iterdir()) == [path]


def test_workers_ask_accelerate_for_one_thread(monkeypatch):
    """On macOS, threadpoolctl cannot."""
    monkeypatch.delenv("VECLIB_MAXIMUM_THREADS", raising=False)
    monkeypatch.setattr("joblib._parallel_backends.cpu_count", lambda: 16)
    with Workers(2) as workers:
        assert set(workers.map(os.getenv, [("VECLIB_MAXIMUM_THREADS",)] * 2, 2, [])) == {"1"}


def test_plot_takes_axes_and_no_file_name():
    with pytest.raises(bq.InputError, match=r"ax is the matplotlib Axes to draw on, not 'x\.png'"):
        bq.Game().plot("x.png")


def test_make_says_which_python_it_needs_and_leaves_nothing_in_the_way(tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    old = tmp_path / "python3.9"
    old.write_text(
        f"#!{sys.executable}\nimport sys\nsys.version_info = (3, 9)\n"
        "exec(sys.argv[2]) if sys.argv[2:] else print('Python 3.9')"
    )
    old.chmod(0o755)
    result = subprocess.run(["make", "study", f"PYTHON={old}"], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode and "needs Python 3.11 or newer" in result.stderr and not (tmp_path / ".venv").exists()
