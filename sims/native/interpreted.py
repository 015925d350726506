"""The kernels' primitives in plain Python. Under `NUMBA_DISABLE_JIT=1` these run instead, so a debugger can step in."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic

INTERPRETED = bool(numba.config.DISABLE_JIT)
LARGEST_INPUT = 2048  # of a network
_WORD, _BOARD = (1 << 64) - 1, (1 << 1024) - 1
_FIRST_COLUMN = _BOARD // 0xFFFFFFFF


def primitive(compiled: Callable[..., Any]) -> Any:
    """An intrinsic, or when interpreting its namesake in this module, which every primitive must have."""
    plain = globals()[compiled.__name__]
    return plain if INTERPRETED else intrinsic(compiled)


def interpreted(function: Callable[..., Any]) -> Any:
    """A kernel whose result wraps round at 64 bits, as it does when compiled."""
    if function.__annotations__["return"] is not int:
        return function
    return functools.wraps(function)(lambda *arguments: (int(function(*arguments)) + (1 << 63) & _WORD) - (1 << 63))


@dataclass(frozen=True)
class Cells:
    """A bitboard as one integer. It prints as its cells."""

    bits: int

    @classmethod
    def of(cls, rows: Any) -> "Cells":
        return cls(int.from_bytes(rows.tobytes(), "little"))

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return np.frombuffer(self.bits.to_bytes(128, "little"), np.uint32)

    def __and__(self, other: "Cells") -> "Cells":
        return Cells(self.bits & other.bits)

    def __or__(self, other: "Cells") -> "Cells":
        return Cells(self.bits | other.bits)

    def __xor__(self, other: "Cells") -> "Cells":
        return Cells(self.bits ^ other.bits)

    def __invert__(self) -> "Cells":
        return Cells(self.bits ^ _BOARD)

    def __lshift__(self, columns: int) -> "Cells":
        return Cells((self.bits & _FIRST_COLUMN * (0xFFFFFFFF >> columns)) << columns)

    def __rshift__(self, columns: int) -> "Cells":
        return Cells(self.bits >> columns & _FIRST_COLUMN * (0xFFFFFFFF >> columns))

    def __contains__(self, cell: int) -> bool:
        return bool(self.bits >> cell % 1024 & 1)

    def __iter__(self) -> Iterator[int]:
        return _set_bits(self.bits)

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __repr__(self) -> str:
        return f"Cells({' '.join(f'{cell % 32},{cell // 32}' for cell in self)})"


def _set_bits(bits: int) -> Iterator[int]:
    while bits:
        yield lowest(bits)
        bits &= bits - 1


def no_cells() -> Cells:
    return Cells(0)


def spot(cell: int) -> Cells:
    return Cells(1 << cell)


def north(board: Cells) -> Cells:
    return Cells(board.bits >> 32)


def south(board: Cells) -> Cells:
    return Cells(board.bits << 32 & _BOARD)


def members(mask: int) -> Iterator[int]:
    return _set_bits(mask & _WORD)


def popcount(mask: int) -> int:
    return (mask & _WORD).bit_count()


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def shifted_down(value: int, places: int) -> int:
    return (value & _WORD) >> places


def local(struct: Any) -> Any:
    return struct()


def clear(target: Any) -> None:
    target.data[...] = np.zeros_like(target.data)


def copy_into(target: Any, source: Any) -> None:
    target.data[...] = source.data


def copy_start(target: Any, source: Any, size: int) -> None:
    target.data.reshape(1).view(np.uint8)[:size] = source.data.reshape(1).view(np.uint8)[:size]


def same(one: Any, other: Any) -> bool:
    return bool(one.data == other.data)


def paint(canvas: Any, layers: Any, amounts: Any, count: int, height: int) -> None:
    canvas.data[: 32 * height] = 0
    for layer in range(count):
        canvas.data[list(layers[layer])] += amounts[layer]


def list_cells(codes: Any, size: int, base: int, cells: Cells) -> int:
    codes.data[size : size + len(cells)] = [base + cell for cell in cells]
    return size + len(cells)


def is_in(boards: Any, place: int) -> int:
    return int(place % 1024 in boards[place // 1024])


def neighbours_in(boards: Any, place: int) -> int:
    return sum(is_in(boards, place + step) for step in (-32, -1, 1, 32))


def blend(canvas: Any, maps: Any, amounts: Any, chosen: int, height: int) -> None:
    total = np.zeros(1024, int)
    for index in members(chosen):
        total = (total + (maps.data[index].astype(int) * amounts[index] >> 6)).clip(-32768, 32767)
    canvas.data[: 32 * height] = total[: 32 * height]


def raise_to(table: Any, place: int, source: Any, start: int, extra: int) -> None:
    table.data[place : place + 16] = np.maximum(table.data[place : place + 16], source.data[start : start + 16] + extra)


def copy_lanes(table: Any, place: int, source: Any, start: int) -> None:
    table.data[place : place + 16] = source.data[start : start + 16]


def standardise(inputs: Any, features: Any, offsets: Any, scales: Any, rests: Any) -> int:
    values = np.frombuffer(features.data.tobytes())
    size = len(values)
    whole = ((values - offsets.data[:size]) * scales.data[:size]).clip(-LARGEST_INPUT, LARGEST_INPUT).astype(np.int16)
    inputs.data[: size + -size % 32] = np.pad(whole - rests.data[:size], (0, -size % 32))
    return size


def _sums(width: int, start: Any, weights: Any, rows: np.ndarray, count: int) -> np.ndarray:
    pairs = (count + 1) // 2
    table = weights.data[: 2 * pairs * width].reshape(pairs, width, 2).astype(np.int32)
    return start.data[:width] + np.einsum("poi,rpi->ro", table, rows[:, : 2 * pairs].reshape(-1, pairs, 2))


def add_products(sums: Any, width: int, start: Any, weights: Any, inputs: Any, count: int) -> None:
    sums.data[:width] = _sums(width, start, weights, inputs.data[None], count)[0]


def pass_layer(
    outputs: Any, width: int, start: Any, weights: Any, inputs: Any, count: int, rows: int, shift: int
) -> None:
    sums = _sums(width, start, weights, np.atleast_2d(inputs.data)[:rows], count)
    np.atleast_2d(outputs.data)[:rows, :width] = (sums >> shift).clip(0, 32767)
