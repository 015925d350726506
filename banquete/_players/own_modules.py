"""The user's own modules, as opposed to installed ones. Each player has its own copies, in every process."""

import dis
import importlib.abc
import importlib.machinery
import importlib.util
import sys
import sysconfig
import threading
import types
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

PACKAGES = ("banquete", "reports", "analysis", "sims")
_INSTALLED = (
    *(Path(__file__).parents[2] / name for name in PACKAGES),
    *(Path(sysconfig.get_path(name)) for name in ("stdlib", "platstdlib")),
)
_ONE_AT_A_TIME = threading.RLock()  # a Dask worker's threads share sys.modules

Sources = dict[str, tuple[str, bytes]]  # by a module's name, its file and what that held


@cache
def is_own_file(name: str) -> bool:
    path = Path(name)
    return not ({"site-packages", "dist-packages"} & set(path.parts) or any(map(path.is_relative_to, _INSTALLED)))


def file_of(module: Any) -> str | None:
    """Gives a module's file, if it is the user's own. A folder without an `__init__.py` stands for itself."""
    attributes = getattr(module, "__dict__", {})
    file = attributes.get("__file__")
    if not file and "__path__" in attributes:
        file = next(iter(attributes["__path__"]), "") + "/__init__.py"
    return file if isinstance(file, str) and file.endswith(".py") and is_own_file(file) else None


def imported_by(code: types.CodeType, package: str) -> Iterator[str]:
    """Yields the top-level names that the code's import statements use. A relative one means `package`."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for level, step in zip(steps, steps[2:]):
        if step.opname == "IMPORT_NAME":
            imported = package if level.argval else step.argval
            top_level = imported.partition(".")[0]
            if top_level:
                yield top_level
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            yield from imported_by(inner, package)


def sources_of(name: str) -> Sources:
    """Reads the source of a module of the user's, or of all of a package, without running it."""
    if name in (*sys.builtin_module_names, *PACKAGES):
        return {}
    spec = importlib.machinery.PathFinder.find_spec(name)
    if spec is None:
        return {}

    files = {name: Path(spec.origin)} if spec.origin else {}
    for folder in spec.submodule_search_locations or ():
        if not is_own_file(folder):
            continue
        for file in sorted(Path(folder).rglob("*.py")):
            parts = file.relative_to(folder).with_suffix("").parts
            files[".".join((name, *parts)).removesuffix(".__init__")] = file
    return {
        key: (str(file), file.read_bytes())
        for key, file in files.items()
        if file.suffix == ".py" and is_own_file(str(file))
    }


@dataclass
class OwnImports(importlib.abc.MetaPathFinder):
    """What an import statement finds while a player runs. It ignores compiled files, which go by file times."""

    folder: str | None = None  # of a player's file, whose neighbours it may import
    sources: Sources = field(default_factory=dict)
    modules: dict[str, Any] = field(default_factory=dict)

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Puts this player's modules in place of any others of the same names, and restores those afterwards."""
        with _ONE_AT_A_TIME:
            displaced = {name: sys.modules.pop(name) for name in (*self.modules, *self.sources) if name in sys.modules}
            sys.modules.update(self.modules)
            sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), self)  # type: ignore[arg-type]
            if self.folder:
                sys.path.insert(0, self.folder)
            try:
                yield
            finally:
                if self.folder in sys.path:
                    sys.path.remove(self.folder)
                sys.meta_path.remove(self)
                self.modules = {name: sys.modules.pop(name) for name in self.modules if name in sys.modules}
                sys.modules.update(displaced)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> importlib.machinery.ModuleSpec | None:
        """Finds one of the user's own modules and keeps its source. Returns None to leave any other to Python."""
        if name not in self.sources:
            spec = importlib.machinery.PathFinder.find_spec(name, path)
            if spec is None:
                return None
            file = spec.origin or f"{next(iter(spec.submodule_search_locations or ['']))}/__init__.py"
            if not (file.endswith(".py") and is_own_file(file) and self._is_near(name, file)):
                return None
            self.modules[name] = None
            if not spec.origin:
                return spec
            self.sources[name] = file, Path(file).read_bytes()
        self.modules[name] = None  # to be collected afterwards
        file, text = self.sources[name]
        return importlib.util.spec_from_file_location(name, file, loader=_FromText(name, file, text))

    def _is_near(self, name: str, file: str) -> bool:
        """Returns whether a module is in one of the player's packages, or in its folder."""
        return name.partition(".")[0] in self.modules or bool(self.folder and Path(file).is_relative_to(self.folder))


class _FromText(importlib.machinery.SourceFileLoader):
    def __init__(self, name: str, file: str, text: bytes) -> None:
        super().__init__(name, file)
        self._text = text

    def get_code(self, name: str | None = None) -> types.CodeType:
        return compile(self._text, self.path, "exec", dont_inherit=True)
