"""What the page may ask. A request names only games, moves, rules and bots that the server already has."""

import itertools
import mimetypes
import secrets
import threading
from collections.abc import Callable
from typing import Annotated, Any

from flask import Flask, Response, request
from pydantic import Field

from banquete._game.game import Game
from banquete._table import advice, review
from banquete._table.editing import checked_position
from banquete._table.guards import guard
from banquete._table.lobby import Lobby
from banquete._table.refusals import Refusal
from banquete._table.replay_page import WEB, pictures_script
from banquete._table.session import Seating, Session
from banquete._table.state import kit_of
from banquete._table.store import RETRY
from banquete._table.words import TableWords
from reports.box.rulebook import rulebook
from reports.wording import LANGUAGES
from sims.errors import whole_number
from sims.files.models import Label, Model, Whole
from sims.records.writing import written_rules
from sims.rules.limits import MAX_PLAYERS
from sims.rules.playable import check_player_count
from sims.rules.schema import Ruleset

Json = dict[str, Any]
_LISTED = 8  # saved games at a time


class _NewGame(Model):
    seated: Annotated[tuple[Label, ...], Field(max_length=MAX_PLAYERS)]
    people: Annotated[tuple[Whole, ...], Field(min_length=1, max_length=MAX_PLAYERS)]
    rules: str | None = None


class _Change(Model):
    stamp: Whole
    move: str = ""
    whole_turn: bool = False


def make_app(lobby: Lobby) -> Flask:
    # Windows may have these registered as plain text, which a browser refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("text/html", ".html")
    app = Flask(__name__, static_folder=WEB, static_url_path="/web")
    lock = threading.Lock()
    app.json.sort_keys = False  # type: ignore[attr-defined]
    guard(app, lambda: TableWords(_lang(lobby)))

    def route(method: str, path: str, answer: Callable[..., Json]) -> None:
        def in_turn(**names: str) -> Json:
            if lobby.preparing:
                raise Refusal("preparing", 503)
            body = [_body()] if method == "POST" else []
            with lock:
                return answer(lobby, _lang(lobby), *body, **names)

        app.add_url_rule(f"/api{path}", answer.__name__, in_turn, methods=[method])

    app.add_url_rule("/", "page", lambda: app.send_static_file("play.html"))
    app.add_url_rule("/web/pictures.js", "pictures", lambda: Response(pictures_script(), mimetype="text/javascript"))
    app.add_url_rule("/api/lobby", "lobby", lambda: lobby.shown(TableWords(_lang(lobby))))
    route("GET", "/games", _saved)
    route("POST", "/games", _start)
    route("GET", "/games/<name>", _game)
    route("GET", "/games/<name>/hint", _hint)
    route("GET", "/games/<name>/review", _review)
    route("GET", "/games/<name>/verdict", _verdict)
    route("GET", "/games/<name>/after/<int:moves>", _moment)
    route("POST", "/games/<name>/after/<int:moves>", _retry)
    route("POST", "/games/<name>/delete", _delete)
    route("POST", "/games/<name>/<any(move, advance, undo):action>", _change)
    route("GET", "/rules", _rules)
    route("GET", "/position", _blank_position)
    route("POST", "/position/<any(check, kit, plan):wants>", checked_position)
    return app


def _body() -> dict[str, Any]:
    try:
        body = request.get_json()
    except RecursionError:
        body = None
    if not isinstance(body, dict):
        raise Refusal("request")
    return body


def _lang(lobby: Lobby) -> str:
    wanted = [request.args.get("lang"), lobby.lang, *(tag[:2].lower() for tag, _ in request.accept_languages)]
    return next((lang for lang in wanted if lang in LANGUAGES), LANGUAGES[0])


def _seat() -> int | None:
    return request.args.get("seat", type=int)


