"""A response surface: how some figures follow from the settings of several factors, fitted to noisy trials.

It is a Gaussian process whose kernel is a sum over the factors, plus that sum's square for their interactions
(Duvenaud, Nickisch and Rasmussen, "Additive Gaussian Processes", 2011). So factors interact only as far as each
matters alone.
"""

from collections.abc import Sequence

import numpy as np

from analysis.stats.intervals import Numbers

_PRIOR_SPREAD = 1.5  # of the log of each weight
_USUAL_INTERACTION = 0.15
_USUAL_ROUGHNESS = 0.003


def likeness(places: np.ndarray) -> np.ndarray:
    """The kernel of one factor, between each two of its levels: a trend, and a smooth departure from it.

    `places` has a row of coordinates for each level.
    """
    centred = places - places.mean(axis=0)
    centred = centred / max(np.sqrt((centred**2).sum(axis=1).mean()), 1e-9)
    distances = ((centred[:, None] - centred) ** 2).sum(axis=2)
    return 0.8 * centred @ centred.T + 0.2 * np.exp(-distances / 2)


class ResponseSurface:
    """Figures that are fitted together share their factors' weights, and the pattern of their errors."""

    def __init__(self, kernels: Sequence[np.ndarray], levels: np.ndarray, values: np.ndarray, errors: np.ndarray):
        """`levels` is by trial and factor. `values` and their standard `errors` are by trial and figure."""
        self._kernels = kernels
        self._levels = levels
        self._centre = values.mean(axis=0)
        self._spread = np.sqrt(values.var(axis=0) + (errors**2).mean(axis=0) / 4) + 1e-9
        standard = (values - self._centre) / self._spread
        noise = ((errors / self._spread) ** 2).mean(axis=1)
        parts = np.stack([kernel[np.ix_(column, column)] for kernel, column in zip(kernels, levels.T)])
        *self._weights, self._interaction, roughness = _likeliest_weights(parts, standard, noise)
        covariance = self._covariance(np.tensordot(self._weights, parts, 1)) + np.diag(noise + roughness)
        self._inverse = np.linalg.inv(covariance)
        self._coefficients = self._inverse @ standard

    def at(self, levels: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        """The figures and their standard errors. Each factor has an array of levels, and those arrays broadcast."""
        factors = list(zip(self._weights, self._kernels, levels, self._levels.T))
        across = self._covariance(sum(weight * kernel[:, seen][new] for weight, kernel, new, seen in factors))
        prior = self._covariance(sum(weight * kernel.diagonal()[new] for weight, kernel, new, _ in factors))
        flat = across.reshape(-1, across.shape[-1])
        variance = prior - np.einsum("ij,ij->i", flat @ self._inverse, flat).reshape(prior.shape)
        means = (flat @ self._coefficients).reshape(*prior.shape, -1)
        return self._centre + means * self._spread, np.sqrt(variance.clip(0))[..., None] * self._spread

    def _covariance(self, additive: Numbers) -> np.ndarray:
        return 1 + additive + self._interaction * additive**2


def _likeliest_weights(parts: np.ndarray, values: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """Returns the marginal posterior's mode: a weight for each factor, for interactions and for what is left."""
    from scipy import optimize  # slow to import, and workers do without it

    usual = np.log([*[0.5 / len(parts)] * len(parts), _USUAL_INTERACTION, _USUAL_ROUGHNESS])

    def loss_and_slope(logs: np.ndarray) -> tuple[float, np.ndarray]:
        """Returns the negative log posterior of the weights whose logarithms are `logs`, and its gradient in `logs`."""
        *weights, interaction, roughness = np.exp(logs)
        additive = np.tensordot(weights, parts, 1)
        covariance = 1 + additive + interaction * additive**2 + np.diag(noise + roughness)
        inverse = np.linalg.inv(covariance)
        solved = inverse @ values
        figures = values.shape[1]
        pull = (inverse - solved @ solved.T / figures) / 2
        slopes = [
            *np.tensordot(parts, pull * (1 + 2 * interaction * additive)),
            (pull * additive**2).sum(),
            pull.trace(),
        ]
        loss = ((values * solved).sum() / figures + np.linalg.slogdet(covariance)[1]) / 2
        surprise = (logs - usual) / _PRIOR_SPREAD
        return loss + surprise @ surprise / 2, np.exp(logs) * slopes + surprise / _PRIOR_SPREAD

    return np.exp(optimize.minimize(loss_and_slope, usual, jac=True, bounds=[(-12, 3)] * len(usual)).x)
