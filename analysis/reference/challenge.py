"""Finds the challenger that does best at a table of the reference, and measures it again on unseen deals.

What it wins is a lower bound on what a best response would, as in Timbers et al., "Approximate exploitability".
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.checks.tolerances import Tolerances
from analysis.experiments.standing import LOOKS, Challenge, Winnings
from analysis.reference.challengers import Challenger
from sims.players.player import Player
from sims.progress import Meter
from sims.rules.schema import Ruleset
from sims.runs.plan import Plan, derived_seed
from sims.runs.workers import Workers

# Every command challenges on the same deals, so that they all come to the same reference.
_SCREENING_SEED = derived_seed(0, 8, 0)
_FINAL_SEED = derived_seed(0, 8, 1)
_SCREENING_GAMES = (300, 450, 900)  # for each challenger that is still in, at all the tables together
_KEPT = 1 / 3  # of the challengers, after each of those stages
_FINAL_GAMES = 2100  # at all the tables together, at first
_GAMES_IN_A_TASK = 300
_NEAR_WIN = 4.0  # points: a game that is lost by so few tells more of a challenger than any other loss


@dataclass(frozen=True)
class Arena:
    """The tables at which one challenger plays the reference, in every seat of each deal."""

    reference: Player
    ruleset: Ruleset
    counts: Sequence[int]
    tolerances: Tolerances
    workers: Workers

    def challenge(self, challengers: Sequence[Challenger]) -> Challenge:
        """Picks the best challenger, and doubles its games at each table until the verdict is clear."""
        games = 0
        for stage, games_each in enumerate(_SCREENING_GAMES):
            games += games_each * math.ceil(len(challengers) * _KEPT**stage)
        with Meter(self.workers.progress, "Challenging the reference", games) as meter:
            best = self._best_of(list(challengers), meter)

        wins = {count: np.empty(0) for count in self.counts}
        open_counts = list(self.counts)
        for look in range(LOOKS):
            for count in open_counts:
                deals = range(len(wins[count]), self._deals(_FINAL_GAMES) * 2**look)
                wins[count] = np.append(wins[count], self._wins(best.player, count, deals))
            winnings = tuple(_winnings(count, wins[count]) for count in self.counts)
            challenge = Challenge(challengers=len(challengers), best=best.tactic, winnings=winnings)

            figures = challenge.figures(self.tolerances).estimates()
            verdicts = {figure.players: figure.verdict for figure in figures}
            if "problem" in verdicts.values():
                break
            open_counts = [count for count in verdicts if verdicts[count] == "inconclusive"]
        return challenge

    def _best_of(self, challengers: list[Challenger], meter: Meter) -> Challenger:
        """Picks by successive halving: all play the same deals, and the better ones go on to play more."""
        scores = np.zeros(len(challengers))
        first_deal = 0
        for games in _SCREENING_GAMES:
            deals = range(first_deal, first_deal + self._deals(games))
            first_deal = deals.stop
            if len(challengers) > 1:
                tasks = [(self._plans(challenger.player, _SCREENING_SEED), deals) for challenger in challengers]
                scores += list(self.workers.map(_near_wins, tasks, len(tasks), [self.reference]))
            meter.advance(games * len(challengers))
            kept = np.argsort(-scores, kind="stable")[: math.ceil(len(challengers) * _KEPT)]
            challengers = [challengers[index] for index in kept]
            scores = scores[kept]
        return challengers[0]

    def _wins(self, challenger: Player, count: int, deals: range) -> np.ndarray:
        """The challenger's mean share of the wins in each deal."""
        from sims.runs.batches import wins_of_first  # it loads Numba, and a report does without that

        plan = self._plans(challenger, _FINAL_SEED)[list(self.counts).index(count)]
        step = _GAMES_IN_A_TASK // count
        tasks = [(plan, deals[start : start + step]) for start in range(0, len(deals), step)]
        return np.concatenate(list(self.workers.map(wins_of_first, tasks, len(tasks), [self.reference])))

    def _deals(self, games: int) -> int:
        """How many deals at each table make so many games in all."""
        return games // sum(self.counts)

    def _plans(self, challenger: Player, seed: int) -> list[Plan]:
        lineups = [[challenger] + [self.reference] * (count - 1) for count in self.counts]
        return [Plan.of_lineups(self.ruleset, [lineup], seed) for lineup in lineups]


def _near_wins(plans: list[Plan], deals: range) -> float:
    """Scores the first player's wins, with part of one for a narrow loss. It runs on a worker."""
    from sims.runs.batches import margins_of_first

    margins = np.concatenate([margins_of_first(plan, deals) for plan in plans])
    return round(float(np.tanh(margins / _NEAR_WIN / 2).sum()), 6)


def _winnings(count: int, wins: np.ndarray) -> Winnings:
    multiples = wins * count
    # A challenger may change the winner of very few deals, so the error allows for one more game.
    error = math.hypot(multiples.std(ddof=1) / math.sqrt(len(wins)), 1 / len(wins))
    return Winnings(players=count, estimate=multiples.mean(), error=error, deals=len(wins), games=len(wins) * count)
