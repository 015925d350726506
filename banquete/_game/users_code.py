"""A user's player in a form that travels to workers, which may not share this disk."""

import hashlib
import inspect
import sys
import tokenize
import types
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cloudpickle

from banquete._game.users_player import PACKAGES, UsersPlayer, describe_failure
from sims.errors import InputError, unknown


@dataclass(frozen=True)
class UsersCode:
    payload: bytes
    digest: str

    def chooser(self, name: str) -> UsersPlayer:
        return UsersPlayer(name, cloudpickle.loads(self.payload))


def from_callable(player: Any, name: str) -> UsersCode:
    module = inspect.getmodule(player)
    installed = "site-packages" in (getattr(module, "__file__", None) or "")
    payload = _pickled(player, name, [module] if module and not installed else [])
    return UsersCode(payload, hashlib.sha256(payload).hexdigest()[:16])


def from_file(path: Path, name: str) -> UsersCode:
    """Runs the file afresh, with its neighbours importable, so that an edit counts on the next run."""
    try:
        with tokenize.open(path) as file:
            text = file.read()
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{path}: cannot read it: {getattr(error, 'strerror', None) or error}") from None
    folder, before = path.resolve().parent, set(sys.modules)
    module = sys.modules["banquete_user_player"] = types.ModuleType("banquete_user_player")
    module.__file__ = str(path)
    sys.path.insert(0, str(folder))
    bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    own = [module]
    try:
        try:
            exec(compile(text, str(path), "exec"), vars(module))
        except (Exception, SystemExit) as error:
            raise InputError(f"{path}: {describe_failure(error)}") from None
        own += [sys.modules[key] for key in sorted(set(sys.modules) - before) if _lies_in(sys.modules[key], folder)]
        if not callable(getattr(module, name, None)):
            functions = [key for key, value in vars(module).items() if callable(value)]
            raise InputError(f"{path}: {unknown('function', name, functions)}")
        sources = b"".join(Path(str(each.__file__)).read_bytes() for each in own)
        digest = hashlib.sha256(sources + name.encode()).hexdigest()[:16]
        return UsersCode(_pickled(getattr(module, name), name, own), digest)
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = bytecode
        for each in own:
            sys.modules.pop(each.__name__, None)


def _lies_in(module: Any, folder: Path) -> bool:
    file = getattr(module, "__file__", None)
    ours = module.__name__.partition(".")[0] in (*PACKAGES, "banquete_user_player")
    return bool(file) and not ours and Path(str(file)).is_relative_to(folder) and "site-packages" not in str(file)


def _pickled(player: Any, name: str, modules: list[types.ModuleType]) -> bytes:
    by_value = {module for module in modules if sys.modules.get(module.__name__) is module}
    for module in by_value:
        cloudpickle.register_pickle_by_value(module)
    try:
        return cloudpickle.dumps(player)
    except Exception as error:
        raise InputError(f"player {name!r} cannot be sent to workers: {error}") from None
    finally:
        for module in by_value:
            cloudpickle.unregister_pickle_by_value(module)
