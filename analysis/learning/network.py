"""One of a trained player's networks in floats, so that it can learn. The kernels run it rounded to whole numbers."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from sims.players.compiled.expert.shape import FORMAT, ONE, WEIGHT_BITS, parts_of, widened
from sims.players.learned import Networks

Floats = NDArray[np.float32]
Slope = Callable[[Floats], Floats]  # of the loss, given the outputs by example, item and output

_FIXED_POINT_ONE = {"<i2": 1 << WEIGHT_BITS, "<i4": ONE << WEIGHT_BITS}  # for weights, and for biases
_LARGEST = 31.0  # as a weight, it fits in 16 bits
_MOMENTUM = 0.9  # this and the next two are AdamW's
_MEMORY = 0.99
_DECAY = 0.02
_LEAST_SPREAD = 0.25
_BLANK_SCALE = ONE / 32  # small enough that any feature, so scaled, fits in 16 bits


def _layers(network: str, vector: Floats, format: int = FORMAT) -> dict[str, Floats]:
    """Cuts `vector` into a writable view for each layer's weights and biases. The inputs' scaling is not in it."""
    layers = {}
    start = 0
    for part, (shape, kind) in parts_of(network, format).items():
        if kind in _FIXED_POINT_ONE:
            layers[part] = vector[start : start + math.prod(shape)].reshape(shape)
            start += math.prod(shape)
    return layers


def widened_weights(network: str, vector: Floats, format: int) -> Floats:
    """Converts a vector that has a number for each weight from the layout of `format` to today's layout."""
    layers = _layers(network, vector, format).items()
    return np.concatenate([widened(f"{network}.{part}", array).ravel() for part, array in layers])


