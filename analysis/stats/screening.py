"""The main effects of many factors, from trials in which each was moved at random.

It is forward selection by orthogonal least squares (Chen, Billings and Luo, 1989). Each effect is adjusted for those
that stand out, and the rest count as noise. So it holds even with fewer trials than factors.
"""

import numpy as np

_STANDS_OUT = 3.0  # standard errors
_TRIALS_FOR_A_FACTOR = 4
_NOTHING = 1e-9


def main_effects(settings: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns each factor's effect on one figure, and its standard error. `settings` is by trial and factor.

    A factor that cannot be told from the others has an infinite error.
    """
    factors = settings - settings.mean(axis=0)
    left = values - values.mean()
    rest = factors.copy()
    chosen: list[int] = []
    while True:
        effects, errors = _slopes(rest, left[:, None], len(chosen))
        strongest = int(np.argmax(np.abs(effects) / errors))
        is_full = len(chosen) >= len(values) // _TRIALS_FOR_A_FACTOR
        if is_full or abs(effects[strongest]) <= _STANDS_OUT * errors[strongest]:
            break
        chosen.append(strongest)
        direction = rest[:, strongest] / np.linalg.norm(rest[:, strongest])
        left = left - direction * (direction @ left)
        rest = rest - np.outer(direction, direction @ rest)

    if chosen:
        # Each row of the pseudo-inverse is the part of a chosen factor that the other chosen ones do not explain.
        own_parts = np.linalg.pinv(factors[:, chosen]).T
        effects[chosen] = values @ own_parts
        own_parts /= (own_parts**2).sum(axis=0)
        errors[chosen] = _slopes(own_parts, left[:, None], len(chosen))[1]
    return effects, errors


def _slopes(factors: np.ndarray, values: np.ndarray, fitted: int) -> tuple[np.ndarray, np.ndarray]:
    """Fits each factor alone. Its error is the larger of the usual one and White's, since a few trials can be wild."""
    sizes = (factors**2).sum(axis=0)
    varies = sizes > _NOTHING
    sizes = np.where(varies, sizes, 1)
    slopes = np.where(varies, (factors * values).sum(axis=0) / sizes, 0)
    squares = (values - factors * slopes) ** 2 * len(values) / max(len(values) - fitted - 2, 1)
    variances = np.maximum(squares.mean(axis=0) / sizes, (factors**2 * squares).sum(axis=0) / sizes**2)
    return slopes, np.where(varies, np.sqrt(variances) + _NOTHING, np.inf)


def shrunk(effects: np.ndarray, errors: np.ndarray, doubt: float = 2.0) -> np.ndarray:
    """Applies Breiman's garrote: an effect within `doubt` errors of 0 is none, and a larger one is a little less."""
    with np.errstate(all="ignore"):
        return effects * np.nan_to_num(1 - (doubt * errors / effects) ** 2).clip(0)
