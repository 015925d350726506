"""The layers of a small neural network. Its sums are of whole numbers, so every processor gets the same."""

from collections.abc import Iterator
from contextlib import contextmanager

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing import Context as TypingContext

from sims.native.bitboard import Intrinsic, emits
from sims.native.interpreted import LARGEST_INPUT, primitive
from sims.native.maps import each_member, item_at, lanes_of, repeated

BLOCK = 64  # outputs whose sums stay in registers; a layer's width is a multiple of this
CHUNK = 32  # inputs that are looked at together, to find those that are 0
_I16, _I32, _I64 = (ir.IntType(bits) for bits in (16, 32, 64))
_SUMS = ir.VectorType(_I32, 16)
_INT = types.int64


def _clipped(builder: ir.IRBuilder, values: ir.Value, least: float, most: float) -> ir.Value:
    compare = builder.icmp_signed if isinstance(values.type.element, ir.IntType) else builder.fcmp_ordered
    for sign, limit in ((">", least), ("<", most)):
        limits = ir.Constant(values.type, [limit] * values.type.count)
        values = builder.select(compare(sign, values, limits), values, limits)
    return values


@primitive
def standardise(
    typing: TypingContext,
    inputs: types.Type,
    features: types.Type,
    offsets: types.Type,
    scales: types.Type,
    rests: types.Type,
) -> Intrinsic:
    """Shifts and scales a struct of floats into an array of `Int16`, less their `rests`, and gives their number.

    The array is filled up with zeros to a multiple of `CHUNK`.
    """
    size = features.struct.dtype.itemsize // 8

    def emit(
        b: ir.IRBuilder, inputs: ir.Value, features: ir.Value, offsets: ir.Value, scales: ir.Value, rests: ir.Value
    ) -> ir.Value:
        chunk = ir.VectorType(_I16, CHUNK)
        b.store(ir.Constant(chunk, None), item_at(b, inputs, chunk, _I64((size - 1) // CHUNK)), align=1)
        for first in range(0, size, 8):
            floats, shorts = (ir.VectorType(item, min(size - first, 8)) for item in (ir.DoubleType(), _I16))
            values = b.load(b.bitcast(b.gep(features, [_I64(8 * first)]), floats.as_pointer()), align=1)
            offset, scale = (
                b.load(item_at(b, each, floats.element, _I64(first), floats), align=1) for each in (offsets, scales)
            )
            values = _clipped(b, b.fmul(b.fsub(values, offset), scale), -float(LARGEST_INPUT), float(LARGEST_INPUT))
            whole = b.trunc(b.fptosi(values, ir.VectorType(_I32, floats.count)), shorts)
            rest = b.load(item_at(b, rests, _I16, _I64(first), shorts), align=1)
            b.store(b.sub(whole, rest), item_at(b, inputs, _I16, _I64(first), shorts), align=1)
        return _I64(size)

    return emits(_INT(inputs, features, offsets, scales, rests), emit)


@contextmanager
def _each_live_pair(b: ir.IRBuilder, inputs: ir.Value, count: ir.Value) -> Iterator[ir.Value]:
    """Emits a loop over the pairs of inputs that are not both 0. Most are, as in Stockfish's networks."""
    pairs = b.lshr(b.add(count, _I64(1)), _I64(1))
    with cgutils.for_range_slice(b, _I64(0), pairs, _I64(64)) as (first, _):
        live, left = cgutils.alloca_once_value(b, _I64(0)), b.sub(pairs, first)
        with cgutils.for_range_slice(
            b, _I64(0), b.select(b.icmp_signed("<", left, _I64(64)), left, _I64(64)), _I64(_SUMS.count)
        ) as (part, _):
            some = b.load(item_at(b, inputs, _I32, b.add(first, part), _SUMS), align=1)
            bits = b.zext(b.bitcast(b.icmp_signed("!=", some, ir.Constant(_SUMS, None)), _I16), _I64)
            b.store(b.or_(b.load(live), b.shl(bits, part)), live)
        with each_member(b, b.load(live)) as pair:
            yield b.add(first, pair)


@primitive
def add_products(
    typing: TypingContext,
    sums: types.Type,
    width: types.Type,
    start: types.Type,
    weights: types.Type,
    inputs: types.Type,
    count: types.Type,
) -> Intrinsic:
    """Sets `width` sums of `Int32` to their starts plus `count` weighted inputs, which like the weights are `Int16`.

    The weights go by pair of inputs, then by sum, then by input, since processors multiply and add pairs in one step.
    """
    narrow, wide = ir.VectorType(_I16, 32), ir.VectorType(_I32, 32)
    parts = [_I64(first) for first in range(0, BLOCK, _SUMS.count)]

    def emit(
        b: ir.IRBuilder, sums: ir.Value, width: ir.Value, start: ir.Value,
        weights: ir.Value, inputs: ir.Value, count: ir.Value,
    ) -> None:  # fmt: skip
        with cgutils.for_range_slice(b, _I64(0), width, _I64(BLOCK)) as (block, _):
            places = [b.add(block, part) for part in parts]
            starts = (b.load(item_at(b, start, _I32, place, _SUMS), align=1) for place in places)
            totals = [cgutils.alloca_once_value(b, each) for each in starts]
            with _each_live_pair(b, inputs, count) as pair:
                both = repeated(b, b.load(item_at(b, inputs, _I32, pair), align=1), _SUMS)
                factors = b.sext(b.bitcast(both, narrow), wide)
                for place, total in zip(places, totals):
                    address = item_at(b, weights, _I32, b.add(b.mul(pair, width), place), narrow)
                    products = b.mul(b.sext(b.load(address, align=1), wide), factors)
                    halves = (b.shuffle_vector(products, products, lanes_of(range(odd, 32, 2))) for odd in (0, 1))
                    b.store(b.add(b.load(total), b.add(*halves)), total)
            for place, total in zip(places, totals):
                b.store(b.load(total), item_at(b, sums, _I32, place, _SUMS), align=1)

    return emits(types.none(sums, _INT, start, weights, inputs, _INT), emit)


@primitive
def rectify(
    typing: TypingContext, outputs: types.Type, sums: types.Type, width: types.Type, shift: types.Type
) -> Intrinsic:
    """Shifts `width` sums of `Int32` down into `Int16` outputs, with 0 for those that are negative."""

    def emit(b: ir.IRBuilder, outputs: ir.Value, sums: ir.Value, width: ir.Value, shift: ir.Value) -> None:
        places = repeated(b, b.trunc(shift, _I32), _SUMS)
        with cgutils.for_range_slice(b, _I64(0), width, _I64(_SUMS.count)) as (first, _):
            values = _clipped(b, b.ashr(b.load(item_at(b, sums, _I32, first, _SUMS), align=1), places), 0, 32767)
            narrow = b.trunc(values, ir.VectorType(_I16, _SUMS.count))
            b.store(narrow, item_at(b, outputs, _I16, first, narrow.type), align=1)

    return emits(types.none(outputs, sums, _INT, _INT), emit)
