"""Small sets as the bits of one integer, with the processor's own bit instructions."""

from collections.abc import Sequence
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.base import BaseContext
from numba.core.datamodel.manager import DataModelManager
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing import Context as TypingContext
from numba.core.typing import Signature
from numba.extending import lower_builtin, models, register_model

from sims.native.bitboard import Intrinsic, emits
from sims.native.interpreted import primitive


class _MembersType(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("Members", types.int64)


@register_model(_MembersType)
class _MembersModel(models.StructModel):
    def __init__(self, manager: DataModelManager, front: types.Type) -> None:
        super().__init__(manager, front, [("pending", types.CPointer(types.int64))])


@primitive
def members(typing: TypingContext, mask: types.Type) -> Intrinsic:
    """The positions of the set bits, lowest first, for a `for` loop."""
    return emits(
        _MembersType()(types.int64),
        lambda builder, mask: cgutils.make_anonymous_struct(builder, [cgutils.alloca_once_value(builder, mask)]),
    )


@lower_builtin("iternext", _MembersType)
@iternext_impl(RefType.UNTRACKED)
def _next_member(
    context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[ir.Value], result: Any
) -> None:
    address = builder.extract_value(values[0], 0)
    pending = builder.load(address)
    result.set_valid(cgutils.is_not_null(builder, pending))
    result.yield_(builder.cttz(pending, cgutils.false_bit))
    builder.store(builder.and_(pending, builder.sub(pending, pending.type(1))), address)


@primitive
def popcount(typing: TypingContext, mask: types.Type) -> Intrinsic:
    return emits(types.int64(types.int64), lambda builder, mask: builder.ctpop(mask))


@primitive
def lowest(typing: TypingContext, mask: types.Type) -> Intrinsic:
    """The position of the lowest set bit."""
    return emits(types.int64(types.int64), lambda builder, mask: builder.cttz(mask, cgutils.false_bit))


@primitive
def shifted_down(typing: TypingContext, value: types.Type, places: types.Type) -> Intrinsic:
    """`>>` that fills with zeros, as on an unsigned number."""
    return emits(types.int64(types.int64, types.int64), lambda builder, *values: builder.lshr(*values))


def members_of(mask: int) -> list[int]:
    """`members`, outside the kernels."""
    return [position for position in range(mask.bit_length()) if mask >> position & 1]
