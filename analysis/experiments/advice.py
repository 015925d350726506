"""Ranks a player's moves by playing each out in worlds that the player cannot tell apart."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from analysis.stats.intervals import mean_interval, share_interval
from sims.engine.position import Position
from sims.players.heuristic import Heuristic
from sims.players.rollouts import wins_at_the_end, worlds_for
from sims.players.search import shortlist
from sims.progress import Meter, OnProgress
from sims.records.reading import Reader

FINALISTS = 12
_SCREENING = 25  # a first look takes this many times fewer worlds
_MISTAKES = 5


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


@dataclass(frozen=True)
class Review:
    position: Position  # the final one
    mistakes: list[Mistake]  # worst first


@dataclass(frozen=True)
class Adviser:
    heuristic: Heuristic
    rollouts: int
    seed: int
    progress: OnProgress

    def advise(self, reader: Reader) -> Ranking | Review:
        past = [
            (turn.index, turn.position.copy(), turn.move, reader.mover_knows_its_cards()) for turn in reader.turns()
        ]
        if reader.position.over:
            return self._review([each[:3] for each in past if each[3] and len(each[1].legal()) > 1], reader.position)
        return self._rank(reader.guessed(0))

    def _wins(self, position: Position, moves: list[int], final: bool) -> Any:
        """What the first look picks is measured again in other worlds, so luck in picking does not flatter it."""
        count = self.rollouts if final else max(self.rollouts // _SCREENING, 16)
        position = position.copy()
        position.game.decisions = 0  # it seeds the tie-breaks, and counts choices that only a rival knew it had
        return wins_at_the_end(self.heuristic, position, moves, worlds_for(self.seed, final, count))

    def _rank(self, position: Position) -> Ranking:
        legal = position.legal()
        first = self._wins(position, legal, final=False)
        liked = shortlist(legal, self.heuristic.scores(position), FINALISTS // 2, np.inf)
        finalists = list(dict.fromkeys([*liked, *np.argsort(-first.mean(axis=1), kind="stable").tolist()]))[:FINALISTS]
        second = self._wins(position, [legal[index] for index in finalists], final=True)
        wins = dict(enumerate(first)) | dict(zip(finalists, second))
        order = sorted(wins, key=lambda index: (index not in finalists, -wins[index].mean()))
        options = []
        for index in order:
            worse = index in finalists and _mean(wins[order[0]] - wins[index], mean_interval).low > 0
            options.append(Option(legal[index], _mean(wins[index], share_interval), index in finalists, worse))
        return Ranking(position, options)

    def _review(self, past: list[tuple[int, Position, int]], end: Position) -> Review:
        suspects = []
        with Meter(self.progress, "Reviewing", len(past), "moves") as meter:
            for index, position, played in past:
                legal = position.legal()
                liked = [legal[each] for each in shortlist(legal, self.heuristic.scores(position), 4, np.inf)]
                others = [move for move in liked if move != played][:3]
                wins = self._wins(position, [played, *others], final=False).mean(axis=1)
                suspects.append((wins[1:].max() - wins[0], index, position, played, others[wins[1:].argmax()]))
                meter.advance(1)
        mistakes = []
        for _, index, position, played, better in sorted(suspects, key=lambda each: -each[0])[: 3 * _MISTAKES]:
            wins = self._wins(position, [played, better], final=True)
            mistakes.append(Mistake(index, position, played, better, _mean(wins[1] - wins[0], mean_interval)))
        clear = sorted((each for each in mistakes if each.loss.low > 0), key=lambda each: -each.loss.estimate)
        return Review(end, clear[:_MISTAKES])


def _mean(values: Any, method: Any) -> Chance:
    low, high = method(values.mean(), values.std(ddof=1) / np.sqrt(len(values)), len(values))
    return Chance(float(values.mean()), float(low), float(high), len(values))
