"""Ranks a player's moves by playing each out in worlds that the player cannot tell apart, and judging the result."""

import math
import time
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from analysis.advice.turn_plan import PlannedMove, plan_turn
from analysis.stats.intervals import ALPHA, Interval, mean_interval, share_interval
from sims.engine.notation import parts
from sims.engine.position import Position, Setup
from sims.players.expert import Trained, shipped_expert, worlds_for
from sims.players.search import shortlist
from sims.players.style import load_style
from sims.progress import Meter, OnProgress
from sims.records.reading import Reader
from sims.rules.limits import MAX_PLAYERS

FINALISTS = 12
_SCREENING = 25  # a first look takes this many times fewer worlds
_STAGES = 3  # into which a review divides a game
_SUSPECTS = 5  # a review looks closely at so many moves in each stage
_MISTAKES = 5  # and shows at most so many in all
_ROUNDS_AHEAD = 2
_JUDGE_ERROR = 0.005  # an interval covers only the luck of the deals, so a gap must exceed this too
_JUDGE_POINTS = 0.3  # and in points
_SETTLED = 0.03  # a chance this near 0 or 1 no longer tells moves apart, so they are judged by points
_WORLDS_AT_ONCE = 30
_CHANCES = 0
_POINTS = 1


class Chance(NamedTuple):
    estimate: float
    low: float
    high: float
    rollouts: int


class Option(NamedTuple):
    move: int
    wins: Chance
    points: Chance  # at the end, above the table's mean
    is_finalist: bool
    clearly_worse: bool  # than the first


class Mistake(NamedTuple):
    number: int  # in the record's moves
    position: Position
    played: int
    better: int
    loss: Chance
    points_lost: Chance
    by_points: bool

    @property
    def size(self) -> float:
        """The loss as a multiple of its judge's error, so that chances and points can be ranked together."""
        if self.by_points:
            return self.points_lost.estimate / _JUDGE_POINTS
        return self.loss.estimate / _JUDGE_ERROR


class _Suspect(NamedTuple):
    """A move that seems to be a mistake at a first look."""

    loss: float
    number: int  # in the record's moves
    position: Position
    played: int
    better: int


@dataclass(frozen=True)
class Ranking:
    position: Position
    options: list[Option]  # best first
    plan: list[PlannedMove]
    by_points: bool


@dataclass(frozen=True)
class Review:
    position: Position  # the final one
    mistakes: list[Mistake]  # worst first


