"""Stops a user's player that never answers."""

import ctypes
import math
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from time import monotonic
from types import FrameType
from typing import TypeVar

from sims.errors import InputError, quoted

SETTING = "BANQUETE_MOVE_SECONDS"
_DEFAULT = "30"
_TICK = 0.5  # seconds between looks at the time
_PATIENT_WITH = ("bdb", "sims.native.building")  # a debugger, and compiling or waiting for it

Result = TypeVar("Result")


class OutOfTime(BaseException):
    """Interrupts a slow player. It is not an `Exception`, so that the player's own `except` does not swallow it."""


def seconds_for_a_move() -> float:
    """Reads the time limit for a move from the environment. It is infinite if the setting is 0."""
    text = os.environ.get(SETTING) or _DEFAULT
    if not text.replace(".", "", 1).isdecimal():
        raise InputError(f"{SETTING} must be a number of seconds, or 0 for no limit, not {quoted(text)}")
    return float(text) or float("inf")


class Clock:
    """A clock that can `call` a function with a time limit, while it is `running`."""

    def __init__(self) -> None:
        self._seconds = self._deadline = float("inf")
        self._has_signal = False

    @contextmanager
    def running(self) -> Iterator[None]:
        # A signal also ends a sleep or a wait. But only the main thread can have one, and Windows has none.
        is_main = threading.current_thread() is threading.main_thread() and hasattr(signal, "setitimer")
        self._has_signal = is_main and not signal.getitimer(signal.ITIMER_REAL)[0]
        with self._ticking() if self._has_signal else nullcontext():
            yield

    def call(self, function: Callable[[], Result], seconds: float) -> Result:
        self._seconds = seconds
        self._deadline = monotonic() + seconds
        try:
            return function() if self._has_signal or math.isinf(seconds) else self._in_its_own_thread(function)
        finally:
            self._deadline = float("inf")

    def _is_late(self, frame: FrameType | None) -> bool:
        """Returns whether the deadline has passed. Debugging or compiling puts the deadline back."""
        modules = (caller.f_globals.get("__name__") for caller, _ in traceback.walk_stack(frame))
        if any(module in _PATIENT_WITH for module in modules):
            self._deadline = max(self._deadline, monotonic() + self._seconds)
        return monotonic() > self._deadline

    @contextmanager
    def _ticking(self) -> Iterator[None]:
        """Checks the time every `_TICK` seconds by SIGALRM during the block, and raises `OutOfTime` when it is up."""

        def check(_: int, frame: FrameType | None) -> None:
            if self._is_late(frame):
                raise OutOfTime

        previous_handler = signal.signal(signal.SIGALRM, check)
        signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, previous_handler or signal.SIG_DFL)

    def _in_its_own_thread(self, function: Callable[[], Result]) -> Result:
        """Calls the function in a thread, which is left behind if it sleeps or waits, since nothing can wake it."""
        answer: Future[Result] = Future()

        def work() -> None:
            try:
                answer.set_result(function())
            except BaseException as error:
                answer.set_exception(error)

        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        thread.join(_TICK)
        while thread.is_alive() and not self._is_late(sys._current_frames().get(thread.ident or 0)):
            thread.join(_TICK)
        if thread.is_alive():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(OutOfTime))
            thread.join(_TICK)  # if it is running, it now stops and says where it was
        if not answer.done():
            raise OutOfTime
        return answer.result()
