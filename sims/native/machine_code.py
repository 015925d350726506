"""LLVM makes a kernel and its parts into machine code, and loads that into this process."""

import sys
from collections.abc import Iterable
from functools import cache
from typing import Any

import llvmlite
import numba
from llvmlite import binding as llvm
from numba.core.codegen import JITCPUCodegen
from numba.core.compiler_lock import global_compiler_lock

from sims.native.kernels import Kernel
from sims.native.translating import keep_private


class _Generator(JITCPUCodegen):
    def _module_pass_manager(self, **settings: Any) -> Any:
        """The kernels' loops are short and their code is large, so level 2 both compiles and runs faster than 3."""
        return super()._module_pass_manager(**({"opt": 2, "slp_vectorize": True} | settings))

    def _pass_builder(self, opt: int, slp_vectorize: bool, loop_vectorize: bool = True) -> Any:
        """To unroll such short loops only adds branches. Numba asks for this from version 0.62."""
        options = llvm.create_pipeline_tuning_options(speed_level=opt)
        options.slp_vectorization = slp_vectorize
        options.loop_vectorization = loop_vectorize
        options.loop_unrolling = False
        options.loop_interleaving = False
        return llvm.create_pass_builder(self._tm, options)


@cache
def _generator() -> Any:
    """This is ready at once, where Numba's own takes a second to learn all that Numba can compile."""
    return _Generator("banquete")


def target_description() -> str:
    """All that compiled code depends on, besides its source."""
    versions = (sys.version_info[:2], numba.__version__, llvmlite.__version__)
    return repr([*versions, _generator().magic_tuple(), numba.config.OPT, numba.config.DEBUGINFO_DEFAULT])


@global_compiler_lock
def assemble(kernel: Kernel, bitcodes: Iterable[bytes]) -> bytes:
    """Optimises the kernel's parts as one program, and returns its object file."""
    library = _generator().create_library(kernel.symbol)
    for bitcode in bitcodes:
        library._final_module.link_in(llvm.parse_bitcode(bitcode))
    keep_private(library._final_module, kernel)
    library._optimize_final_module()
    return _generator()._tm.emit_object(library._final_module)


@global_compiler_lock
def load(kernel: Kernel, object_file: bytes) -> int:
    """Returns the kernel's address. The shared kernels that it calls must have been loaded."""
    engine = _generator()._engine._ee
    address = engine.get_function_address(kernel.symbol)
    if address:
        return address
    engine.add_object_file(llvm.ObjectFileRef.from_data(object_file))
    engine.finalize_object()
    return engine.get_function_address(kernel.symbol)
