"""Progress as a callback. Whoever asks for the work decides how it is shown."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

_SHORTEST_SAMPLE = 2.0  # seconds


@dataclass(frozen=True)
class Progress:
    label: str
    unit: str
    done: int
    total: int
    seconds: float
    seconds_left: float | None  # None until there is a rate to go by
    ended: bool  # the last call for this work, finished or not


OnProgress = Callable[[Progress], None]


def silent(progress: Progress) -> None:
    pass


class Meter:
    """A context manager that counts work done. The first piece waits for the compiler, so the rate leaves it out."""

    def __init__(self, listener: OnProgress, label: str, total: int, unit: str = "games") -> None:
        self._listener, self._label, self._total, self._unit = listener, label, total, unit
        self._start, self._done = time.monotonic(), 0
        self._first: tuple[float, int] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._first:
            self._tell(ended=True)

    def advance(self, amount: int) -> None:
        self._done += amount
        self._total = max(self._total, self._done)  # work that was thought done may have to be done again
        self._first = self._first or (time.monotonic(), self._done)
        self._tell(ended=False)

    def _tell(self, ended: bool) -> None:
        now, left = time.monotonic(), None
        since, before = self._first or (now, 0)
        if now - since >= _SHORTEST_SAMPLE and self._done > before:
            left = (now - since) * (self._total - self._done) / (self._done - before)
        self._listener(Progress(self._label, self._unit, self._done, self._total, now - self._start, left, ended))
