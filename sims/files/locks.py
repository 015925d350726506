"""Locks that the system frees if their process dies."""

import logging
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from filelock import FileLock

_LOCKS: dict[Path, FileLock] = {}


@contextmanager
def locked(path: Path, wait: bool) -> Iterator[None]:
    """Raises filelock's `Timeout` if it is taken and we may not wait. On a disk without locks, work goes on."""
    lock = _LOCKS.setdefault(path, FileLock(path))
    if _has_locks(path.parent):
        lock.acquire(timeout=-1 if wait else 0)
    try:
        yield
    finally:
        lock.release()


def _has_locks(folder: Path) -> bool:
    """A refusal can look like a lock that is taken, so one that nobody else can hold is tried first."""
    with tempfile.NamedTemporaryFile(dir=folder, prefix=".lock") as file:
        try:
            _lock_once(file.fileno())
        except OSError as error:
            _say_once(error.strerror)
            return False
    return True


def _lock_once(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@cache
def _say_once(cause: str) -> None:
    logging.getLogger(__name__).warning("This disk refuses locks (%s), so run one command at a time on it.", cause)
