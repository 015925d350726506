"""Keeps the server to its own page. Any site that a person visits can send requests to this machine."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from banquete._table.refusals import Refusal, reason_for
from banquete._table.words import TableWords
from sims.errors import BanqueteError, InputError

HOST = "127.0.0.1"
MOST_BYTES = 64_000
_LOOPBACK = (HOST, "localhost", "::1")
_SOURCES = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": _SOURCES,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # the address holds the token
    "Cache-Control": "no-store",
}
_CAUSES = {404: "no_page", 413: "too_large"}


def guard(app: Flask, words: Callable[[], TableWords]) -> None:
    """Makes the app refuse other sites, and explain its errors in the `words` of the request at hand."""
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES

    @app.before_request
    def refuse_strangers() -> None:
        own_origin = f"http://{request.headers.get('Host', '')}"
        if not _is_loopback(own_origin):
            raise Refusal("host", 403, host=HOST)
        origin = request.headers.get("Origin", own_origin)
        site = request.headers.get("Sec-Fetch-Site", "none")
        # A proxy on this machine may change the port in Host. The browser then still vouches for its own page.
        is_foreign = origin != own_origin and not (site == "same-origin" and _is_loopback(origin))
        is_asked_from_elsewhere = site not in ("same-origin", "none")
        if is_foreign or (is_asked_from_elsewhere and request.path != "/"):  # a link may lead to the page itself
            raise Refusal("origin", 403)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> Any:
        return failed(Refusal(_CAUSES.get(error.code or 0, "request"), error.code or 400, most=MOST_BYTES))

    @app.errorhandler(BanqueteError)
    def failed(error: BanqueteError) -> Any:
        if isinstance(error, Refusal):
            status = error.status
        elif isinstance(error, InputError):
            status = 400
        else:
            status = 500
        return {"error": reason_for(error, words())}, status


def _is_loopback(address: str) -> bool:
    try:
        return "@" not in address and urlsplit(address).hostname in _LOOPBACK
    except ValueError:
        return False
