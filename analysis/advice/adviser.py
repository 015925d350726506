"""Ranks a player's moves by playing each out in worlds that the player cannot tell apart, and judging the result."""

import math
import time
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from analysis.advice.turn_plan import PlannedMove, plan_turn
from analysis.experiments.reference import reference_for
from analysis.stats.intervals import ALPHA, Interval, mean_interval, share_interval
from sims.engine.position import Position, Setup
from sims.players.expert import Trained, worlds_for
from sims.players.search import shortlist
from sims.players.style import load_style
from sims.progress import Meter, OnProgress
from sims.records.reading import Reader
from sims.rules.limits import MAX_PLAYERS, MAX_ROUNDS

FINALISTS = 12
_SCREENING = 25  # a first look takes this many times fewer worlds
_SUSPECTS, _MISTAKES = 12, 5
_ROUNDS_AHEAD = 2
_JUDGE_ERROR = 0.005  # an interval covers only the luck of the deals, so a gap must exceed this too
_WORLDS_AT_ONCE = 30


class Chance(NamedTuple):
    estimate: float
    low: float
    high: float
    rollouts: int


class Option(NamedTuple):
    move: int
    wins: Chance
    is_finalist: bool
    clearly_worse: bool  # than the first


class Mistake(NamedTuple):
    number: int  # in the record's moves
    position: Position
    played: int
    better: int
    loss: Chance


@dataclass(frozen=True)
class Ranking:
    position: Position
    options: list[Option]  # best first
    plan: list[PlannedMove]
    played_by: str


@dataclass(frozen=True)
class Review:
    position: Position  # the final one
    mistakes: list[Mistake]  # worst first


@dataclass(frozen=True)
class Adviser:
    name: str  # of the reference, who plays the moves out
    player: Trained
    budget: int  # of its look ahead, in the plan
    rollouts: int
    seed: int
    progress: OnProgress
    deadline: float = math.inf  # by `time.monotonic`. Once it has passed, each figure makes do with fewer worlds

    @classmethod
    def of(cls, setup: Setup, rollouts: int, seed: int, progress: OnProgress) -> "Adviser":
        reference = reference_for([setup.ruleset], [setup.players])
        assert reference.style
        return cls(
            reference.name, Trained.of(reference.style, setup), load_style("master").budget, rollouts, seed, progress
        )

    def advise(self, reader: Reader, seats: Container[int] = range(MAX_PLAYERS)) -> Ranking | Review:
        """A finished game's review is of those `seats`."""
        past = [
            (turn.index, turn.position.copy(), turn.move)
            for turn in reader.turns()
            if len(turn.legal) > 1 and turn.position.game.seat in seats and reader.mover_knows_its_cards()
        ]
        if reader.position.over:
            return self._review(past, reader.position)
        return self.rank(reader.guessed(0))

    def _wins(self, position: Position, moves: list[int], final: bool) -> np.ndarray:
        """What the first look picks is measured again in other worlds, so luck in picking does not flatter it."""
        count = self.rollouts if final else max(self.rollouts // _SCREENING, 16)
        position = position.copy()
        position.game.decisions = 0  # it seeds the tie-breaks, and counts choices that only a rival knew it had
        # Where the expert plays badly its judge is not trusted either, and every game is played to the end.
        rounds = MAX_ROUNDS if not self.player.is_learned else _ROUNDS_AHEAD if final else 0
        worlds, turns = worlds_for(self.seed, final, count), rounds * position.setup.players
        parts = []
        for some in np.array_split(worlds, -(-count // _WORLDS_AT_ONCE)):
            parts.append(self.player.outlooks(position, moves, some, turns)["chances"][..., position.game.seat])
            if time.monotonic() > self.deadline:
                break
        return np.hstack(parts)

    def rank(self, position: Position) -> Ranking:
        legal = position.legal()
        first = self._wins(position, legal, final=False)
        liked = shortlist(legal, self.player.scores(position), FINALISTS // 2, np.inf)
        finalists = list(dict.fromkeys([*liked, *np.argsort(-first.mean(axis=1), kind="stable").tolist()]))[:FINALISTS]
        second = self._wins(position, [legal[index] for index in finalists], final=True)
        wins = dict(enumerate(first)) | dict(zip(finalists, second))
        order = sorted(wins, key=lambda index: (index not in finalists, -wins[index].mean()))
        options = []
        for index in order:
            worse = index in finalists and _mean(wins[order[0]] - wins[index], mean_interval).low > _JUDGE_ERROR
            options.append(Option(legal[index], _mean(wins[index], share_interval), index in finalists, worse))
        position = position.copy()
        position.game.decisions = 0
        plan = plan_turn(self.player, self.budget, position, options[0].move, self.seed, self.deadline)
        return Ranking(position, options, plan, self.name)

    def _review(self, past: list[tuple[int, Position, int]], end: Position) -> Review:
        suspects = []
        with Meter(self.progress, "Reviewing", len(past), "moves") as meter:
            for index, position, played in past:
                legal = position.legal()
                liked = [legal[each] for each in shortlist(legal, self.player.scores(position), 4, np.inf)]
                others = [move for move in liked if move != played][:3]
                wins = self._wins(position, [played, *others], final=False).mean(axis=1)
                suspects.append((wins[1:].max() - wins[0], index, position, played, others[wins[1:].argmax()]))
                meter.advance(1)
        mistakes = []
        for _, index, position, played, better in sorted(suspects, key=lambda each: -each[0])[:_SUSPECTS]:
            wins = self._wins(position, [played, better], final=True)
            loss = wins[1] - wins[0]
            if _mean(loss, partial(mean_interval, alpha=2 * ALPHA / _SUSPECTS)).low > _JUDGE_ERROR:
                mistakes.append(Mistake(index, position, played, better, _mean(loss, mean_interval)))
        return Review(end, sorted(mistakes, key=lambda each: -each.loss.estimate)[:_MISTAKES])


def _mean(values: np.ndarray, method: Callable[..., Interval]) -> Chance:
    low, high = method(values.mean(), values.std(ddof=1) / np.sqrt(len(values)), len(values))
    return Chance(float(values.mean()), float(low), float(high), len(values))
