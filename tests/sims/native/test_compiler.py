"""What the compiler asks of LLVM. The oldest Numba that is allowed runs these too."""

import re

from numba import types

from sims.native.compiler import Entry, kernel, rare


@rare
def tripled(number: int) -> int:
    return 3 * number


@kernel
def doubled(number: int) -> int:
    return 2 * number


@Entry
def both(number: int) -> int:
    return tripled(number) + doubled(number)


def attributes(function):
    (compiled,) = function.overloads.values()
    return set(
        re.findall(r"\w+", " ".join(re.findall(r"^attributes .*", compiled.library.get_llvm_str(), re.MULTILINE)))
    )


def test_only_a_rare_kernel_is_kept_out_of_its_callers():
    for function in (tripled, doubled):
        function.get_call_template((types.int64,), {})
    assert both(7) == 35
    assert {"cold", "noinline"} <= attributes(tripled)
    assert not {"cold", "noinline"} & attributes(doubled)
