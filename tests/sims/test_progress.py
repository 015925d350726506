import io
import sys

import pytest

from reports.progress import progress_display
from sims import progress
from sims.progress import Meter, Progress


def test_the_estimate_leaves_out_the_wait_for_the_first_games(monkeypatch):
    clock, heard = [0.0], []
    monkeypatch.setattr(progress.time, "monotonic", lambda: clock[0])
    with Meter(heard.append, "Playing", 1000) as meter:
        for seconds in (41, 1, 1, 1):  # 40 s of compiling, then 100 games a second
            clock[0] += seconds
            meter.advance(100)
    assert [each.seconds_left for each in heard[:4]] == [None, None, 7, 6]
    assert (heard[-1].ended, heard[-1].done, heard[-1].seconds) == (True, 400, 44)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_terminal_gets_a_drawn_bar_and_a_log_plain_lines(monkeypatch, is_terminal):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    show = progress_display()
    show(Progress("Playing", "games", 500, 2000, 1, None, False))
    show(Progress("Playing", "games", 2000, 2000, 75, 0, True))
    assert "2,000/2,000 games, in 1:15" in screen.getvalue() and ("\x1b[" in screen.getvalue()) == is_terminal
