"""Whole commands, timed against one another: workers, reporting, run length, memory and start-up."""

import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

LIBRARIES = "import numba, pandas, scipy.special, pyarrow.parquet, pydantic, joblib, typer"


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
    def simulate(name: str, games: int, jobs: int, *more: str) -> tuple[float, float]:
        return measured("-m", "banquete", "simulate", "--games", games, "--jobs", jobs, "--out", folder / name, *more)

    def report(name: str) -> tuple[float, float]:
        return measured("-m", "banquete", "report", folder / name)

    simulate("warm", 10, 1)  # compiles, if need be
    small = min(simulate(f"small-{repeat}", 100, 2)[0] for repeat in range(3))
    imports = min(measured("-c", LIBRARIES)[0] for _ in range(3))
    print(f"100 games: {small:.1f} s, {small / imports:.2f} times importing the libraries", flush=True)

    one, two, longer = simulate("one", 100_000, 1)[0], simulate("two", 100_000, 2)[0], simulate("long", 200_000, 2)[0]
    reporting = report("two")[0]
    print(f"100,000 games: simulate {two:.0f} s, report {reporting:.0f} s, ratio {reporting / two:.2f}")
    print(f"two workers / one, in games a second, start-up included: {2 * one / longer:.2f}")
    size = sum(path.stat().st_size for path in (folder / "long").rglob("*.parquet"))
    print(f"disk: {size / 200_000:.0f} bytes a game", flush=True)

    # The fastest players, so that any cost of storing and reading that grows with the run shows most.
    fast, seconds = ("--players", "random,random,random,random", "--rules", "published"), []
    for games in (100_000, 1_000_000):
        (playing, playing_peak), (reading, reading_peak) = simulate(str(games), games, 2, *fast), report(str(games))
        seconds.append((playing, reading))
        print(f"{games:,} random games: simulate {playing:.0f} s, {playing_peak:.2f} GB;", end=" ")
        print(f"report {reading:.0f} s, {reading_peak:.2f} GB", flush=True)
    growth = [large / small for small, large in zip(*seconds)]
    print("ten times the games: simulate takes {:.1f} times as long, report {:.1f}".format(*growth))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
