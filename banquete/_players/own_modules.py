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
    """If it is the user's own. A folder without an `__init__.py` stands for itself."""
    found = getattr(module, "__dict__", {})
    file = found.get("__file__") or ("__path__" in found and next(iter(found["__path__"]), "") + "/__init__.py")
    return file if isinstance(file, str) and file.endswith(".py") and is_own_file(file) else None


def imported_by(code: types.CodeType, package: str) -> Iterator[str]:
    """The top-level names in its import statements. A relative one means `package`."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for level, step in zip(steps, steps[2:]):
        if step.opname == "IMPORT_NAME":
            yield from filter(None, (package if level.argval else step.argval).split(".")[:1])
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            yield from imported_by(inner, package)


def sources_of(name: str) -> Sources:
    """Of a module of the user's, or all of a package; read but not run."""
    spec = None if name in (*sys.builtin_module_names, *PACKAGES) else importlib.machinery.PathFinder.find_spec(name)
    files = {name: Path(spec.origin)} if spec and spec.origin else {}
    for folder in map(Path, filter(is_own_file, (spec and spec.submodule_search_locations) or ())):
        parts = {file: (name, *file.relative_to(folder).with_suffix("").parts) for file in folder.rglob("*.py")}
        files |= {".".join(parts[file]).removesuffix(".__init__"): file for file in sorted(parts)}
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
        with _ONE_AT_A_TIME:
            theirs = {name: sys.modules.pop(name) for name in (*self.modules, *self.sources) if name in sys.modules}
            sys.modules.update(self.modules)
            sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), self)  # type: ignore[arg-type]
            sys.path[:0] = [self.folder] if self.folder else []
            try:
                yield
            finally:
                if self.folder in sys.path:
                    sys.path.remove(self.folder)
                sys.meta_path.remove(self)
                self.modules = {name: sys.modules.pop(name) for name in self.modules if name in sys.modules}
                sys.modules.update(theirs)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> importlib.machinery.ModuleSpec | None:
        if name not in self.sources:
            spec = importlib.machinery.PathFinder.find_spec(name, path)
            file = spec and (spec.origin or f"{next(iter(spec.submodule_search_locations or ['']))}/__init__.py")
            if not (spec and file and file.endswith(".py") and is_own_file(file) and self._is_near(name, file)):
                return None
            self.modules[name] = None
            if not spec.origin:
                return spec
            self.sources[name] = file, Path(file).read_bytes()
        self.modules[name] = None  # to be collected afterwards
        file, text = self.sources[name]
        return importlib.util.spec_from_file_location(name, file, loader=_FromText(name, file, text))

    def _is_near(self, name: str, file: str) -> bool:
        return name.partition(".")[0] in self.modules or bool(self.folder and Path(file).is_relative_to(self.folder))


class _FromText(importlib.machinery.SourceFileLoader):
    def __init__(self, name: str, file: str, text: bytes) -> None:
        super().__init__(name, file)
        self._text = text

    def get_code(self, name: str | None = None) -> types.CodeType:
        return compile(self._text, self.path, "exec", dont_inherit=True)
