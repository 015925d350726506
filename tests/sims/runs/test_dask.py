"""Each test has a real Dask cluster on the loopback interface."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest

import banquete as bq
from sims.errors import BanqueteError
from sims.runs.workers import Workers
from tests.helpers import ROOT, assert_same_tables, command
from tests.sims.runs.test_faults import GAMES, SIMULATE, group_of, start, wait_for

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")]


@pytest.fixture(scope="module")
def undisturbed():
    return bq.simulate("random,random", GAMES, rules="published", jobs=1).path


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler on the loopback interface, and a way to add worker processes to it."""
    import distributed

    processes, file = [], tmp_path / "scheduler.json"

    def launch(program, *arguments, folder=tmp_path):
        line = [
            sys.executable,
            "-m",
            f"distributed.cli.dask_{program}",
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            *arguments,
        ]
        processes.append(subprocess.Popen(line, cwd=folder, stderr=subprocess.DEVNULL))
        return processes[-1]

    def add_worker(name, folder=tmp_path):
        # A nanny does not always restart a worker that dies as it starts.
        worker = launch("worker", address, "--no-nanny", "--nthreads", "1", "--name", name, folder=folder)
        client.wait_for_workers(len(processes) - 1, timeout=90)
        return worker

    try:
        launch("scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", file)
        with distributed.Client(scheduler_file=str(file), timeout=90) as client:
            address = client.scheduler.address
            yield address, add_worker
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_dask_survives_a_lost_worker(tmp_path, undisturbed, cluster):
    address, add_worker = cluster
    doomed, _ = add_worker("doomed"), add_worker("steady")
    process = start(tmp_path / "run", "--backend", "dask", "--scheduler", address, shards=2)
    doomed.kill()
    assert len(list(tmp_path.glob("run/receipts/*.json"))) < 12
    errors = process.communicate(timeout=120)[1]
    assert process.returncode == 0, errors
    assert_same_tables(tmp_path / "run", undisturbed)


def test_dask_refuses_a_worker_of_another_version_by_name(tmp_path, cluster):
    address, add_worker = cluster
    shutil.copytree(ROOT / "sims", tmp_path / "old" / "sims", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "old/sims/__init__.py").write_text('__version__ = "0.0.1"')
    add_worker("laggard", tmp_path / "old")
    result = command(*SIMULATE, "--out", tmp_path / "run", "--backend", "dask", "--scheduler", address)
    assert result.returncode == 2
    assert "laggard" in result.stderr and "0.0.1" in result.stderr


def test_dask_starts_a_local_cluster(tmp_path, undisturbed):
    process = start(tmp_path, "--backend", "dask")
    errors = process.communicate(timeout=180)[1]
    assert process.returncode == 0 and "Traceback" not in errors
    wait_for(lambda: not group_of(process), 20)
    assert_same_tables(tmp_path, undisturbed)


def test_a_task_that_keeps_killing_its_worker_ends_the_work(cluster):
    address, add_worker = cluster
    for number in range(4):  # Dask allows a task three deaths
        add_worker(f"victim {number}")
    with Workers(backend="dask", scheduler=address) as workers, pytest.raises(BanqueteError, match="killed each"):
        list(workers.map(os._exit, [(1,)], 1))


def test_a_cluster_that_loses_its_last_worker_ends_the_work(cluster, monkeypatch):
    address, add_worker = cluster
    add_worker("only")
    monkeypatch.setattr("sims.runs.dask_cluster._DESERTED", 1)
    with Workers(backend="dask", scheduler=address) as workers, pytest.raises(BanqueteError, match="had no worker"):
        list(workers.map(os._exit, [(1,)], 1))


def test_a_cluster_of_one_thread_is_used_and_so_are_workers_that_join(cluster):
    address, add_worker = cluster
    first = add_worker("first")
    with Workers(backend="dask", scheduler=address) as workers:
        results = workers.map(lambda: time.sleep(0.1) or os.getpid(), [()] * 60, 60)
        assert next(results) == first.pid
        second = add_worker("second")
        assert set(results) == {first.pid, second.pid}


def test_results_do_not_pile_up_behind_a_slow_disk(cluster, tmp_path):
    address, add_worker = cluster
    add_worker("one"), add_worker("other")
    (done := tmp_path / "done").mkdir()
    with Workers(backend="dask", scheduler=address) as workers:
        results = workers.map(os.mkdir, [(done / str(task),) for task in range(100)], 100)
        next(results)
        time.sleep(2)
        assert len(list(done.iterdir())) < 10
        assert len(list(results)) == 99 and len(list(done.iterdir())) == 100


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import banquete as bq\nprint('started')\n"
        "print(len(bq.simulate('random,random', 6000, jobs=2, backend='dask')))"
    )
    result = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=180)
    assert result.stdout.split() == ["started", "6000"] and "Traceback" not in result.stderr


def test_the_findings_are_the_same_for_any_jobs_and_backend(cluster, tmp_path):
    address, add_worker = cluster
    add_worker("one"), add_worker("other")
    run, found = bq.simulate("random,random", 80_000, rules="published", out=tmp_path / "run"), []
    for where in ({"jobs": 1}, {"jobs": 3}, {"backend": "dask", "scheduler": address}):
        (run.path / "sums.json").unlink(missing_ok=True)
        bq.report(run.path, **where)
        found.append(json.loads((run.path / "findings.json").read_bytes()))
    assert found[0] == found[1] == found[2]
