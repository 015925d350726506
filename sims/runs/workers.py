"""Spreads tasks over joblib workers: processes on this machine, or a Dask cluster."""

import atexit
import gc
import itertools
import os
import signal
import threading
import time
import uuid
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

import joblib
import psutil
from joblib.externals.loky.process_executor import BrokenProcessPool

from sims.errors import BanqueteError, InputError, unknown, whole_number
from sims.interrupts import ctrl_c_was_pressed
from sims.players.player import Player
from sims.progress import OnProgress, silent
from sims.runs.dask_cluster import Cluster, connect

Result = TypeVar("Result")
BACKENDS = ("local", "dask")
_TASKS_FOR_A_WORKER = 32

# joblib replaces a worker that has grown, as one does by compiling. It loses no task, so there is nothing to warn of.
warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning, "joblib")


class Workers:
    """Where the work is done, and who hears how far they are. A context manager; `jobs=None` uses every core."""

    # joblib keeps its processes until this changes. A user's code gets new ones, with today's folder and modules.
    _pool_id = ""

    def __init__(
        self,
        jobs: int | None = None,
        backend: str = "local",
        scheduler: str | None = None,
        progress: OnProgress = silent,
    ) -> None:
        if backend not in BACKENDS:
            raise unknown("backend", backend, BACKENDS)
        if scheduler and backend != "dask":
            raise InputError("a scheduler needs --backend dask")
        self.jobs = joblib.cpu_count() if jobs in (None, -1) else whole_number("jobs", jobs, 1, 1024)
        self.are_remote, self._scheduler = backend == "dask", scheduler
        self.progress = progress
        self.verified: set[Path] = set()  # folders whose games this command's players are known to play
        self._own_pool_id = uuid.uuid4().hex
        self._cluster: Cluster | None = None
        self._started = 0
        self._warm_ups: Iterator[None] = iter(())
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self._stack.close()
        self._cluster = None

    @property
    def are_running(self) -> bool:
        """Whether processes on this machine have started, so that even a little work is worth sharing."""
        return self._started > 0

    def start(self, count: int, warm_up: Callable[[], None]) -> None:
        """Starts up to `count` processes on this machine. Each warms up while the caller goes on."""
        if not self.are_remote and self.jobs > 1:
            self._started = min(self.jobs, count)
            self._warm_ups = self._stack.enter_context(closing(self._submitted(warm_up, [()] * self._started)))

    def map(
        self,
        function: Callable[..., Result],
        tasks: Iterable[tuple[Any, ...]],
        count: int,
        players: Iterable[Player] | None = None,
    ) -> Generator[Result, None, None]:
        """The results of `count` tasks, in order. If the tasks play games, `players` are those that they seat.

        Only so many are under way or waiting to be taken, so memory stays flat however slowly they are.
        """
        with closing(self._results(function, tasks, count, players)) as results:
            for result in results:
                if ctrl_c_was_pressed():  # and a library dropped it
                    raise KeyboardInterrupt
                yield result

    def _results(
        self,
        function: Callable[..., Result],
        tasks: Iterable[tuple[Any, ...]],
        count: int,
        players: Iterable[Player] | None,
    ) -> Generator[Result, None, None]:
        if count == 0:
            return
        codes = [player.code for player in players or () if player.code]
        stays_here = not all(code.travels for code in codes)
        if codes:
            Workers._pool_id = self._own_pool_id
        if self.are_remote and not stays_here:
            self._cluster = self._cluster or self._stack.enter_context(connect(self._scheduler, self.jobs))
            yield from self._cluster.map(function, tasks, count)
            return
        if players is not None:
            from sims.runs.batches import compile_engine

            compile_engine()
        if self.jobs == 1 or count == 1 or stays_here:
            yield from (function(*task) for task in tasks)
            return
        list(self._warm_ups)
        # Those that have started stay, since the next work may need them.
        self._started, waiting = max(self._started, min(self.jobs, count)), iter(tasks)
        # joblib hands out a task whenever one is done, whether or not its result has been taken.
        for _ in range(0, count, window := _TASKS_FOR_A_WORKER * self._started):
            yield from self._submitted(function, itertools.islice(waiting, window))

    def _submitted(
        self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]]
    ) -> Generator[Result, None, None]:
        # With more threads, the last digits of a sum would depend on the number of workers.
        with joblib.parallel_config("loky", inner_max_num_threads=1):
            parallel = joblib.Parallel(
                self._started,
                return_as="generator",
                batch_size=1,
                max_nbytes=None,
                initializer=_serve,
                initargs=(os.getpid(), self._pool_id),
            )

        def results() -> Generator[Any, None, None]:
            try:
                with _interrupts_deferred():
                    under_way = parallel(joblib.delayed(function)(*task) for task in tasks)
                with _closed_quietly(under_way):
                    yield None
                    for result in under_way:  # noqa: UP028  (`yield from` would close it aloud)
                        yield result
            except BrokenProcessPool:
                raise BanqueteError(
                    "a worker process died. The games so far are kept: run the same command again to finish"
                ) from None

        next(started := results())  # the tasks go out now, and not when a result is first wanted
        return started


@contextmanager
def _closed_quietly(results: Any) -> Iterator[None]:
    try:
        yield
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib's remark about cancelled tasks
            results.close()


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """Workers started meanwhile inherit the blocked signal, so Ctrl-C reaches the parent alone."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker as standard_tracker

    from joblib.externals.loky.backend import resource_tracker

    # Starting either tracker unblocks the signal, so they go first.
    resource_tracker.ensure_running()
    standard_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(parent: int, pool_id: str) -> None:
    """Runs in each worker, which must not outlive a parent that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000)  # the usual sweeps for garbage slow the loading of the libraries
    atexit.register(gc.freeze)  # the parent waits for a worker's last sweep

    def watch() -> None:
        try:
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        finally:
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
