"""`kernel` compiles a function for other kernels; `Entry` makes one callable from Python.

Both take the signature from the annotations, so each function is compiled once, and only when first needed.
"""

import ctypes
import logging
from collections.abc import Callable
from functools import cached_property
from types import ModuleType
from typing import Any, Generic, ParamSpec, TypeVar, cast

from sims.native import building
from sims.native.interpreted import INTERPRETED, interpreted
from sims.native.kernels import Kernel
from sims.native.structs import Array, ArrayOf, StructClass, dtype_of

P = ParamSpec("P")
R = TypeVar("R")
Function = TypeVar("Function", bound=Callable[..., Any])

_NUMBERS: dict[str, Any] = {"i": ctypes.c_int64, "f": ctypes.c_double, "b": ctypes.c_bool}  # by NumPy's kind
_SUCCESSES = (0, -2)  # Numba's statuses for a function that returned a value, or None


def kernel(function: Function, attributes: tuple[str, ...] = (), is_shared: bool = False) -> Function:
    return cast(Function, interpreted(function) if INTERPRETED else Kernel(function, attributes, is_shared))


def inlined(function: Function) -> Function:
    """A kernel that is copied into its callers, where a profile has shown that the call costs too much."""
    return kernel(function, ("alwaysinline",))


def rare(function: Function) -> Function:
    """A kernel that the boxed cards never reach. It is kept out of its callers, so that it does not slow them."""
    return kernel(function, ("noinline", "cold"))


def shared(function: Function) -> Function:
    """A large kernel with machine code of its own, which every entry calls and none compiles again.

    The first that is needed on a machine has them all compiled.
    """
    return kernel(function, is_shared=True)


def in_python(function: Any) -> Any:
    """The function that a kernel is compiled from. Python can call it if it calls no other kernel."""
    return function.function if isinstance(function, Kernel) else getattr(function, "__wrapped__", function)


def _fits(value: Any, kind: Any) -> bool:
    if isinstance(kind, ArrayOf):
        shaped = isinstance(value, Array) and value.item == kind.item and value.data.ndim > 0
        return shaped and value.data.dtype == dtype_of(kind.item).base and value.data.flags.c_contiguous
    return isinstance(value, kind) and value.data.dtype == kind.dtype and value.data.ndim == 0


def _callable(kernel: Kernel) -> Callable[..., Any]:
    """Calls machine code as Numba does: with places for its result and its error, and an array as start and length."""
    kinds = list(kernel.parameters.values())
    c_types: list[Any] = [ctypes.c_void_p, ctypes.c_void_p]
    for kind in kinds:
        if isinstance(kind, ArrayOf):
            c_types += [ctypes.c_void_p, ctypes.c_int64]
        else:
            c_types.append(ctypes.c_void_p if isinstance(kind, StructClass) else _NUMBERS[kind.kind])
    function = ctypes.CFUNCTYPE(ctypes.c_int32, *c_types)(building.address_of(kernel))
    result_type = ctypes.c_void_p if kernel.result is None else _NUMBERS[kernel.result.kind]

    def call(*arguments: Any) -> Any:
        result = result_type()
        values: list[Any] = [ctypes.byref(result), ctypes.byref(ctypes.c_void_p())]
        for value, kind in zip(arguments, kinds):
            if isinstance(kind, ArrayOf):
                values += [value.address, len(value)]
            else:
                values.append(value.address if isinstance(kind, StructClass) else value)
        if function(*values) not in _SUCCESSES:  # a kernel raises nothing of its own
            raise IndexError(f"index is out of bounds, in {kernel.function.__name__} or a kernel that it calls")
        return None if kernel.result is None else result.value

    return call


class Entry(Generic[P, R]):
    """Compiled code gets bare addresses and would take any memory for the struct it expects, so each is checked."""

    def __init__(self, function: Callable[P, R]) -> None:
        self.function = in_python(function)
        self._kernel = function if isinstance(function, Kernel) else Kernel(self.function)

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> R:
        parameters = self._kernel.parameters
        if keywords or len(arguments) != len(parameters):
            raise TypeError(f"{self.function.__name__} takes {len(parameters)} arguments, by position")
        for value, (name, kind) in zip(arguments, parameters.items()):
            if isinstance(kind, ArrayOf | StructClass) and not _fits(value, kind):
                raise TypeError(f"{self.function.__name__}: {name} must be {kind}, not {type(value).__name__}")
        return self.compiled(*arguments)

    @cached_property
    def compiled(self) -> Any:
        return interpreted(self.function) if INTERPRETED else _callable(self._kernel)


def compile_entries(*modules: ModuleType) -> None:
    """For a worker to do ahead of need. It says nothing, since nobody is waiting for it."""
    logging.getLogger(building.__name__).disabled = True
    for entry in (each for module in modules for each in vars(module).values() if isinstance(each, Entry)):
        entry.compiled  # noqa: B018
