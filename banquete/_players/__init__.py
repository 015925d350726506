"""From what a user calls a player to a `Player`."""

import ast
import itertools
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from sims.errors import InputError, quoted, within
from sims.files.models import Label, Model
from sims.files.values import plain, typed_path
from sims.players.player import Player
from sims.players.style import NINE_STYLES
from sims.rules.keys import is_list, split_setting

MAX_PLAYERS_IN_A_RUN = 40
FIELD = (*NINE_STYLES, "champion")  # who plays in a study or a tournament, by default

PlayerSource = str | Path | Player | Callable[..., Any]
PlayerSources = str | Iterable[PlayerSource] | Mapping[str, PlayerSource]


class _Named(Model):
    name: Label


def load_player(source: PlayerSource) -> Player:
    if isinstance(source, Player):
        return source
    if isinstance(source, str | os.PathLike):
        return _typed_player(source)
    if not callable(source):
        raise InputError(
            f"a player is a style's name, a TOML or trained file, file.py:name or a function, not {quoted(source)}"
        )
    from banquete._players import users_code  # it loads Numba, which bad input should not have to wait for

    named = source.func if isinstance(source, partial) and not hasattr(source, "__name__") else source
    name = str(getattr(source, "name", None) or getattr(named, "__name__", type(named).__name__))
    return Player(name, name, code=users_code.from_callable(source, name))


def without_parameters(source: str) -> tuple[str, str | None]:
    """`balanced(pigeon=4)` is `balanced` and `pigeon=4`."""
    match = re.fullmatch(r"(?is)(.+\.py\s*:\s*\w+|.+\.toml|.+\.npz|\w+)\s*\((.*)\)", source.strip())
    return (match[1], match[2]) if match else (source, None)


def _typed_player(source: str | Path) -> Player:
    bare, text = without_parameters(str(source))
    with within(str(source)):
        parameters = None if text is None else _parameters(text)
    shown = f"({', '.join(f'{key}={value}' for key, value in parameters.items())})" if parameters else ""
    if match := re.fullmatch(r"(?is)(.+\.py)\s*:\s*(\w+)", bare.strip()):
        from banquete._players import users_code

        code = users_code.from_file(typed_path(match[1]), match[2], parameters)
        return Player((match[2] + shown)[:60], str(source).strip(), code=code)
    player = Player.of_style(source if text is None else bare)
    if not parameters or not player.style:
        return player
    style = player.style.with_values(parameters | {"name": (player.name + shown)[:60]}, str(source))
    return Player(style.name, str(source).strip(), style)


def _parameters(text: str) -> dict[str, Any]:
    """As Python writes them; a bare word is text, since shells eat quotes."""
    found = {}
    for part in _split(text):
        key, value = split_setting(part)
        if not (key and value) or key in found:
            raise InputError(f"write each parameter once, as NAME=VALUE, and not {quoted(part)}")
        try:
            found[key] = ast.literal_eval(value)
        except (ValueError, SyntaxError, TypeError, RecursionError):
            found[key] = {"true": True, "false": False}.get(value, value)
    return found


def _split(text: str) -> list[str]:
    """At the commas that are in no brackets or quotes."""
    parts, depth = [""], 0
    for piece in re.findall(r"""(?s)(?<==)"[^"]*"|(?<==)'[^']*'|.""", text):
        depth = max(depth + (piece in ("(", "[", "{")) - (piece in (")", "]", "}")), 0)
        if piece == "," and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts if part.strip()]


def split_players(sources: Any) -> list[Any]:
    given = _split(sources) if isinstance(sources, str) else sources if is_list(sources) else [sources]
    # Held in a list, since a generator's next player could take the id of one that is gone.
    return list(itertools.islice(given, MAX_PLAYERS_IN_A_RUN + 1))


def load_players(sources: PlayerSources) -> list[Player]:
    """Equal players share a name; different ones never do. A mapping gives the names."""
    sources = plain(sources)
    if isinstance(sources, Mapping):
        players = [renamed(load_player(source), str(name)) for name, source in sources.items()]
    else:
        loaded: dict[Any, Player] = {}
        players = []
        for source in split_players(sources):
            key = source if isinstance(source, str | Path) else id(source)
            players.append(loaded.get(key) or loaded.setdefault(key, load_player(source)))
    if len(players) > MAX_PLAYERS_IN_A_RUN:
        raise InputError(f"a run takes at most {MAX_PLAYERS_IN_A_RUN} players")
    return _told_apart(players, lambda one, other: (one.style, one.code) == (other.style, other.code))


def each_once(players: Iterable[Player]) -> list[Player]:
    return list({player.name: player for player in players}.values())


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
