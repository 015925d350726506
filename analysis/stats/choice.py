"""A conditional logit: the chance that each of a few alternatives is the one chosen, from its features."""

import numpy as np
from scipy import special

_RIDGE = 1.0  # keeps the fit finite when one feature tells every choice
_MOST_STEPS = 25
_AT_ONCE = 1024
_SHORT = 20_000  # cases; a longer fit starts from that of a sample


def chances(features: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Gives the chances. `features` is by feature, alternative and case: NumPy is quickest with the long axis last."""
    return special.softmax(np.tensordot(weights, features, 1), axis=0)


def fitted(features: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """The weights, by Newton's method. `chosen` holds each alternative's share of each case."""
    is_long = features.shape[-1] > _SHORT
    weights = fitted(features[..., ::9].copy(), chosen[:, ::9]) if is_long else np.zeros(len(features))
    for _ in range(_MOST_STEPS):
        weights += (step := _step(*_derivatives(features, chosen, weights), weights))
        if np.abs(step).max() < 1e-4:
            break
    return weights


def fitted_without_each(
    features: np.ndarray, chosen: np.ndarray, weights: np.ndarray, groups: np.ndarray, count: int
) -> list[np.ndarray]:
    """The weights with each group of cases left out in turn. They are one step away from those of all the cases."""
    parts = [
        _derivatives(features[..., groups == group], chosen[:, groups == group], weights) for group in range(count)
    ]
    slope, curvature = map(sum, zip(*parts))
    return [weights + _step(slope - part[0], curvature - part[1], weights) for part in parts]


def _derivatives(features: np.ndarray, chosen: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns the log-likelihood's slope and curvature. It takes a few cases at a time, which stay in the cache."""
    slope = np.zeros(len(weights))
    curvature = np.zeros((len(weights), len(weights)))
    for first in range(0, features.shape[-1], _AT_ONCE):
        batch = np.ascontiguousarray(features[..., first : first + _AT_ONCE])
        chance = chances(batch, weights)
        flat = batch.reshape(len(weights), -1)
        usual = np.einsum("fac,ac->fc", batch, chance)
        slope += flat @ (chosen[:, first : first + _AT_ONCE] - chance).ravel()
        curvature += (flat * chance.ravel()) @ flat.T - usual @ usual.T
    return slope, curvature


def _step(slope: np.ndarray, curvature: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return np.linalg.solve(curvature + _RIDGE * np.eye(len(weights)), slope - _RIDGE * weights)
