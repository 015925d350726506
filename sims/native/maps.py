"""Work on many cells at once: maps of the square, lists of cells, and look-ups in stored bitboards.

All of it is in whole numbers, which give the same sums on every processor.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing import Context as TypingContext

from sims.native.bitboard import BITBOARD, STRIDE, Intrinsic, call_llvm, emits, filled_words
from sims.native.interpreted import primitive

_AT_ONCE = 4  # rows painted, or cells listed, without a branch
_I8, _I16, _I32, _I64 = (ir.IntType(bits) for bits in (8, 16, 32, 64))
_INT = types.int64


def item_at(
    builder: ir.IRBuilder, array: ir.Value, item: ir.Type, index: ir.Value, read_as: ir.Type = None
) -> ir.Value:
    address = builder.gep(builder.bitcast(builder.extract_value(array, 0), item.as_pointer()), [index])
    return builder.bitcast(address, (read_as or item).as_pointer())


def lanes_of(numbers: Sequence[int]) -> ir.Constant:
    return ir.Constant(ir.VectorType(_I32, len(numbers)), list(numbers))


def repeated(builder: ir.IRBuilder, value: ir.Value, vector: ir.Type) -> ir.Value:
    first = builder.insert_element(ir.Constant(vector, None), value, _I32(0))
    return builder.shuffle_vector(first, first, lanes_of([0] * vector.count))


@contextmanager
def each_member(builder: ir.IRBuilder, mask: ir.Value) -> Iterator[ir.Value]:
    """Emits a loop over the positions of the set bits."""
    pending = cgutils.alloca_once_value(builder, mask)
    with cgutils.for_range(builder, builder.ctpop(mask)):
        bits = builder.load(pending)
        builder.store(builder.and_(bits, builder.sub(bits, _I64(1))), pending)
        yield builder.cttz(bits, cgutils.true_bit)


@primitive
def paint(
    typing: TypingContext,
    canvas: types.Type,
    layers: types.Type,
    amounts: types.Type,
    count: types.Type,
    height: types.Type,
) -> Intrinsic:
    """Sets each cell of the first `height` rows to the sum of the `Int16` amounts of the layers that hold it."""
    row, pairs = ir.VectorType(_I16, STRIDE), ir.VectorType(_I32, STRIDE // 2)
    zeros, bits = ir.Constant(row, None), ir.Constant(row, [1 << lane // 2 for lane in range(STRIDE)])
    # A vector of single bits is fast only with AVX-512. So each pair of lanes gets the whole row, and tests one bit of
    # each half. The lanes are put in order at the end.
    in_order = lanes_of([*range(0, STRIDE, 2), *range(1, STRIDE, 2)])

    def emit(
        b: ir.IRBuilder, canvas: ir.Value, layers: ir.Value, amounts: ir.Value, count: ir.Value, height: ir.Value
    ) -> None:
        with cgutils.for_range_slice(b, _I64(0), height, _I64(_AT_ONCE)) as (top, _):
            totals = {b.add(top, _I64(down)): cgutils.alloca_once_value(b, zeros) for down in range(_AT_ONCE)}
            with cgutils.for_range(b, count) as layer:
                amount = repeated(b, b.load(item_at(b, amounts, _I16, layer.index)), row)
                for y, total in totals.items():
                    cells = b.load(item_at(b, layers, _I32, b.add(b.mul(layer.index, _I64(STRIDE)), y)))
                    inside = b.icmp_unsigned("!=", b.and_(b.bitcast(repeated(b, cells, pairs), row), bits), zeros)
                    b.store(b.add(b.load(total), b.select(inside, amount, zeros)), total)
            for y, total in totals.items():
                b.store(b.shuffle_vector(b.load(total), zeros, in_order), item_at(b, canvas, row, y), align=1)

    return emits(types.none(canvas, layers, amounts, _INT, _INT), emit)


@primitive
def list_cells(
    typing: TypingContext, codes: types.Type, size: types.Type, base: types.Type, cells: types.Type
) -> Intrinsic:
    """Appends `base + cell` for each cell to an array of `Int32`, and gives its new size. It spoils 3 places more."""

    def repeat(b: ir.IRBuilder, value: ir.Value, body: Callable[[ir.Value], ir.Value]) -> None:
        """While the value is not 0, and at least once."""
        loop, done, left = b.append_basic_block(), b.append_basic_block(), cgutils.alloca_once_value(b, value)
        b.branch(loop)
        b.position_at_end(loop)
        b.store(rest := body(b.load(left)), left)
        b.cbranch(cgutils.is_not_null(b, rest), loop, done)
        b.position_at_end(done)

    def emit(b: ir.IRBuilder, codes: ir.Value, size: ir.Value, base: ir.Value, cells: ir.Value) -> ir.Value:
        words = b.bitcast(cgutils.alloca_once_value(b, cells), _I64.as_pointer())
        end = cgutils.alloca_once_value(b, size)

        def one_word(pending: ir.Value) -> ir.Value:
            index, start = b.cttz(pending, cgutils.true_bit), b.load(end)
            word, first = b.load(b.gep(words, [index])), b.add(base, b.shl(index, _I64(6)))
            place = cgutils.alloca_once_value(b, start)

            def some_cells(word: ir.Value) -> ir.Value:
                for _ in range(_AT_ONCE):
                    code = b.trunc(b.add(first, b.cttz(word, cgutils.false_bit)), _I32)
                    b.store(code, item_at(b, codes, _I32, b.load(place)))
                    b.store(b.add(b.load(place), _I64(1)), place)
                    word = b.and_(word, b.sub(word, _I64(1)))
                return word

            repeat(b, word, some_cells)
            b.store(b.add(start, b.ctpop(word)), end)
            return b.and_(pending, b.sub(pending, _I64(1)))

        filled = filled_words(b, cells)
        with b.if_then(cgutils.is_not_null(b, filled)):
            repeat(b, filled, one_word)
        return b.load(end)

    return emits(_INT(codes, _INT, _INT, BITBOARD), emit)


def _two_rows(builder: ir.IRBuilder, boards: ir.Value, place: ir.Value, down: int) -> ir.Value:
    row = builder.add(builder.lshr(place, _I64(5)), _I64(down))
    return builder.load(item_at(builder, boards, _I32, row, _I64), align=1)


@primitive
def is_in(typing: TypingContext, boards: types.Type, place: types.Type) -> Intrinsic:
    """`cell in boards[index]` for the place `index * CELLS + cell`, without loading the whole bitboard."""

    def emit(b: ir.IRBuilder, boards: ir.Value, place: ir.Value) -> ir.Value:
        row = b.load(item_at(b, boards, _I32, b.lshr(place, _I64(5))))
        return b.zext(b.and_(b.lshr(row, b.and_(b.trunc(place, _I32), _I32(31))), _I32(1)), _I64)

    return emits(_INT(boards, _INT), emit)


@primitive
def neighbours_in(typing: TypingContext, boards: types.Type, place: types.Type) -> Intrinsic:
    """How many of the four cells beside a place are in its bitboard. The cell must not be on the grid's edge."""

    def emit(b: ir.IRBuilder, boards: ir.Value, place: ir.Value) -> ir.Value:
        slant = b.shl(_I64(1 | 2 << STRIDE), b.and_(place, _I64(31)))
        north_and_east = b.and_(_two_rows(b, boards, place, -1), slant)
        west_and_south = b.and_(_two_rows(b, boards, place, 0), b.lshr(slant, _I64(1)))
        return b.add(b.ctpop(north_and_east), b.ctpop(west_and_south))

    return emits(_INT(boards, _INT), emit)


