"""Small sets as the bits of one integer, with the processor's own bit instructions."""

from typing import Any

from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model

from sims.native.bitboard import emits
from sims.native.interpreted import primitive


class _MembersType(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("Members", types.int64)


@register_model(_MembersType)
class _MembersModel(models.StructModel):
    def __init__(self, manager: Any, front: Any) -> None:
        super().__init__(manager, front, [("pending", types.CPointer(types.int64))])


@primitive
def members(typing: Any, mask: Any) -> Any:
    """The positions of the set bits, lowest first, for a `for` loop."""
    return emits(
        _MembersType()(types.int64),
        lambda builder, mask: cgutils.make_anonymous_struct(builder, [cgutils.alloca_once_value(builder, mask)]),
    )


@lower_builtin("iternext", _MembersType)
@iternext_impl(RefType.UNTRACKED)
def _next_member(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    address = builder.extract_value(values[0], 0)
    pending = builder.load(address)
    result.set_valid(cgutils.is_not_null(builder, pending))
    result.yield_(builder.cttz(pending, cgutils.false_bit))
    builder.store(builder.and_(pending, builder.sub(pending, pending.type(1))), address)


@primitive
def popcount(typing: Any, mask: Any) -> Any:
    return emits(types.int64(types.int64), lambda builder, mask: builder.ctpop(mask))


@primitive
def lowest(typing: Any, mask: Any) -> Any:
    """The position of the lowest set bit."""
    return emits(types.int64(types.int64), lambda builder, mask: builder.cttz(mask, cgutils.false_bit))


@primitive
def shifted_down(typing: Any, value: Any, places: Any) -> Any:
    """`>>` that fills with zeros, as on an unsigned number."""
    return emits(types.int64(types.int64, types.int64), lambda builder, *values: builder.lshr(*values))


def members_of(mask: int) -> list[int]:
    """`members`, outside the kernels."""
    return [position for position in range(mask.bit_length()) if mask >> position & 1]
