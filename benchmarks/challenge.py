"""Whether the reference can be beaten under other rules, whether adapting mends that, and what both cost.

`python benchmarks/challenge.py variants adapting cost` picks among its parts.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import banquete as bq
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.learning.training import TrainingPlan
from analysis.learning.variety import made_up_variant
from analysis.reference.challenge import Arena
from analysis.reference.challengers import forgoing_challengers
from analysis.reference.referee import ADAPTING_GAMES, Referee
from sims.players.player import Player
from sims.players.style import load_style
from sims.rules.schema import Ruleset
from sims.runs.workers import Workers

SEED = 2028
WORKERS = Workers()
EXPERT = Player.of_style("expert")
MISPLAYED = {  # rules that an expert who knew the shipped cards by heart would misplay
    "flat incomes": {
        "rules.end_timing": "finish_round",
        "restaurants.brasserie.income": 2,
        "restaurants.gastronomique.income": 2,
    },
    "a hand limit of 6": {"rules.hand_limit": 6},
}


def variants() -> None:
    """The shipped rules, and forty variants made up as in training but from other seeds. Half only edit cards."""
    for rules in ("banquete", "published"):
        is_beaten_by_going_without(rules, bq.rules(rules), [2, 3, 4])
    chance = np.random.default_rng(SEED)
    beaten = 0
    for number in range(40):
        base = bq.rules(("banquete", "published")[number % 2])
        ruleset, count = made_up_variant(base, [2, 3, 4, 4], (0, 0, 1, 3)[number // 2 % 4], chance)
        beaten += is_beaten_by_going_without(f"variant {number}", ruleset, [count])
    print(f"going without clearly wins more than 1.1 of an even share in {beaten} of 40 variants")


def is_beaten_by_going_without(name: str, ruleset: Ruleset, counts: list[int]) -> bool:
    challenge = Arena(EXPERT, ruleset, counts, Tolerances(), WORKERS).challenge(forgoing_challengers(EXPERT, ruleset))
    winnings = ", ".join(f"{at.players}p {at.estimate:.2f} ± {1.96 * at.error:.2f}" for at in challenge.winnings)
    print(f"{name}: without {'+'.join(challenge.best.subjects)}: {winnings}", flush=True)
    return challenge.beats_the_reference(Tolerances())


def adapting() -> None:
    """Whether 20,000 more games of training beat a study's reference, or move a seat's wins, at a table of four."""
    for name, settings in MISPLAYED.items():
        ruleset = bq.rules(set=settings)
        referee = Referee(None, Tolerances(), WORKERS)
        design = referee.design_for(Design(ruleset, (), ruleset.player_counts, 1, 1))
        with tempfile.TemporaryDirectory() as folder:
            (reference,) = referee.store_adapted([ruleset], Path(folder)) or ["expert"]
            trained = Path(folder, "trained.npz")
            bq.train(reference, rules=ruleset, seats=4, games=20_000, out=trained)
            contest = bq.simulate([trained, *[reference] * 3], 8000, rules=ruleset, seed=SEED)
            wins = bq.strategies(contest).findings["player_win_share/4p/trained"]
            shares = []
            for player in (reference, trained):
                run = bq.simulate([player] * 4, 10_000, rules=ruleset, seed=SEED)
                shares.append(100 * run.seats.groupby("seat").win.mean().to_numpy())
        assert design.standing
        most = design.standing.challenge.most
        print(f"{name}: the reference is {Path(reference).name}, and a challenger wins {most:.2f}")
        print(
            f"  more training wins {4 * wins.estimate:.2f} ({4 * wins.low:.2f} to {4 * wins.high:.2f}) of an even share"
        )
        print(f"  the seats win {shares[0].round(1)} before it, and {shares[1].round(1)} after", flush=True)


def cost() -> None:
    """The time of a challenge, and of adapting, at all three table sizes and beside that of a default study."""
    ruleset = bq.rules(set=MISPLAYED["flat incomes"])
    design = Design(bq.rules(set={"restaurants.grill.points": 6}), (), [2, 3, 4], 1, 1)
    plan = TrainingPlan(load_style("expert"), ruleset, [2, 3, 4], ADAPTING_GAMES, seed=0)
    study = seconds_for(bq.study)
    print(f"a default study: {study:.0f} seconds")
    for what, seconds in (
        ("a challenge", seconds_for(lambda: Referee(None, Tolerances(), WORKERS).design_for(design))),
        ("adapting", seconds_for(lambda: plan.run(plan.begin(), WORKERS, save=lambda: None))),
    ):
        print(f"{what}: {seconds:.0f} seconds, or {seconds / study:.2f} of that")


def seconds_for(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


if __name__ == "__main__":
    parts = {part.__name__: part for part in (variants, adapting, cost)}
    with WORKERS:
        for name in sys.argv[1:] or parts:
            parts[name]()
