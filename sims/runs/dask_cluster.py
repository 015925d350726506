"""Sending work to a Dask cluster whose workers play exactly the games that this machine would."""

import itertools
import logging
import math
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib.machinery import ModuleSpec
from typing import Any
from uuid import uuid4

import sims
from sims.behaviour import engine_name
from sims.errors import BanqueteError, InputError

_PATIENCE = 20  # seconds to wait for the scheduler, and for a first worker
_DESERTED = 300  # seconds to wait for a new worker once all are gone
_LOOK_AGAIN = 1.0  # seconds between counts of the cluster's threads
_TASKS_FOR_A_THREAD = 3
_KEPT = "The games so far are kept: run the same command again to finish"


def _version_probe() -> Callable[[], str]:
    # A nested function is sent by value, so it also runs on a worker that lacks this module.
    def version() -> str:
        try:
            import sims
        except ImportError:
            return "none"
        try:
            from sims.behaviour import engine_name
        except ImportError:
            return sims.__version__
        return f"{sims.__version__} (engine {engine_name()})"

    return version


def _refusal(worker: object, theirs: str) -> str:
    ours = f"{sims.__version__} (engine {engine_name()})"
    return f"the Dask worker {worker} has Banquete {theirs}, not {ours}; install the same version there"


class Cluster:
    """A connected client. `local` is the cluster itself, if it is ours and may grow to `most` workers."""

    def __init__(self, client: Any, local: Any, most: int) -> None:
        self._client, self._local, self._most = client, local, most
        self._counted, self._count = -math.inf, 0
        self._deserted_since = math.inf

    def map(self, function: Callable[..., Any], tasks: Iterable[tuple[Any, ...]], count: int) -> Iterator[Any]:
        """Results in order. A task is sent only when an earlier result has been taken, and there is a thread for it."""
        from distributed import KilledWorker

        task, waiting, futures = _on_matching_worker(function), iter(tasks), deque[Any]()
        if self._local and len(self._local.worker_spec) < min(count, self._most):
            self._local.scale(min(count, self._most))
        try:
            for _ in range(count):
                while True:
                    # Asked again and again, since a cluster may grow.
                    room = _TASKS_FOR_A_THREAD * self._threads() - len(futures)
                    for arguments in itertools.islice(waiting, max(room, 0)):
                        # As one object, or Dask would search the arguments for tasks of its own.
                        futures.append(self._client.submit(partial(task, *arguments), key=f"banquete-{uuid4().hex}"))
                    with suppress(TimeoutError):
                        futures[0].exception(timeout=_LOOK_AGAIN)
                        break
                yield futures.popleft().result()
        except KilledWorker:
            raise BanqueteError(f"one task killed each Dask worker that took it. {_KEPT}") from None
        except (CancelledError, OSError) as error:
            raise BanqueteError(f"the Dask cluster failed ({error}). {_KEPT}") from None

    def _threads(self) -> int:
        if time.monotonic() - self._counted > _LOOK_AGAIN:
            self._counted, self._count = time.monotonic(), sum(self._client.nthreads().values())
            self._deserted_since = math.inf if self._count else min(self._deserted_since, self._counted)
        # The scheduler would hold the tasks for ever.
        if self._counted - self._deserted_since > _DESERTED:
            raise BanqueteError(f"the Dask cluster has had no worker for {_DESERTED} seconds. {_KEPT}")
        return max(self._count, 1)


@contextmanager
def connect(scheduler: str | None, jobs: int) -> Iterator[Cluster]:
    try:
        import distributed
    except ImportError:
        raise InputError('--backend dask needs the extra: pip install ".[dask]" in a clone') from None
    with ExitStack() as stack:
        local = None
        if not scheduler:
            stack.enter_context(_script_not_run_again())
            local = distributed.LocalCluster(
                n_workers=1, threads_per_worker=1, memory_limit=0, host="127.0.0.1", dashboard_address=None,
                silence_logs=logging.CRITICAL,
            )  # fmt: skip
            stack.enter_context(local)
        try:
            client = stack.enter_context(distributed.Client(scheduler or local, timeout=_PATIENCE))
            client.wait_for_workers(1, timeout=_PATIENCE)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(f"no Dask cluster with a worker answers at {scheduler}: {error}") from None
        workers, probe = client.scheduler_info(n_workers=-1)["workers"], _version_probe()
        for address, version in client.run(probe, on_error="ignore").items():
            if version != probe():
                raise InputError(_refusal(f"{workers.get(address, {}).get('name')} at {address}", version))
        yield Cluster(client, local, jobs)


@contextmanager
def _script_not_run_again() -> Iterator[None]:
    """Python runs the user's script anew in each process that it spawns, unless the script is a package's main."""
    main = sys.modules["__main__"]
    spec, main.__spec__ = getattr(main, "__spec__", None), ModuleSpec("__main__", None)
    try:
        yield
    finally:
        main.__spec__ = spec


def _on_matching_worker(function: Callable[..., Any]) -> Callable[..., Any]:
    """Checks again with each task, since workers may join later."""
    probe = _version_probe()
    ours, message = probe(), _refusal("{}", "{}")

    def task(*arguments: Any) -> Any:
        if probe() != ours:
            from distributed import get_worker

            raise InputError(message.format(get_worker().name, probe()))
        return function(*arguments)

    return task
