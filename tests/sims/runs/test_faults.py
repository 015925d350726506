"""Each fault ends in the tables of an undisturbed run, at once or after the same command is repeated."""

import errno
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import banquete as bq
from sims.runs.layout import TABLES
from tests.helpers import BANQUETE, ROOT, assert_same_frames, assert_same_tables, command

GAMES = 30_000
SIMULATE = ["simulate", "--players", "random,random", "--rules", "published", "--games", str(GAMES), "--jobs", "2"]
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")


@pytest.fixture(scope="module")
def undisturbed():
    return bq.simulate("random,random", GAMES, rules="published", jobs=1).path


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


def hear_ctrl_c():
    """A shell's background job inherits an ignored SIGINT, unlike a command at a terminal."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def start(folder, *more, shards=0):
    options = {"stderr": subprocess.PIPE, "stdout": subprocess.DEVNULL, "text": True, "start_new_session": True}
    process = subprocess.Popen([*BANQUETE, *SIMULATE, "--out", folder, *more], preexec_fn=hear_ctrl_c, **options)
    wait_for(lambda: (folder / "manifest.json").exists() and len(list(folder.glob("receipts/*.json"))) >= shards)
    return process


def group_of(process):
    def belongs(other):
        try:
            return os.getpgid(other.pid) == process.pid and other.status() != psutil.STATUS_ZOMBIE
        except (OSError, psutil.Error):
            return False

    return [other for other in psutil.process_iter() if belongs(other)]


def finish(folder):
    return bq.simulate("random,random", GAMES, rules="published", out=folder, jobs=1).path


@pytest.mark.slow
@pytest.mark.parametrize("moment", [0, 1])
@pytest.mark.parametrize("fault", ["ctrl-c", "kill parent", "kill worker"])
def test_a_killed_run_leaves_no_process_and_resumes(tmp_path, undisturbed, fault, moment):
    chance = random.Random(f"{fault}{moment}")
    shards = chance.randint(1, 4) if moment or fault == "kill worker" else 0
    # So many games that one worker cannot finish them all while the other is still starting.
    process = start(tmp_path, "--games", str(20 * GAMES), shards=shards)
    time.sleep(chance.uniform(0, 0.05 if moment or fault == "kill worker" else 1))
    if fault == "ctrl-c":
        os.killpg(process.pid, signal.SIGINT)
    elif fault == "kill parent":
        process.kill()
    else:
        next(each for each in group_of(process) if "LokyProcess" in " ".join(each.cmdline())).kill()
    errors = process.communicate(timeout=60)[1]
    assert process.returncode == {"ctrl-c": 130, "kill parent": -9, "kill worker": 1}[fault]
    assert fault == "kill parent" or ("Traceback" not in errors and "same command" in errors)
    wait_for(lambda: not group_of(process), 20)
    with pytest.raises(bq.InputError, match="unfinished"):
        bq.report(tmp_path)
    finished, whole = bq.load(finish(tmp_path)), bq.load(undisturbed)
    for table in TABLES:
        assert_same_frames(finished.table(table, range(GAMES)), whole.table(table))


IN_A_CALLBACK_OF_LLVM = """
from llvmlite.binding import ExecutionEngine
find = ExecutionEngine._find_module_ptr
def interrupted(*arguments):
    ExecutionEngine._find_module_ptr = find
    signal.raise_signal(signal.SIGINT)
    return find(*arguments)
ExecutionEngine._find_module_ptr = interrupted
"""
BEFORE_THE_GAMES = """
import banquete, functools
class Awkward:
    def {method}(self, *_):
        signal.raise_signal(signal.SIGINT)
@functools.wraps(banquete.simulate)
def simulate(*arguments, simulate=banquete.simulate, **options):
    type("Owner", (), dict(part=Awkward())).part = None
    return simulate(*arguments, **options)
banquete.simulate = simulate
"""
IN_GENERATED_CODE = """
import banquete, functools
@functools.wraps(banquete.simulate)
def simulate(*arguments, **options):
    exec("signal.raise_signal(signal.SIGINT)")
