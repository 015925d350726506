"""The sizes and units of the learned networks, which are part of a trained player's format. It loads no Numba."""

from typing import NamedTuple

import numpy as np


class Size(NamedTuple):
    context: int  # features
    item: int
    mixed: int  # units of the layer that mixes the two


# A new feature or unit goes last, so that an older file's networks need only zeros for it.
SIZES_BY_FORMAT = {
    1: {
        "cards": Size(188, 54, 128),
        "terraces": Size(188, 53, 128),
        "objectives": Size(188, 17, 128),
        "judge": Size(25, 143, 128),
    },
    2: {
        "cards": Size(209, 54, 128),
        "terraces": Size(209, 53, 128),
        "objectives": Size(209, 17, 128),
        "judge": Size(45, 144, 128),
    },
    3: {
        "cards": Size(236, 70, 192),
        "terraces": Size(236, 62, 192),
        "objectives": Size(236, 17, 128),
        "judge": Size(45, 166, 256),
    },
}
FORMAT = max(SIZES_BY_FORMAT)
SIZES = SIZES_BY_FORMAT[FORMAT]
NETWORKS = tuple(SIZES)
GIST, LAST, OUTPUTS = 64, 64, 2  # the widths of the other layers
ONE = 256  # in a layer's inputs and outputs
WEIGHT_BITS = 10  # a weight is a whole number of 1/1024
POINTS = 10.0  # in one unit of the judge's second output


def parts_of(network: str, format: int = FORMAT) -> dict[str, tuple[tuple[int, ...], str]]:
    """The shape and type of each of its arrays."""
    context, item, mixed = SIZES_BY_FORMAT[format][network]
    return {
        "context_offsets": ((context,), "<f8"),
        "context_scales": ((context,), "<f8"),
        "item_offsets": ((item,), "<f8"),
        "item_scales": ((item,), "<f8"),
        "context": ((context, GIST), "<i2"),
        "context_bias": ((GIST,), "<i4"),
        "gist": ((GIST, mixed), "<i2"),
        "item": ((item, mixed), "<i2"),
        "item_bias": ((mixed,), "<i4"),
        "mixed": ((mixed, LAST), "<i2"),
        "mixed_bias": ((LAST,), "<i4"),
        "last": ((OUTPUTS, LAST), "<i2"),
    }


ARRAYS = {f"{network}.{part}": form for network in NETWORKS for part, form in parts_of(network).items()}


def shape_of(name: str, format: int) -> tuple[int, ...]:
    network, part = name.split(".")
    return parts_of(network, format)[part][0]


def widened(name: str, array: np.ndarray) -> np.ndarray:
    """One of `ARRAYS` from an older format. The features and units that came later count for nothing."""
    later = [(0, now - then) for now, then in zip(ARRAYS[name][0], array.shape)]
    return np.pad(array, later, constant_values=ONE if name.endswith("scales") else 0)
