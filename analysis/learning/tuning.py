"""Improves a player's numbers by CMA-ES, on deals that every candidate of a generation shares."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sims.players.player import Player
from sims.players.style import Style
from sims.players.weights import MAX_WEIGHT, default_weights
from sims.progress import Meter
from sims.rules.schema import Ruleset
from sims.runs.plan import Plan, derived_seed
from sims.runs.workers import Workers

_TABLES = 8  # of opponents, in each generation
_SNAPSHOT_EVERY = 5
_MARGIN_SCALE = 4.0  # a near win tells more than a loss does, so fitness is a win smoothed over this many points
_RESTRAINT = 0.0003  # on the squared distance from the start: a weight that hardly matters would drift to nonsense
_CANDIDATES_PER_TASK = 4

Vector = NDArray[np.float64]


class Generation(NamedTuple):
    """Its candidates, each a point that gives a step for every weight, and how well they played."""

    points: list[list[float]] | None  # None in format 1, which stored only how they fared
    fitness: list[float]


@dataclass(frozen=True)
class Tuning(ABC):
    """The search. A subclass says which of a player's numbers it moves."""

    start: Player
    ruleset: Ruleset
    seats: int
    opponents: Sequence[Player]
    pool_grows: bool  # its own earlier best join the opponents
    games: int
    seed: int
    first_step: float = 1.0  # smaller for a player that is already good

    candidates: ClassVar[int] = 32  # in each generation
    most_generations: ClassVar[int] = 150
    fewest_games: ClassVar[int] = 40  # for each candidate

    @property
    @abstractmethod
    def size(self) -> int:
        """The number of steps in a point."""

    @abstractmethod
    def described(self) -> list[object]:
        """Gives all that the search depends on in the player, the ruleset and the pool."""

    @abstractmethod
    def player_at(self, point: Vector, name: str) -> Player:
        """Gives the player that lies so many steps from the start."""

    @property
    def generations(self) -> int:
        return int(np.clip(self.games // (self.candidates * self.fewest_games), 1, self.most_generations))

    @property
    def deals(self) -> int:
        """The number of deals that each candidate plays in each generation."""
        return max(self.games // (self.generations * self.candidates * self.seats), 1)

    @property
    def players(self) -> list[Player]:
        return [self.start, *self.opponents]

    def run(self, workers: Workers, history: list[Generation], save: Callable[[], object] = lambda: None) -> Player:
        """Returns the tuned player. `history` holds each finished generation, and the search resumes after those."""
        from cmaes import CMA  # slow to import, and a report does without it

        search = CMA(np.zeros(self.size), self.first_step, seed=self.seed % 2**32, population_size=self.candidates)
        means = []
        own_best = list[Player]()
        per_generation = self.candidates * self.deals * self.seats
        with Meter(workers.progress, "Tuning", (self.generations - len(history)) * per_generation) as meter:
            for generation in range(self.generations):
                if generation < len(history) and history[generation].points is None:
                    self._recover_points(workers, search, history, generation, own_best)
                elif generation == 0 and history and self._code_has_changed(workers, history[0]):
                    history.clear()

                if generation == len(history):
                    points = _drawn(search, np.random.default_rng([self.seed, generation, 1]))
                    history.append(Generation(points.tolist(), self._fitnesses(workers, generation, points, own_best)))
                    save()
                    meter.advance(per_generation)

                points = np.array(history[generation].points)
                losses = _RESTRAINT * np.square(points).sum(axis=1) - history[generation].fitness
                search.tell(list(zip(points, losses)))
                means.append(search.mean.copy())
                if self.pool_grows and generation % _SNAPSHOT_EVERY == _SNAPSHOT_EVERY - 1:
                    own_best.append(self.player_at(means[-1], f"best after {generation + 1}"))

        # The mean wanders under noise, so the second half of its path is averaged.
        second_half = means[-max(len(means) // 2, 1) :]
        return self.player_at(np.mean(second_half, axis=0), (self.start.style or self.start).name)

    def _recover_points(
        self, workers: Workers, search: Any, history: list[Generation], generation: int, own_best: list[Player]
    ) -> None:
        """A generation of format 1 lacks its candidates, so they are drawn again, and the first is played again.

        If its fitness differs, this machine draws other candidates, and the history from there on is dropped.
        """
        points = np.array([search.ask() for _ in range(self.candidates)])
        fitness = history[generation].fitness
        if self._fitnesses(workers, generation, points[:1], own_best) == fitness[:1]:
            history[generation] = Generation(points.tolist(), fitness)
        else:
            del history[generation:]

    def _code_has_changed(self, workers: Workers, first: Generation) -> bool:
        """A user's own Python player may have been edited. Playing one stored candidate again shows that."""
        if not any(player.code for player in self.players):
            return False
        return self._fitnesses(workers, 0, np.array(first.points)[:1], []) != first.fitness[:1]

    def _fitnesses(self, workers: Workers, generation: int, points: Vector, own_best: list[Player]) -> list[float]:
        """Plays the candidate at each point against the same tables of opponents."""
        chance = np.random.default_rng([self.seed, generation])

        def opponent() -> Player:
            # Mostly its own recent selves, but never only those.
            pool = own_best[len(own_best) // 2 :] if own_best and chance.random() < 0.8 else self.opponents
            return pool[int(chance.integers(len(pool)))]

        tables = [[opponent() for _ in range(self.seats - 1)] for _ in range(_TABLES)]
        plans = []
        for point in points:
            candidate = replace(self.player_at(point, "candidate"), name="\0candidate")
            lineups = [[candidate, *table] for table in tables]
            plans.append(Plan.of_lineups(self.ruleset, lineups, derived_seed(self.seed, 0, generation)))

        starts = range(0, len(plans), _CANDIDATES_PER_TASK)
        tasks = [(plans[start : start + _CANDIDATES_PER_TASK], self.deals) for start in starts]
        results = workers.map(_candidate_fitnesses, tasks, len(tasks), self.players)
        return [fitness for fitnesses in results for fitness in fitnesses]


@dataclass(frozen=True)
class StyleTuning(Tuning):
    pinned: tuple[str, ...] = ()  # weights that stay as they start

    @property
    def style(self) -> Style:
        assert self.start.style
        return self.start.style

    @property
    def size(self) -> int:
        return len(default_weights())

    def described(self) -> list[object]:
        weights = self.style.weights_for(self.ruleset, self.seats)
        networks = [self.style.learned.digest] if self.style.learned else []
        return [weights, self.ruleset.as_data(), self.pool_grows, *self.pinned, *networks]

    def player_at(self, point: Vector, name: str) -> Player:
        start = self.style.weights_for(self.ruleset, self.seats)
        weights = {}
        for (key, usual), step in zip(default_weights().items(), point):
            moved = start[key] if key in self.pinned else start[key] + step * _stride(key, usual)
            weights[key] = round(float(np.clip(moved, -MAX_WEIGHT, MAX_WEIGHT)), 3)
        style = Style(name=name, temperature=0, weights=weights, without=self.style.without, learned=self.style.learned)
        return Player(name, style=style)


def _drawn(search: Any, chance: np.random.Generator) -> Vector:
    """Draws a generation's candidates, with the symmetric root of the covariance, which has only one value.

    `search.ask` draws along eigenvectors, whose signs vary with the machine.
    """
    variances, axes = np.linalg.eigh(search._C)
    root = axes * np.sqrt(variances.clip(0)) @ axes.T
    steps = chance.standard_normal((search.population_size, search.dim))
    return np.round(search.mean + search._sigma * steps @ root, 3)


def _stride(key: str, usual: float) -> float:
    """Returns the size of a first step in one weight, which changes play a little."""
    fine = {"patience": 0.04, "market": 0.03, "compounding": 0.02, "rivals_cards": 0.04, "horizon": 0.1}
    fine |= {"lead_needed": 2.0, "squatting": 0.1, "last_but_one": 1.5, "stalemate": 0.15}
    fine |= {"fresh_tiles": 0.15, "fresh_tiles_now": 0.2, "pigeon_in_reach": 0.2}
    return fine.get(key, 0.3 * abs(usual) + 0.03 if usual else 0.4)


def _candidate_fitnesses(plans: list[Plan], deals: int) -> list[float]:
    """Gives each plan's candidate a mean from −1 to 1: its points over its best rival, squashed into a smooth win."""
    from sims.runs.batches import margins_of_first

    fitnesses = []
    for plan in plans:
        margins = margins_of_first(plan, range(deals))
        fitnesses.append(round(float(np.tanh(margins / _MARGIN_SCALE / 2).mean()), 6))
    return fitnesses