banquete.simulate = simulate
"""


@pytest.mark.parametrize(
    "ctrl_c",
    [
        IN_A_CALLBACK_OF_LLVM,
        BEFORE_THE_GAMES.format(method="__del__"),
        BEFORE_THE_GAMES.format(method="__set_name__"),
        IN_GENERATED_CODE,
    ],
    ids=["callback", "finaliser", "new class", "generated code"],
)
def test_ctrl_c_is_heard_where_python_would_drop_it(tmp_path, undisturbed, ctrl_c):
    (tmp_path / "pressing.py").write_text(f"import signal\n{ctrl_c}\nfrom banquete.cli import main\nmain()")
    arguments = [sys.executable, "-m", "pressing", *SIMULATE, "--out", "run"]
    options = {"cwd": tmp_path, "preexec_fn": hear_ctrl_c, "capture_output": True, "text": True}
    stopped = subprocess.run(arguments, check=False, **options)
    assert stopped.returncode == 130
    assert "Traceback" not in stopped.stderr and "same command" in stopped.stderr


def test_a_full_disk(tmp_path, undisturbed, monkeypatch):
    opener, writes = Path.open, []

    def fills_up(path, mode="r", *arguments, **options):
        if mode == "wb" and writes.append(path) is None and len(writes) > 25:
            opener(path, mode).close()
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return opener(path, mode, *arguments, **options)

    with monkeypatch.context() as patch, pytest.raises(bq.BanqueteError, match="No space left"):
        patch.setattr(Path, "open", fills_up)
        finish(tmp_path)
    assert not list(tmp_path.rglob("*.partial"))
    assert_same_tables(finish(tmp_path), undisturbed)


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:20])])
@pytest.mark.parametrize("file", ["seats/000000003.parquet", "receipts/000000011.json"])
def test_a_damaged_shard_is_noticed_and_played_again(tmp_path, undisturbed, damage, file):
    folder = shutil.copytree(undisturbed, tmp_path / "run")
    damage(folder / file)
    with pytest.raises(bq.InputError, match=r"shard.*banquete simulate"):
        bq.report(folder)
    assert_same_tables(finish(folder), undisturbed)


@pytest.mark.slow
def test_two_commands_on_one_folder(tmp_path, undisturbed):
    first = start(tmp_path)
    first.send_signal(signal.SIGSTOP)
    second = command(*SIMULATE, "--out", tmp_path)
    first.send_signal(signal.SIGCONT)
    first.communicate(timeout=120)
    assert (first.returncode, second.returncode) == (0, 2)
    assert "in use by another command" in second.stderr
    assert_same_tables(tmp_path, undisturbed)


@pytest.mark.slow
def test_a_cold_cache_a_read_only_install_and_an_edited_kernel(tmp_path):
    install = tmp_path / "install"
    shutil.copytree(ROOT / "sims", install / "sims", ignore=shutil.ignore_patterns("__pycache__"))
    environment = os.environ | {"BANQUETE_CACHE": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    script = (
        "from sims.engine.position import *; from sims.rules.loading import load_ruleset\n"
        "rules = Setup.of(load_ruleset(), 2).rules\n"
        "print(cards_short(rules, GameState().payment, rules.kinds[0].cost))"
    )

    def together(count):
        options = {
            "cwd": install,
            "env": environment,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "text": True,
        }
        results = [
            each.communicate()
            for each in [subprocess.Popen([sys.executable, "-c", script], **options) for _ in range(count)]
        ]
        return {out.strip() for out, _ in results}, sum("Compiling" in errors for _, errors in results)

    files = set(install.rglob("*"))
    for path in files:
        path.chmod(0o555)
    assert together(3) == ({"4"}, 1)
    assert together(1) == ({"4"}, 0)
    assert set(install.rglob("*")) == files  # root may write anywhere, so look as well

    # A callee in another file than the cached function: the case that Numba's own cache misses.
    for path in files:
        path.chmod(0o755)
    callee = install / "sims/native/bits.py"
    callee.write_text(callee.read_text().replace("builder.ctpop(mask)", "builder.neg(builder.ctpop(mask))"))
    assert together(1) == ({"-4"}, 1)


def test_an_unwritable_cache_falls_back(tmp_path):
    (tmp_path / "file").touch()
    script = "from sims.native.cache import *; print(cache_folder(False))"
    environment = os.environ | {"BANQUETE_CACHE": str(tmp_path / "file" / "cache"), "TMPDIR": str(tmp_path)}
    folder = Path(subprocess.check_output([sys.executable, "-c", script], env=environment, text=True).strip())
    assert folder.is_dir() and folder.parents[1] == tmp_path
