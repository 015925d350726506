"""Makes each kernel's bitcode and machine code once for a machine, and keeps them in the cache.

Each file is made under a lock of its own. So processes that go through the same list share its work.
"""

import gc
import hashlib
import logging
import os
import subprocess
import sys
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib import import_module
from pathlib import Path

import numba
from filelock import Timeout

from sims.files.locks import locked
from sims.files.output import write_whole
from sims.interrupts import interrupts_held
from sims.native.cache import cache_folder, kernel_modules
from sims.native.kernels import Kernel
from sims.native.machine_code import assemble, load, target_description
from sims.native.translating import translate

_MOST_HELPERS = 3  # each must first load Numba, and there are only a few large pieces
_CHECKSUM = 4  # bytes at the start of each file


@cache
def address_of(kernel: Kernel) -> int:
    """Loads a kernel's machine code, which is compiled if the cache lacks it."""
    object_file = _read(f"{kernel.symbol}.o")
    if object_file is None:
        # Of processes that start cold together, one compiles and the others load its result.
        with locked(_folder() / f"{kernel.symbol}.wanted", wait=True):
            if _read(f"{kernel.symbol}.o") is None:
                _announce()
                if kernel.is_shared or kernel.shared_callees:
                    _compile_shared_kernels()
            object_file = _object_file(kernel)
    for callee in kernel.shared_callees:
        address_of(callee)
    with interrupts_held():
        return load(kernel, object_file)


@cache
def _announce() -> None:
    logging.getLogger(__name__).warning("Compiling the engine for this machine. This happens once, in under a minute.")


@cache
def _folder() -> Path:
    target = hashlib.sha256(target_description().encode()).hexdigest()[:16]
    folder = cache_folder(checked=bool(numba.config.BOUNDSCHECK)) / target
    folder.mkdir(exist_ok=True)
    return folder


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM)


def _read(name: str) -> bytes | None:
    """A damaged file counts as missing, since LLVM would crash on it."""
    try:
        stored = (_folder() / name).read_bytes()
    except OSError:
        return None
    content = stored[_CHECKSUM:]
    return content if content and stored[:_CHECKSUM] == _checksum(content) else None


def _kept(name: str, make: Callable[[], bytes], wait: bool) -> bytes:
    """Raises `Timeout` if another process is making the file, and we may not wait."""
    content = _read(name)
    if content:
        return content
    with locked(_folder() / f"{name}.lock", wait):
        content = _read(name)
        if content is None:
            with interrupts_held():  # inside LLVM it would be lost, or crash the process
                content = make()
            write_whole(_folder() / name, _checksum(content) + content)
    return content


def _bitcode(kernel: Kernel, wait: bool = True) -> bytes:
    return _kept(f"{kernel.symbol}.bc", lambda: translate(kernel), wait)


def _object_file(kernel: Kernel, wait: bool = True) -> bytes:
    bitcodes = [_bitcode(part) for part in kernel.parts]
    return _kept(f"{kernel.symbol}.o", lambda: assemble(kernel, bitcodes), wait)


def _shared_kernels() -> list[Kernel]:
    values = [value for name in kernel_modules() for value in vars(import_module(name)).values()]
    return list(dict.fromkeys(value for value in values if isinstance(value, Kernel) and value.is_shared))


def _compile_shared_kernels() -> None:
    """Compiles them all, on several cores, so that no later command has much to compile."""
    with locked(_folder() / "shared.lock", wait=True):
        due = [kernel for kernel in _shared_kernels() if _read(f"{kernel.symbol}.o") is None]
        if due:
            with _helpers():
                _take_share(due)
                for kernel in due:
                    _object_file(kernel)


def _take_share(kernels: list[Kernel]) -> None:
    """Makes those of these kernels' files that no other process is making."""
    for part in dict.fromkeys(part for kernel in kernels for part in kernel.parts):
        with suppress(Timeout):
            _bitcode(part, wait=False)
    sizes = {kernel: sum(len(_bitcode(part)) for part in kernel.parts) for kernel in kernels}
    for kernel in sorted(kernels, key=sizes.__getitem__, reverse=True):  # so that all finish together
        with suppress(Timeout):
            _object_file(kernel, wait=False)


@contextmanager
def _helpers() -> Iterator[None]:
    """Other processes take their shares during the block. Whatever becomes of them, this one can do it all."""
    import joblib

    command = [sys.executable, "-P", "-m", __name__]
    settings = {"PYTHONPATH": os.pathsep.join(sys.path), "BANQUETE_CACHE": str(_folder().parents[1].absolute())}
    quiet = subprocess.DEVNULL
    with ExitStack() as stack:
        for _ in range(min(joblib.cpu_count() - 1, _MOST_HELPERS)):
            with suppress(OSError):
                helper = subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, env=os.environ | settings
                )
                stack.enter_context(helper)
                stack.callback(helper.kill)
        yield


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # nothing is ever written, so this returns when the parent has gone
    os._exit(1)


if __name__ == "__main__":
    gc.set_threshold(100_000)  # the usual sweeps for garbage slow Numba down
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _take_share(_shared_kernels())
