"""Whole commands, timed against one another: workers, reporting, run length, memory and start-up."""

import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

LIBRARIES = "import numba, pandas, scipy.special, pyarrow.parquet, pydantic, joblib, cyclopts"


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

    def report(name: str, *more: str) -> tuple[float, float]:
        return measured("-m", "banquete", "report", folder / name, "--jobs", 2, *more)

    def row(what: str, figures: str) -> None:
        print(f"| {what} | {figures} |", flush=True)

    simulate("warm", 100, 1), report("warm")  # compiles, if need be
    small = min(simulate(f"small-{repeat}", 100, 2)[0] for repeat in range(3))
    imports = min(measured("-c", LIBRARIES)[0] for _ in range(3))
    print("| command | measured |\n| --- | --- |")
    row("`simulate`, 100 games", f"{small:.1f} s, {small / imports:.1f} times as long as importing the libraries")

    one, two = simulate("one", 50_000, 1)[0], simulate("two", 100_000, 2)[0]
    size = sum(path.stat().st_size for path in (folder / "two").rglob("*.parquet")) / 100_000
    row("`simulate`, 100,000 games of four styles", f"{two:.0f} s, and {size:.0f} bytes a game")
    row("two workers against one", f"{2 * one / two:.2f} times the games a second")
    reading, exporting = report("two")[0], measured("-m", "banquete", "export", folder / "two", "--format", "xlsx")[0]
    row("`report` of those games, then `export` as XLSX", f"{reading:.0f} s, then {exporting:.0f} s")

    # The fastest players, so that the cost of storing and reading shows most.
    fast = ("--players", "random,random,random,random")
    playing, reading = simulate("long", 600_000, 2, *fast)[0], report("long")[0]
    row("600,000 `random` games", f"`simulate` {playing:.0f} s, `report` {reading:.0f} s: {reading / playing:.2f}")
    simulate("short", 10_000, 2, *fast)
    again, short = report("long", "--lang", "es")[0], report("short", "--lang", "es")[0]
    row("a second report, in Spanish", f"{again:.1f} s: {again / short:.2f} times a first one of 10,000 games")
    playing, reading = simulate("million", 1_000_000, 2, *fast)[1], report("million")[1]
    row("peak memory at 1,000,000 games", f"`simulate` {playing:.1f} GB, `report` {reading:.1f} GB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
