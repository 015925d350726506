"""The skill ladder: one player against three of another, with rotated seats, on deals that tuning never saw.

`python benchmarks/ladder.py styles search expert master exploit` picks among its parts. Runs are kept, so it resumes.
"""

import math
import sys
import time
from pathlib import Path

import banquete as bq
from reports.findings import Finding
from sims.players.style import NINE_STYLES, load_style

SEED = 2024
FOLDER = Path("runs/ladder")
RULESETS = ("published", "banquete")


def rung(rules: str, player: str | Path, rival: str, games: int, count: int = 4) -> Finding:
    run = bq.simulate([player, *[rival] * (count - 1)], games, seed=SEED, rules=rules, out=FOLDER / "{id}")
    found = bq.strategies(run).findings[f"player_win_share/{count}p/{run.players[0]}"]
    print(
        f"| {rules} | {run.players[0]} | {count - 1} {rival} | {found.estimate:.1%} | {found.span} | {games:,} |",
        flush=True,
    )
    return found


def styles(rules: str) -> None:
    rung(rules, "balanced", "random", 2000)
    for rival in NINE_STYLES:
        rung(rules, "champion", rival, 2000)


def search(rules: str) -> None:
    usual = rung(rules, "search", "champion", 3200)
    (path := FOLDER / "search_x4.toml").write_text(f'extends = "search"\nbudget = {4 * load_style("search").budget}\n')
    deeper = rung(rules, path, "champion", 400)
    # Shared deals can only narrow this interval.
    gain, margin = (
        deeper.estimate - usual.estimate,
        math.hypot(*((each.high - each.low) / 2 for each in (usual, deeper))),
    )
    print(f"four times the budget under {rules}: {gain:+.1%} ({gain - margin:+.1%} to {gain + margin:+.1%})")
    start = time.process_time()
    bq.simulate(["search", "champion", "champion", "champion"], 40, rules=rules, jobs=1)
    print(f"search under {rules}: {(time.process_time() - start) / 40:.1f} CPU seconds a game", flush=True)


def expert(rules: str) -> None:
    for count in (4, 3, 2):
        rung(rules, "expert", "champion", 8000, count)


def master(rules: str) -> None:
    rung(rules, "master", "expert", 800)
    rung(rules, "master", "search", 600)
    print(f"master under {rules}: {master_cost(rules):.2f} times the cost of search", flush=True)


def master_cost(rules: str) -> float:
    """In stints that take turns. The first loads the kernels, so it does not count."""
    seconds = {"master": 0.0, "search": 0.0}
    for stint in range(7):
        for name in seconds:
            start = time.process_time()
            bq.simulate([name, *["champion"] * 3], 8, rules=rules, seed=stint, jobs=1)
            seconds[name] += (time.process_time() - start) * (stint > 0)
    return seconds["master"] / seconds["search"]


def exploit(rules: str) -> None:
    """A tune against champion alone, with as many games as made champion.

    A fresh one may fail even to catch up, which would prove little, so another starts from champion's weights.
    """
    for start in ("balanced", "champion"):
        path = FOLDER / f"exploiter_from_{start}_{rules}.toml"
        bq.tune(start, out=path, rules=rules, against="champion", games=1_000_000, seed=2)
        rung(rules, path, "champion", 8000)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (styles, search, expert, master, exploit)}
    for name in sys.argv[1:] or parts:
        for ruleset in RULESETS:
            parts[name](ruleset)
