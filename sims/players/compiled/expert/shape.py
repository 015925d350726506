"""The sizes and units of the learned networks, which are part of a trained player's format. It loads no Numba."""

import numpy as np

# For each network, the features of its context and of each of its items.
# A new feature goes last, so that an older file's networks need only zeros for it.
INPUTS_BY_FORMAT = {
    1: {"cards": (188, 54), "terraces": (188, 53), "objectives": (188, 17), "judge": (25, 143)},
    2: {"cards": (209, 54), "terraces": (209, 53), "objectives": (209, 17), "judge": (45, 144)},
}
FORMAT = max(INPUTS_BY_FORMAT)
INPUTS = INPUTS_BY_FORMAT[FORMAT]
NETWORKS = tuple(INPUTS)
GIST, MIXED, LAST, OUTPUTS = 64, 128, 64, 2  # the widths of the layers
ONE = 256  # in a layer's inputs and outputs
WEIGHT_BITS = 10  # a weight is a whole number of 1/1024
POINTS = 10.0  # in one unit of the judge's second output


def parts_of(network: str, format: int = FORMAT) -> dict[str, tuple[tuple[int, ...], str]]:
    """The shape and type of each of its arrays."""
    context, item = INPUTS_BY_FORMAT[format][network]
    return {
        "context_offsets": ((context,), "<f8"),
        "context_scales": ((context,), "<f8"),
        "item_offsets": ((item,), "<f8"),
        "item_scales": ((item,), "<f8"),
        "context": ((context, GIST), "<i2"),
        "context_bias": ((GIST,), "<i4"),
        "gist": ((GIST, MIXED), "<i2"),
        "item": ((item, MIXED), "<i2"),
        "item_bias": ((MIXED,), "<i4"),
        "mixed": ((MIXED, LAST), "<i2"),
        "mixed_bias": ((LAST,), "<i4"),
        "last": ((OUTPUTS, LAST), "<i2"),
    }


ARRAYS = {f"{network}.{part}": form for network in NETWORKS for part, form in parts_of(network).items()}


def shape_of(name: str, format: int) -> tuple[int, ...]:
    network, part = name.split(".")
    return parts_of(network, format)[part][0]


def widened(name: str, array: np.ndarray) -> np.ndarray:
    """One of `ARRAYS` from an older format. The features that came later count for nothing."""
    later_features = [(0, now - then) for now, then in zip(ARRAYS[name][0], array.shape)]
    return np.pad(array, later_features, constant_values=ONE if name.endswith("scales") else 0)
