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
_STAGES, _SUSPECTS, _MISTAKES = 3, 5, 5  # a review looks at so many suspects in each stage of a game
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
        """In the errors of its own judge, so that chances and points can be ranked together."""
        return self.points_lost.estimate / _JUDGE_POINTS if self.by_points else self.loss.estimate / _JUDGE_ERROR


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
        """A finished game's review is of those `seats`."""
        past = [
            (turn.index, turn.position.copy(), turn.move)
            for turn in reader.turns()
            if len(turn.legal) > 1 and turn.position.game.seat in seats and reader.mover_knows_its_cards()
        ]
        if reader.position.over:
            return self._review(past, reader.position)
        return self.rank(reader.guessed(0))

    def _outcomes(self, position: Position, moves: list[int], final: bool) -> np.ndarray:
        """The mover's chances and points, by move and world.

        What the first look picks is measured again in other worlds, so luck in picking does not flatter it.
        """
        count = self.rollouts if final else max(self.rollouts // _SCREENING, 16)
        position = position.copy()
        position.game.decisions = 0  # it seeds the tie-breaks, and counts choices that only a rival knew it had
        rounds = _ROUNDS_AHEAD if final else 0
        worlds = worlds_for(self.seed, final, count)
        turns = rounds * position.setup.players
        batches = []
        for some in np.array_split(worlds, -(-count // _WORLDS_AT_ONCE)):
            outlooks = self.player.outlooks(position, moves, some, turns)
            batches.append([outlooks[each][..., position.game.seat] for each in ("chances", "leads")])
            if time.monotonic() > self.deadline:
                break
        return np.concatenate(batches, axis=2)

    def rank(self, position: Position) -> Ranking:
        legal = position.legal()
        first = self._outcomes(position, legal, final=False)
        judge = _judge_for(first)
        liked = shortlist(legal, self.player.scores(position), FINALISTS // 2, np.inf)
        by_first_look = np.argsort(-first[judge].mean(axis=1), kind="stable").tolist()
        finalists = list(dict.fromkeys([*liked, *by_first_look]))[:FINALISTS]
        second = self._outcomes(position, [legal[index] for index in finalists], final=True)
        found = dict(enumerate(first.swapaxes(0, 1))) | dict(zip(finalists, second.swapaxes(0, 1)))
        order = sorted(found, key=lambda index: (index not in finalists, -found[index][judge].mean()))
        options = []
        for index in order:
            is_final = index in finalists
            (wins, points) = found[index]
            worse = is_final and _is_clear(found[order[0]] - found[index], judge, ALPHA)
            options.append(
                Option(legal[index], _mean(wins, share_interval), _mean(points, mean_interval), is_final, worse)
            )
        position = position.copy()
        position.game.decisions = 0
        plan = plan_turn(self.player, self.budget, position, options[0].move, self.seed, self.deadline)
        return Ranking(position, options, plan, judge == _POINTS)

    def _review(self, past: list[tuple[int, Position, int]], end: Position) -> Review:
        suspects: dict[tuple[int, int], list[tuple[float, int, Position, int, int]]] = {}  # by stage and judge
        with Meter(self.progress, "Reviewing", len(past), "moves") as meter:
            for index, position, played in past:
                legal = position.legal()
                liked = [legal[each] for each in shortlist(legal, self.player.scores(position), 4, np.inf)]
                others = [move for move in liked if move != played][:3]
                outcomes = self._outcomes(position, [played, *others], final=False)
                means = outcomes[judge := _judge_for(outcomes)].mean(axis=1)
                suspect = means[1:].max() - means[0], index, position, played, others[means[1:].argmax()]
                suspects.setdefault((_stage(position, end), judge), []).append(suspect)
                meter.advance(1)
        mistakes = []
        for (_, judge), some in suspects.items():
            by_turn = {_turn(each[2]): each for each in sorted(some, key=lambda each: each[0])}
            for _, index, position, played, better in sorted(by_turn.values(), key=lambda each: -each[0])[:_SUSPECTS]:
                outcomes = self._outcomes(position, [played, better], final=True)
                if _is_clear(loss := outcomes[:, 1] - outcomes[:, 0], judge, 2 * ALPHA / (_STAGES * _SUSPECTS)):
                    wins, points = (_mean(each, mean_interval) for each in loss)
                    mistakes.append(Mistake(index, position, played, better, wins, points, judge == _POINTS))
        return Review(end, _varied(mistakes, end))


def _judge_for(outcomes: np.ndarray) -> int:
    chances = outcomes[_CHANCES].mean(axis=1)
    return _POINTS if chances.max() < _SETTLED or chances.min() > 1 - _SETTLED else _CHANCES


def _is_clear(gaps: np.ndarray, judge: int, alpha: float) -> bool:
    return _mean(gaps[judge], partial(mean_interval, alpha=alpha)).low > (_JUDGE_ERROR, _JUDGE_POINTS)[judge]


def _stage(position: Position, end: Position) -> int:
    return position.game.round * _STAGES // (end.game.round + 1)


def _turn(position: Position) -> tuple[int, int]:
    return position.game.round, position.game.seat


def _varied(mistakes: list[Mistake], end: Position) -> list[Mistake]:
    """One to a turn. Each next one is of a kind, and from a stage, that has been shown least."""

    def kind(mistake: Mistake) -> tuple[int, int]:
        return parts(mistake.played)[0], parts(mistake.better)[0]

    def repetition(mistake: Mistake) -> tuple[int, float]:
        kinds = sum(kind(each) == kind(mistake) for each in chosen)
        return kinds + sum(
            _stage(each.position, end) == _stage(mistake.position, end) for each in chosen
        ), -mistake.size

    chosen: list[Mistake] = []
    while mistakes and len(chosen) < _MISTAKES:
        chosen.append(min(mistakes, key=repetition))
        mistakes = [each for each in mistakes if _turn(each.position) != _turn(chosen[-1].position)]
    return sorted(chosen, key=lambda each: (each.by_points, -each.size))


def _mean(values: np.ndarray, method: Callable[..., Interval]) -> Chance:
    low, high = method(values.mean(), values.std(ddof=1) / np.sqrt(len(values)), len(values))
    return Chance(float(values.mean()), float(low), float(high), len(values))
