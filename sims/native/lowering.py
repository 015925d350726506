"""Teaches Numba to compile structs and their arrays as plain loads and stores."""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import NativeValue, lower_builtin, models, register_model, typeof_impl, unbox

from sims.native.bitboard import BITBOARD, ROWS, STRIDE, Bitboard, call_llvm, emits
from sims.native.interpreted import primitive
from sims.native.structs import ArrayOf, StructClass, dtype_of

_I8, _I16, _I32, _I64 = (ir.IntType(bits) for bits in (8, 16, 32, 64))


class _StructType(types.Type):
    def __init__(self, struct: Any) -> None:
        self.struct = struct
        super().__init__(struct.__name__)


class _ArrayType(types.Type):
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"Array_{getattr(item, '__name__', item)}")


def numba_type(kind: Any) -> Any:
    if isinstance(kind, np.dtype):
        return {"i": types.int64, "f": types.float64, "b": types.boolean}[kind.kind]
    if isinstance(kind, ArrayOf):
        return _ArrayType(kind.item)
    return BITBOARD if kind is Bitboard else _StructType(kind)


register_model(_StructType)(models.OpaqueModel)
typeof_impl.register(StructClass)(lambda struct, _: types.TypeRef(_StructType(struct)))


@register_model(_ArrayType)
class _ArrayModel(models.StructModel):
    def __init__(self, manager: Any, front: Any) -> None:
        super().__init__(manager, front, [("start", types.voidptr), ("length", types.int64)])


def _stored_type(kind: Any) -> Any:
    if kind is Bitboard:
        return ROWS
    return ir.DoubleType() if kind.kind == "f" else ir.IntType(8 * kind.itemsize)


def _load(context: Any, builder: Any, kind: Any, address: Any) -> Any:
    if isinstance(kind, ArrayOf):
        return cgutils.make_anonymous_struct(builder, [address, _I64(kind.length)])
    if isinstance(kind, StructClass):
        return address
    value = builder.load(builder.bitcast(address, _stored_type(kind).as_pointer()), align=1)
    if kind is Bitboard or kind.kind == "f":
        return value
    return builder.icmp_unsigned("!=", value, _I8(0)) if kind.kind == "b" else builder.sext(value, _I64)


def _store(context: Any, builder: Any, kind: Any, address: Any, value: Any, given: Any) -> None:
    value, stored = context.cast(builder, value, given, numba_type(kind)), _stored_type(kind)
    if isinstance(stored, ir.IntType):
        value = builder.zext(value, stored) if kind.kind == "b" else builder.trunc(value, stored)
    builder.store(value, builder.bitcast(address, stored.as_pointer()), align=1)


def _field_address(builder: Any, front: Any, start: Any, name: str) -> Any:
    return builder.gep(start, [_I64(front.struct.dtype.fields[name][1])], inbounds=True)


def _item_address(context: Any, builder: Any, front: Any, array: Any, index: Any) -> Any:
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, index, builder.extract_value(array, 1))
    offset = builder.mul(index, _I64(dtype_of(front.item).itemsize), flags=["nsw"])
    return builder.gep(builder.extract_value(array, 0), [offset], inbounds=True)


@infer_getattr
class _Fields(AttributeTemplate):
    key = _StructType

    def generic_resolve(self, front: Any, name: str) -> Any:
        return numba_type(front.struct.layout[name]) if name in front.struct.layout else None


@lower_getattr_generic(_StructType)
def _get_field(context: Any, builder: Any, front: Any, start: Any, name: str) -> Any:
    return _load(context, builder, front.struct.layout[name], _field_address(builder, front, start, name))


@lower_setattr_generic(_StructType)
def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    front, given = signature.args
    address = _field_address(builder, front, values[0], name)
    _store(context, builder, front.struct.layout[name], address, values[1], given)


@infer_global(operator.getitem)
@infer_global(operator.setitem)
@infer_global(len)
class _Items(AbstractTemplate):
    def generic(self, given: Any, keywords: Any) -> Any:
        array = given[0]
        if not isinstance(array, _ArrayType):
            return None
        item = numba_type(array.item)
        by_arity = (types.int64(array), item(array, types.int64), types.none(array, types.int64, item))
        return by_arity[len(given) - 1]


lower_builtin(len, _ArrayType)(lambda context, builder, signature, values: builder.extract_value(values[0], 1))