@dataclass(frozen=True)
class FloatNetwork:
    """The context goes through one layer, which gives its gist. That and each item then go through two more together.

    Each part is named after what it reads: `context`, then `gist` and `item`, then `mixed`, then `last`.
    """

    name: str
    scaling: dict[str, np.ndarray]  # the offsets and scales of its inputs
    weights: Floats  # every layer's, in one vector
    squares: Floats  # the recent mean of each one's squared gradient

    @classmethod
    def of(cls, name: str, networks: Networks) -> "FloatNetwork":
        """Converts one of a stored player's networks from whole numbers."""
        parts = {part: networks[f"{name}.{part}"] for part in parts_of(name)}
        layers = [
            array.ravel() / _FIXED_POINT_ONE[array.dtype.str] for array in parts.values() if array.dtype.kind == "i"
        ]
        weights = np.concatenate(layers).astype(np.float32)
        scaling = {part: array for part, array in parts.items() if array.dtype.kind == "f"}
        return cls(name, scaling, weights, np.zeros_like(weights))

    @classmethod
    def blank(cls, name: str) -> "FloatNetwork":
        """Returns a network that answers 0, and scales all its inputs alike."""
        parts = {
            part: np.full(shape, _BLANK_SCALE if "scales" in part else 0, kind)
            for part, (shape, kind) in parts_of(name).items()
        }
        return cls.of(name, {f"{name}.{part}": array for part, array in parts.items()})

    def started(self, context: Floats, items: Floats, chance: np.random.Generator) -> "FloatNetwork":
        """Returns this blank network scaled to these inputs, and with random weights. It still answers 0."""
        weights = self.weights.copy()
        scaling = {}
        layers = _layers(self.name, weights)
        for part in ("context", "gist", "item", "mixed"):
            layers[part][:] = chance.standard_normal(layers[part].shape) / math.sqrt(len(layers[part]))
        for part, inputs in (("context", context), ("item", items)):
            values = inputs.astype(float) * ONE / _BLANK_SCALE  # the raw features, without the blank one's scaling
            if not len(values):
                values = np.zeros((1, inputs.shape[1]))
            scaling[f"{part}_offsets"] = values.mean(axis=0).round(3)
            scaling[f"{part}_scales"] = (ONE / np.maximum(values.std(axis=0), _LEAST_SPREAD)).round(3)
            layers[part][values.std(axis=0) == 0] = 0  # what it has never seen must not move it at random
        return replace(self, scaling=scaling, weights=weights)

    def with_idle_units_woken(self, chance: np.random.Generator) -> "FloatNetwork":
        """Gives random inputs to the units that a network of an older format lacks, or they could never learn.

        Their outputs stay at 0, so the network answers as before.
        """
        weights = self.weights.copy()
        layers = _layers(self.name, weights)
        idle = ~layers["item"].any(axis=0) & ~layers["mixed"].any(axis=1)
        for part in ("gist", "item"):
            inputs = len(layers[part])
            layers[part][:, idle] = 0.7 * chance.standard_normal((inputs, idle.sum())) / math.sqrt(inputs)
        return replace(self, weights=weights)

    @staticmethod
    def mean(networks: Sequence["FloatNetwork"]) -> "FloatNetwork":
        weights = np.mean([network.weights for network in networks], axis=0)
        squares = np.mean([network.squares for network in networks], axis=0)
        return replace(networks[0], weights=weights, squares=squares)

    def rounded(self) -> Networks:
        """Converts it to the whole numbers that a player stores."""
        kinds = {part: kind for part, (_, kind) in parts_of(self.name).items()}
        layers = _layers(self.name, self.weights).items()
        whole = {part: np.rint(array * _FIXED_POINT_ONE[kinds[part]]).astype(kinds[part]) for part, array in layers}
        return {f"{self.name}.{part}": array for part, array in (self.scaling | whole).items()}

    def gradient(self, context: Floats, items: Floats, slope: Slope) -> Floats:
        """Returns the gradient of the loss for each weight. `items` go by example, item and feature."""
        w = _layers(self.name, self.weights)
        gradient = np.empty_like(self.weights)
        examples, width, _ = items.shape
        flat = items.reshape(examples * width, -1)
        gist = np.maximum(context @ w["context"] + w["context_bias"], 0)
        mixed = (flat @ w["item"]).reshape(examples, width, -1)
        mixed += (gist @ w["gist"] + w["item_bias"])[:, None]
        mixed = np.maximum(mixed, 0, out=mixed).reshape(len(flat), -1)
        last = np.maximum(mixed @ w["mixed"] + w["mixed_bias"], 0)
        at_outputs = slope((last @ w["last"].T).reshape(examples, width, -1)).reshape(len(flat), -1) / examples

        at_last = at_outputs @ w["last"] * (last > 0)
        at_mixed = at_last @ w["mixed"].T
        at_mixed *= mixed > 0
        at_shared = at_mixed.reshape(examples, width, -1).sum(axis=1)
        at_gist = at_shared @ w["gist"].T * (gist > 0)
        g = _layers(self.name, gradient)
        g["last"][:] = at_outputs.T @ last
        g["mixed"][:] = mixed.T @ at_last
        g["mixed_bias"][:] = at_last.sum(axis=0)
        g["item"][:] = flat.T @ at_mixed
        g["gist"][:] = gist.T @ at_shared
        g["item_bias"][:] = at_shared.sum(axis=0)
        g["context"][:] = context.T @ at_gist
        g["context_bias"][:] = at_gist.sum(axis=0)
        return gradient

    def taught(self, batches: Iterable[tuple[Floats, Floats, Slope]], rate: float) -> "FloatNetwork":
        """Returns the network after a step of AdamW for each batch. A batch holds the arguments of `gradient`."""
        learner = replace(self, weights=self.weights.copy(), squares=self.squares.copy())
        drift = np.zeros_like(self.weights)
        weights = learner.weights
        squares = learner.squares
        for batch in batches:
            gradient = learner.gradient(*batch)
            drift += (1 - _MOMENTUM) * (gradient - drift)
            squares += (1 - _MEMORY) * (gradient * gradient - squares)
            # The larger of the two bounds each step, even while the mean of squares is young.
            weights -= rate * (drift / (np.maximum(np.sqrt(squares), 3 * np.abs(drift)) + 1e-8) + _DECAY * weights)
        weights.clip(-_LARGEST, _LARGEST, out=weights)
        return learner
