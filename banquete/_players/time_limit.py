"""Stops a user's player that never answers."""

import ctypes
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from types import FrameType

from sims.errors import InputError, quoted

SETTING = "BANQUETE_MOVE_SECONDS"
_DEFAULT = "30"
_PATIENT_WITH = ("bdb", "numba.core.dispatcher", "sims.files.locks")  # a debugger, and compiling or waiting for it


class OutOfTime(BaseException):
    """No `Exception`, so that the player's own `except` does not swallow it."""


def seconds_for_a_move() -> float:
    """Infinite if the setting is 0."""
    text = os.environ.get(SETTING) or _DEFAULT
    if not text.replace(".", "", 1).isdecimal():
        raise InputError(f"{SETTING} must be a number of seconds, or 0 for no limit, not {quoted(text)}")
    return float(text) or float("inf")


class Clock:
    """While it is `running`, `start` gives the code that follows so many seconds."""

    def __init__(self) -> None:
        self._seconds = self._deadline = float("inf")

    def start(self, seconds: float) -> None:
        self._seconds, self._deadline = seconds, monotonic() + seconds

    def stop(self) -> None:
        self._deadline = float("inf")

    @contextmanager
    def running(self) -> Iterator[None]:
        # A signal also ends a sleep or a wait, but only the main thread can have one, and only one timer.
        is_main = threading.current_thread() is threading.main_thread() and hasattr(signal, "setitimer")
        with self._by_signal() if is_main and not signal.getitimer(signal.ITIMER_REAL)[0] else self._by_thread():
            yield

    def _is_late(self, frame: FrameType | None) -> bool:
        if any(each.f_globals.get("__name__") in _PATIENT_WITH for each, _ in traceback.walk_stack(frame)):
            self._deadline = max(self._deadline, monotonic() + self._seconds)
        return monotonic() > self._deadline

    @contextmanager
    def _by_signal(self) -> Iterator[None]:
        def check(_: int, frame: FrameType | None) -> None:
            if self._is_late(frame):
                raise OutOfTime

        theirs = signal.signal(signal.SIGALRM, check)
        signal.setitimer(signal.ITIMER_REAL, 0.5, 0.5)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, theirs or signal.SIG_DFL)

    @contextmanager
    def _by_thread(self) -> Iterator[None]:
        thread, done = threading.get_ident(), threading.Event()

        def watch() -> None:
            while not done.wait(0.5):
                if self._is_late(sys._current_frames().get(thread)):
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(OutOfTime))

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            done.set()
