"""A set of cells as one SIMD value: 32 rows of 32 bits, where cell `x,y` is number `32 * y + x`.

In a kernel a bitboard has `& | ^ ~`, `>>` (west), `<<` (east), `cell in board`, `len`, truth and
iteration. LLVM turns each into a few vector instructions of whatever width the processor has.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.base import BaseContext
from numba.core.datamodel.manager import DataModelManager
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing import Context as TypingContext
from numba.core.typing import Signature
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from sims.native.interpreted import primitive

STRIDE = 32
CELLS = STRIDE * STRIDE

_I16, _I32, _I64 = ir.IntType(16), ir.IntType(32), ir.IntType(64)
ROWS, _WORDS = ir.VectorType(_I32, 32), ir.VectorType(_I64, 16)
_ZERO = ir.Constant(ROWS, None)

Intrinsic = tuple[Signature, Callable[..., ir.Value]]  # what Numba wants of a primitive: its types and its code


class Bitboard(Protocol):
    def __and__(self, other: "Bitboard") -> "Bitboard": ...
    def __or__(self, other: "Bitboard") -> "Bitboard": ...
    def __xor__(self, other: "Bitboard") -> "Bitboard": ...
    def __invert__(self) -> "Bitboard": ...
    def __lshift__(self, columns: int) -> "Bitboard": ...
    def __rshift__(self, columns: int) -> "Bitboard": ...
    def __contains__(self, cell: int) -> bool: ...
    def __iter__(self) -> Iterator[int]: ...
    def __len__(self) -> int: ...


def packed(grid: NDArray[np.bool_]) -> np.ndarray:
    """A boolean grid as the rows of a bitboard, outside the kernels."""
    rows = np.zeros(STRIDE, np.uint32)
    rows[: len(grid)] = grid @ (1 << np.arange(grid.shape[1]))
    return rows


def cells_of(rows: Bitboard | np.ndarray) -> list[tuple[int, int]]:
    """The `x, y` of each cell of a bitboard, outside the kernels."""
    bits = np.unpackbits(np.ascontiguousarray(np.asarray(rows)).view(np.uint8), bitorder="little")
    return [(cell % STRIDE, cell // STRIDE) for cell in np.flatnonzero(bits).tolist()]


class _CellsType(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("Cells", types.int64)


class _BitboardType(types.SimpleIterableType):
    def __init__(self) -> None:
        super().__init__("Bitboard", _CellsType())


BITBOARD = _BitboardType()


@register_model(_BitboardType)
class _BitboardModel(models.PrimitiveModel):
    def __init__(self, manager: DataModelManager, front: types.Type) -> None:
        super().__init__(manager, front, ROWS)


@register_model(_CellsType)
class _CellsModel(models.StructModel):
    def __init__(self, manager: DataModelManager, front: types.Type) -> None:
        members = [("words", types.CPointer(types.int64)), ("pending", types.CPointer(types.int64))]
        super().__init__(manager, front, members)


def call_llvm(builder: ir.IRBuilder, name: str, result: ir.Type, *values: ir.Value) -> ir.Value:
    signature = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), values)


def _splat(builder: ir.IRBuilder, value: ir.Value) -> ir.Value:
    first = builder.insert_element(_ZERO, builder.trunc(value, _I32), _I32(0))
    return builder.shuffle_vector(first, _ZERO, _ZERO)


def _holds(builder: ir.IRBuilder, board: ir.Value, cell: ir.Value) -> ir.Value:
    row = builder.extract_element(board, builder.and_(builder.lshr(cell, _I64(5)), _I64(31)))
    return builder.trunc(builder.lshr(row, builder.trunc(builder.and_(cell, _I64(31)), _I32)), ir.IntType(1))


def filled_words(builder: ir.IRBuilder, board: ir.Value) -> ir.Value:
    """A bit for each pair of rows that has a cell."""
    filled = builder.icmp_unsigned("!=", builder.bitcast(board, _WORDS), ir.Constant(_WORDS, None))
    return builder.zext(builder.bitcast(filled, _I16), _I64)


def _size(builder: ir.IRBuilder, board: ir.Value) -> ir.Value:
    counts = call_llvm(builder, "llvm.ctpop.v16i64", _WORDS, builder.bitcast(board, _WORDS))
    return call_llvm(builder, "llvm.vector.reduce.add.v16i64", _I64, counts)


def _operator(functions: list[Any], result: Any, operands: list[Any], emit: Callable[..., Any]) -> None:
    def typed(*given: Any) -> Any:
        return result if len(given) == len(operands) and given[0] == BITBOARD else None

    for function in functions:
        type_callable(function)(lambda _: (lambda a, b: typed(a, b)) if operands[1:] else (lambda a: typed(a)))
        lower_builtin(function, *operands)(lambda context, builder, signature, values: emit(builder, *values))


_ONE, _TWO, _WITH_INT = [BITBOARD], [BITBOARD, BITBOARD], [BITBOARD, types.Integer]
_operator([operator.and_, operator.iand], BITBOARD, _TWO, lambda b, x, y: b.and_(x, y))
_operator([operator.or_, operator.ior], BITBOARD, _TWO, lambda b, x, y: b.or_(x, y))
_operator([operator.xor, operator.ixor], BITBOARD, _TWO, lambda b, x, y: b.xor(x, y))
_operator([operator.invert], BITBOARD, _ONE, lambda b, x: b.xor(x, ir.Constant(ROWS, [-1] * 32)))
_operator([operator.lshift], BITBOARD, _WITH_INT, lambda b, x, n: b.shl(x, _splat(b, n)))
_operator([operator.rshift], BITBOARD, _WITH_INT, lambda b, x, n: b.lshr(x, _splat(b, n)))
_operator([len], types.int64, _ONE, _size)
_operator([bool], types.boolean, _ONE, lambda b, x: b.icmp_unsigned("!=", filled_words(b, x), _I64(0)))
_operator([operator.not_], types.boolean, _ONE, lambda b, x: cgutils.is_null(b, filled_words(b, x)))
_operator([operator.contains], types.boolean, _WITH_INT, _holds)


@lower_builtin("getiter", BITBOARD)
def _start_cells(
    context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value]
) -> ir.Value:
    cells = context.make_helper(builder, signature.return_type)
    words = cgutils.alloca_once(builder, ROWS)
    builder.store(values[0], words)
    cells.words = builder.bitcast(words, _I64.as_pointer())
    cells.pending = cgutils.alloca_once_value(builder, filled_words(builder, values[0]))
    return cells._getvalue()


@lower_builtin("iternext", _CellsType)
@iternext_impl(RefType.UNTRACKED)
def _next_cell(
    context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value], result: Any
) -> None:
    cells = context.make_helper(builder, signature.args[0], values[0])
    pending = builder.load(cells.pending)
    more = builder.icmp_unsigned("!=", pending, _I64(0))
    result.set_valid(more)
    with builder.if_then(more):
        index = builder.cttz(pending, cgutils.true_bit)
        address = builder.gep(cells.words, [index])
        word = builder.load(address)
        rest = builder.and_(word, builder.sub(word, _I64(1)))
        builder.store(rest, address)
        # A finished word is dropped without a branch, which the processor could not predict.
        finished = builder.zext(builder.icmp_unsigned("==", rest, _I64(0)), _I64)
        builder.store(builder.and_(pending, builder.sub(pending, finished)), cells.pending)
        result.yield_(builder.or_(builder.shl(index, _I64(6)), builder.cttz(word, cgutils.true_bit)))


def emits(signature: Signature, emit: Callable[..., Any]) -> Intrinsic:
    """What a primitive returns, given how to emit its instructions."""
    return signature, lambda context, builder, _, values: emit(builder, *values)


@primitive
def no_cells(typing: TypingContext) -> Intrinsic:
    return emits(BITBOARD(), lambda builder: _ZERO)


@primitive
def spot(typing: TypingContext, cell: types.Type) -> Intrinsic:
    """The bitboard of one cell."""

    def emit(builder: ir.IRBuilder, cell: ir.Value) -> ir.Value:
        y = _splat(builder, builder.lshr(cell, _I64(5)))
        bit = _splat(builder, builder.shl(_I64(1), builder.and_(cell, _I64(31))))
        return builder.select(builder.icmp_unsigned("==", ir.Constant(ROWS, list(range(32))), y), bit, _ZERO)

    return emits(BITBOARD(types.int64), emit)


@primitive
def north(typing: TypingContext, board: types.Type) -> Intrinsic:
    order = ir.Constant(ROWS, list(range(1, 33)))
    return emits(BITBOARD(BITBOARD), lambda builder, board: builder.shuffle_vector(board, _ZERO, order))


@primitive
def south(typing: TypingContext, board: types.Type) -> Intrinsic:
    order = ir.Constant(ROWS, [32, *range(31)])
    return emits(BITBOARD(BITBOARD), lambda builder, board: builder.shuffle_vector(board, _ZERO, order))
