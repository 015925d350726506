"""Work on several neighbouring places of a table of `Int32` at once."""

from llvmlite import ir
from numba.core import types
from numba.core.typing import Context as TypingContext

from sims.native.bitboard import Intrinsic, emits
from sims.native.interpreted import primitive
from sims.native.maps import item_at, repeated

LANES = 16
_I32, _INT = ir.IntType(32), types.int64


@primitive
def raise_to(
    typing: TypingContext,
    table: types.Type,
    place: types.Type,
    source: types.Type,
    start: types.Type,
    extra: types.Type,
) -> Intrinsic:
    """Raises `LANES` numbers of a table of `Int32` to those of another plus `extra`, where that is more."""
    vector = ir.VectorType(_I32, LANES)

    def emit(
        b: ir.IRBuilder, table: ir.Value, place: ir.Value, source: ir.Value, start: ir.Value, extra: ir.Value
    ) -> None:
        address, offers = item_at(b, table, _I32, place, vector), item_at(b, source, _I32, start, vector)
        held, offered = b.load(address, align=1), b.load(offers, align=1)
        offered = b.add(offered, repeated(b, b.trunc(extra, _I32), vector))
        b.store(b.select(b.icmp_signed(">", offered, held), offered, held), address, align=1)

    return emits(types.none(table, _INT, source, _INT, _INT), emit)


@primitive
def copy_lanes(
    typing: TypingContext, table: types.Type, place: types.Type, source: types.Type, start: types.Type
) -> Intrinsic:
    """Copies `LANES` numbers from one table of `Int32` to another."""
    vector = ir.VectorType(_I32, LANES)

    def emit(b: ir.IRBuilder, table: ir.Value, place: ir.Value, source: ir.Value, start: ir.Value) -> None:
        numbers = b.load(item_at(b, source, _I32, start, vector), align=1)
        b.store(numbers, item_at(b, table, _I32, place, vector), align=1)

    return emits(types.none(table, _INT, source, _INT), emit)
