"""The layers of a small neural network. Its sums are of whole numbers, so every processor gets the same."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing import Context as TypingContext

from sims.native.bitboard import Intrinsic, emits
from sims.native.interpreted import LARGEST_INPUT, primitive
from sims.native.machine_code import target_description
from sims.native.maps import each_member, item_at, lanes_of, repeated
from sims.native.structs import ArrayOf

BLOCK = 64  # outputs whose sums stay in registers; a layer's width is a multiple of this
MOST_ROWS = 6  # of inputs that pass a layer together
CHUNK = 32  # inputs that are looked at together, to find those that are 0
_I16, _I32, _I64 = (ir.IntType(bits) for bits in (16, 32, 64))
_SUMS = ir.VectorType(_I32, 16)
_CHUNK = ir.VectorType(_I16, CHUNK)
_INT = types.int64


def _load(b: ir.IRBuilder, array: ir.Value, item: ir.Type, index: ir.Value, read_as: ir.Type) -> ir.Value:
    return b.load(item_at(b, array, item, index, read_as), align=1)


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
        for first in range(0, size, CHUNK):
            floats = ir.VectorType(ir.DoubleType(), min(size - first, CHUNK))
            values = b.load(b.bitcast(b.gep(features, [_I64(8 * first)]), floats.as_pointer()), align=1)
            offset, scale = (
                b.load(item_at(b, each, floats.element, _I64(first), floats), align=1) for each in (offsets, scales)
            )
            values = _clipped(b, b.fmul(b.fsub(values, offset), scale), -float(LARGEST_INPUT), float(LARGEST_INPUT))
            whole = b.fptosi(values, ir.VectorType(_I32, floats.count))
            filled_up = lanes_of([min(lane, floats.count) for lane in range(CHUNK)])
            chunk = b.trunc(b.shuffle_vector(whole, whole.type(None), filled_up), _CHUNK)
            rest = b.load(item_at(b, rests, _I16, _I64(first), _CHUNK), align=1)
            b.store(b.sub(chunk, rest), item_at(b, inputs, _I16, _I64(first), _CHUNK), align=1)
        return _I64(size)

    return emits(_INT(inputs, features, offsets, scales, rests), emit)


@contextmanager
def _each_live_pair(b: ir.IRBuilder, rows: list[ir.Value], count: ir.Value) -> Iterator[ir.Value]:
    """Emits a loop over the pairs of inputs that are not 0 in every row. Many are, as in Stockfish's networks."""
    pairs = b.lshr(b.add(count, _I64(1)), _I64(1))
    with cgutils.for_range_slice(b, _I64(0), pairs, _I64(64)) as (first, _):
        live = cgutils.alloca_once_value(b, _I64(0))
        left = b.sub(pairs, first)
        end = b.select(b.icmp_signed("<", left, _I64(64)), left, _I64(64))
        with cgutils.for_range_slice(b, _I64(0), end, _I64(_SUMS.count)) as (part, _):
            some = reduce(b.or_, (_load(b, row, _I32, b.add(first, part), _SUMS) for row in rows))
            bits = b.zext(b.bitcast(b.icmp_signed("!=", some, _SUMS(None)), _I16), _I64)
            b.store(b.or_(b.load(live), b.shl(bits, part)), live)
        with each_member(b, b.load(live)) as pair:
            yield b.add(first, pair)


def _paired_products(b: ir.IRBuilder, left: ir.Value, right: ir.Value) -> ir.Value:
    """Each lane holds two `Int16`. This multiplies them with the other side's, and adds the two products."""
    products = b.mul(*(b.sext(b.bitcast(side, _CHUNK), ir.VectorType(_I32, CHUNK)) for side in (left, right)))
    return b.add(*(b.shuffle_vector(products, products, lanes_of(range(odd, CHUNK, 2))) for odd in (0, 1)))


