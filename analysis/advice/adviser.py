"""Ranks a player's moves by playing each out in worlds that the player cannot tell apart, and judging the result."""

import math
import time
from collections import Counter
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
_SUSPECTS = 5  # a review looks closely at so many moves in each stage, for each judge
_MISTAKES = 5  # and picks at most so many for a short list
_ROUNDS_AHEAD = 2
_JUDGE_ERROR = 0.005  # an interval covers only the luck of the deals, so a gap must exceed this too
_JUDGE_POINTS = 0.3  # and in points
_SETTLED = 0.03  # a chance this near 0 or 1 no longer tells moves apart, so they are judged by points
_WORLDS_AT_ONCE = 30
_CHANCES = 0
_POINTS = 1
# For each judge, the loss that the evidence must exceed for a grade. No move in a settled game is a blunder.
_GRADES = {
    _CHANCES: {"blunder": 0.1, "mistake": 0.04, "inaccuracy": _JUDGE_ERROR},
    _POINTS: {"mistake": 4.0, "inaccuracy": _JUDGE_POINTS},
}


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
    grade: str  # inaccuracy, mistake or blunder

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
    judge: int


class Verdict(NamedTuple):
    """How a second try compares with the move that was played, and with the best that the adviser finds."""

    gain: Chance  # over the move that was played
    by_points: bool
    outcome: str  # same, better, worse or unclear
    can_be_bettered: bool


@dataclass(frozen=True)
class Ranking:
    position: Position
    options: list[Option]  # best first
    plan: list[PlannedMove]
    by_points: bool


@dataclass(frozen=True)
class Review:
    position: Position  # the final one
    mistakes: list[Mistake]  # in the order of play, and at most one from a turn

    @property
    def short_list(self) -> list[Mistake]:
        """A few of the mistakes, of different kinds and stages, worst first."""
        return _varied(self.mistakes, self.position)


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
            is_worse = is_finalist and _grade(best - outcomes[index], judge, ALPHA) is not None
            wins = _mean(outcomes[index][_CHANCES], share_interval)
            points = _mean(outcomes[index][_POINTS], mean_interval)
            options.append(Option(legal[index], wins, points, is_finalist, is_worse))

        position = position.copy()
        position.game.decisions = 0
        plan = plan_turn(self.player, self.budget, position, options[0].move, self.seed, self.deadline)
        return Ranking(position, options, plan, judge == _POINTS)

    def verdict(self, position: Position, played: int, tried: int) -> Verdict:
        """Judges a second try, in the same worlds as the move that was played and the one that a review would offer."""
        suspect = self._first_look(0, position, played)
        outcomes = self._outcomes(position, [played, tried, suspect.better], final=True)
        gain = outcomes[:, 1] - outcomes[:, 0]
        if tried == played:
            outcome = "same"
        elif _grade(gain, suspect.judge, ALPHA):
            outcome = "better"
        elif _grade(-gain, suspect.judge, ALPHA):
            outcome = "worse"
        else:
            outcome = "unclear"
        can_be_bettered = _grade(outcomes[:, 2] - outcomes[:, 1], suspect.judge, ALPHA) is not None
        return Verdict(_mean(gain[suspect.judge], mean_interval), suspect.judge == _POINTS, outcome, can_be_bettered)

    def _review(self, past: list[tuple[int, Position, int]], end: Position) -> Review:
        """Plays out the worst suspect moves again, and keeps as mistakes those that clearly lost."""
        suspects = self._suspects(past, end)
        mistakes = []
        for _, number, position, played, better, judge in suspects:
            outcomes = self._outcomes(position, [played, better], final=True)
            loss = outcomes[:, 1] - outcomes[:, 0]
            grade = _grade(loss, judge, 2 * ALPHA / len(suspects))  # Bonferroni's correction, of one-sided tests
            if grade:
                wins = _mean(loss[_CHANCES], mean_interval)
                points = _mean(loss[_POINTS], mean_interval)
                mistakes.append(Mistake(number, position, played, better, wins, points, judge == _POINTS, grade))
        return Review(end, sorted(mistakes, key=lambda mistake: mistake.number))

    def _suspects(self, past: list[tuple[int, Position, int]], end: Position) -> list[_Suspect]:
        """Takes a first look at each move, and keeps the worst of a few turns for each stage and judge."""
        by_turn: dict[tuple[int, int], list[_Suspect]] = {}
        with Meter(self.progress, "Reviewing", len(past), "moves") as meter:
            for number, position, played in past:
                by_turn.setdefault(_turn(position), []).append(self._first_look(number, position, played))
                meter.advance(1)

        worst = [max(suspects, key=_weight) for suspects in by_turn.values()]
        taken: Counter[tuple[int, int]] = Counter()
        kept = []
        for suspect in sorted(worst, key=_weight, reverse=True):
            group = (_stage(suspect.position, end), suspect.judge)
            taken[group] += 1
            if taken[group] <= _SUSPECTS:
                kept.append(suspect)
        return kept

    def _first_look(self, number: int, position: Position, played: int) -> _Suspect:
        """Compares a move with the few others that the expert likes most, in a few worlds."""
        legal = position.legal()
        liked = shortlist(legal, self.player.scores(position), 4, np.inf)
        others = [legal[index] for index in liked if legal[index] != played][:3]
        outcomes = self._outcomes(position, [played, *others], final=False)
        judge = _judge_for(outcomes)
        means = outcomes[judge].mean(axis=1)
        return _Suspect(means[1:].max() - means[0], number, position, played, others[means[1:].argmax()], judge)


def _weight(suspect: _Suspect) -> float:
    """Gives a suspect's loss as a multiple of its judge's error, so that chances and points can be ranked together."""
    return suspect.loss / _GRADES[suspect.judge]["inaccuracy"]


def _judge_for(outcomes: np.ndarray) -> int:
    """Says what to judge the moves by: chances, or points if the game is all but decided."""
    chances = outcomes[_CHANCES].mean(axis=1)
    return _POINTS if chances.max() < _SETTLED or chances.min() > 1 - _SETTLED else _CHANCES


def _grade(gaps: np.ndarray, judge: int, alpha: float) -> str | None:
    """Grades the mean gap between two moves by the low end of its interval. One within the judge's error has none."""
    low = _mean(gaps[judge], partial(mean_interval, alpha=alpha)).low
    return next((grade for grade, least in _GRADES[judge].items() if low > least), None)


def _stage(position: Position, end: Position) -> int:
    return position.game.round * _STAGES // (end.game.round + 1)


def _turn(position: Position) -> tuple[int, int]:
    return position.game.round, position.game.seat


def _varied(mistakes: list[Mistake], end: Position) -> list[Mistake]:
    """Picks a few mistakes, preferring the kinds and stages that it has picked least."""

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
        mistakes = [other for other in mistakes if other is not picked]
    return sorted(chosen, key=lambda mistake: (mistake.by_points, -mistake.size))


def _mean(values: np.ndarray, method: Callable[..., Interval]) -> Chance:
    low, high = method(values.mean(), values.std(ddof=1) / np.sqrt(len(values)), len(values))
    return Chance(float(values.mean()), float(low), float(high), len(values))
