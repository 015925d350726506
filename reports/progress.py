"""Shows progress on stderr: drawn by rich in a terminal, redrawn as plain text in a notebook, and as lines in a log."""

import sys
import time
from typing import Any

from sims.progress import OnProgress, Progress

_WIDTH = 24


def progress_display() -> OnProgress:
    in_notebook = "ipykernel" in sys.modules
    return _TerminalBar() if sys.stderr.isatty() and not in_notebook else _PlainBar(redraws=in_notebook)


class _TerminalBar:
    _bar: Any = None

    def __call__(self, progress: Progress) -> None:
        if self._bar is None:
            from rich import console
            from rich import progress as bars

            columns = bars.TextColumn(progress.label), bars.BarColumn(_WIDTH), bars.TextColumn("{task.description}")
            self._bar = bars.Progress(*columns, console=console.Console(stderr=True), redirect_stdout=False)
            self._task = self._bar.add_task(_status(progress), total=progress.total, completed=progress.done)
            self._bar.start()
        self._bar.update(self._task, description=_status(progress), completed=progress.done)
        if progress.ended:
            self._bar.stop()
            self._bar = None


class _PlainBar:
    """A progress bar in plain text, which needs no notebook widget."""

    def __init__(self, redraws: bool) -> None:
        self._redraws = redraws
        self._shown = time.monotonic()
        self._length = 0

    def __call__(self, progress: Progress) -> None:
        pause = 0.2 if self._redraws else 5  # seconds
        is_due = time.monotonic() - self._shown > pause and progress.done < progress.total
        if not (is_due or progress.ended):
            return

        filled = "#" * (_WIDTH * progress.done // progress.total)
        line = f"{progress.label} [{filled.ljust(_WIDTH, '.')}] {_status(progress)}"
        text = "\r" + line.ljust(self._length) if self._redraws else line
        end = "" if self._redraws and not progress.ended else "\n"
        print(text, end=end, file=sys.stderr, flush=True)
        self._shown = time.monotonic()
        self._length = len(line)


def _status(progress: Progress) -> str:
    count = f"{progress.done:,}/{progress.total:,} {progress.unit}"
    if progress.ended:
        return f"{count}, in {_clock(progress.seconds)}"
    return count if progress.seconds_left is None else f"{count}, about {_clock(progress.seconds_left)} left"


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    if minutes < 60:
        return f"{minutes}:{seconds:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