def _saved(lobby: Lobby, lang: str) -> Json:
    first = max(request.args.get("from", 0, type=int), 0)
    summaries = list(itertools.islice(lobby.store.latest_first(), first, first + _LISTED + 1))
    return {
        "games": [lobby.saved_game(summary, TableWords(lang)) for summary in summaries[:_LISTED]],
        "has_more": len(summaries) > _LISTED,
    }


def _start(lobby: Lobby, lang: str, body: dict[str, Any]) -> Json:
    asked = _NewGame.checked(body, "a new game")
    seed = secrets.randbits(63)
    for seat in asked.people:
        whole_number("a person's seat", seat, 0, len(asked.seated) - 1)
    for seat, bot in enumerate(asked.seated):
        if seat not in asked.people and bot not in lobby.bots:
            raise Refusal("no_bot", name=bot)
    seating = Seating(seated=asked.seated, people=tuple(sorted(set(asked.people))), seed=seed)
    session = Session(Game(len(asked.seated), lobby.ruleset(asked.rules), seed), seating, [])
    name = lobby.store.new_name()
    lobby.store.put(name, session)
    return {"name": name}


def _game(lobby: Lobby, lang: str, name: str) -> Json:
    session = lobby.store.get(name)
    shown = session.state(_seat(), lang)
    setup = session.position.setup
    if "kit" in request.args:
        words = TableWords(lang, setup.ruleset)
        shown["kit"] = kit_of(setup, lobby.label(setup.ruleset, words), session.seating.names(words), words)
    return shown


def _change(lobby: Lobby, lang: str, body: dict[str, Any], name: str, action: str) -> Json:
    asked = _Change.checked(body, "a move")
    session = lobby.store.get(name)
    change = f"{action} {asked.move}".strip()
    if _seat() not in (None, *session.seating.people):
        raise Refusal("not_a_persons_seat")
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


def _delete(lobby: Lobby, lang: str, body: dict[str, Any], name: str) -> Json:
    lobby.store.delete(name)
    return {}


def _hint(lobby: Lobby, lang: str, name: str) -> Json:
    session = lobby.store.get(name)
    if not session.waits_for_a_person or session.game.seat != _seat():
        raise Refusal("not_a_persons_move")
    return advice.hint(session.position, lang) | {"stamp": session.seating.stamp}


def _review(lobby: Lobby, lang: str, name: str) -> Json:
    return review.review(lobby.store.get(name), lang)


def _verdict(lobby: Lobby, lang: str, name: str) -> Json:
    return review.verdict(lobby.store.get(name), lang)


def _moment(lobby: Lobby, lang: str, name: str, moves: int) -> Json:
    return review.moment(lobby.store.get(name), moves, lang)


def _retry(lobby: Lobby, lang: str, body: dict[str, Any], name: str, moves: int) -> Json:
    session = lobby.store.get(name).retried(name, moves)
    retry_name = lobby.store.new_name(RETRY)
    lobby.store.put(retry_name, session)
    return {"name": retry_name}


def _asked_table(lobby: Lobby) -> tuple[Ruleset, int]:
    ruleset = lobby.ruleset(request.args.get("rules"))
    players = whole_number("players", request.args.get("players", type=int), 2, MAX_PLAYERS)
    check_player_count(ruleset, players)
    return ruleset, players


def _rules(lobby: Lobby, lang: str) -> Json:
    ruleset, players = _asked_table(lobby)
    words = TableWords(lang, ruleset)
    return {"name": lobby.label(ruleset, words), "rules": rulebook(ruleset, [players], words)}


def _blank_position(lobby: Lobby, lang: str) -> Json:
    ruleset, players = _asked_table(lobby)
    seat = {"hand": ["?"] * ruleset.rules.starting_hand, "objectives": ["?"]}
    position = {"rules": written_rules(ruleset), "players": players, "round": 1, "to_move": 0}
    if ruleset.rules.turn_order == "lowest_score_first":
        position["first_seat"] = 0
    return position | {
        "majority_card": next(iter(ruleset.majority_cards)),
        "market": [],
        "seats": [seat] * players,
    }
