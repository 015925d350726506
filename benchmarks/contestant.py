"""Plays for whichever release `sims` is imported from, so it uses only names that 8a9b876 has too.

Run as a script, it takes pickled calls on standard input and answers on standard output.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # idle threads would count as CPU time

import pickle
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from sims.engine.position import Setup
from sims.players.compiled.weights import OUTSIDE
from sims.players.player import Player
from sims.rules.loading import load_ruleset
from sims.runs import batches
from sims.runs.plan import Plan
from sims.runs.shards import play_shard, shards_of, store_shard

SEED, SEATS, MOST_MOVES, UNKNOWN = 2026, 4, 4000, -1
Moves = tuple[np.ndarray, np.ndarray, np.ndarray]  # each one's game, its number in the game, and its code


class Contestant:
    def games_per_second(self, rules: str, player: str, games: int) -> float:
        """Of CPU time, for the start of a run, which has the most logging, played and written to disk."""
        plan = Plan.of_lineups(load_ruleset(rules), [[Player.of_style(player)] * SEATS], SEED)
        shard = next(shards_of(plan, games))
        with tempfile.TemporaryDirectory() as folder:
            start = time.process_time()
            store_shard(Path(folder), shard, play_shard(plan, shard))
            return len(shard.games) / (time.process_time() - start)

    def sit_down(self, rules: str, player: str, deals: range, is_alone: bool) -> None:
        """One seat is one release's, and three the other's. Each holds the same games, and plays its own seats."""
        style = Player.of_style(player).style
        one, three = Player("one", style=style), Player("three", style=style)
        plan = Plan.of_lineups(load_ruleset(rules), [[one, three, three, three]], SEED)
        setup = Setup.of(plan.ruleset, SEATS)
        games = [(number, *seating) for number, seating in enumerate(plan.seatings(deals))]
        usual, batches.BATCH = batches.BATCH, len(games)
        self.matches, self.batch = (
            batches.new_matches(plan, setup, games, False),
            batches.Batch(plan, setup, len(games)),
        )
        batches.BATCH = usual
        self.batch.weights[int(is_alone)].method = OUTSIDE
        self.script = np.full((len(games), MOST_MOVES), UNKNOWN, np.int32)

    def reply(self, told: Moves | None) -> Moves:
        """Plays the other's moves, then its own as far as it can, and gives those."""
        if told:
            self.script[told[:2]] = told[2]
        every, decisions = np.arange(len(self.script)), self.batch.games.data["decisions"]
        before = decisions.copy()
        self.batch.advance(self.matches)
        while ((answers := self.script[every, decisions]) != UNKNOWN).any():
            self.matches["answer"] = answers
            self.batch.advance(self.matches)
        notes, _ = self.batch.take_notes()
        notes = notes[np.argsort(notes["game"], kind="stable")]
        games = notes["game"]
        numbers = before[games] + np.arange(len(games)) - np.searchsorted(games, games)
        is_new = self.script[games, numbers] == UNKNOWN
        return games[is_new], numbers[is_new], notes["move"][is_new]

    def results(self) -> tuple[np.ndarray, np.ndarray]:
        """By deal, the lone player's share of the wins and its points above the table's mean."""
        scores, is_alone = self.batch.games.data["seats"]["score"][:, :SEATS], self.matches["players"][:, :SEATS] == 0
        first = scores["rank"] == 1
        wins, leads = first / first.sum(axis=1, keepdims=True), scores["total"] - scores["total"].mean(1, keepdims=True)
        return wins[is_alone].reshape(-1, SEATS).mean(axis=1), leads[is_alone].reshape(-1, SEATS).mean(axis=1)


if __name__ == "__main__":
    contestant = Contestant()
    while sys.stdin.buffer.peek():
        method, arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(getattr(contestant, method)(*arguments), sys.stdout.buffer)
        sys.stdout.buffer.flush()
