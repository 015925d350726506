"""Games and decisions per CPU second on one core, beside two peers measured in the same run.

Every contestant plays a short stint in turn, several times over, so that a busy machine slows all alike.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # idle threads would count as CPU time

import io
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import catanatron
import numpy as np
import pyarrow.parquet as pq
import pyspiel

from banquete._players import load_players
from sims.rules.loading import load_ruleset
from sims.runs.plan import Plan
from sims.runs.shards import play_shard, shards_of, store_shard

REPEATS = 5
GO, CATAN = "OpenSpiel, Go 9×9, random", "Catanatron, 4 random"
Stint = Callable[[], tuple[float, float]]  # games and decisions


def banquete(rules: str, player: str, folder: Path, games: int) -> Stint:
    """A run's first shard, which has the most logging, played and written to disk."""
    plan = Plan.of_lineups(load_ruleset(rules), [load_players([player] * 4)], seed=1)
    shard = next(shards_of(plan, games))

    def stint() -> tuple[float, float]:
        files = play_shard(plan, shard)
        store_shard(folder, shard, files)
        decisions = pq.ParquetFile(io.BytesIO(files["games"])).read(use_threads=False)["decisions"]
        return len(decisions), decisions.to_numpy().sum()

    return stint


def go(playouts: int = 5000) -> Stint:
    """The playouts stay in C++: a search of one simulation only evaluates its root."""
    game, chance, moves = pyspiel.load_game("go(board_size=9)"), np.random.default_rng(0), 0
    for _ in range(1000):
        state = game.new_initial_state()
        while not state.is_terminal():
            actions = state.legal_actions()
            state.apply_action(actions[chance.integers(len(actions))])
            moves += 1
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(playouts, 0), 2.0, 1, 1000, False, 0, False)

    def stint() -> tuple[float, float]:
        bot.mcts_search(game.new_initial_state())
        return playouts, playouts * moves / 1000

    return stint


def catan(games: int = 20) -> tuple[float, float]:
    decisions = 0
    for seed in range(games):
        game = catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed + 1)
        game.play()
        decisions += len(game.state.actions)
    return games, decisions


def per_cpu_second(stint: Stint) -> np.ndarray:
    start = time.process_time()
    counts = stint()
    return np.array(counts) / (time.process_time() - start)


def rounded(figure: float) -> str:
    """To three digits."""
    return f"{float(f'{figure:.3g}'):,.0f}" if figure >= 100 else f"{figure:.3g}"


def main(folder: Path) -> None:
    stints: dict[str, Stint] = {GO: go(), CATAN: catan}
    for rules in ("banquete", "published"):
        for player in ("random", "balanced", "champion", "expert"):
            stints[f"`{rules}`, 4 `{player}`"] = banquete(
                rules, player, folder, games=1000 if player == "expert" else 2500
            )
    stints["`banquete`, 4 `search`"] = banquete("banquete", "search", folder, games=2)
    for stint in stints.values():
        stint()  # warm
    repeats = [{name: per_cpu_second(stint) for name, stint in stints.items()} for _ in range(REPEATS)]
    print("| contestant | games/s | decisions/s | × Catanatron's games | × Go's decisions |\n| --- |" + " ---: |" * 4)
    for name in stints:
        rows = [(*rates[name], rates[name][0] / rates[CATAN][0], rates[name][1] / rates[GO][1]) for rates in repeats]
        print(f"| {name} | {' | '.join(rounded(statistics.median(column)) for column in zip(*rows))} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
