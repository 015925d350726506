"""One worker's task: play some games with the player as it stands, and learn from them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from analysis.learning.examples import Examples, examples_of
from analysis.learning.network import FloatNetwork
from analysis.learning.variety import made_up_variant, unlearned_seats, varied_deals
from sims.engine.position import Setup
from sims.players.compiled.expert.shape import NETWORKS
from sims.players.expert import compiled_expert
from sims.players.learned import Header, Learned
from sims.players.self_play import practise
from sims.players.style import Style
from sims.rules.schema import Ruleset

Learner = dict[str, FloatNetwork]

_EPOCHS = {"cards": 2, "terraces": 2, "objectives": 2, "judge": 1}
_VARIANTS = 0.55  # of a broad lesson's games
_CHANGES = (0, 0, 2, 5)  # in each of its variants, beside edits to the cards


def learned_by(learner: Learner, header: Header) -> Learned:
    """Makes a trained player with one set of networks: the learner's, rounded to whole numbers."""
    arrays = {}
    for network in learner.values():
        arrays.update(network.rounded())
    return Learned(header, (arrays,))


@dataclass(frozen=True)
class Lesson:
    ruleset: Ruleset
    header: Header
    games: int
    seed: int
    is_broad: bool  # most of its games are under variants, made up at random
    rate: float
    td_lambda: float  # the λ of TD(λ)
    studied: Sequence[float]  # for each network, the share of its decisions that become examples
    searched: float  # the share of the actions near the end that are judged a round later, as in a search
    exploration: float  # the share of decisions in which any candidate move is played
    mixed: float  # the share of the games in which the heuristic plays some seats

    def examples(self, learner: Learner) -> dict[str, Examples]:
        """Plays the lesson's games, and returns each network's examples from them."""
        style = Style.of_learned("learner", learned_by(learner, self.header))
        chance = np.random.default_rng(self.seed)
        counts = [case.players for case in self.header.when]
        # A larger table has more to learn, so each gets games by the square of its size.
        unit = self.games * (1 - _VARIANTS if self.is_broad else 1) / sum(count**2 for count in counts)
        tables = [(self.ruleset, count, unit * count**2) for count in counts]
        if self.is_broad:
            variant_games = self.games * _VARIANTS / len(_CHANGES)
            likely_counts = [count for count in counts for _ in range(count - 1)]
            for changes in _CHANGES:
                variant, count = made_up_variant(self.ruleset, likely_counts, changes, chance)
                tables.append((variant, count, variant_games))

        parts = []
        for ruleset, count, games in tables:
            setup = Setup.of(ruleset, count)
            deals = varied_deals(setup, max(round(games), 1), chance)
            expert = compiled_expert(style, setup)
            unlearned = unlearned_seats(count, len(deals), self.mixed, chance)
            played = practise(setup, expert, deals, unlearned, self.studied, self.searched, self.exploration)
            parts.append(examples_of(expert, *played, self.td_lambda))
        return {name: Examples.joined([part[name] for part in parts]) for name in NETWORKS}

    def start(self) -> Learner:
        """Returns a learner that has learned nothing yet, and so plays like its heuristic."""
        blank = {name: FloatNetwork.blank(name) for name in NETWORKS}
        chance = np.random.default_rng(self.seed)
        learner = {}
        for name, examples in self.examples(blank).items():
            context, items = examples.inputs()
            learner[name] = blank[name].started(context, items[examples.present], chance)
        return learner

    def teach(self, learner: Learner) -> Learner:
        chance = np.random.default_rng([self.seed, 1])
        with threadpool_limits(1):  # threads would change the sums' last digits, and the workers fill the cores
            return {
                name: learner[name].taught(examples.batches(name, _EPOCHS[name], chance), self.rate)
                for name, examples in self.examples(learner).items()
            }
