"""Makes sure that Ctrl-C stops the work, and at a safe place."""

import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_pressed: list[bool] = []  # no Event, whose lock a second Ctrl-C could find taken


class _CtrlC(KeyboardInterrupt):
    """A plain one that passes through `exec`, as in making a dataclass, sets the exit status even if caught."""


@contextmanager
def interrupts_held() -> Iterator[Callable[[], None]]:
    """Ctrl-C waits for the end of the block, or for a call of the function that is given."""
    handler = signal.getsignal(signal.SIGINT)
    held: list[int] = []
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield lambda: None
        return

    def let_through() -> None:
        if held:
            held.clear()
            handler(signal.SIGINT, None)

    signal.signal(signal.SIGINT, lambda number, _: held.append(number))
    try:
        yield let_through
    finally:
        signal.signal(signal.SIGINT, handler)
        let_through()


def remember_ctrl_c() -> None:
    """For a command. Finalisers and libraries that are loading may drop the interrupt, or make another error of it."""

    def press(*_: Any) -> None:
        _pressed.append(True)
        # Whatever is cut short from now on would only complain of that.
        sys.unraisablehook, threading.excepthook = lambda _: None, lambda _: None
        warnings.simplefilter("ignore")
        raise _CtrlC

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, press)


def ctrl_c_was_pressed() -> bool:
    return bool(_pressed)
