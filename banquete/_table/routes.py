"""What the page may ask. A request names only games, moves and bots that the server already has."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from flask import Flask, abort, request
from pydantic import Field

from banquete._game.game import Game
from banquete._table import thinking
from banquete._table.guards import guard
from banquete._table.shelf import Shelf
from banquete._table.sitting import Company, Sitting
from reports.one_game import live
from reports.one_game.replay_page import WEB
from reports.wording import Words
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


@dataclass
class Lobby:
    ruleset: Ruleset
    bots: dict[str, Player]
    lineup: list[str | None]  # for a new game: each seat's bot, or None for a person
    lang: str
    shelf: Shelf
    preparing: list[str] = field(default_factory=list)  # what is still to be compiled


class _NewGame(Model):
    seated: Annotated[tuple[Label, ...], Field(max_length=MAX_PLAYERS)]
    people: Annotated[tuple[Whole, ...], Field(min_length=1, max_length=MAX_PLAYERS)]


class _Change(Model):
    stamp: Whole
    move: str = ""
    whole_turn: bool = False


def make_app(table: Lobby) -> Flask:
    app, lock = Flask(__name__, static_folder=WEB, static_url_path="/web"), threading.Lock()
    app.json.sort_keys = False  # type: ignore[attr-defined]
    guard(app)

    def route(method: str, path: str, answer: Callable[..., Any]) -> None:
        def in_turn(**names: str) -> Any:
            if table.preparing:
                abort(503, "the engine is still being compiled")
            body = [_body()] if method == "POST" else []
            with lock:
                return answer(table, _lang(table), *body, **names)

        app.add_url_rule(f"/api{path}", answer.__name__, in_turn, methods=[method])

    app.add_url_rule("/", "page", lambda: app.send_static_file("play.html"))
    app.add_url_rule("/api/lobby", "lobby", lambda: _lobby(table))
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


def _lang(table: Lobby) -> str:
    return Words(request.args.get("lang") or table.lang).lang


def _seat() -> int | None:
    return request.args.get("seat", type=int)


def _lobby(table: Lobby) -> Any:
    words = Words(_lang(table), table.ruleset)
    own = {"lineup": table.lineup, "preparing": table.preparing, "games": table.shelf.listed()}
    return own | live.lobby_of(list(table.bots), words)


def _kit(table: Lobby, lang: str) -> Any:
    players = whole_number("players", request.args.get("players", type=int), 2, MAX_PLAYERS)
    check_player_count(table.ruleset, players)
    words = Words(lang, table.ruleset)
    return live.kit_of(Setup.of(table.ruleset, players), [words.name("seat", each) for each in range(players)], words)


def _start(table: Lobby, lang: str, body: dict[str, Any]) -> Any:
    asked, seed = _NewGame.checked(body, "a new game"), secrets.randbits(63)
    for seat in asked.people:
        whole_number("a person's seat", seat, 0, len(asked.seated) - 1)
    for seat, bot in enumerate(asked.seated):
        if seat not in asked.people and bot not in table.bots:
            raise unknown("bot", bot, table.bots)
    company = Company(seated=asked.seated, people=tuple(sorted(set(asked.people))), seed=seed)
    table.shelf.put(name := table.shelf.new_name(), Sitting(Game(len(asked.seated), table.ruleset, seed), company, []))
    return {"name": name}


def _game(table: Lobby, lang: str, name: str) -> Any:
    sitting = table.shelf.get(name)
    state, setup = sitting.state(_seat(), lang), sitting.position.setup
    if "kit" in request.args:
        words = Words(lang, setup.ruleset)
        state["kit"] = live.kit_of(setup, live.names_of(sitting.company.seated, sitting.company.people, words), words)
    return state


def _change(table: Lobby, lang: str, body: dict[str, Any], name: str, action: str) -> Any:
    asked, sitting = _Change.checked(body, "a move"), table.shelf.get(name)
    change = f"{action} {asked.move}".strip()
    if _seat() not in (None, *sitting.company.people):
        raise InputError(f"seat {_seat()} is not a person's")
    if sitting.is_due(asked.stamp, change):
        try:
            if action == "move":
                sitting.play(asked.move)
            elif action == "advance":
                sitting.advance(table.bots, asked.whole_turn)
            else:
                sitting = sitting.undone()
            sitting.note(change)
            table.shelf.put(name, sitting)
        except BaseException:
            table.shelf.forget(name)
            raise
    return sitting.state(_seat(), lang)


def _hint(table: Lobby, lang: str, name: str) -> Any:
    sitting = table.shelf.get(name)
    if not sitting.waits_for_a_person or sitting.game.seat != _seat():
        raise InputError("a hint is for the person who is to move")
    return thinking.hint(sitting.position, lang) | {"stamp": sitting.company.stamp}


def _review(table: Lobby, lang: str, name: str) -> Any:
    return thinking.review(table.shelf.get(name), lang)


def _position(table: Lobby, lang: str, body: dict[str, Any], action: str) -> Any:
    """It is always under the table's own rules, whatever the request says."""
    layout = with_keys(Layout.checked(body | {"rules": written_rules(table.ruleset)}, "the position"), table.ruleset)
    position, faults = laid_out(layout, table.ruleset, 1, to_advise=True)
    answer = live.check_of(position, faults, Words(lang, table.ruleset))
    answer["file"] = {"format": 1} | layout.model_dump(mode="json", exclude_defaults=True)
    return answer | (thinking.advice(position, lang) if action == "advice" and not faults else {})
