"""Starts the table's server, and keeps it going until Ctrl-C."""

import logging
import os
import socket
import threading
import time
import webbrowser
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIApplication

from filelock import Timeout
from waitress import create_server

from banquete._players import PlayerSources, load_player, load_players, split_players
from banquete._table.access import behind_token, link_to, token_of
from banquete._table.guards import HOST, MOST_BYTES
from banquete._table.lobby import Lobby
from banquete._table.routes import make_app
from banquete._table.store import GameStore
from banquete._table.warm_up import PARTS
from banquete._table.words import TableWords
from sims.errors import BanqueteError, InputError, whole_number
from sims.files.locks import locked
from sims.files.text import fold
from sims.files.values import plain, user_path
from sims.players.player import Player
from sims.players.style import NINE_STYLES
from sims.rules.limits import MAX_PLAYERS, MIN_PLAYERS
from sims.rules.playable import check_player_count
from sims.rules.schema import Ruleset

_LEVELS = ("random", "balanced", "champion", "expert", "master")
_USUAL = "balanced"
_PEOPLE = ("you", "me", "person", "human", "yo", "tú", "tu", "persona")
_MOST_ROLLOUTS = 500  # for one move of a bot
_USUAL_PORT = 8765


def serve(
    rulesets: dict[str, Ruleset],
    players: int | PlayerSources | None,
    lang: str | None,
    port: int | None,
    out: str | Path,
    browser: bool,
) -> None:
    usual_ruleset = next(iter(rulesets.values()))
    lineup = _lineup(usual_ruleset, players)
    folder = user_path(out)
    for bot in filter(None, lineup):
        bot.check_fits(usual_ruleset)
    bots = {name: Player.of_style(name) for name in (*_LEVELS, *NINE_STYLES)}
    bots |= {bot.name: _bounded(bot) for bot in lineup if bot}
    lobby = Lobby(
        rulesets,
        bots,
        [bot.name if bot else None for bot in lineup],
        lang and TableWords(lang).lang,
        GameStore(folder),
        list(PARTS),
    )

    with ExitStack() as stack, suppress(KeyboardInterrupt):
        _hold(folder, stack)
        lobby.store.keep_private()
        token = token_of(folder)
        server = _listening(behind_token(make_app(lobby), token), port)
        stack.callback(server.close)
        threading.Thread(target=server.run, daemon=True).start()
        address = f"http://{HOST}:{server.effective_port}/{token}/"
        print(f"The table is at {address}\nGames are saved in {folder}. Ctrl-C stops it.", flush=True)
        if browser:
            link = link_to(address, folder)
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()  # a text browser would block
        for part, prepare in PARTS.items():
            prepare()
            lobby.preparing.remove(part)
        while True:
            time.sleep(1)


def _lineup(ruleset: Ruleset, players: int | PlayerSources | None) -> list[Player | None]:
    """Gives each seat's bot, or None for a person. If no person is named, one takes the first seat."""
    players = ruleset.player_counts[0] if players is None else plain(players)
    if isinstance(players, int) or (isinstance(players, str) and players.strip().isdecimal()):
        usual_bot = load_player(_USUAL)
        count = whole_number("players", int(players), MIN_PLAYERS, MAX_PLAYERS)
        lineup = [None, *[usual_bot] * (count - 1)]
    else:
        given = split_players(players)
        is_person = [isinstance(source, str) and fold(source) in _PEOPLE for source in given]
        bots = iter(load_players([source for source, person in zip(given, is_person) if not person]))
        lineup = [None if person else next(bots) for person in is_person]
        if not any(is_person):
            lineup.insert(0, None)
    check_player_count(ruleset, whole_number("the number of players", len(lineup), MIN_PLAYERS, MAX_PLAYERS))
    return lineup


def _bounded(bot: Player) -> Player:
    """Gives the bot with a limit on its rollouts for a move."""
    if not bot.style:
        return bot
    budget = min(bot.style.budget, _MOST_ROLLOUTS)
    return replace(bot, style=bot.style.model_copy(update={"budget": budget}))


def _hold(folder: Path, stack: ExitStack) -> None:
    """Locks the games folder until the stack is closed."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        stack.enter_context(locked(folder.resolve() / ".lock", wait=False))
    except Timeout:
        raise InputError(f"{folder} is in use by another table; stop that one, or choose a folder with --out") from None
    except OSError as error:
        raise BanqueteError(f"cannot write to {folder}: {error.strerror}") from None


def _listening(app: WSGIApplication, port: int | None) -> Any:
    """Gives a server that is bound to the port. Without a port, it takes the usual one, or any that is free."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a page asks for its files all at once
    candidates = [_USUAL_PORT, 0] if port is None else [whole_number("port", port, 0, 65535)]
    for candidate in candidates:
        try:
            # Waitress would set SO_REUSEADDR first, with which Windows binds a port that is in use.
            bound = socket.create_server((HOST, candidate))
            # The application refuses far less than this, and says why.
            return create_server(app, sockets=[bound], threads=4, max_request_body_size=100 * MOST_BYTES)
        except OSError as error:
            cause = os.strerror(error.errno or 0)
    raise InputError(f"cannot listen on port {port}: {cause}. Choose another with --port")
