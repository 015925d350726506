"""What the networks should have answered, in the games of a lesson.

A network is asked a question: one **context**, which is the features of a position, and several **items**. An item is
a candidate move, or for the judge a seat. The kernels keep all features as whole numbers, in which `ONE` stands for 1.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import partial

import numpy as np

from analysis.learning.network import Floats, Slope
from sims.players.compiled.expert.network import Expert
from sims.players.compiled.expert.shape import NETWORKS, ONE, POINTS, SIZES
from sims.players.expert import worths_of

_BATCH = 128
_TRUST = 0.03  # how much of the heuristic's opinion joins a move's target, for what the judge cannot see
_WARMTH = 2.0  # in points: moves much further behind the best than this need not be valued exactly
_OUTLIER = 3.0  # in points: larger errors count for less than their square
_LEADS = 0.5  # how much the judge's points count, beside its chances


@dataclass(frozen=True)
class Examples:
    context: np.ndarray
    items: np.ndarray  # by example, item and feature
    present: np.ndarray  # by example and item
    targets: np.ndarray  # by example, item and output

    @classmethod
    def of(cls, network: str, expert: Expert, questions: np.ndarray, targets: np.ndarray) -> "Examples":
        """Makes examples from the questions that one network was asked, and the answers that it should have given."""
        context_size, item_size, _ = SIZES[network]
        most_items = targets.shape[1]
        present = np.arange(most_items) < questions["count"][:, None]
        # A question holds each input less the input for a feature of 0, so that is added back.
        compiled = expert.networks[NETWORKS.index(network)]
        contexts = questions["context"][:, :context_size] + compiled.context_rests.data[:context_size]
        items = questions["items"][:, :most_items, :item_size] + compiled.item_rests.data[:item_size]
        items = items * present[..., None]
        return cls(contexts, items, present, np.where(present[..., None], targets, 0).astype("f4"))

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def inputs(self, which: np.ndarray | slice = slice(None), width: int | None = None) -> tuple[Floats, Floats]:
        """Gives some examples' contexts and their first `width` items, as floats."""
        return self.context[which] * np.float32(1 / ONE), self.items[which, :width] * np.float32(1 / ONE)

    def batches(self, network: str, epochs: int, chance: np.random.Generator) -> Iterator[tuple[Floats, Floats, Slope]]:
        """Goes through the examples `epochs` times, in shuffled batches, each with the slope of its loss."""
        slope = _slope_of_chances if network == "judge" else _slope_of_worths
        size = len(self.context)
        if not size:
            return
        for _ in range(epochs):
            for which in np.array_split(chance.permutation(size), -(-size // _BATCH)):
                width = self.present[which].sum(axis=1).max()
                context, items = self.inputs(which, width)
                yield context, items, partial(slope, self.present[which, :width], self.targets[which, :width])


def examples_of(expert: Expert, decisions: np.ndarray, turns: np.ndarray, td_lambda: float) -> dict[str, Examples]:
    """Gives each network's examples. The judge learns from the `turns`, and the others from the `decisions`."""
    examples = {"judge": _outlooks(expert, turns, td_lambda)}
    for index, network in enumerate(NETWORKS):
        if network == "judge":
            continue
        asked = decisions[decisions["ranking"]["question"]["network"] == index]
        ranking = asked["ranking"]
        questions = ranking["question"]
        with np.errstate(all="ignore"):  # the places beyond a decision's candidates hold any bytes
            # A move's worth was the heuristic's part, called the prior, plus the network's answer.
            prior = ranking["worths"] - questions["answers"][..., 0]
            # `behind` is how far the heuristic put each move below its favourite, so it is 0 or less.
            wanted = _judged_worths(asked, questions["count"]) + _TRUST * ranking["behind"]
        examples[network] = Examples.of(network, expert, questions, np.stack([wanted, prior], axis=-1))
    return examples


def _judged_worths(decisions: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Gives each candidate move's worth in points, from the judge's chance of winning and lead after that move."""
    present = np.arange(decisions["chances"].shape[1]) < counts[:, None]
    usual_chance = np.mean(decisions["chances"], axis=1, where=present, keepdims=True)
    return worths_of(decisions["chances"], decisions["leads"], usual_chance)


def _outlooks(expert: Expert, turns: np.ndarray, td_lambda: float) -> Examples:
    """Returns the judge's examples by TD(λ): a turn's target blends the judge's later opinions with the result.

    An exploring move cuts the blend short.
    """
    targets = np.stack([turns["outlook"]["chances"], turns["outlook"]["leads"] / POINTS], axis=-1)
    opinions = targets.copy()
    known = turns["is_end"] | turns["explored"]
    waiting = ~known
    while True:
        ready = np.flatnonzero(waiting[:-1] & ~waiting[1:])
        if not len(ready):
            break
        targets[ready] = td_lambda * targets[ready + 1] + (1 - td_lambda) * opinions[ready + 1]
        waiting[ready] = False
    return Examples.of("judge", expert, turns["question"][~known], targets[~known])


def _softmax(values: Floats, present: np.ndarray) -> Floats:
    values = np.where(present, values, -np.inf)
    odds = np.exp(np.maximum(values - values.max(axis=1, keepdims=True), -30)) * present
    return odds / odds.sum(axis=1, keepdims=True)


def _mean(values: Floats, present: np.ndarray) -> Floats:
    return np.mean(values, axis=1, where=present, keepdims=True)


def _slope_of_chances(present: np.ndarray, targets: Floats, outputs: Floats) -> Floats:
    """Returns the slope of the judge's loss, in which only the gaps between seats matter.

    A slope must sum to 0, or it pushes all outputs on until they overflow.
    """
    log_odds, leads = np.moveaxis(outputs, -1, 0)
    wanted_chances, wanted_leads = np.moveaxis(targets, -1, 0)
    errors = leads - wanted_leads
    errors = (errors - _mean(errors, present)).clip(-2, 2)
    slope_of_leads = _LEADS * (errors - _mean(errors, present)) * present
    return np.stack([_softmax(log_odds, present) - wanted_chances, slope_of_leads], axis=-1)


def _slope_of_worths(present: np.ndarray, targets: Floats, outputs: Floats) -> Floats:
    """Returns the slope of the squared error in the gaps between a decision's moves. Likely moves count most.

    The network's first output corrects the heuristic's prior, and its second is not used.
    """
    wanted, prior = np.moveaxis(targets, -1, 0)
    worths = outputs[..., 0] + prior
    emphasis = 0.8 * _softmax(worths / _WARMTH, present) + 0.2 * _softmax(np.zeros_like(worths), present)
    errors = worths - wanted
    errors -= (emphasis * errors).sum(axis=1, keepdims=True)
    damping = np.sqrt(1 + (emphasis * errors * errors).sum(axis=1, keepdims=True) / _OUTLIER**2)
    return np.stack([emphasis * errors / damping, np.zeros_like(errors)], axis=-1)
