"""The players against those of the release 8a9b876, which is taken from git: their speed, and their strength.

`python benchmarks/former.py speed strength` picks between its two parts.
"""

import pickle
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from contestant import SEATS, Contestant
from release import RELEASE, release_environment

STINTS = {"random": 2500, "balanced": 2500, "champion": 2500, "expert": 1000}  # games
REPEATS, GAMES, DEALS_AT_ONCE = 15, 10_000, 125


class Former:
    """A `Contestant` of the release, in a process of its own."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self.calls, self.answers = process.stdin, process.stdout

    def call(self, method: str, *arguments: object) -> Any:
        pickle.dump((method, arguments), self.calls)
        self.calls.flush()
        return pickle.load(self.answers)


@contextmanager
def former_release() -> Iterator[Former]:
    command = [sys.executable, Path(__file__).with_name("contestant.py")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=release_environment()) as process:
        yield Former(process)


def speed_ratio(former: Former, rules: str, player: str) -> tuple[float, float]:
    """Today's games a second, and how many times the release's that is. The two take turns."""
    stint = (rules, player, STINTS[player])
    pairs = [
        (Contestant().games_per_second(*stint), former.call("games_per_second", *stint)) for _ in range(REPEATS + 1)
    ]
    warm = pairs[1:]
    return statistics.median(now for now, _ in warm), statistics.median(now / then for now, then in warm)


def contest(former: Former, rules: str, player: str, games: int = GAMES) -> tuple[np.ndarray, np.ndarray]:
    """Today's player among three of the release's: its wins and its lead, by deal."""
    today, parts = Contestant(), []
    for first in range(0, games // SEATS, DEALS_AT_ONCE):
        deals = range(first, min(first + DEALS_AT_ONCE, games // SEATS))
        today.sit_down(rules, player, deals, True)
        former.call("sit_down", rules, player, deals, False)
        moves = former.call("reply", today.reply(None))
        while len(moves[0]):
            moves = former.call("reply", today.reply(moves))
        parts.append(today.results())
        if not np.array_equal(parts[-1], former.call("results")):
            raise SystemExit("the two releases scored the same moves differently")
    wins, leads = np.concatenate(parts, axis=1)
    return wins, leads


def speed(former: Former) -> None:
    print(f"| rules | player | games/s | × {RELEASE} |\n| --- | --- | ---: | ---: |")
    for rules in ("banquete", "published"):
        for player in STINTS:
            rate, ratio = speed_ratio(former, rules, player)
            print(f"| `{rules}` | `{player}` | {rate:,.0f} | {ratio:.2f} |", flush=True)


def strength(former: Former) -> None:
    print(f"| rules | player | wins among three of {RELEASE} | lead in points |\n| --- | --- | ---: | ---: |")
    for rules in ("banquete", "published"):
        for player in ("balanced", "champion", "expert"):
            wins, leads = contest(former, rules, player)
            win_error, lead_error = (1.96 * each.std(ddof=1) / len(each) ** 0.5 for each in (wins, leads))
            figures = f"{wins.mean():.1%} ± {win_error:.1%} | {leads.mean():+.2f} ± {lead_error:.2f}"
            print(f"| `{rules}` | `{player}` | {figures} |", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, strength)}
    with former_release() as release:
        for name in sys.argv[1:] or parts:
            parts[name](release)
