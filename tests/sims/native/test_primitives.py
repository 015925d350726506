"""The compiled primitives, against plain sets and integers."""

import itertools
from typing import Annotated

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from sims.native.bitboard import CELLS, Bitboard, cells_of, no_cells, north, packed, south, spot
from sims.native.bits import lowest, members, popcount, shifted_down
from sims.native.compiler import Entry
from sims.native.maps import dot64s, is_in, list_cells, neighbours_in, paint
from sims.native.structs import Array, Int8, Int16, Int32, Struct

EVERY = set(itertools.product(range(32), repeat=2))
COORDINATE = st.integers(0, 31) | st.sampled_from([0, 31])
CELL = st.tuples(COORDINATE, COORDINATE)
BOARD = st.sets(CELL, max_size=60) | st.sets(CELL, max_size=9).map(EVERY.difference)


class Sums(Struct):
    a: Bitboard
    b: Bitboard
    boards: Annotated[Array[Bitboard], 10]
    layers: Annotated[Array[Bitboard], 2]
    amounts: Annotated[Array[Int16], 2]
    numbers: Annotated[Array[int], 7]
    codes: Annotated[Array[Int32], CELLS + 5]
    listed: Annotated[Array[Int16], CELLS]
    canvas: Annotated[Array[Int16], CELLS]


@Entry
def work_out(sums: Sums, columns: int, cell: int) -> int:
    a, b, boards, numbers = sums.a, sums.b, sums.boards, sums.numbers
    boards[0], boards[1], boards[2], boards[3], boards[4] = a & b, a | b, a ^ b, ~a, no_cells()
    boards[5], boards[6], boards[7], boards[8], boards[9] = a << columns, a >> columns, north(a), south(a), spot(cell)
    sums.layers[0], sums.layers[1], sums.amounts[0], sums.amounts[1] = a, b, 5, -2
    numbers[0], numbers[1], numbers[2], numbers[3] = len(a), bool(a), not a, cell in a
    numbers[4], numbers[5] = is_in(sums.layers, CELLS + cell), list_cells(sums.codes, 2, 7000, a)
    numbers[6] = neighbours_in(sums.layers, CELLS + cell)
    paint(sums.canvas, sums.layers, sums.amounts, 2, 32)
    count = 0
    for each in a:
        sums.listed[count] = each
        count += 1
    return count


@Entry
def read_bits(mask: int, places: int, found: Array[int]) -> int:
    found[0], found[1], found[2] = popcount(mask), lowest(mask), shifted_down(mask, places)
    count = 3
    for each in members(mask):
        found[count] = each
        count += 1
    return count


class Products(Struct):
    table: Annotated[Array[Annotated[Array[Int8], 64]], CELLS]
    cells: Annotated[Array[Int32], 11]
    sums: Annotated[Array[Int32], 11]


@Entry
def dot(products: Products, large: Array[Int16]) -> None:
    dot64s(products.table, large, products.cells, 3, products.sums)


def board_of(cells):
    return packed(np.array([[(x, y) in cells for x in range(32)] for y in range(32)]))


def moved(cells, east, down):
    return {(x + east, y + down) for x, y in cells} & EVERY


@given(BOARD, BOARD, st.integers(0, 31), CELL)
@example(set(), EVERY, 0, (0, 0))
def test_a_bitboard_is_a_set_of_cells(a, b, columns, cell):
    sums, (x, y) = Sums(), cell
    sums.a, sums.b = board_of(a), board_of(b)
    count = work_out(sums, columns, 32 * y + x)
    shifted = [moved(a, columns, 0), moved(a, -columns, 0), moved(a, 0, -1), moved(a, 0, 1)]
    assert [set(cells_of(each)) for each in sums.boards] == [a & b, a | b, a ^ b, EVERY - a, set(), *shifted, {cell}]
    assert list(sums.numbers)[:6] == [len(a), bool(a), not a, cell in a, cell in b, 2 + len(a)]
    if 0 < y < 31 and 0 < x < 31:  # terraces never stand on a map's edge
        assert sums.numbers[6] == len(b & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)})
    assert sums.listed.data[:count].tolist() == sorted(32 * y + x for x, y in a)
    assert sums.codes.data[: 2 + len(a)].tolist() == [0, 0, *sorted(7000 + 32 * y + x for x, y in a)]
    assert list(sums.canvas) == [5 * ((x, y) in a) - 2 * ((x, y) in b) for y in range(32) for x in range(32)]


@given(st.sets(st.integers(0, 63), min_size=1), st.integers(1, 63))
def test_an_integer_is_a_set_of_bits(bits, places):
    unsigned, found = sum(2**bit for bit in bits), Array.of(int, 67)
    count = read_bits(unsigned - 2**64 * (63 in bits), places, found)
    assert list(found)[:count] == [len(bits), min(bits), unsigned // 2**places, *sorted(bits)]


@given(st.integers(0, 2**32))
def test_the_dot_products(seed):
    chance, products, large = np.random.default_rng(seed), Products(), Array.of(Int16, 64)
    products.table.data[:], large.data[:] = chance.integers(-128, 128, (CELLS, 64)), chance.integers(-32768, 32768, 64)
    products.cells.data[:] = chance.integers(0, 2**22, 11)
    dot(products, large)
    expected = [sum(a * b for a, b in zip(products.table[code % CELLS], large)) for code in products.cells]
    assert list(products.sums) == [0, 0, 0, *expected[3:]]


class Other(Struct):
    a: Bitboard


@pytest.mark.parametrize(
    "call",
    [
        lambda: work_out(Other(), 0, 0),
        lambda: work_out(Sums(Other().data), 0, 0),
        lambda: work_out(Array.of(Sums, 1), 0, 0),
        lambda: work_out(Sums(), 0),
        lambda: dot(Products(), Array.of(Int8, 64)),
        lambda: dot(Products(), Array(np.dtype(np.int16), np.zeros(128, np.int16)[::2])),
        lambda: dot(Products(), np.zeros(64, np.int16)),
    ],
)
def test_an_entry_refuses_the_wrong_memory(call):
    with pytest.raises(TypeError, match=r"must be|takes 3 arguments"):
        call()