@dataclass(frozen=True)
class Adviser:
    player: Trained
    budget: int  # of its look ahead, in the plan
    rollouts: int
    seed: int
    progress: OnProgress
    deadline: float = math.inf  # by `time.monotonic`. Once it has passed, each figure makes do with fewer worlds

    @classmethod
    def of(cls, setup: Setup, rollouts: int, seed: int, progress: OnProgress) -> "Adviser":
        return cls(shipped_expert(setup), load_style("master").budget, rollouts, seed, progress)

    def advise(self, reader: Reader, seats: Container[int] = range(MAX_PLAYERS)) -> Ranking | Review:
        """Ranks the legal moves. If the game is over, it reviews the moves of `seats` instead."""
        past = []
        for turn in reader.turns():
            had_a_choice = len(turn.legal) > 1
            if had_a_choice and turn.position.game.seat in seats and reader.mover_knows_its_cards():
                past.append((turn.index, turn.position.copy(), turn.move))
        if reader.position.over:
            return self._review(past, reader.position)
        return self.rank(reader.guessed(0))

    def _outcomes(self, position: Position, moves: list[int], final: bool) -> np.ndarray:
        """Returns the mover's chances and points, each by move and world.

        What the first look picks is measured again in other worlds, so luck in picking does not flatter it.
        """
        count = self.rollouts if final else max(self.rollouts // _SCREENING, 16)
        position = position.copy()
        position.game.decisions = 0  # it seeds the tie-breaks, and counts choices that only a rival knew it had
        rounds = _ROUNDS_AHEAD if final else 0
        worlds = worlds_for(self.seed, final, count)
        turns = rounds * position.setup.players
        seat = position.game.seat

        batches = []
        for batch in np.array_split(worlds, math.ceil(count / _WORLDS_AT_ONCE)):
            outlooks = self.player.outlooks(position, moves, batch, turns)
            batches.append([outlooks["chances"][..., seat], outlooks["leads"][..., seat]])
            if time.monotonic() > self.deadline:
                break
        return np.concatenate(batches, axis=2)

    def rank(self, position: Position) -> Ranking:
        """Takes a first look at every legal move, and a closer one at the most promising."""
        legal = position.legal()
        first = self._outcomes(position, legal, final=False)
        judge = _judge_for(first)
        liked = shortlist(legal, self.player.scores(position), FINALISTS // 2, np.inf)
        by_first_look = np.argsort(-first[judge].mean(axis=1), kind="stable").tolist()
        finalists = list(dict.fromkeys([*liked, *by_first_look]))[:FINALISTS]
        second = self._outcomes(position, [legal[index] for index in finalists], final=True)

        # These are by index in `legal`. A finalist's closer look replaces its first.
        outcomes = dict(enumerate(first.swapaxes(0, 1)))
        outcomes.update(zip(finalists, second.swapaxes(0, 1)))
        order = sorted(outcomes, key=lambda index: (index not in finalists, -outcomes[index][judge].mean()))
        best = outcomes[order[0]]
        options = []
        for index in order:
            is_finalist = index in finalists
            is_worse = is_finalist and _is_clear(best - outcomes[index], judge, ALPHA)
            wins = _mean(outcomes[index][_CHANCES], share_interval)
            points = _mean(outcomes[index][_POINTS], mean_interval)
            options.append(Option(legal[index], wins, points, is_finalist, is_worse))

        position = position.copy()
        position.game.decisions = 0
        plan = plan_turn(self.player, self.budget, position, options[0].move, self.seed, self.deadline)
        return Ranking(position, options, plan, judge == _POINTS)

    def _review(self, past: list[tuple[int, Position, int]], end: Position) -> Review:
        """Plays out the worst suspect moves again, and keeps as mistakes a varied few of those that clearly lost."""
        mistakes = []
        for (_, judge), suspects in self._suspects(past, end).items():
            for _, number, position, played, better in _worst_of_each_turn(suspects)[:_SUSPECTS]:
                outcomes = self._outcomes(position, [played, better], final=True)
                loss = outcomes[:, 1] - outcomes[:, 0]
                if _is_clear(loss, judge, 2 * ALPHA / (_STAGES * _SUSPECTS)):
                    wins = _mean(loss[_CHANCES], mean_interval)
                    points = _mean(loss[_POINTS], mean_interval)
                    mistakes.append(Mistake(number, position, played, better, wins, points, judge == _POINTS))
        return Review(end, _varied(mistakes, end))

    def _suspects(self, past: list[tuple[int, Position, int]], end: Position) -> dict[tuple[int, int], list[_Suspect]]:
        """Takes a first look at each move that was played, and groups the moves by stage and judge."""
        suspects: dict[tuple[int, int], list[_Suspect]] = {}
        with Meter(self.progress, "Reviewing", len(past), "moves") as meter:
            for number, position, played in past:
                legal = position.legal()
                liked = shortlist(legal, self.player.scores(position), 4, np.inf)
                others = [legal[index] for index in liked if legal[index] != played][:3]
                outcomes = self._outcomes(position, [played, *others], final=False)

                judge = _judge_for(outcomes)
                means = outcomes[judge].mean(axis=1)
                loss = means[1:].max() - means[0]
                better = others[means[1:].argmax()]
                suspect = _Suspect(loss, number, position, played, better)
                suspects.setdefault((_stage(position, end), judge), []).append(suspect)
                meter.advance(1)
        return suspects


def _worst_of_each_turn(suspects: list[_Suspect]) -> list[_Suspect]:
    """Keeps the suspect that lost most in each turn, and lists them worst first."""
    by_turn = {}
    for suspect in sorted(suspects, key=lambda suspect: suspect.loss):
        by_turn[_turn(suspect.position)] = suspect
    return sorted(by_turn.values(), key=lambda suspect: -suspect.loss)


def _judge_for(outcomes: np.ndarray) -> int:
    """Says what to judge the moves by: chances, or points if the game is all but decided."""
    chances = outcomes[_CHANCES].mean(axis=1)
    return _POINTS if chances.max() < _SETTLED or chances.min() > 1 - _SETTLED else _CHANCES


def _is_clear(gaps: np.ndarray, judge: int, alpha: float) -> bool:
    """Says whether the mean gap between two moves clearly exceeds the judge's own error."""
    error = _JUDGE_POINTS if judge == _POINTS else _JUDGE_ERROR
    return _mean(gaps[judge], partial(mean_interval, alpha=alpha)).low > error


def _stage(position: Position, end: Position) -> int:
    return position.game.round * _STAGES // (end.game.round + 1)


def _turn(position: Position) -> tuple[int, int]:
    return position.game.round, position.game.seat


def _varied(mistakes: list[Mistake], end: Position) -> list[Mistake]:
    """Picks at most one mistake from a turn, preferring the kinds and stages that it has picked least."""

    def kind(mistake: Mistake) -> tuple[int, int]:
        return parts(mistake.played)[0], parts(mistake.better)[0]

    def repetition(mistake: Mistake) -> tuple[int, float]:
        stage = _stage(mistake.position, end)
        same_kind = [other for other in chosen if kind(other) == kind(mistake)]
        same_stage = [other for other in chosen if _stage(other.position, end) == stage]
        return len(same_kind) + len(same_stage), -mistake.size

    chosen: list[Mistake] = []
    while mistakes and len(chosen) < _MISTAKES:
        picked = min(mistakes, key=repetition)
        chosen.append(picked)
        mistakes = [other for other in mistakes if _turn(other.position) != _turn(picked.position)]
    return sorted(chosen, key=lambda mistake: (mistake.by_points, -mistake.size))


def _mean(values: np.ndarray, method: Callable[..., Interval]) -> Chance:
    low, high = method(values.mean(), values.std(ddof=1) / np.sqrt(len(values)), len(values))
    return Chance(float(values.mean()), float(low), float(high), len(values))
