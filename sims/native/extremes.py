"""`min` and `max` of numbers, written in place. Numba would compile a function for each mix of types and constants."""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.core.base import BaseContext
from numba.core.typing import Signature
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.cpython.builtins import do_minmax
from numba.extending import lower_builtin


def _least(*numbers: float) -> float:
    return min(numbers)


def _most(*numbers: float) -> float:
    return max(numbers)


@infer_global(_least)
@infer_global(_most)
class _OfNumbers(AbstractTemplate):
    def generic(self, given: Any, keywords: Any) -> Any:
        numbers = [types.unliteral(number) for number in given]
        result = self.context.unify_types(*numbers)
        return result(*numbers) if isinstance(result, types.Number | types.Boolean) else None


def _emit(
    beats: Callable[..., Any], context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: Sequence[Any]
) -> ir.Value:
    return do_minmax(context, builder, signature.args, values, beats)


lower_builtin(_least, types.VarArg(types.Any))(partial(_emit, operator.lt))
lower_builtin(_most, types.VarArg(types.Any))(partial(_emit, operator.gt))

EXTREMES = {"min": _least, "max": _most}
