"""A vectorised `collector` against the plain one of the release 8a9b876, which is taken from git.

Each plays `balanced` through `bq.simulate`, logs included. They take turns, and are measured in CPU time.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # idle threads would count as CPU time

import statistics
import subprocess
import sys
import tempfile
import time
from typing import Any

from release import RELEASE, release_environment

import banquete as bq

REPEATS = 5
PLAIN_GAMES = 200  # a whole shard of each kind
VECTORISED_GAMES = 2000


def plain_collector(view: Any, moves: Any) -> Any:
    """This is the player in the release's docs."""
    if "draw coin" in moves and len(view.hand) < view.rules.rules.hand_limit:
        return "draw coin"
    scores = view.scores("balanced")
    return max(moves, key=scores.get)


def collector(moves: Any, love: float = 3.0) -> Any:
    return moves.scores("balanced") + love * (moves.card == "coin")


def from_scratch(moves: Any) -> Any:
    """This one asks no style, and reads every kind of column."""
    gain = moves.points + 2 * moves.income + 2 * moves.pigeons + 0.2 * moves.room - 2 * moves.cards_short
    progress = 0.5 * moves.objective_steps + 0.3 * moves.majority_points + 0.1 * moves.price
    return gain + progress + 3 * ((moves.verb == "build") & moves.can_build) - (moves.verb == "done")


def games_per_second(player: Any, games: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        bq.simulate([player, "balanced"], games, jobs=1, out=folder)
        return games / (time.process_time() - start)


def serve() -> None:
    """Plays a stint for each line of input, in whichever release `banquete` was imported from."""
    for _ in sys.stdin:
        print(games_per_second(plain_collector, PLAIN_GAMES), flush=True)


def main() -> None:
    stints = {
        "plain `collector`": (plain_collector, PLAIN_GAMES),
        "vectorised `collector`": (bq.vectorised(collector), VECTORISED_GAMES),
        "vectorised, with every kind of column and no style": (bq.vectorised(from_scratch), VECTORISED_GAMES),
        "`balanced`": ("balanced", VECTORISED_GAMES),
    }
    former = f"plain `collector` at {RELEASE}"
    command = [sys.executable, __file__, "serve"]
    environment = release_environment()
    repeats = []
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, text=True
    ) as release:
        assert release.stdin and release.stdout
        for _ in range(REPEATS + 1):
            print(file=release.stdin, flush=True)
            rates = {former: float(release.stdout.readline())}
            repeats.append(rates | {name: games_per_second(*stint) for name, stint in stints.items()})

    warm = repeats[1:]
    print(f"| against `balanced` | games/s | × {RELEASE} | lowest and highest ratio |\n| --- | ---: | ---: | ---: |")
    for name in warm[0]:
        rate = statistics.median(rates[name] for rates in warm)
        ratios = [rates[name] / rates[former] for rates in warm]
        print(f"| {name} | {rate:,.0f} | {statistics.median(ratios):.1f} | {min(ratios):.1f}–{max(ratios):.1f} |")


if __name__ == "__main__":
    if sys.argv[1:] == ["serve"]:
        serve()
    else:
        main()
