"""A network that scores some items in one context: moves in a position, or seats at a table."""

from typing import Annotated

from sims.native.compiler import kernel
from sims.native.layers import MOST_ROWS, add_products, pass_layer
from sims.native.lowering import local
from sims.native.structs import Array, Int16, Int32, Struct
from sims.players.compiled.expert.shape import GIST, LAST, NETWORKS, ONE, OUTPUTS, SIZES, WEIGHT_BITS
from sims.players.compiled.weights import Weights

CONTEXT, ITEM = 256, 192  # the most inputs
MIXED = max(size.mixed for size in SIZES.values())
MOST_ITEMS = MOST_ROWS
CARDS, TERRACES, OBJECTIVES, JUDGE = range(len(NETWORKS))


class Network(Struct):
    """The context is boiled down to its gist once. Each item is then mixed with that, and passes one more layer."""

    context_offsets: Annotated[Array[float], CONTEXT]
    context_scales: Annotated[Array[float], CONTEXT]
    item_offsets: Annotated[Array[float], ITEM]
    item_scales: Annotated[Array[float], ITEM]
    context_rests: Annotated[Array[Int16], CONTEXT]  # the input for a feature of 0. The biases allow for these
    item_rests: Annotated[Array[Int16], ITEM]
    context: Annotated[Array[Int16], CONTEXT * GIST]
    context_bias: Annotated[Array[Int32], GIST]
    gist: Annotated[Array[Int16], GIST * MIXED]
    item: Annotated[Array[Int16], ITEM * MIXED]
    item_bias: Annotated[Array[Int32], MIXED]
    mixed: Annotated[Array[Int16], MIXED * LAST]
    mixed_bias: Annotated[Array[Int32], LAST]
    last: Annotated[Array[Annotated[Array[Int16], LAST]], OUTPUTS]
    width: int  # of the layer that mixes


class Expert(Struct):
    guide: Weights  # the heuristic whose best moves it ranks anew
    plain: Weights  # those behind its features, which are the same at every table
    leans: bool  # the player's own weights differ from the guide's
    unlearned: int  # in training, the seats that the guide plays alone
    networks: Annotated[Array[Network], len(NETWORKS)]


class Question(Struct):
    """A network's inputs, and its answer."""

    context: Annotated[Array[Int16], CONTEXT]
    items: Annotated[Array[Annotated[Array[Int16], ITEM]], MOST_ITEMS]
    answers: Annotated[Array[Annotated[Array[float], OUTPUTS]], MOST_ITEMS]
    shared_sums: Annotated[Array[Int32], MIXED]  # what the context adds to each item
    context_size: int
    item_size: int
    count: int
    network: int


class _Activations(Struct):
    gist: Annotated[Array[Int16], GIST]
    mixed: Annotated[Array[Annotated[Array[Int16], MIXED]], MOST_ITEMS]
    last: Annotated[Array[Annotated[Array[Int16], LAST]], MOST_ITEMS]


@kernel
def take_in_context(network: Network, question: Question) -> None:
    gist = local(_Activations).gist
    size = question.context_size
    pass_layer(gist, GIST, network.context_bias, network.context, question.context, size, 1, WEIGHT_BITS)
    add_products(question.shared_sums, network.width, network.item_bias, network.gist, gist, GIST)


@kernel
def answer(network: Network, question: Question, outputs: int) -> None:
    """In the context that was last taken in."""
    layers = local(_Activations)
    items = question.count
    width = network.width
    size = question.item_size
    pass_layer(layers.mixed, width, question.shared_sums, network.item, question.items, size, items, WEIGHT_BITS)
    pass_layer(layers.last, LAST, network.mixed_bias, network.mixed, layers.mixed, width, items, WEIGHT_BITS)
    for item in range(items):
        for output in range(outputs):
            total = 0
            for unit in range(LAST):
                total += network.last[output][unit] * layers.last[item][unit]
            question.answers[item][output] = total * (1 / (ONE << WEIGHT_BITS))
