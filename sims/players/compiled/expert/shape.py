"""The sizes and units of the learned networks, which are part of a trained player's format. It loads no Numba."""

# For each network, the features of its context and of each of its items.
INPUTS = {"cards": (188, 54), "terraces": (188, 53), "objectives": (188, 17), "judge": (25, 143)}
NETWORKS = tuple(INPUTS)
GIST, MIXED, LAST, OUTPUTS = 64, 128, 64, 2  # the widths of the layers
ONE = 256  # in a layer's inputs and outputs
WEIGHT_BITS = 10  # a weight is a whole number of 1/1024
POINTS = 10.0  # in one unit of the judge's second output


def parts_of(network: str) -> dict[str, tuple[tuple[int, ...], str]]:
    """The shape and type of each of its arrays."""
    context, item = INPUTS[network]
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
