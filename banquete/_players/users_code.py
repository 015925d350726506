"""A user's player, from a callable or a file, in a form that plays alike in every process."""

import functools
import hashlib
import importlib
import inspect
import logging
import sys
import types
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from banquete._players.own_modules import OwnImports, Sources, file_of
from banquete._players.packing import packed, unpacked
from banquete._players.users_player import UsersPlayer, VectorisedPlayer, describe_failure
from banquete._players.vectorised import Vectorised, as_vectorised
from sims.errors import InputError, unknown
from sims.players.player import Chooser
from sims.rules.schema import Ruleset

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

    def chooser(self, name: str) -> Chooser:
        try:
            player, imports = self._unpacked()
            with imports.in_force():
                return self._asking(name, player, imports)
        except (Exception, SystemExit) as error:
            raise InputError(f"player {name!r} cannot be set up: {describe_failure(error)}") from None

    def _unpacked(self) -> tuple[Any, OwnImports]:
        return self.unpackable or unpacked(self.payload, self.folder)

    def _asking(self, name: str, player: Any, imports: OwnImports) -> Chooser:
        return UsersPlayer(name, player() if isinstance(player, type) else player, imports)


@dataclass(frozen=True)
class UsersVectorisedCode(UsersCode):
    """The values that a search tries lie beside the payload, so that the player is packed only once."""

    tried: tuple[tuple[str, float], ...] = ()

    def function_name(self) -> str:
        return self._player().bare_name

    def defaults(self) -> dict[str, Any]:
        return self._player().defaults

    def parameters_for(self, ruleset: Ruleset, players: int) -> dict[str, Any]:
        return self._player().parameters_for(ruleset, players) | dict(self.tried)

    def using(self, values: dict[str, float]) -> "UsersVectorisedCode":
        tried = tuple((dict(self.tried) | values).items())
        return replace(self, digest=_digest(f"{self.digest}{tried}".encode()), tried=tried)

    def _player(self) -> Vectorised:
        return self._unpacked()[0]

    def _asking(self, name: str, player: Any, imports: OwnImports) -> Chooser:
        return VectorisedPlayer(name, player.using(**dict(self.tried)), imports)


def _kind_of_code(player: Any) -> type[UsersCode]:
    return UsersVectorisedCode if isinstance(player, Vectorised) else UsersCode


def from_callable(player: Any, name: str) -> UsersCode:
    kind = _kind_of_code(player)
    payload, _ = _packed_or_not(player, name)
    if payload:
        return kind(_digest(payload), payload)
    # Only playing a stored game again can tell whether such a player has changed.
    return kind(_digest(name.encode()), str(id(player)).encode(), unpackable=(player, OwnImports()))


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
        player = as_vectorised(player) or player
        if isinstance(player, Vectorised):
            player = replace(player, bare_name=name).using(**parameters or {})
        elif parameters is not None:
            player = _with_parameters(player, parameters, f"{path}:{name}")
        payload, late = _packed_or_not(player, name)

    used = {key: source for key, source in imports.sources.items() if key in imports.modules} | late
    sources = text + b"".join(used[key][1] for key in sorted(used))
    called = name + repr(sorted(parameters.items())) if parameters else name
    if isinstance(player, Vectorised):
        called += repr(player.cases)  # the file that they came from may change
    digest = _digest(sources + called.encode())
    return _kind_of_code(player)(digest, payload, folder, None if payload else (player, imports))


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
            return as_vectorised(made) or made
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
