import os
import subprocess
import sys

import banquete as bq
from tests.helpers import ROOT, assert_same_tables, command

INTERPRETING = os.environ | {"NUMBA_DISABLE_JIT": "1"}


def test_interpreted_kernels_play_the_same_game(tmp_path):
    line = ["simulate", "--players", "champion,blocker,objectives", "--games", 1, "--out", tmp_path]
    result = command(*line, env=INTERPRETING)
    assert result.returncode == 0, result.stderr
    assert_same_tables(tmp_path, bq.simulate("champion,blocker,objectives", 1).path)


def test_the_debugger_stops_inside_a_kernel(tmp_path):
    (tmp_path / "try.py").write_text(
        "import banquete as bq\nfrom sims.engine import step\nbreakpoint()\nbq.Game().step(bq.Game().legal()[0])\n"
    )
    session = "break step._choose_at_set_up\ncontinue\np 1000 + game.seats[0].hand.size\np len(game.free)\ncontinue\n"
    result = subprocess.run(
        [sys.executable, tmp_path / "try.py"], input=session, env=INTERPRETING, cwd=ROOT, capture_output=True, text=True
    )
    assert "1004" in result.stdout and f" {bq.rules().square(4).paving.sum()}\n" in result.stdout
