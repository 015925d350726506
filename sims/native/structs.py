"""Fixed-size structs that Python and the kernels read through the same named fields.

The memory is a NumPy structured array. A kernel gets a bare pointer into it, so there is no reference
counting, no allocation and no wrap-around of negative indices, and every integer reads as an int64.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar, get_args, get_origin

import numpy as np

from sims.native.bitboard import STRIDE, Bitboard
from sims.native.interpreted import INTERPRETED, Cells

Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
T = TypeVar("T")
_LINE = 64


@dataclass(frozen=True)
class ArrayOf:
    item: Any
    length: int = 0


def kind_of(annotation: Any) -> Any:
    """How a field is stored: a NumPy dtype, `Bitboard`, a `Struct` class or an `ArrayOf` one of these."""
    if get_origin(annotation) is Annotated:
        inner, detail = get_args(annotation)
        return ArrayOf(kind_of(inner).item, detail) if isinstance(detail, int) else np.dtype(detail)
    if get_origin(annotation) is Array:
        return ArrayOf(kind_of(get_args(annotation)[0]))
    return np.dtype(annotation) if annotation in (int, float, bool) else annotation


def dtype_of(kind: Any) -> np.dtype[Any]:
    if isinstance(kind, ArrayOf):
        item = dtype_of(kind.item)
        return np.dtype((item.base, (kind.length, *item.shape)))
    if kind is Bitboard:
        return np.dtype((np.uint32, STRIDE))
    return kind if isinstance(kind, np.dtype) else kind.dtype


def _alignment(kind: Any) -> int:
    """A vector that straddles two lines of the processor's cache takes twice as long to load."""
    if isinstance(kind, ArrayOf):
        return _alignment(kind.item) if dtype_of(kind).itemsize % _LINE else _LINE
    if isinstance(kind, StructClass):
        return max(map(_alignment, kind.layout.values()))  # type: ignore[attr-defined]
    return _LINE if kind is Bitboard else kind.itemsize


def _zeros(shape: tuple[int, ...], dtype: np.dtype[Any]) -> Any:
    memory = np.zeros(math.prod(shape) * dtype.itemsize + _LINE, np.uint8)
    return np.ndarray(shape, dtype, memory, -memory.ctypes.data % _LINE)


def _wrapped(kind: Any, data: Any) -> Any:
    if isinstance(kind, np.dtype):
        return data.item()
    if isinstance(kind, ArrayOf):
        return Array(kind.item, data)
    if kind is Bitboard:
        return Cells.of(data) if INTERPRETED else data
    return kind(data)


class _Memory:
    data: Any

    @property
    def address(self) -> int:
        return int(self.data.ctypes.data)


class Array(_Memory, Generic[T]):
    """A field `Annotated[Array[T], length]`, or a batch made by `Array.of`. `data` is the NumPy array."""

    def __init__(self, item: Any, data: Any) -> None:
        self.item, self.data = item, data

    @staticmethod
    def of(item: Any, length: int) -> "Array[Any]":
        kind = kind_of(item)
        return Array(kind, _zeros((length,), dtype_of(kind)))

    def __len__(self) -> int:
        return len(self.data)

    def __iter__(self) -> Iterator[T]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: int) -> T:
        return _wrapped(self.item, self.data[index, ...])

    def __setitem__(self, index: int, value: T) -> None:
        self.data[index] = value

    def fill(self, values: Any) -> None:
        """Writes `values` from the first place on."""
        self.data[: len(values)] = values


def _field(name: str, kind: Any) -> property:
    def write(struct: "Struct", value: Any) -> None:
        struct.data[name] = value

    return property(lambda struct: _wrapped(kind, struct.data[name]), write)


class StructClass(type):
    """The class of struct classes, by which Numba recognises one."""


class Struct(_Memory, metaclass=StructClass):
    """Subclasses declare their fields as annotations; a new struct is all zeros."""

    layout: ClassVar[dict[str, Any]]
    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        cls.layout = {name: kind_of(annotation) for name, annotation in cls.__annotations__.items()}
        formats, offsets, end = [dtype_of(kind) for kind in cls.layout.values()], [], 0
        for kind, stored in zip(cls.layout.values(), formats):
            offsets.append(end + -end % _alignment(kind))
            end = offsets[-1] + stored.itemsize
        size = end + -end % _alignment(cls)
        cls.dtype = np.dtype({"names": list(cls.layout), "formats": formats, "offsets": offsets, "itemsize": size})
        for name, kind in cls.layout.items():
            setattr(cls, name, _field(name, kind))

    def __init__(self, data: Any = None) -> None:
        self.data = _zeros((), self.dtype) if data is None else data

    def copy(self) -> Self:
        return type(self)(self.data.copy())
