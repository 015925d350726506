"""A player as a run knows it: a name with a style, or with the user's own code."""

import hashlib
import inspect
import re
import sys
import tokenize
import types
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cloudpickle

from sims.errors import InputError, quoted, unknown
from sims.files.models import Label, Model
from sims.players.style import Style, load_style

MAX_PLAYERS_IN_A_RUN = 40


@dataclass(frozen=True)
class Code:
    """A user's player in a form that travels to workers, which may not share this disk."""

    payload: bytes
    digest: str

    def load(self) -> Any:
        return cloudpickle.loads(self.payload)


@dataclass(frozen=True)
class Player:
    name: str
    source: str = ""  # as it is typed on the command line
    style: Style | None = None
    code: Code | None = None

    @property
    def searches(self) -> bool:
        return self.style is not None and self.style.budget > 0 and not self.style.uniform

    def described(self) -> dict[str, Any]:
        """For the manifest. It holds no code, so loading a run executes none."""
        what = self.style.model_dump(mode="json") if self.style else {"code": self.code and self.code.digest}
        return what | {"name": self.name, "source": self.source}


PlayerSource = str | Path | Player | Callable[..., Any]
PlayerSources = str | Iterable[PlayerSource] | Mapping[str, PlayerSource]


class _Named(Model):
    name: Label


def load_player(source: PlayerSource) -> Player:
    if isinstance(source, Player):
        return source
    if isinstance(source, str) and (match := re.fullmatch(r"(?is)(.+\.py)\s*:\s*(\w+)", source.strip())):
        return Player(match[2], source.strip(), code=_from_file(Path(match[1]), match[2]))
    if isinstance(source, str | Path):
        style = load_style(source)
        return Player(style.name, str(source).strip(), style)
    if not callable(source):
        raise InputError(f"a player is a style's name, a TOML file, file.py:name or a function, not {quoted(source)}")
    name = getattr(source, "name", None) or getattr(source, "__name__", type(source).__name__)
    module = inspect.getmodule(source)
    installed = "site-packages" in (getattr(module, "__file__", None) or "")
    payload = _pickled(source, str(name), [module] if module and not installed else [])
    return Player(str(name), str(name), code=Code(payload, hashlib.sha256(payload).hexdigest()[:16]))


def load_players(sources: PlayerSources) -> list[Player]:
    """Equal players share a name; different ones never do. A mapping gives the names."""
    if isinstance(sources, Mapping):
        players = [renamed(load_player(source), name) for name, source in sources.items()]
    else:
        listed = [part.strip() for part in sources.split(",") if part.strip()] if isinstance(sources, str) else sources
        if not isinstance(listed, Iterable):
            raise InputError(f"players should be a list, not {quoted(sources)}")
        loaded: dict[Any, Player] = {}
        players = []
        for source in listed:
            key = source if isinstance(source, str | Path) else id(source)
            players.append(loaded.get(key) or loaded.setdefault(key, load_player(source)))
    if len(players) > MAX_PLAYERS_IN_A_RUN:
        raise InputError(f"a run takes at most {MAX_PLAYERS_IN_A_RUN} players, not {len(players)}")
    return _told_apart(players, lambda one, other: (one.style, one.code) == (other.style, other.code))


def all_distinct(players: list[Player]) -> list[Player]:
    """Numbers even equal players, so that each is rated by itself."""
    return _told_apart(players, lambda one, other: False)


def renamed(player: Player, name: str) -> Player:
    return replace(player, name=_Named.checked({"name": name}, "player").name)


def _told_apart(players: list[Player], same: Callable[[Player, Player], bool]) -> list[Player]:
    by_name: dict[str, Player] = {}
    result = []
    for player in players:
        name, number = player.name, 1
        while name in by_name and not same(by_name[name], player):
            number += 1
            name = f"{player.name} ({number})"
        result.append(by_name.setdefault(name, replace(player, name=name)))
    return result


def _from_file(path: Path, name: str) -> Code:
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
        return Code(_pickled(getattr(module, name), name, own), digest)
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = bytecode
        for each in own:
            sys.modules.pop(each.__name__, None)


def _lies_in(module: Any, folder: Path) -> bool:
    file = getattr(module, "__file__", None)
    ours = module.__name__.partition(".")[0] in ("banquete", "reports", "analysis", "sims", "banquete_user_player")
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


def describe_failure(error: BaseException) -> str:
    """The error, and the innermost line of the user's code that it passed through."""
    where, trace = "", error.__traceback__
    while trace:
        file = Path(trace.tb_frame.f_code.co_filename)
        if not file.is_relative_to(Path(__file__).parents[1]) and "site-packages" not in file.parts:
            # A function that was sent to a worker has lost the name of its file.
            name = trace.tb_frame.f_code.co_name if file.name.startswith("<") else file.name
            where = f" (in {name}, line {trace.tb_lineno})"
        trace = trace.tb_next
    return f"{type(error).__name__}: {error}{where}"
