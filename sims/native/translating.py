"""Numba translates one kernel into LLVM's bitcode, in which the kernels that it calls are only declared."""

from collections.abc import Sequence
from functools import cache
from types import FunctionType
from typing import Any

from llvmlite import ir
from llvmlite.binding import Linkage
from numba.core import cgutils, compiler, typed_passes, types, untyped_passes
from numba.core.base import BaseContext
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager, register_pass
from numba.core.lowering import Lower
from numba.core.registry import cpu_target
from numba.core.typing import Signature
from numba.core.typing.templates import make_concrete_template
from numba.extending import lower_builtin, typeof_impl

from sims.native.extremes import EXTREMES
from sims.native.kernels import Kernel
from sims.native.lowering import numba_type

_OPTIONS = {
    "nopython": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
    "no_rewrites": True,
}


def _signature(kernel: Kernel) -> Signature:
    result = types.none if kernel.result is None else numba_type(kernel.result)
    return result(*map(numba_type, kernel.parameters.values()))


@cache
def _type_of(kernel: Kernel) -> types.Function:
    """Teaches Numba to call a kernel by its symbol."""
    signature = _signature(kernel)

    @lower_builtin(kernel, *signature.args)
    def call(context: BaseContext, builder: ir.IRBuilder, _: Signature, values: Sequence[ir.Value]) -> ir.Value:
        convention = context.call_conv
        shape = convention.get_function_type(signature.return_type, signature.args)
        callee = cgutils.get_or_insert_function(builder.module, shape, kernel.symbol)
        status, result = convention.call_function(builder, callee, signature.return_type, signature.args, values)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    return types.Function(make_concrete_template(kernel.symbol, kernel, [signature]))


typeof_impl.register(Kernel)(lambda kernel, _: _type_of(kernel))


class _Lower(Lower):
    """Marks a function as it is written: once it is parsed, llvmlite 0.43 would mark its result instead."""

    def setup_function(self, description: Any) -> None:
        kernel = self.metadata["kernel"]
        description.mangled_name = kernel.symbol
        super().setup_function(description)
        for attribute in kernel.attributes:
            self.function.attributes.add(attribute)


@register_pass(mutates_CFG=False, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):
    _name = "banquete_lowering"
    lowering_class = _Lower


# Numba's other passes serve closures, `with`, `raise` and literals. Kernels have none, and each pass takes time.
_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.IRLegalization,
    _Lowering,
    typed_passes.NoPythonBackend,
)


class _Translator(compiler.CompilerBase):
    def define_pipelines(self) -> list[PassManager]:
        pipeline = PassManager("kernel")
        for step in _PASSES:
            pipeline.add_pass(step, step.name())
        pipeline.finalize()
        return [pipeline]


@global_compiler_lock
def translate(kernel: Kernel) -> bytes:
    flags = cpu_target.options.parse_as_flags(compiler.Flags(), _OPTIONS)
    flags.no_compile = True
    target = cpu_target.target_context
    library = target.codegen().create_library(kernel.symbol)
    signature = _signature(kernel)
    translator = _Translator(
        cpu_target.typing_context, target, library, signature.args, signature.return_type, flags, {}
    )
    translator.state.metadata["kernel"] = kernel
    function = kernel.function
    names = EXTREMES | function.__globals__
    translator.compile_extra(FunctionType(function.__code__, names, closure=function.__closure__))

    # Of finalising, only the linking of Numba's own helpers is wanted.
    library._optimize_final_module = library._finalize_final_module = lambda: None
    library.finalize()
    module = library._final_module
    keep_private(module, kernel)  # another process may give another helper the same name
    return module.as_bitcode()


def keep_private(module: Any, kernel: Kernel) -> None:
    """Tells LLVM that only this kernel is called from outside, so it drops the others' unused results and codes."""
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != kernel.symbol:
            value.linkage = Linkage.internal
            value.name += ".part"  # or the loader would give this copy to whoever asks for that kernel as an entry