@lower_builtin(operator.getitem, _ArrayType, types.int64)
def _get_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    front = signature.args[0]
    return _load(context, builder, front.item, _item_address(context, builder, front, *values))


@lower_builtin(operator.setitem, _ArrayType, types.int64, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    front, _, given = signature.args
    _store(context, builder, front.item, _item_address(context, builder, front, *values[:2]), values[2], given)
    return context.get_dummy_value()


@unbox(_StructType)
@unbox(_ArrayType)
def _from_python(front: Any, value: Any, unboxer: Any) -> Any:
    api = unboxer.pyapi
    address = api.object_getattr_string(value, "address")
    native = api.long_as_voidptr(address)
    api.decref(address)
    if isinstance(front, _ArrayType):
        size = api._get_function(ir.FunctionType(_I64, [api.pyobj]), name="PyObject_Size")
        native = cgutils.make_anonymous_struct(unboxer.builder, [native, unboxer.builder.call(size, [value])])
    return NativeValue(native, is_error=api.c_api_error())


@primitive
def local(typing: Any, struct: Any) -> Any:
    """A struct on the stack, not cleared, that lives until the kernel returns."""
    front = struct.instance_type

    def emit(builder: Any, _: Any) -> Any:
        with builder.goto_entry_block():
            memory = builder.alloca(ir.ArrayType(_I8, front.struct.dtype.itemsize))
            memory.align = 64
        return builder.bitcast(memory, cgutils.voidptr_t)

    return emits(front(struct), emit)


def _extent(builder: Any, front: Any, value: Any) -> tuple[Any, Any]:
    if isinstance(front, _StructType):
        return value, _I64(front.struct.dtype.itemsize)
    length = builder.extract_value(value, 1)
    return builder.extract_value(value, 0), builder.mul(length, _I64(dtype_of(front.item).itemsize))


@primitive
def clear(typing: Any, target: Any) -> Any:
    """Sets a struct or an array to zeros."""
    return emits(types.none(target), lambda b, value: cgutils.memset(b, *_extent(b, target, value), 0))


@primitive
def copy_into(typing: Any, target: Any, source: Any) -> Any:
    def emit(builder: Any, to: Any, origin: Any) -> None:
        start, size = _extent(builder, target, to)
        cgutils.raw_memcpy(builder, start, _extent(builder, source, origin)[0], size, 1)

    return emits(types.none(target, target), emit)


@primitive
def paint(typing: Any, canvas: Any, cells: Any, amount: Any) -> Any:
    """Adds an amount to each of these cells in an array of one `Int16` a cell, a whole row at a time."""

    def emit(builder: Any, array: Any, cells: Any, amount: Any) -> None:
        line, flags = ir.VectorType(_I16, STRIDE), ir.VectorType(ir.IntType(1), STRIDE)
        zeros = ir.Constant(line, None)
        colour = builder.insert_element(zeros, builder.trunc(amount, _I16), _I32(0))
        colour = builder.shuffle_vector(colour, zeros, ir.Constant(ROWS, None))
        rows = builder.bitcast(cgutils.alloca_once_value(builder, cells), _I32.as_pointer())
        lines = builder.bitcast(builder.extract_value(array, 0), line.as_pointer())
        with cgutils.for_range(builder, builder.udiv(builder.extract_value(array, 1), _I64(STRIDE))) as loop:
            inside = builder.bitcast(builder.load(builder.gep(rows, [loop.index])), flags)
            address = builder.gep(lines, [loop.index])
            painted = builder.add(builder.load(address, align=1), builder.select(inside, colour, zeros))
            builder.store(painted, address, align=1)

    return emits(types.none(canvas, BITBOARD, types.int64), emit)


@primitive
def dot64(typing: Any, small: Any, large: Any) -> Any:
    """The dot product of 64 `Int8` and 64 `Int16`. Whole numbers give the same sum on every processor."""

    def emit(builder: Any, *arrays: Any) -> Any:
        wide = []
        for array, lane in zip(arrays, (_I8, _I16)):
            start = builder.bitcast(builder.extract_value(array, 0), ir.VectorType(lane, 64).as_pointer())
            wide.append(builder.sext(builder.load(start, align=1), ir.VectorType(_I32, 64)))
        return builder.sext(call_llvm(builder, "llvm.vector.reduce.add.v64i32", _I32, builder.mul(*wide)), _I64)

    return emits(types.int64(small, large), emit)
