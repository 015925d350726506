"""A kernel: a function whose annotations say all that its callers need, so that each is translated on its own."""

import inspect
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from sims.native.cache import file_digest
from sims.native.structs import kind_of


class Kernel:
    def __init__(self, function: Callable[..., Any], attributes: tuple[str, ...] = (), is_shared: bool = False) -> None:
        self.function = function
        self.attributes = attributes  # LLVM's, of the function
        self.is_shared = is_shared

    def __call__(self, *arguments: Any) -> None:
        raise TypeError(f"the kernel {self.function.__name__} is called from Python through an Entry")

    @cached_property
    def symbol(self) -> str:
        """Its name in compiled code and in the cache, which an edit changes even if it is no kernel of the engine."""
        function = self.function
        digest = file_digest(Path(function.__code__.co_filename))
        return re.sub(r"[^\w.]", "", f"{function.__module__}.{function.__qualname__}.{digest}")

    @cached_property
    def parameters(self) -> dict[str, Any]:
        annotations = self.function.__annotations__
        return {name: kind_of(annotation) for name, annotation in annotations.items() if name != "return"}

    @cached_property
    def result(self) -> Any:
        return kind_of(self.function.__annotations__["return"])

    @cached_property
    def callees(self) -> list["Kernel"]:
        """The kernels that it names, alone or after their module."""
        variables = inspect.getclosurevars(self.function)
        values = [*variables.nonlocals.values(), *variables.globals.values()]
        for module in [value for value in values if isinstance(value, ModuleType)]:
            values += [vars(module).get(name) for name in self.function.__code__.co_names]
        return [value for value in values if isinstance(value, Kernel)]

    @cached_property
    def parts(self) -> list["Kernel"]:
        """It and all the kernels that are compiled into its machine code."""
        found = [self]
        for part in found:
            for callee in part.callees:
                if not callee.is_shared and callee not in found:
                    found.append(callee)
        return found

    @property
    def shared_callees(self) -> list["Kernel"]:
        """The kernels whose own machine code its machine code calls."""
        return [callee for part in self.parts for callee in part.callees if callee.is_shared and callee is not self]
