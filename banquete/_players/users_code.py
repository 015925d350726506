"""A user's player, from a callable or a file, in a form that plays alike in every process."""

import functools
import hashlib
import importlib
import inspect
import logging
import sys
import types
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from banquete._players.own_modules import OwnImports, Sources, file_of
from banquete._players.packing import packed, unpacked
from banquete._players.users_player import UsersPlayer, describe_failure
from sims.errors import InputError, unknown

_MODULE = "banquete_user_player"


@dataclass(frozen=True)
class UsersCode:
    digest: str
    payload: bytes
    folder: str | None = None
    unpackable: tuple[Any, OwnImports] | None = field(default=None, compare=False)  # a player that cannot be packed

    @property
    def travels(self) -> bool:
        return self.unpackable is None

    def chooser(self, name: str) -> UsersPlayer:
        try:
            player, imports = self.unpackable or unpacked(self.payload, self.folder)
            with imports.in_force():
                return UsersPlayer(name, player() if isinstance(player, type) else player, imports)
        except (Exception, SystemExit) as error:
            raise InputError(f"player {name!r} cannot be set up: {describe_failure(error)}") from None


def from_callable(player: Any, name: str) -> UsersCode:
    payload, _ = _packed_or_not(player, name)
    if payload:
        return UsersCode(_digest(payload), payload)
    # Only playing a stored game again can tell whether such a player has changed.
    return UsersCode(_digest(name.encode()), str(id(player)).encode(), unpackable=(player, OwnImports()))


def from_file(path: Path, name: str, parameters: dict[str, Any] | None) -> UsersCode:
    """Runs the file afresh, with its neighbours importable, so that an edit counts on the next run."""
    try:
        text = path.read_bytes()
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot read it: {getattr(error, 'strerror', None) or error}") from None
    module = types.ModuleType(_MODULE)
    module.__file__ = str(path.absolute())
    folder = str(path.resolve().parent)
    imports = OwnImports(folder, modules={_MODULE: module})
    # The caller may have imported a neighbour before it was edited.
    for module_name, imported in sys.modules.copy().items():
        file = _beside(imported, module_name, folder)
        if file:
            imports.sources[module_name] = file, Path(file).read_bytes()
    importlib.invalidate_caches()

    with imports.in_force():
        try:
            exec(compile(text, module.__file__, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise InputError(f"{path}: {describe_failure(error)}") from None
        player = getattr(module, name, None)
        if not callable(player):
            functions = [key for key, value in vars(module).items() if callable(value)]
            raise InputError(f"{path}: {unknown('function', name, functions)}")
        if parameters is not None:
            player = _with_parameters(player, parameters, f"{path}:{name}")
        payload, late = _packed_or_not(player, name)

    used = {key: source for key, source in imports.sources.items() if key in imports.modules} | late
    sources = text + b"".join(used[key][1] for key in sorted(used))
    called = name + repr(sorted(parameters.items())) if parameters else name
    digest = _digest(sources + called.encode())
    return UsersCode(digest, payload, folder, None if payload else (player, imports))


def _beside(module: Any, name: str, folder: str) -> str | None:
    """Gives a module's file, if that is where an import of its name from this folder would look."""
    file = file_of(module)
    stem = str(Path(folder, *name.split(".")))
    return file if file in (f"{stem}.py", str(Path(stem, "__init__.py"))) and Path(file).is_file() else None


def _with_parameters(player: Any, parameters: dict[str, Any], place: str) -> Callable[..., Any]:
    """Gives the player with its parameters filled in.

    A player takes them after its view and moves. A class, or a function that makes a player, takes them alone.
    """
    try:
        signature = inspect.signature(player)
        required = [
            parameter
            for parameter in signature.parameters.values()
            if parameter.name not in parameters and parameter.default is parameter.empty
        ]
        if not isinstance(player, type) and len(required) >= 2:
            signature.bind(None, None, **parameters)
            return functools.partial(player, **parameters)
        made = player(**parameters)
        if callable(made):
            return made
    except (Exception, SystemExit) as error:
        raise InputError(f"{place}: {describe_failure(error)}") from None
    raise InputError(f"{place}: with these parameters it gives nothing that can be called")


def _packed_or_not(player: Any, name: str) -> tuple[bytes, Sources]:
    """Packs a player. If it cannot be packed and unpacked, this warns and gives no bytes."""
    try:
        payload, sources = packed(player)
        unpacked(payload, None)
    except Exception as error:
        logging.getLogger(__name__).warning(
            "The player %r cannot be sent to workers (%s), so its games are played in this process.", name, error
        )
        return b"", {}
    return payload, sources


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
