import os
import subprocess
import sys
import time

import pytest

from sims.runs.workers import Workers


@pytest.mark.slow
def test_no_more_workers_start_than_there_are_shards():
    script = (
        "import banquete as bq, psutil; bq.simulate('random,random', 5000, jobs=8);"
        "print(sum('popen_loky' in ' '.join(each.cmdline()) for each in psutil.Process().children()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["2"]


def test_results_do_not_pile_up_behind_a_slow_disk(tmp_path):
    results = Workers(2).map(os.mkdir, [(tmp_path / str(task),) for task in range(300)], 300)
    next(results)
    time.sleep(1)
    assert len(list(tmp_path.iterdir())) < 100
    assert len(list(results)) == 299 and len(list(tmp_path.iterdir())) == 300
