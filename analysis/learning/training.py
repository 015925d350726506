"""A whole training: rounds of lessons that start from the same learner, and whose progress is then averaged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from analysis.learning.lesson import Learner, Lesson, learned_by
from analysis.learning.network import FloatNetwork
from sims.behaviour import BEHAVIOUR
from sims.players.compiled.expert.shape import NETWORKS
from sims.players.learned import Header, Learned, TrainedCase, TrainingNote
from sims.players.player import Player
from sims.players.style import Style
from sims.players.weights import default_weights
from sims.progress import Meter
from sims.rules.schema import Ruleset
from sims.runs.batches import wins_of_first
from sims.runs.plan import Plan, derived_seed
from sims.runs.workers import Workers

_LESSON_GAMES = 100
_MOST_AT_ONCE = 16
_ENOUGH_ROUNDS = 600
_RATE = 1.5e-3  # for a new learner
_GENTLE_RATE = 4e-4  # for one that has learned before
_GENTLE_GAMES = 60_000  # a longer training has time to mend what a higher rate unsettles
_TD_LAMBDA = 0.6
_EXPLORATION = 0.06
_MIXED = 0.3
_SETTLING = 1 / 12  # further rounds, as a share of the others
_SETTLING_RATE = 8e-4
_STUDIED = (0.14, 0.18, 0.4)  # of each network's decisions
_SEARCHED = 0.12  # of the actions near the end of a game
_WATCHING = 12_000  # games in which a new learner only learns to judge
_TESTS = 8
_TEST_SHARE = 1 / 50
_MOST_TEST_GAMES = 2000


class Test(NamedTuple):
    """A point of the learning curve: the learner at a table of the player that it started from."""

    trained: int  # games so far
    players: int
    estimate: float
    error: float
    deals: int


@dataclass
class Checkpoint:
    """All that a training needs to go on."""

    learner: Learner
    drift: dict[str, np.ndarray]  # each network's recent change
    rounds: int = 0
    curve: list[Test] = field(default_factory=list)


@dataclass(frozen=True)
class TrainingPlan:
    start: Style
    ruleset: Ruleset
    counts: Sequence[int]
    games: int
    seed: int
    is_broad: bool = False

    @cached_property
    def header(self) -> Header:
        """Returns the trained player's header: a case for each table size, with this training after earlier ones."""
        learned = self.start.learned
        build_for = self.ruleset.rules.build_for
        start = f"{self.start.name} {learned.digest}" if learned else self.start.name
        note = TrainingNote(
            start=start, rules=self.ruleset.name, seats=tuple(self.counts), games=self.games, seed=self.seed,
            broad=self.is_broad, behaviour=BEHAVIOUR,
        )  # fmt: skip
        earlier = learned.case_for(self.ruleset, max(self.counts)).trainings if learned else ()
        when = tuple(
            TrainedCase(
                players=count, build_for=build_for, weights=self.start.weights_for(self.ruleset, count),
                networks=0, trainings=(*earlier, note),
            )
            for count in self.counts
        )  # fmt: skip
        return Header(weights=learned.header.weights if learned else default_weights(), when=when)

    @property
    def at_once(self) -> int:
        """The number of lessons in a round. It depends on the games alone, so that the jobs change nothing."""
        affordable = self.games // (_LESSON_GAMES * _ENOUGH_ROUNDS)
        doublings = max(affordable.bit_length() - 1, 2)
        return min(2**doublings, _MOST_AT_ONCE)

    @property
    def rounds(self) -> int:
        return int(np.clip(self.games // (self.at_once * _LESSON_GAMES), 1, 2 * _ENOUGH_ROUNDS))

    @property
    def all_rounds(self) -> int:
        """The number of rounds, with the last ones, in which only the judge learns, and from real results.

        Learning from its own opinions makes the judge timid.
        """
        return self.rounds + int(self.rounds * _SETTLING)

    @property
    def round_games(self) -> int:
        return self.at_once * max(self.games // (self.rounds * self.at_once), 1)

    def begin(self) -> Checkpoint:
        learned = self.start.learned
        if learned:
            networks = learned.sets[learned.case_for(self.ruleset, max(self.counts)).networks]
            chance = np.random.default_rng(self.seed)
            learner = {name: FloatNetwork.of(name, networks).with_idle_units_woken(chance) for name in NETWORKS}
        else:
            learner = replace(self._lesson(0, _MOST_AT_ONCE), games=4 * _LESSON_GAMES, studied=_STUDIED).start()
        return Checkpoint(learner, {name: np.zeros_like(network.weights) for name, network in learner.items()})

    def run(self, checkpoint: Checkpoint, workers: Workers, save: Callable[[], object]) -> Learned:
        """Brings `checkpoint` up to the last round."""
        # More lessons make a steadier mean, which can be followed further.
        momentum = 1 - self.at_once**-0.6
        tested = np.linspace(0, self.rounds, _TESTS + 1).round()[1:]
        with Meter(workers.progress, "Training", (self.all_rounds - checkpoint.rounds) * self.round_games) as meter:
            while checkpoint.rounds < self.all_rounds:
                lessons = [self._lesson(checkpoint.rounds, number) for number in range(self.at_once)]
                tasks = [(lesson, checkpoint.learner) for lesson in lessons]
                taught = list(workers.map(Lesson.teach, tasks, len(tasks)))

                learning = NETWORKS if checkpoint.rounds < self.rounds else ["judge"]
                for name in learning:
                    before = checkpoint.learner[name]
                    after = FloatNetwork.mean([learner[name] for learner in taught])
                    checkpoint.drift[name] = momentum * checkpoint.drift[name] + after.weights - before.weights
                    checkpoint.learner[name] = replace(after, weights=after.weights + momentum * checkpoint.drift[name])

                checkpoint.rounds += 1
                if checkpoint.rounds in tested:
                    checkpoint.curve += self._tests(checkpoint, workers)
                save()
                meter.advance(self.round_games)
        return learned_by(checkpoint.learner, self.header)

    def _lesson(self, round: int, number: int) -> Lesson:
        """Returns lesson `number` of a round of training. Its learning rate falls as the rounds go by.

        From round `self.rounds` on, lessons have no exploration, search or mixed play.
        """
        is_new = self.start.learned is None
        watched = min(round * self.round_games / min(_WATCHING, self.games / 3), 1) if is_new else 1
        gentle = _GENTLE_RATE * max(self.games / _GENTLE_GAMES, 1) ** (1 / 3)
        lesson = Lesson(
            self.ruleset,
            self.header,
            self.round_games // self.at_once,
            derived_seed(self.seed, 6, round, number),
            self.is_broad,
            rate=(_RATE if is_new else min(gentle, _RATE)) * (1 - 0.98 * round / self.rounds),
            td_lambda=1 - (1 - _TD_LAMBDA) * min(3 * watched, 1),  # a new judge's opinions are worth nothing yet
            studied=_STUDIED if watched == 1 else (0, 0, 0),
            searched=_SEARCHED if watched == 1 else 0,
            exploration=_EXPLORATION,
            mixed=_MIXED,
        )
        if round < self.rounds:
            return lesson
        rate = _SETTLING_RATE * (self.all_rounds - round) / (self.all_rounds - self.rounds)
        return replace(lesson, rate=rate, td_lambda=1, studied=(0, 0, 0), searched=0, exploration=0, mixed=0)

    def _tests(self, checkpoint: Checkpoint, workers: Workers) -> list[Test]:
        """Measures the learner's win share at each table size, against copies of the player that it started from."""
        learner = Player("\0learner", style=Style.of_learned("learner", learned_by(checkpoint.learner, self.header)))
        rival = Player("start", style=self.start.model_copy(update={"budget": 0}))
        tasks = []
        games = min(self.games * _TEST_SHARE / len(self.counts), _MOST_TEST_GAMES)
        for count in self.counts:
            plan = Plan.of_lineups(self.ruleset, [[learner, *[rival] * (count - 1)]], derived_seed(self.seed, 7))
            deals = max(int(games / count / self.at_once), 1)
            tasks += [(plan, range(part * deals, (part + 1) * deals)) for part in range(self.at_once)]
        parts = list(workers.map(wins_of_first, tasks, len(tasks), [rival]))
        tests = []
        for index, count in enumerate(self.counts):
            wins = np.concatenate(parts[index * self.at_once :][: self.at_once])
            error = float(wins.std(ddof=1) / np.sqrt(len(wins)))
            tests.append(Test(checkpoint.rounds * self.round_games, count, float(wins.mean()), error, len(wins)))
        return tests
