"""How long a user waits. `python benchmarks/waits.py first compiles calls chapters` picks between its parts.

CPU seconds include every process of a call, and change little on a busy machine. `first` needs an idle one.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from calls import CHAPTERS, COMMANDS, FUNCTIONS, write_inputs
from release import RELEASE, ROOT, release_environment

import banquete as bq

TODAY = os.environ | {"PYTHONPATH": str(ROOT)}


class Wait(NamedTuple):
    seconds: float
    cpu: float


def cpu_seconds() -> float:
    """Of this process, of those that it has waited for, and of workers that are still running."""
    process = psutil.Process()
    return sum(sum(each.cpu_times()[:4]) for each in [process, *process.children(recursive=True)])


def timed(call: Callable[[], object]) -> Wait:
    start = Wait(time.perf_counter(), cpu_seconds())
    call()
    return Wait(time.perf_counter() - start.seconds, cpu_seconds() - start.cpu)


def python(*arguments: object, environment: dict[str, str] = TODAY) -> str:
    result = subprocess.run([sys.executable, *map(str, arguments)], env=environment, capture_output=True, text=True)
    if result.returncode:
        raise SystemExit(f"failed: {arguments}\n{result.stderr}")
    return result.stdout


def command(*arguments: object, environment: dict[str, str] = TODAY) -> Wait:
    return timed(partial(python, "-m", "banquete", *arguments, environment=environment))


def in_new_process(function: Callable[..., object], name: str, environment: dict[str, str] = TODAY) -> Any:
    return json.loads(python(__file__, "--call", function.__name__, name, environment=environment).splitlines()[-1])


def new_path() -> Path:
    return Path(tempfile.mkdtemp(dir="."), "new").resolve()


def row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |")
    sys.stdout.flush()


def header(*titles: str) -> None:
    print()
    row(*titles)
    row("---", *["---:"] * (len(titles) - 1))


@cache
def inputs() -> None:
    write_inputs()


def call_of(name: str, is_large: bool, **more: object) -> Callable[[], object]:
    if name in FUNCTIONS:
        return partial(FUNCTIONS[name], is_large)
    forget_sums()
    function = getattr(bq, COMMANDS[name].name)
    accepted = {key: value for key, value in more.items() if key in function.__annotations__}
    return partial(function, **COMMANDS[name].keywords(is_large, new_path()), **accepted)


def forget_sums() -> None:
    for run in ("small", "large"):
        Path(run, "sums.json").unlink(missing_ok=True)


def first() -> None:
    """A default study with nothing compiled, today and at the release."""
    header("a first `banquete study`", "seconds", "CPU seconds", "checks", "of them open")
    waits = []
    for name, environment in (("today", TODAY), (RELEASE, release_environment())):
        cold = environment | {"BANQUETE_CACHE": str(new_path())}
        waits.append(command("study", "--out", name, environment=cold))
        findings = json.loads(Path(name, "findings.json").read_text())["findings"]
        verdicts = [finding["verdict"] for finding in findings if finding["verdict"] != "info"]
        row(name, *waits[-1], len(verdicts), verdicts.count("inconclusive"))
    row("ratio", *(f"{now / then:.2f}" for now, then in zip(*waits)), "", "")


def compiling_in(name: str) -> float:
    """The CPU seconds that a small call spends compiling."""
    from sims.native import building

    seconds = []

    def counted(step: Callable[..., bytes], *arguments: object) -> bytes:
        start = time.process_time()
        made = step(*arguments)
        seconds.append(time.process_time() - start)
        return made

    building.translate = partial(counted, building.translate)
    building.assemble = partial(counted, building.assemble)
    call_of(name, False, jobs=1)()
    return float(sum(seconds))


def compiles() -> None:
    """What each call has left to compile, after the first command that compiles least."""
    inputs()
    after_first = new_path()
    wait = command("replay", "game.json", environment=TODAY | {"BANQUETE_CACHE": str(after_first)})
    header(f"after a first `replay`, of {wait.seconds:.0f} s and {wait.cpu:.0f} CPU s", "CPU seconds of compiling")
    for name in (*COMMANDS, *FUNCTIONS):
        cache_copy = shutil.copytree(after_first, new_path())
        row(name, in_new_process(compiling_in, name, TODAY | {"BANQUETE_CACHE": str(cache_copy)}))


def as_function(name: str) -> list[float]:
    """CPU seconds of a small call and a large one, in a process that has made the small one before."""
    call_of(name, False)()
    return [timed(call_of(name, is_large)).cpu for is_large in (False, True)]


def as_command(name: str, is_large: bool) -> float:
    forget_sums()
    keywords = COMMANDS[name].keywords(is_large, new_path())
    return command(COMMANDS[name].name, *(f"--{key}={value}" for key, value in keywords.items())).cpu


def calls() -> None:
    inputs()
    header("CPU seconds", "small, large", "command, small", "large", "function, small", "large")
    for name, called in COMMANDS.items():
        functions = in_new_process(as_function, name)  # this goes first, and compiles if need be
        sizes = ", ".join(map(str, called.values)) + f" `{called.size}`" if called.size else ""
        row(name, sizes, as_command(name, False), as_command(name, True), *functions)
    for name in FUNCTIONS:
        row(name, "", "", "", *in_new_process(as_function, name))


def chapter_twice(name: str) -> list[float]:
    return [timed(partial(getattr(bq, name), "today")).cpu for _ in range(2)]


def chapters() -> None:
    """Each chapter's call on a default study, in a new process. The first call imports the libraries."""
    if not Path("today").exists():
        command("study", "--out", "today")
    header("CPU seconds", "first call", "second call")
    for name in CHAPTERS:
        row(f"`bq.{name}`", *in_new_process(chapter_twice, name))


def main(names: list[str]) -> None:
    parts = {part.__name__: part for part in (first, compiles, calls, chapters)}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in names or parts:
            parts[name]()
        os.chdir(ROOT)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--call"]:
        print(json.dumps(globals()[sys.argv[2]](sys.argv[3])))
    else:
        main(sys.argv[1:])
