"""From what a user calls a player to a `Player`."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from sims.errors import InputError, quoted
from sims.files.models import Label, Model
from sims.players.player import Player

MAX_PLAYERS_IN_A_RUN = 40

PlayerSource = str | Path | Player | Callable[..., Any]
PlayerSources = str | Iterable[PlayerSource] | Mapping[str, PlayerSource]


class _Named(Model):
    name: Label


def load_player(source: PlayerSource) -> Player:
    if isinstance(source, Player):
        return source
    match = re.fullmatch(r"(?is)(.+\.py)\s*:\s*(\w+)", source.strip()) if isinstance(source, str) else None
    if isinstance(source, str | Path) and not match:
        return Player.of_style(source)
    from banquete._game import users_code  # it loads Numba, which bad input should not have to wait for

    if match:
        return Player(match[2], match[0], code=users_code.from_file(Path(match[1]), match[2]))
    if not callable(source):
        raise InputError(f"a player is a style's name, a TOML file, file.py:name or a function, not {quoted(source)}")
    name = str(getattr(source, "name", None) or getattr(source, "__name__", type(source).__name__))
    return Player(name, name, code=users_code.from_callable(source, name))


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
