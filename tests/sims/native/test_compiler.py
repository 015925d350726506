"""What the compiler asks of LLVM, and what it keeps. The oldest Numba that is allowed runs these too."""

import math
import re

import pytest
from llvmlite import binding as llvm

from sims.native import building
from sims.native.compiler import Entry, kernel, rare, shared
from sims.native.structs import Array
from sims.native.translating import translate


@rare
def tripled(number: int) -> int:
    return 3 * number


@kernel
def doubled(number: int) -> int:
    return 2 * number


@shared
def five_times(number: int) -> int:
    return tripled(number) + doubled(number)


@kernel
def six_times(number: int) -> int:
    return five_times(number) + number


@rare
def halved(number: int) -> int:
    return number // 2


@Entry
def quartered(number: int) -> int:
    return halved(halved(number))


@Entry
def extremes(whole: int, part: float, is_on: bool, found: Array[float]) -> bool:
    found[0] = min(whole, part)
    found[1] = max(0, whole, is_on)
    found[2] = max(part, -math.inf)
    return max(is_on, whole < 0)


def attributes(function):
    text = str(llvm.parse_bitcode(translate(function)))
    return set(re.findall(r"\w+", " ".join(re.findall(r"^attributes .*", text, re.MULTILINE))))


def test_only_a_rare_kernel_is_kept_out_of_its_callers():
    assert {"cold", "noinline"} <= attributes(tripled)
    assert not {"cold", "noinline"} & attributes(doubled)


def test_a_shared_kernel_is_no_part_of_its_callers(monkeypatch):
    monkeypatch.setattr(building, "_shared_kernels", list)  # the engine's take long
    assert six_times.parts == [six_times]
    assert Entry(six_times)(7) == 42
    assert Entry(five_times)(7) == 35


def test_a_kernel_can_be_an_entry_after_one_that_it_is_a_part_of():
    assert quartered(20) == 5
    assert Entry(halved)(20) == 10


@pytest.mark.parametrize("spoil", [lambda content: content[:-9], lambda content: content[::-1], lambda _: b""])
def test_a_damaged_file_in_the_cache_is_made_again(spoil, tmp_path, monkeypatch):
    monkeypatch.setattr(building, "_folder", lambda: tmp_path)
    whole = building._object_file(doubled)
    for path in [*tmp_path.glob("*.o"), *tmp_path.glob("*.bc")]:
        path.write_bytes(spoil(path.read_bytes()))
    assert building._object_file(doubled) == whole


@pytest.mark.parametrize("given", [(-3, 0.5, False), (-3, -4.5, True), (2, 2.5, False)])
def test_min_and_max_are_pythons(given):
    compiled = Array.of(float, 3)
    plain = Array.of(float, 3)
    assert extremes(*given, compiled) is extremes.function(*given, plain)
    assert list(compiled) == list(plain)
