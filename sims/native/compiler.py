"""`kernel` compiles a function for other kernels; `Entry` makes one callable from Python.

Both take the signature from the annotations, so each function is compiled once, and only when first needed.
"""

import logging
import pickle
from collections.abc import Callable
from functools import cache, cached_property
from types import ModuleType
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba
from llvmlite.binding import Linkage
from numba.core import event, types
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NativeLowering

from sims.files.locks import locked
from sims.interrupts import interrupts_held
from sims.native.cache import cache_folder
from sims.native.interpreted import INTERPRETED, interpreted
from sims.native.lowering import numba_type
from sims.native.structs import Array, ArrayOf, StructClass, dtype_of, kind_of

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


def _lowered_by(lowering: type, pipelines: Any) -> Any:
    (pipeline,) = pipelines
    pipeline.passes = [(lowering if step is NativeLowering else step, name) for step, name in pipeline.passes]
    pipeline.finalize()
    return [pipeline]


class _UpToLinking(Compiler):
    def define_pipelines(self) -> Any:
        self.state.flags.no_compile = True
        return super().define_pipelines()


class _LowerCold(Lower):
    """Marks a function as it is written: once it is parsed, llvmlite 0.43 would mark its result instead."""

    def setup_function(self, description: Any) -> None:
        super().setup_function(description)
        self.function.attributes.add("noinline")
        self.function.attributes.add("cold")


@register_pass(mutates_CFG=True, analysis_only=False)
class _ColdLowering(NativeLowering):
    _name = "banquete_cold_lowering"
    lowering_class = _LowerCold


class _ColdUpToLinking(_UpToLinking):
    def define_pipelines(self) -> Any:
        return _lowered_by(_ColdLowering, super().define_pipelines())


class _Kernel(CPUDispatcher):
    """Numba would optimise and assemble each kernel with all its callees, which more than doubles the compile.

    Only an entry's machine code is ever run, so a kernel stops as a library for its callers to link.
    """

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        if not self.overloads:
            self.compile(_signature(self.py_func))
            self.disable_compile()
        return super().get_call_template(arguments, keywords)

    def add_overload(self, compiled: Any) -> None:
        library = compiled.library
        library._optimize_final_module = lambda: None
        library._finalize_final_module = lambda: setattr(library, "_finalized", True)
        self.targetctx.insert_user_function(self, compiled.fndesc, [library])
        self.overloads[tuple(compiled.signature.args)] = compiled

    def get_overload(self, signature: Any) -> Any:
        return self  # the key under which a caller finds the code to link

    def __call__(self, *arguments: Any) -> None:
        raise TypeError(f"the kernel {self.py_func.__name__} is called from Python through an Entry")


class _LowerWhole(Lower):
    """Tells LLVM that nothing else calls an entry's kernels, so it drops their unused results and status codes."""

    def setup_function(self, description: Any) -> None:
        super().setup_function(description)
        library, optimise = self.library, self.library._optimize_final_module

        def optimise_whole() -> None:
            for function in library._final_module.functions:
                if function.linkage == Linkage.linkonce_odr:
                    function.linkage = Linkage.internal
            optimise()

        library._optimize_final_module = optimise_whole


@register_pass(mutates_CFG=True, analysis_only=False)
class _WholeLowering(NativeLowering):
    _name = "banquete_whole_lowering"
    lowering_class = _LowerWhole


class _AsOneProgram(Compiler):
    def define_pipelines(self) -> Any:
        return _lowered_by(_WholeLowering, super().define_pipelines())


def kernel(function: Function, pipeline: type = _UpToLinking, **options: bool) -> Function:
    if INTERPRETED:
        return cast(Function, interpreted(function))
    options |= {"no_cpython_wrapper": True, "no_rewrites": True}
    return cast(Function, _Kernel(function, targetoptions=_OPTIONS | options, pipeline_class=pipeline))


def inlined(function: Function) -> Function:
    """A kernel that is copied into its callers, where a profile has shown that the call costs too much."""
    return kernel(function, forceinline=True)


def rare(function: Function) -> Function:
    """A kernel that the boxed cards never reach. It is kept out of its callers, so that it does not slow them."""
    return kernel(function, _ColdUpToLinking, forceinline=False)  # Numba would pass that down from an inlined caller


def in_python(function: Any) -> Any:
    """The function that a kernel is compiled from. Python can call it if it calls no other kernel."""
    return getattr(function, "py_func", None) or getattr(function, "__wrapped__", function)


@cache
def _announce() -> None:
    logging.getLogger(__name__).warning("Compiling the engine for this machine. This happens once, in under a minute.")


class _BeforeEachCompile(event.Listener):
    def __init__(self, hear_ctrl_c: Callable[[], None]) -> None:
        self.hear_ctrl_c = hear_ctrl_c

    def on_start(self, _: Any) -> None:
        self.hear_ctrl_c()
        _announce()

    def on_end(self, _: Any) -> None:
        pass


def _fits(value: Any, kind: Any) -> bool:
    if isinstance(kind, ArrayOf):
        shaped = isinstance(value, Array) and value.item == kind.item and value.data.ndim > 0
        return shaped and value.data.dtype == dtype_of(kind.item).base and value.data.flags.c_contiguous
    return isinstance(value, kind) and value.data.dtype == kind.dtype and value.data.ndim == 0


class Entry(Generic[P, R]):
    """Compiled code gets bare addresses and would take any memory for the struct it expects, so each is checked."""

    def __init__(self, function: Callable[P, R]) -> None:
        self.function = in_python(function)
        *self._kinds, _ = ((name, kind_of(annotation)) for name, annotation in self.function.__annotations__.items())

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> R:
        if keywords or len(arguments) != len(self._kinds):
            raise TypeError(f"{self.function.__name__} takes {len(self._kinds)} arguments, by position")
        for value, (name, kind) in zip(arguments, self._kinds):
            if isinstance(kind, ArrayOf | StructClass) and not _fits(value, kind):
                raise TypeError(f"{self.function.__name__}: {name} must be {kind}, not {type(value).__name__}")
        return self.compiled(*arguments)

    @cached_property
    def compiled(self) -> Any:
        if INTERPRETED:
            return interpreted(self.function)
        folder = cache_folder(checked=bool(numba.config.BOUNDSCHECK))
        options = _OPTIONS | {"nogil": True}
        self.dispatcher = CPUDispatcher(self.function, targetoptions=options, pipeline_class=_AsOneProgram)
        users_own, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            self.dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = users_own
        # Of workers that start cold together, one compiles and the others load its result.
        lock = folder / f"{self.function.__name__}.lock"
        with (
            locked(lock, wait=True),
            interrupts_held() as hear_ctrl_c,  # inside LLVM it would be lost, or crash the process
            event.install_listener("numba:compile", _BeforeEachCompile(hear_ctrl_c)),
        ):
            try:
                return self.dispatcher.compile(_signature(self.function))
            except (EOFError, pickle.UnpicklingError):
                self.dispatcher.recompile()  # forgets the damaged cache file
                return self.dispatcher.compile(_signature(self.function))


def compile_entries(*modules: ModuleType) -> None:
    """For a worker to do ahead of need. It says nothing, since nobody is waiting for it."""
    logging.getLogger(__name__).disabled = True
    for entry in (each for module in modules for each in vars(module).values() if isinstance(each, Entry)):
        entry.compiled  # noqa: B018
