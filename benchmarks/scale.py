"""Whole commands, timed against one another: workers, reporting, run length, memory and start-up."""

import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

LIBRARIES = "import numba, pandas, pyarrow.parquet, pydantic, joblib, typer"


def measured(*arguments: object) -> tuple[float, float]:
    """Seconds, and the peak memory in GB of the process with all its workers."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        with contextlib.suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
        with contextlib.suppress(psutil.TimeoutExpired):
            if process.wait(0.2):
                raise SystemExit(f"failed: {arguments}")
            return time.perf_counter() - start, peak / 1e9


def main(folder: Path) -> None:
    def simulate(games: int, jobs: int, name: str = "") -> tuple[float, float]:
        out = folder / (name or f"{games}-{jobs}")
        return measured("-m", "banquete", "simulate", "--games", games, "--jobs", jobs, "--out", out)

    simulate(10, 1)  # compiles, if need be
    small = min(simulate(100, 2, f"small-{repeat}")[0] for repeat in range(3))
    imports = min(measured("-c", LIBRARIES)[0] for _ in range(3))
    print(f"100 games: {small:.1f} s, {small / imports:.2f} times importing the libraries", flush=True)
    one = simulate(300_000, 1)[0]
    results = {}
    for games in (100_000, 1_000_000):
        results[games] = simulate(games, 2), measured("-m", "banquete", "report", folder / f"{games}-2")
        (playing, playing_peak), (reporting, reporting_peak) = results[games]
        print(
            f"{games:,} games: simulate {playing:.0f} s, {playing_peak:.2f} GB; report {reporting:.0f} s, "
            f"{reporting_peak:.2f} GB; report / simulate {reporting / playing:.2f}",
            flush=True,
        )
    growth = [large[0] / small[0] for small, large in zip(*results.values())]
    print("ten times the games: simulate takes {:.1f} times as long, report {:.1f}".format(*growth))
    print(f"two workers / one, in games a second: {1_000_000 / results[1_000_000][0][0] / (300_000 / one):.2f}")
    print(
        f"disk: {sum(path.stat().st_size for path in (folder / '1000000-2').rglob('*.parquet')) / 1e6:.0f} bytes a game"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
