"""Fixed-size structs that Python and the kernels read through the same named fields.

The memory is a NumPy structured array. A kernel gets a bare pointer into it, so there is no reference
counting, no allocation and no wrap-around of negative indices, and every integer reads as an int64.
"""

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
        return Array(kind, np.zeros(length, dtype_of(kind)))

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
        cls.dtype = np.dtype([(name, dtype_of(kind)) for name, kind in cls.layout.items()], align=True)
        for name, kind in cls.layout.items():
            setattr(cls, name, _field(name, kind))

    def __init__(self, data: Any = None) -> None:
        self.data = np.zeros((), self.dtype) if data is None else data

    def copy(self) -> Self:
        return type(self)(self.data.copy())
