"""From what a user calls a player to a `Player`."""

import itertools
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from banquete._players.vectorised import as_vectorised
from sims.errors import InputError, quoted
from sims.files.models import Label, Model
from sims.files.values import plain, typed_path
from sims.players.parameters import name_with, parameters_of, split_at_commas, without_parameters
from sims.players.player import Player
from sims.players.style import NINE_STYLES
from sims.rules.keys import is_list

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

    source = as_vectorised(source) or source
    named = source.func if isinstance(source, partial) and not hasattr(source, "__name__") else source
    name = str(getattr(source, "name", None) or getattr(named, "__name__", type(named).__name__))
    return Player(name, name, code=users_code.from_callable(source, name))


def _typed_player(source: str | Path) -> Player:
    """Loads the user's function if the text is `file.py:name`, and otherwise the style that it names."""
    bare, _ = without_parameters(str(source))
    function = re.fullmatch(r"(?is)(.+\.py)\s*:\s*(\w+)", bare.strip())
    if not function:
        return Player.of_style(source)
    from banquete._players import users_code

    parameters = parameters_of(str(source))
    code = users_code.from_file(typed_path(function[1]), function[2], parameters)
    return Player(name_with(function[2], parameters), str(source).strip(), code=code)


def split_players(sources: Any) -> list[Any]:
    """Lists the players that were given, and stops at one more than a run may have."""
    given: Iterable[Any]
    if isinstance(sources, str):
        given = split_at_commas(sources)
    elif is_list(sources):
        given = sources
    else:
        given = [sources]
    # Held in a list, since a generator's next player could take the id of one that is gone.
    return list(itertools.islice(given, MAX_PLAYERS_IN_A_RUN + 1))


def load_players(sources: PlayerSources) -> list[Player]:
    """Loads the players, so that equal ones share a name and different ones never do. A mapping gives the names."""
    sources = plain(sources)
    if isinstance(sources, Mapping):
        players = [renamed(load_player(source), str(name)) for name, source in sources.items()]
    else:
        loaded: dict[Any, Player] = {}
        players = []
        for source in split_players(sources):
            key = source if isinstance(source, str | Path) else id(source)
            if key not in loaded:
                loaded[key] = load_player(source)
            players.append(loaded[key])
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
    """Adds a number to the name of each player that shares it with an earlier one that is not the `same`."""
    by_name: dict[str, Player] = {}
    result = []
    for player in players:
        name = player.name
        number = 1
        while name in by_name and not same(by_name[name], player):
            number += 1
            name = f"{player.name} ({number})"
        result.append(by_name.setdefault(name, replace(player, name=name)))
    return result
