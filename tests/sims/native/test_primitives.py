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
from sims.native.lanes import copy_lanes, raise_to
from sims.native.layers import MOST_ROWS, pass_layer
from sims.native.maps import blend, is_in, list_cells, neighbours_in, paint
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


class Maps(Struct):
    shares: Annotated[Array[Annotated[Array[Int8], CELLS]], 64]
    canvas: Annotated[Array[Int16], CELLS]


@Entry
def mix(maps: Maps, amounts: Array[Int16], chosen: int) -> None:
    blend(maps.canvas, maps.shares, amounts, chosen, 32)


@Entry
def shift_tables(table: Array[Int32], source: Array[Int32], extra: int) -> None:
    raise_to(table, 1, source, 3, extra)
    copy_lanes(table, 20, source, 2)


class Layer(Struct):
    inputs: Annotated[Array[Annotated[Array[Int16], 160]], MOST_ROWS]
    outputs: Annotated[Array[Annotated[Array[Int16], 128]], MOST_ROWS]
    weights: Annotated[Array[Int16], 160 * 128]
    biases: Annotated[Array[Int32], 128]


@Entry
def pass_rows(layer: Layer, count: int, rows: int) -> None:
    pass_layer(layer.outputs, 128, layer.biases, layer.weights, layer.inputs, count, rows, 6)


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


@given(st.integers(0, 2**32), st.sets(st.integers(0, 62), max_size=12))
def test_maps_are_blended_in_64ths_and_stop_at_the_ends_of_their_range(seed, chosen):
    chance, maps, amounts = np.random.default_rng(seed), Maps(), Array.of(Int16, 64)
    maps.shares.data[:], amounts.data[:] = chance.integers(0, 65, (64, CELLS)), chance.integers(-3000, 8192, 64)
    mix(maps, amounts, sum(1 << index for index in chosen))
    for cell in range(0, CELLS, 37):
        total = 0
        for index in sorted(chosen):
            total = min(total + maps.shares[index][cell] * amounts[index] // 64, 32767)
        assert maps.canvas[cell] == total


@pytest.mark.parametrize("rows", range(1, MOST_ROWS + 1))
@pytest.mark.parametrize("count", [1, 64, 149])
def test_a_layer_gives_each_row_its_own_weighted_sums(rows, count):
    chance, layer = np.random.default_rng(rows), Layer()
    inputs = chance.integers(-2048, 2048, (MOST_ROWS, count)) * (chance.random((MOST_ROWS, count)) < 0.3)
    weights = chance.integers(-900, 900, (160, 128))
    layer.inputs.data[:, :count] = inputs
    layer.weights.fill(weights.reshape(80, 2, 128).swapaxes(1, 2).ravel())
    layer.biases.fill(chance.integers(-9000, 9000, 128))
    pass_rows(layer, count, rows)
    expected = ((inputs @ weights[:count] + layer.biases.data) // 64).clip(0, 32767)
    assert layer.outputs.data[:rows].tolist() == expected[:rows].tolist()
    assert not layer.outputs.data[rows:].any()


@given(st.integers(0, 2**32), st.integers(-99, 99))
def test_sixteen_places_of_a_table_are_raised_or_copied(seed, extra):
    table, source = Array.of(Int32, 40), Array.of(Int32, 40)
    table.data[:], source.data[:] = np.random.default_rng(seed).integers(-200, 200, (2, 40))
    old, offers = list(table), list(source)
    shift_tables(table, source, extra)
    raised = [max(held, offer + extra) for held, offer in zip(old[1:17], offers[3:])]
    assert list(table) == [old[0], *raised, *old[17:20], *offers[2:18], *old[36:]]


class Other(Struct):
    a: Bitboard


@pytest.mark.parametrize(
    "call",
    [
        lambda: work_out(Other(), 0, 0),
        lambda: work_out(Sums(Other().data), 0, 0),
        lambda: work_out(Array.of(Sums, 1), 0, 0),
        lambda: work_out(Sums(), 0),
        lambda: mix(Maps(), Array.of(Int8, 64), 0),
        lambda: mix(Maps(), Array(np.dtype(np.int16), np.zeros(128, np.int16)[::2]), 0),
        lambda: mix(Maps(), np.zeros(64, np.int16), 0),
    ],
)
def test_an_entry_refuses_the_wrong_memory(call):
    with pytest.raises(TypeError, match=r"must be|takes 3 arguments"):
        call()