@primitive
def blend(
    typing: TypingContext,
    canvas: types.Type,
    maps: types.Type,
    amounts: types.Type,
    chosen: types.Type,
    height: types.Type,
) -> Intrinsic:
    """Sets each cell of the first `height` rows to a sum over the `chosen` set of maps, which are of `Int8` up to 64.

    Each map adds as many 64ths of its `Int16` amount, which is under 8,192. A sum stops at the ends of `Int16`.
    """
    small, row, wide = (ir.VectorType(item, STRIDE) for item in (_I8, _I16, _I32))

    def emit(
        b: ir.IRBuilder, canvas: ir.Value, maps: ir.Value, amounts: ir.Value, chosen: ir.Value, height: ir.Value
    ) -> None:
        with cgutils.for_range_slice(b, _I64(0), height, _I64(_AT_ONCE)) as (top, _):
            lines = [b.add(top, _I64(down)) for down in range(_AT_ONCE)]
            totals = [cgutils.alloca_once_value(b, ir.Constant(row, None)) for _ in lines]
            with each_member(b, chosen) as index:
                amount = b.sext(repeated(b, b.shl(b.load(item_at(b, amounts, _I16, index)), _I16(2)), row), wide)
                for y, total in zip(lines, totals):
                    shares = b.load(item_at(b, maps, small, b.add(b.mul(index, _I64(STRIDE)), y)), align=1)
                    # The upper half of a product of two `Int16` takes one instruction.
                    shares = b.sext(b.shl(b.zext(shares, row), ir.Constant(row, [8] * STRIDE)), wide)
                    parts = b.trunc(b.lshr(b.mul(shares, amount), ir.Constant(wide, [16] * STRIDE)), row)
                    b.store(call_llvm(b, "llvm.sadd.sat.v32i16", row, b.load(total), parts), total)
            for y, total in zip(lines, totals):
                b.store(b.load(total), item_at(b, canvas, row, y), align=1)

    return emits(types.none(canvas, maps, amounts, _INT, _INT), emit)
