"""A conditional logit: the chance that each of a few alternatives is the one chosen, from its features."""

from typing import Any

import numpy as np
from scipy import special

_RIDGE = 1.0  # keeps the fit finite when one feature tells every choice


def chances(features: Any, weights: Any) -> Any:
    """`features` is by case, alternative and feature."""
    return special.softmax(features @ weights, axis=1)


def fitted(features: Any, chosen: Any, start: Any = None, steps: int = 25) -> Any:
    """The weights, by Newton's method. `chosen` holds each alternative's share of each case."""
    size = features.shape[-1]
    weights = np.zeros(size) if start is None else start.copy()
    for _ in range(steps):
        chance = chances(features, weights)
        centred = (features - np.einsum("ca,caf->cf", chance, features)[:, None]).reshape(-1, size)
        curvature = centred.T @ (centred * chance.reshape(-1, 1)) + _RIDGE * np.eye(size)
        weights += (step := np.linalg.solve(curvature, chosen.ravel() @ centred - _RIDGE * weights))
        if np.abs(step).max() < 1e-4:
            break
    return weights
