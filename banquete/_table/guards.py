"""Keeps the server to its own page. Any site that a person visits can send requests to this machine."""

from typing import Any

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from banquete._table.session import Stale
from banquete._table.store import NoSuchGame
from sims.errors import BanqueteError, InputError

HOST = "127.0.0.1"
MOST_BYTES = 64_000
_SOURCES = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": _SOURCES,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_CAUSES = {404: "there is no such page or game here", 413: f"a request may be at most {MOST_BYTES:,} bytes"}


def guard(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES

    @app.before_request
    def refuse_strangers() -> None:
        host = request.headers.get("Host", "")
        if host.partition(":")[0] not in (HOST, "localhost"):
            abort(403, f"this table answers only at {HOST} or localhost")
        is_foreign = request.headers.get("Origin", f"http://{host}") != f"http://{host}"
        is_asked_from_elsewhere = request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
        if is_foreign or (is_asked_from_elsewhere and request.path != "/"):  # a link may lead to the page itself
            abort(403, "this table answers only its own page, and the request came from another origin")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> Any:
        return {"error": _CAUSES.get(error.code or 0, error.description)}, error.code

    @app.errorhandler(BanqueteError)
    def failed(error: BanqueteError) -> Any:
        codes = ((Stale, 409), (NoSuchGame, 404), (InputError, 400), (BanqueteError, 500))
        return {"error": str(error)}, next(code for kind, code in codes if isinstance(error, kind))
