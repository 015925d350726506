"""A progress bar with a time estimate, on stderr. It is plain text, so it needs no widget in a notebook."""

import sys
import time
from types import TracebackType
from typing import Self

_WIDTH = 24


class Progress:
    def __init__(self, label: str, total: int, unit: str = "games") -> None:
        self.label, self.total, self.unit, self.done = label, total, unit, 0
        self._start = self._shown = time.monotonic()
        self._redraws = sys.stderr.isatty() or "ipykernel" in sys.modules
        self._length = 0

    def __enter__(self) -> Self:
        return self

    def advance(self, amount: int) -> None:
        self.done += amount
        if time.monotonic() - self._shown > (0.2 if self._redraws else 5) and self.done < self.total:
            left = (time.monotonic() - self._start) * (self.total - self.done) / max(self.done, 1)
            self._show(f"about {_clock(left)} left")

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        if self.done and not error:
            self._show(f"in {_clock(time.monotonic() - self._start)}")
        if self._redraws and self._length:
            print(file=sys.stderr)

    def _show(self, timing: str) -> None:
        filled = _WIDTH * min(self.done, self.total) // max(self.total, 1)
        line = f"{self.label} [{'#' * filled:.<{_WIDTH}}] {self.done:,}/{self.total:,} {self.unit}, {timing}"
        text = "\r" + line.ljust(self._length) if self._redraws else line + "\n"
        print(text, end="", file=sys.stderr, flush=True)
        self._shown, self._length = time.monotonic(), len(line)


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
