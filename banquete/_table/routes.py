"""What the page may ask. A request names only games, moves and bots that the server already has."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from flask import Flask, abort, request
from pydantic import Field

from banquete._game.game import Game
from banquete._table import advice, state
from banquete._table.guards import guard
from banquete._table.replay_page import WEB
from banquete._table.session import Seating, Session
from banquete._table.store import GameStore
from banquete._table.words import TableWords
from sims.engine.position import Setup
from sims.errors import InputError, unknown, whole_number
from sims.files.models import Label, Model, Whole
from sims.players.player import Player
from sims.records.positions.format import Layout, with_keys
from sims.records.positions.reading import laid_out
from sims.records.writing import written_rules
from sims.rules.limits import MAX_PLAYERS
from sims.rules.playable import check_player_count
from sims.rules.schema import Ruleset

Json = dict[str, Any]


@dataclass
class Lobby:
    """All that the server was started with."""

    ruleset: Ruleset
    bots: dict[str, Player]
    lineup: list[str | None]  # for a new game: each seat's bot, or None for a person
    lang: str
    store: GameStore
    preparing: list[str] = field(default_factory=list)  # what is still to be compiled


class _NewGame(Model):
    seated: Annotated[tuple[Label, ...], Field(max_length=MAX_PLAYERS)]
    people: Annotated[tuple[Whole, ...], Field(min_length=1, max_length=MAX_PLAYERS)]


class _Change(Model):
    stamp: Whole
    move: str = ""
    whole_turn: bool = False


def make_app(lobby: Lobby) -> Flask:
    app, lock = Flask(__name__, static_folder=WEB, static_url_path="/web"), threading.Lock()
    app.json.sort_keys = False  # type: ignore[attr-defined]
    guard(app)

    def route(method: str, path: str, answer: Callable[..., Json]) -> None:
        def in_turn(**names: str) -> Json:
            if lobby.preparing:
                abort(503, "the engine is still being compiled")
            body = [_body()] if method == "POST" else []
            with lock:
                return answer(lobby, _lang(lobby), *body, **names)

        app.add_url_rule(f"/api{path}", answer.__name__, in_turn, methods=[method])

    app.add_url_rule("/", "page", lambda: app.send_static_file("play.html"))
    app.add_url_rule("/api/lobby", "lobby", lambda: _lobby(lobby))
    route("GET", "/kit", _kit)
    route("POST", "/games", _start)
    route("GET", "/games/<name>", _game)
    route("GET", "/games/<name>/hint", _hint)
    route("GET", "/games/<name>/review", _review)
    route("POST", "/games/<name>/<any(move, advance, undo):action>", _change)
    route("POST", "/position/<any(check, advice):action>", _position)
    return app


def _body() -> dict[str, Any]:
    try:
        body = request.get_json()
    except RecursionError:
        body = None
    if not isinstance(body, dict):
        raise InputError("a request is a JSON object")
    return body


def _lang(lobby: Lobby) -> str:
    return TableWords(request.args.get("lang") or lobby.lang).lang


def _seat() -> int | None:
    return request.args.get("seat", type=int)


def _lobby(lobby: Lobby) -> Json:
    words = TableWords(_lang(lobby), lobby.ruleset)
    own = {"lineup": lobby.lineup, "preparing": lobby.preparing, "games": lobby.store.listed()}
    return own | state.lobby_of(list(lobby.bots), words)


def _kit(lobby: Lobby, lang: str) -> Json:
    players = whole_number("players", request.args.get("players", type=int), 2, MAX_PLAYERS)
    check_player_count(lobby.ruleset, players)
    words = TableWords(lang, lobby.ruleset)
    return state.kit_of(Setup.of(lobby.ruleset, players), [words.name("seat", each) for each in range(players)], words)


def _start(lobby: Lobby, lang: str, body: dict[str, Any]) -> Json:
    asked, seed = _NewGame.checked(body, "a new game"), secrets.randbits(63)
    for seat in asked.people:
        whole_number("a person's seat", seat, 0, len(asked.seated) - 1)
    for seat, bot in enumerate(asked.seated):
        if seat not in asked.people and bot not in lobby.bots:
            raise unknown("bot", bot, lobby.bots)
    seating = Seating(seated=asked.seated, people=tuple(sorted(set(asked.people))), seed=seed)
    lobby.store.put(name := lobby.store.new_name(), Session(Game(len(asked.seated), lobby.ruleset, seed), seating, []))
    return {"name": name}


def _game(lobby: Lobby, lang: str, name: str) -> Json:
    session = lobby.store.get(name)
    shown, setup = session.state(_seat(), lang), session.position.setup
    if "kit" in request.args:
        words = TableWords(lang, setup.ruleset)
        shown["kit"] = state.kit_of(setup, state.names_of(session.seating.seated, session.seating.people, words), words)
    return shown


def _change(lobby: Lobby, lang: str, body: dict[str, Any], name: str, action: str) -> Json:
    asked, session = _Change.checked(body, "a move"), lobby.store.get(name)
    change = f"{action} {asked.move}".strip()
    if _seat() not in (None, *session.seating.people):
        raise InputError(f"seat {_seat()} is not a person's")
    if session.is_due(asked.stamp, change):
        try:
            if action == "move":
                session.play(asked.move)
            elif action == "advance":
                session.advance(lobby.bots, lobby.store.choosers[name], asked.whole_turn)
            else:
                session = session.undone()
            session.note(change)
            lobby.store.put(name, session)
        except BaseException:
            lobby.store.forget(name)
            raise
    return session.state(_seat(), lang)


def _hint(lobby: Lobby, lang: str, name: str) -> Json:
    session = lobby.store.get(name)
    if not session.waits_for_a_person or session.game.seat != _seat():
        raise InputError("a hint is for the person who is to move")
    return advice.hint(session.position, lang) | {"stamp": session.seating.stamp}


def _review(lobby: Lobby, lang: str, name: str) -> Json:
    return advice.review(lobby.store.get(name), lang)


def _position(lobby: Lobby, lang: str, body: dict[str, Any], action: str) -> Json:
    """It is always under the table's own rules, whatever the request says."""
    layout = with_keys(Layout.checked(body | {"rules": written_rules(lobby.ruleset)}, "the position"), lobby.ruleset)
    position, faults = laid_out(layout, lobby.ruleset, 1, to_advise=True)
    answer = state.check_of(position, faults, TableWords(lang, lobby.ruleset))
    answer["file"] = {"format": 1} | layout.model_dump(mode="json", exclude_defaults=True)
    return answer | (advice.advice(position, lang) if action == "advice" and not faults else {})
