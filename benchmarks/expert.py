"""The expert's cost, the truth of its chances, and training against tuning on a variant.

`python benchmarks/expert.py cost chances variant` picks among its three parts.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

import banquete as bq
from sims.players.player import Player
from sims.runs.batches import play_deals
from sims.runs.plan import Plan
from sims.runs.replaying import chances_by_round
from sims.runs.run import Run

SEED = 2025
TABLES = [(rules, count) for rules in ("banquete", "published") for count in (2, 3, 4)]
VARIANT = {
    "restaurants.tea_room": {
        "copies": 3, "row": "medium", "length": 3, "income": 1, "points": 1, "cost": ["flour", "bread", "cheese"],
        "on_open": {"free_terraces": 2}, "bonus": {"points": 2, "per": {"count": "restaurant_kinds"}},
    },
    "pigeons.windfall": {"copies": 6, "when": "kept", "effects": {"income": 2, "draw": 1}},
}  # fmt: skip
# Games of training and of tuning, meant to take about four CPU minutes and ten. The times that they took are printed.
GAMES = {"banquete": (48_000, 1_120_000), "published": (64_000, 1_700_000)}


def cpu_seconds(work: Callable[..., object], *arguments: object, **keywords: object) -> float:
    start = time.process_time()
    work(*arguments, **keywords)
    return time.process_time() - start


def cost() -> None:
    """Games alone, with one player in every seat, in stints that take turns."""
    for rules, count in TABLES:
        plans = [
            Plan.of_lineups(bq.rules(rules), [[Player.of_style(name)] * count], SEED) for name in ("champion", "expert")
        ]
        stints = [[cpu_seconds(play_deals, plan, range(200), detailed=False) for plan in plans] for _ in range(6)]
        ratio = statistics.median(expert / champion for champion, expert in stints[1:])
        print(f"{rules}, {count} players: expert costs {ratio:.1f} times what champion does", flush=True)


def said_and_won(run: Run) -> tuple[np.ndarray, np.ndarray]:
    """Every seat's chance after every round, and its share of the win."""
    wins = run.table("seats")["win"].to_numpy().reshape(len(run), -1)
    return chances_by_round(run, np.arange(len(run))).ravel(), np.repeat(
        wins, run.table("games")["rounds"] - 1, axis=0
    ).ravel()


def miscalibration(said: np.ndarray, won: np.ndarray) -> list[float]:
    """The largest gap in percentage points: among tenths of the cases, and among bands of ten points."""
    groups = (pd.qcut(said, 10, duplicates="drop"), (10 * said).astype(int).clip(max=9))
    return [100 * pd.Series(won - said).groupby(each, observed=True).mean().abs().max() for each in groups]


def chances() -> None:
    for rules, count in TABLES:
        run = bq.simulate(["expert"] * count, 10_000, rules=rules, seed=SEED)
        by_tenths, by_bands = miscalibration(*said_and_won(run))
        print(
            f"{rules}, {count} players: off by at most {by_tenths:.1f} points by tenths, {by_bands:.1f} by bands",
            flush=True,
        )


def variant() -> None:
    for rules in GAMES:
        variant_of(rules)


def variant_of(rules: str) -> None:
    (training, tuning), shared = GAMES[rules], {"rules": rules, "set": VARIANT, "jobs": 1}
    with tempfile.TemporaryDirectory() as folder:
        trained, tuned = Path(folder, "trained.npz"), Path(folder, "tuned.toml")
        minutes = cpu_seconds(bq.train, out=trained, seats=4, games=training, **shared) / 60
        print(f"{rules}, train: {minutes:.1f} CPU minutes", flush=True)
        minutes = cpu_seconds(bq.tune, "champion", out=tuned, against="champion", seats=4, games=tuning, **shared) / 60
        print(f"{rules}, tune: {minutes:.1f} CPU minutes", flush=True)
        for player, rival in ((trained, tuned), ("expert", tuned), (trained, "expert"), (tuned, "champion")):
            run = bq.simulate([player, rival, rival, rival], 4000, seed=SEED, **shared)
            found = bq.strategies(run).findings[f"player_win_share/4p/{run.players[0]}"]
            print(f"{run.players[0]} against three {run.players[1]}: {found.estimate:.1%} ({found.span})", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cost, chances, variant)}
    for name in sys.argv[1:] or parts:
        parts[name]()
