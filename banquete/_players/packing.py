"""A player with all of the user's code and data that it reaches, as bytes for workers that may not share this disk."""

import functools
import io
import random
import sys
import threading
import types
from contextlib import suppress
from typing import Any, NamedTuple

import cloudpickle
import numpy as np

from banquete._players.own_modules import OwnImports, Sources, file_of, imported_by, is_own_file, sources_of

_CACHED = type(functools.cache(len))
_LOCKS = {type(threading.Lock()): "Lock", type(threading.RLock()): "RLock"}
_NOT_COPIED = ("__builtins__", "__loader__", "__spec__", "__cached__")


class WithImports(NamedTuple):
    """A player that imports the user's modules while it plays."""

    player: Any
    modules: dict[str, Any]  # those that were loaded already
    sources: Sources  # and the others


def packed(player: Any) -> tuple[bytes, Sources]:
    """Gives a player as bytes, with the sources that it has yet to import. It may raise anything, as pickling does."""
    own_modules = {
        name: module for name, module in sys.modules.copy().items() if file_of(module) and module.__name__ == name
    }
    registered = cloudpickle.list_registry_pickle_by_value()
    to_register = [module for name, module in own_modules.items() if name not in registered and name != "__main__"]
    for module in to_register:
        cloudpickle.register_pickle_by_value(module)
    try:
        late = WithImports(player, {}, {})
        seen = set[str]()
        while True:
            buffer = io.BytesIO()
            packer = _Packer(buffer)
            packer.dump(late if late.modules or late.sources else player)
            if not _add_imports(late, packer.imports, seen, own_modules):
                return buffer.getvalue(), late.sources
    finally:
        for module in to_register:
            cloudpickle.unregister_pickle_by_value(module)


def unpacked(payload: bytes, folder: str | None) -> tuple[Any, OwnImports]:
    loaded = cloudpickle.loads(payload)
    if isinstance(loaded, WithImports):
        return loaded.player, OwnImports(folder, loaded.sources, loaded.modules)
    return loaded, OwnImports(folder)


def _add_imports(late: WithImports, names: set[str], seen: set[str], own_modules: dict[str, Any]) -> bool:
    """Adds the user's modules of these names to `late`, with all that they import. Returns whether any was new."""
    before = len(late.modules) + len(late.sources)
    while names - seen:
        name = min(names - seen)
        seen.add(name)
        loaded = {}
        if name != "__main__":
            loaded = {key: own_modules[key] for key in sorted(own_modules) if key.partition(".")[0] == name}
        late.modules.update(loaded)
        if not loaded and name in sys.modules:
            continue
        for key, (file, text) in sources_of(name).items():
            if key not in loaded:
                late.sources[key] = file, text
                with suppress(SyntaxError, ValueError):  # it is reported if the player ever imports it
                    names.update(imported_by(compile(text, file, "exec"), key))
    return len(late.modules) + len(late.sources) > before


class _Packer(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.imports: set[str] = set()

    def reducer_override(self, value: Any) -> Any:
        """Pickles the user's modules and cached functions by value, locks as new ones, and the global random
        generators by reference. It also notes what the user's functions import.
        """
        if isinstance(value, types.FunctionType) and is_own_file(value.__code__.co_filename):
            self.imports.update(imported_by(value.__code__, value.__globals__.get("__package__") or ""))
        if isinstance(value, types.ModuleType) and file_of(value):
            # Its functions get the same dictionary as their globals, so that they see what is set in it later.
            contents = {key: item for key, item in vars(value).items() if key not in _NOT_COPIED}
            return _module_on, (self.globals_ref.setdefault(id(vars(value)), {}),), contents
        if isinstance(value, _CACHED) and (
            value.__module__ == "__main__" or file_of(sys.modules.get(value.__module__))
        ):
            return _Cached, (value.cache_parameters(),), value.__wrapped__
        if type(value) in _LOCKS:
            return _new_lock, (_LOCKS[type(value)],)
        if value is random._inst or value is np.random.mtrand._rand:  # type: ignore[attr-defined]
            return _shared_generator, (isinstance(value, random.Random),)
        return super().reducer_override(value)


class _Module:
    __spec__ = None


def _module_on(contents: dict[str, Any]) -> Any:
    module = _Module()
    module.__dict__ = contents
    return module


class _Cached:
    """A function under `functools.cache`, which starts empty. It is made in two steps, since it may call itself."""

    def __init__(self, parameters: dict[str, Any]) -> None:
        self._parameters = parameters

    def __setstate__(self, function: Any) -> None:
        self._call = functools.lru_cache(**self._parameters)(function)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._call(*arguments, **keywords)

    def __get__(self, owner: Any, kind: Any = None) -> Any:
        return self if owner is None else types.MethodType(self, owner)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_call"), name)


def _new_lock(kind: str) -> Any:
    return getattr(threading, kind)()


def _shared_generator(is_pythons: bool) -> Any:
    return random._inst if is_pythons else np.random.mtrand._rand  # type: ignore[attr-defined]