def _weigh_rows(
    b: ir.IRBuilder, width: ir.Value, start: ir.Value, weights: ir.Value, rows: list[ir.Value], count: ir.Value
) -> Iterator[tuple[int, ir.Value, ir.Value]]:
    """Emits the sums for all the rows of inputs at once, so that each weight is fetched once.

    It yields each row's number, a place among its sums, and the vector of sums from there on.
    """
    with cgutils.for_range_slice(b, _I64(0), width, _I64(BLOCK)) as (block, _):
        places = [b.add(block, _I64(part)) for part in range(0, BLOCK, _SUMS.count)]
        starts = [_load(b, start, _I32, place, _SUMS) for place in places]
        totals = [[cgutils.alloca_once_value(b, first) for first in starts] for _ in rows]
        with _each_live_pair(b, rows, count) as pair:
            line = item_at(b, weights, _I32, b.add(b.mul(pair, width), block), _SUMS)
            factors = [b.load(b.gep(line, [_I64(part)]), align=1) for part in range(len(places))]
            for row, its_totals in zip(rows, totals):
                both = repeated(b, _load(b, row, _I32, pair, _I32), _SUMS)
                for total, factor in zip(its_totals, factors):
                    b.store(b.add(b.load(total), _paired_products(b, both, factor)), total)
        for number, its_totals in enumerate(totals):
            for place, total in zip(places, its_totals):
                yield number, place, b.load(total)


def _row_of(b: ir.IRBuilder, kind: types.Type, table: ir.Value, row: ir.Value) -> ir.Value:
    """Of a table of `Int16`. A plain array counts as one row."""
    if not isinstance(kind.item, ArrayOf):
        return table
    return cgutils.make_anonymous_struct(b, [item_at(b, table, _I16, b.mul(row, _I64(kind.item.length)))])


def _groups_of_rows(b: ir.IRBuilder, kind: types.Type, rows: ir.Value) -> Iterator[list[ir.Value]]:
    """Emits the code that picks rows to weigh together. Only AVX-512 has the registers for more than one."""
    if isinstance(kind.item, ArrayOf) and "+avx512bw" in target_description():
        for count in range(1, MOST_ROWS + 1):
            with b.if_then(b.icmp_signed("==", rows, _I64(count))):
                yield [_I64(row) for row in range(count)]
    else:
        with cgutils.for_range(b, rows) as loop:
            yield [loop.index]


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

    def emit(
        b: ir.IRBuilder, sums: ir.Value, width: ir.Value, start: ir.Value,
        weights: ir.Value, inputs: ir.Value, count: ir.Value,
    ) -> None:  # fmt: skip
        for _, place, total in _weigh_rows(b, width, start, weights, [inputs], count):
            b.store(total, item_at(b, sums, _I32, place, _SUMS), align=1)

    return emits(types.none(sums, _INT, start, weights, inputs, _INT), emit)


@primitive
def pass_layer(
    typing: TypingContext,
    outputs: types.Type,
    width: types.Type,
    start: types.Type,
    weights: types.Type,
    inputs: types.Type,
    count: types.Type,
    rows: types.Type,
    shift: types.Type,
) -> Intrinsic:
    """`add_products` for each of the first `rows` of inputs. Each sum is shifted down into an `Int16` of 0 or more."""
    narrow = ir.VectorType(_I16, _SUMS.count)

    def emit(
        b: ir.IRBuilder, to: ir.Value, width: ir.Value, start: ir.Value,
        weights: ir.Value, table: ir.Value, count: ir.Value, rows: ir.Value, shift: ir.Value,
    ) -> None:  # fmt: skip
        places = repeated(b, b.trunc(shift, _I32), _SUMS)
        for group in _groups_of_rows(b, inputs, rows):
            sources = [_row_of(b, inputs, table, row) for row in group]
            for number, place, total in _weigh_rows(b, width, start, weights, sources, count):
                values = b.trunc(_clipped(b, b.ashr(total, places), 0, 32767), narrow)
                b.store(values, item_at(b, _row_of(b, outputs, to, group[number]), _I16, place, narrow), align=1)

    return emits(types.none(outputs, _INT, start, weights, inputs, _INT, _INT, _INT), emit)
