"""Teaches Numba to compile structs and their arrays as plain loads and stores."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.base import BaseContext
from numba.core.datamodel.manager import DataModelManager
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing import Context as TypingContext
from numba.core.typing import Signature
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import lower_builtin, models, register_model, typeof_impl

from sims.native.bitboard import BITBOARD, ROWS, Bitboard, Intrinsic, call_llvm, emits
from sims.native.interpreted import primitive
from sims.native.structs import ArrayOf, StructClass, dtype_of

_I8, _I64 = ir.IntType(8), ir.IntType(64)


def _name_of(kind: Any) -> str:
    """Numba tells types apart by name, and two modules may call their structs alike."""
    return f"{kind.__module__.rpartition('.')[2]}_{kind.__name__}" if isinstance(kind, type) else str(kind)


class _StructType(types.Type):
    def __init__(self, struct: Any) -> None:
        self.struct = struct
        super().__init__(_name_of(struct))


class _ArrayType(types.Type):
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"Array_{_name_of(item)}")


def numba_type(kind: Any) -> types.Type:
    if isinstance(kind, np.dtype):
        return {"i": types.int64, "f": types.float64, "b": types.boolean}[kind.kind]
    if isinstance(kind, ArrayOf):
        return _ArrayType(kind.item)
    return BITBOARD if kind is Bitboard else _StructType(kind)


register_model(_StructType)(models.OpaqueModel)
typeof_impl.register(StructClass)(lambda struct, _: types.TypeRef(_StructType(struct)))


@register_model(_ArrayType)
class _ArrayModel(models.StructModel):
    def __init__(self, manager: DataModelManager, front: types.Type) -> None:
        super().__init__(manager, front, [("start", types.voidptr), ("length", types.int64)])


def _stored_type(kind: Any) -> types.Type:
    if kind is Bitboard:
        return ROWS
    return ir.DoubleType() if kind.kind == "f" else ir.IntType(8 * kind.itemsize)


def _unshared(builder: ir.IRBuilder, access: ir.Value, place: str) -> ir.Value:
    """Tells LLVM that places of different names never overlap, so that a store does not make it load all again."""
    add = builder.module.add_metadata
    kind = add([place, add(["banquete"]), _I64(0)])
    access.set_metadata("tbaa", add([kind, kind, _I64(0)]))
    return access


def _load(builder: ir.IRBuilder, kind: Any, address: ir.Value, place: str) -> ir.Value:
    if isinstance(kind, ArrayOf):
        return cgutils.make_anonymous_struct(builder, [address, _I64(kind.length)])
    if isinstance(kind, StructClass):
        return address
    value = _unshared(builder, builder.load(builder.bitcast(address, _stored_type(kind).as_pointer()), align=1), place)
    if kind is Bitboard or kind.kind == "f":
        return value
    return builder.icmp_unsigned("!=", value, _I8(0)) if kind.kind == "b" else builder.sext(value, _I64)


def _store(
    context: BaseContext,
    builder: ir.IRBuilder,
    kind: Any,
    address: ir.Value,
    value: ir.Value,
    given: types.Type,
    place: str,
) -> None:
    value, stored = context.cast(builder, value, given, numba_type(kind)), _stored_type(kind)
    if isinstance(stored, ir.IntType):
        value = builder.zext(value, stored) if kind.kind == "b" else builder.trunc(value, stored)
    _unshared(builder, builder.store(value, builder.bitcast(address, stored.as_pointer()), align=1), place)


def _field_address(builder: ir.IRBuilder, front: types.Type, start: ir.Value, name: str) -> ir.Value:
    return builder.gep(start, [_I64(front.struct.dtype.fields[name][1])], inbounds=True)


def _item_address(
    context: BaseContext, builder: ir.IRBuilder, front: types.Type, array: ir.Value, index: ir.Value
) -> ir.Value:
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, index, builder.extract_value(array, 1))
    offset = builder.mul(index, _I64(dtype_of(front.item).itemsize), flags=["nsw"])
    return builder.gep(builder.extract_value(array, 0), [offset], inbounds=True)


@infer_getattr
class _Fields(AttributeTemplate):
    key = _StructType

    def generic_resolve(self, front: types.Type, name: str) -> Any:
        return numba_type(front.struct.layout[name]) if name in front.struct.layout else None


@lower_getattr_generic(_StructType)
def _get_field(context: BaseContext, builder: ir.IRBuilder, front: types.Type, start: ir.Value, name: str) -> ir.Value:
    return _load(builder, front.struct.layout[name], _field_address(builder, front, start, name), f"{front}.{name}")


@lower_setattr_generic(_StructType)
def _set_field(
    context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value], name: str
) -> None:
    front, given = signature.args
    address = _field_address(builder, front, values[0], name)
    _store(context, builder, front.struct.layout[name], address, values[1], given, f"{front}.{name}")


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
def _get_item(
    context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value]
) -> ir.Value:
    front = signature.args[0]
    return _load(builder, front.item, _item_address(context, builder, front, *values), str(front))


@lower_builtin(operator.setitem, _ArrayType, types.int64, types.Any)
def _set_item(
    context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value]
) -> ir.Value:
    front, _, given = signature.args
    address = _item_address(context, builder, front, *values[:2])
    _store(context, builder, front.item, address, values[2], given, str(front))
    return context.get_dummy_value()


@primitive
def local(typing: TypingContext, struct: types.Type) -> Intrinsic:
    """A struct on the stack, not cleared, that lives until the kernel returns."""
    front = struct.instance_type

    def emit(builder: ir.IRBuilder, _: ir.Value) -> ir.Value:
        with builder.goto_entry_block():
            memory = builder.alloca(ir.ArrayType(_I8, front.struct.dtype.itemsize))
            memory.align = 64
        return builder.bitcast(memory, cgutils.voidptr_t)

    return emits(front(struct), emit)


def _extent(builder: ir.IRBuilder, front: types.Type, value: ir.Value) -> tuple[Any, Any]:
    if isinstance(front, _StructType):
        return value, _I64(front.struct.dtype.itemsize)
    length = builder.extract_value(value, 1)
    return builder.extract_value(value, 0), builder.mul(length, _I64(dtype_of(front.item).itemsize))


@primitive
def clear(typing: TypingContext, target: types.Type) -> Intrinsic:
    """Sets a struct or an array to zeros."""
    return emits(types.none(target), lambda b, value: cgutils.memset(b, *_extent(b, target, value), 0))


@primitive
def copy_into(typing: TypingContext, target: types.Type, source: types.Type) -> Intrinsic:
    def emit(builder: ir.IRBuilder, to: ir.Value, origin: ir.Value) -> None:
        start, size = _extent(builder, target, to)
        cgutils.raw_memcpy(builder, start, _extent(builder, source, origin)[0], size, 1)

    return emits(types.none(target, target), emit)


@primitive
def copy_start(typing: TypingContext, target: types.Type, source: types.Type, size: types.Type) -> Intrinsic:
    """Copies only the first `size` bytes of a struct."""

    def emit(builder: ir.IRBuilder, to: ir.Value, origin: ir.Value, count: ir.Value) -> None:
        cgutils.raw_memcpy(builder, to, origin, count, 1)

    return emits(types.none(target, target, types.int64), emit)


@primitive
def same(typing: TypingContext, one: types.Type, other: types.Type) -> Intrinsic:
    """Whether two structs hold the same bytes."""

    def emit(builder: ir.IRBuilder, first: ir.Value, second: ir.Value) -> ir.Value:
        start, size = _extent(builder, one, first)
        return cgutils.is_null(builder, call_llvm(builder, "memcmp", ir.IntType(32), start, second, size))

    return emits(types.boolean(one, one), emit)
