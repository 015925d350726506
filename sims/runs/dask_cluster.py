"""Connecting to a Dask cluster whose workers play exactly the games that this machine would."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import sims
from sims.behaviour import engine_name
from sims.errors import BanqueteError, InputError

_PATIENCE = 20  # seconds to wait for the scheduler, and for a first worker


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


@contextmanager
def connect(scheduler: str | None, jobs: int) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        raise InputError('--backend dask needs the extra: pip install ".[dask]" in a clone') from None
    with ExitStack() as stack:
        target = scheduler or stack.enter_context(
            distributed.LocalCluster(
                n_workers=jobs, threads_per_worker=1, host="127.0.0.1", dashboard_address=None,
                silence_logs=logging.CRITICAL,
            )
        )  # fmt: skip
        try:
            client = stack.enter_context(distributed.Client(target, timeout=_PATIENCE))
            client.wait_for_workers(1, timeout=_PATIENCE)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(f"no Dask cluster with a worker answers at {scheduler}: {error}") from None
        workers, probe = client.scheduler_info(n_workers=-1)["workers"], _version_probe()
        for address, version in client.run(probe, on_error="ignore").items():
            if version != probe():
                raise InputError(_refusal(f"{workers.get(address, {}).get('name')} at {address}", version))
        yield client


def on_matching_worker(function: Callable[..., Any]) -> Callable[..., Any]:
    """Checks again with each task, since workers may join later."""
    probe = _version_probe()
    ours, message = probe(), _refusal("{}", "{}")

    def task(*arguments: Any) -> Any:
        if probe() != ours:
            from distributed import get_worker

            raise InputError(message.format(get_worker().name, probe()))
        return function(*arguments)

    return task


@contextmanager
def cluster_errors() -> Iterator[None]:
    from concurrent.futures import CancelledError

    from distributed import KilledWorker
    from joblib.externals.loky.process_executor import TerminatedWorkerError

    try:
        yield
    except (KilledWorker, CancelledError, TerminatedWorkerError, OSError) as error:
        raise BanqueteError(
            f"the Dask cluster failed ({error}). The games so far are kept: run the same command again to finish"
        ) from None
