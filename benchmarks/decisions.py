"""`run.decisions()` for 2,000 games against playing them on one core, in CPU time."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # idle threads would count as CPU time

import statistics
import time

import banquete as bq

GAMES, REPEATS = 2000, 5


def ratio(rules: str, player: str, games: int) -> float:
    start = time.process_time()
    run = bq.simulate([player] * 4, games, rules=rules, jobs=1)
    played = time.process_time()
    run.decisions(games=range(games))
    return (time.process_time() - played) / (played - start)


if __name__ == "__main__":
    ratio("banquete", "random", 10)  # compiles, if need be
    for rules in ("banquete", "published"):
        for player in ("random", "champion"):
            median = statistics.median(ratio(rules, player, GAMES) for _ in range(REPEATS))
            print(f"{rules}, 4 {player}: decisions take {median:.2f} times as long as playing", flush=True)
