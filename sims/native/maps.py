"""Work on many cells at once: maps of the square, lists of cells, and look-ups in stored bitboards.

All of it is in whole numbers, which give the same sums on every processor.
"""

from collections.abc import Callable, Sequence

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing import Context as TypingContext

from sims.native.bitboard import BITBOARD, CELLS, STRIDE, Intrinsic, emits, filled_words
from sims.native.interpreted import primitive

DOTS = 8  # how many products `dot64s` works out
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
def dot64s(
    typing: TypingContext, table: types.Type, large: types.Type, cells: types.Type, first: types.Type, sums: types.Type
) -> Intrinsic:
    """For `DOTS` places from `first`: the dot product of a cell's 64 `Int8` in the table with 64 `Int16`.

    Cells and sums are `Int32`. Only a cell's lowest ten bits count, so a move's code will do.
    """
    wide = ir.VectorType(_I32, 64)

    def folded(b: ir.IRBuilder, one: ir.Value, other: ir.Value, run: int) -> ir.Value:
        """Adds each `run` of lanes to the next. Half of the result's runs come from each vector, in turn."""
        size = one.type.count
        picks = [start + side + lane for start in range(0, size, 2 * run) for side in (0, size) for lane in range(run)]
        return b.add(*(b.shuffle_vector(one, other, lanes_of([each + shift for each in picks])) for shift in (0, run)))

    def halved(b: ir.IRBuilder, values: ir.Value, lanes: ir.Value) -> ir.Value:
        return b.add(*(b.shuffle_vector(values, values, lanes_of(each)) for each in lanes))

    def emit(
        b: ir.IRBuilder, table: ir.Value, large: ir.Value, cells: ir.Value, first: ir.Value, sums: ir.Value
    ) -> None:
        factors = b.sext(b.load(item_at(b, large, ir.VectorType(_I16, 64), _I64(0)), align=1), wide)
        parts = []
        for place in range(DOTS):
            cell = b.and_(b.load(item_at(b, cells, _I32, b.add(first, _I64(place)))), _I32(CELLS - 1))
            small = b.load(item_at(b, table, ir.VectorType(_I8, 64), b.zext(cell, _I64)), align=1)
            pairs = halved(b, b.mul(b.sext(small, wide), factors), (range(0, 64, 2), range(1, 64, 2)))
            parts.append(halved(b, pairs, (range(16), range(16, 32))))
        for run in (1, 2, 4):
            parts = [folded(b, one, other, run) for one, other in zip(parts[::2], parts[1::2])]
        total = halved(b, parts[0], (range(DOTS), range(DOTS, 16)))
        b.store(total, item_at(b, sums, _I32, first, total.type), align=1)

    return emits(types.none(table, large, cells, _INT, sums), emit)
