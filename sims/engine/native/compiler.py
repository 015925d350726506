"""`kernel` compiles a function for other kernels; `Entry` makes one callable from Python.

Both take the signature from the annotations, so each function is compiled once, and only when first needed.
"""

import pickle
import sys
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba
from filelock import FileLock
from numba.core import event, types
from numba.core.registry import CPUDispatcher

from sims.engine.native.cache import cache_folder
from sims.engine.native.lowering import numba_type
from sims.engine.native.structs import kind_of

P = ParamSpec("P")
R = TypeVar("R")
Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nopython": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def _signature(function: Any) -> Any:
    *arguments, result = (
        types.none if annotation is None else numba_type(kind_of(annotation))
        for annotation in function.__annotations__.values()
    )
    return result(*arguments)


class _Kernel(CPUDispatcher):
    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        if not self.overloads:
            self.compile(_signature(self.py_func))
            self.disable_compile()
        return super().get_call_template(arguments, keywords)

    def __call__(self, *arguments: Any) -> None:
        raise TypeError(f"the kernel {self.py_func.__name__} is called from Python through an Entry")


def kernel(function: Function) -> Function:
    options = _OPTIONS | {"no_cpython_wrapper": True, "no_rewrites": True}
    return cast(Function, _Kernel(function, targetoptions=options))


@cache
def _announce() -> None:
    print("Compiling the engine for this machine. This happens once, in under a minute.", file=sys.stderr)


class _Announcer(event.Listener):
    def on_start(self, _: Any) -> None:
        _announce()

    def on_end(self, _: Any) -> None:
        pass


class Entry(Generic[P, R]):
    def __init__(self, function: Callable[P, R]) -> None:
        self.function = getattr(function, "py_func", function)

    def __call__(self, *arguments: P.args, **_: P.kwargs) -> R:
        return self.compiled(*arguments)

    @cached_property
    def compiled(self) -> Any:
        folder = cache_folder(checked=bool(numba.config.BOUNDSCHECK))
        self.dispatcher = CPUDispatcher(self.function, targetoptions=_OPTIONS | {"nogil": True})
        users_own, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            self.dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = users_own
        # Of workers that start cold together, one compiles and the others load its result.
        with FileLock(folder / "lock"), event.install_listener("numba:compile", _Announcer()):
            try:
                return self.dispatcher.compile(_signature(self.function))
            except (EOFError, pickle.UnpicklingError):
                self.dispatcher.recompile()  # forgets the damaged cache file
                return self.dispatcher.compile(_signature(self.function))
