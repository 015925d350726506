"""Keeps the table and its games from the machine's other users, who can all reach its port."""

import html
import os
import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication
from wsgiref.util import shift_path_info

from flask import Request, Response

from banquete._table.words import TableWords
from reports.wording import LANGUAGES
from sims.errors import InputError
from sims.files.output import json_text, partial_path, write_whole
from sims.files.text import read_json

OWNER_ONLY = 0o600
_TOKEN_BYTES = 16


def write_privately(path: Path, text: str) -> Path:
    """Writes a file that no other user can read, even while it is being written."""
    with suppress(OSError):  # `write_whole` then meets the same error, and explains it
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        partial_path(path).unlink(missing_ok=True)
        partial_path(path).touch(OWNER_ONLY)
    return write_whole(path, text)


def token_of(folder: Path) -> str:
    """Gives the token that a games folder keeps. A new one replaces any that another user could know."""
    path = folder / ".token"
    with suppress(InputError, OSError, KeyError, TypeError):
        token = read_json(path)["token"]
        if _is_private(path) and re.fullmatch(f"[0-9a-f]{{{2 * _TOKEN_BYTES}}}", token):
            return token
    token = secrets.token_hex(_TOKEN_BYTES)
    _replace_privately(path, json_text({"format": 1, "token": token}))
    return token


def link_to(address: str, folder: Path) -> str:
    """Gives the URI of a private file that leads to the address. Anyone can read a browser's command line."""
    target = html.escape(address)
    page = f'<!doctype html><meta http-equiv="refresh" content="0; url={target}"><a href="{target}">Banquete</a>\n'
    return _replace_privately(folder / ".open.html", page).resolve().as_uri()


def behind_token(app: WSGIApplication, token: str) -> WSGIApplication:
    """Serves the app under `/token/` alone. A cookie would also be sent to every other port of this machine."""

    def checked(environ: dict[str, Any], respond: StartResponse) -> Iterable[bytes]:
        request = Request(dict(environ))
        given = shift_path_info(environ) or ""  # the app, and so its log, never sees it in the path
        if secrets.compare_digest(given.encode(), token.encode()):
            return app(environ, respond)  # without its last slash, Flask redirects
        lang = request.args.get("lang")
        if lang not in LANGUAGES:
            lang = request.accept_languages.best_match(LANGUAGES, LANGUAGES[0])
        reason = TableWords(lang)("refused.token")
        if "/api/" in request.path:
            return Response(json_text({"error": reason}), 403, mimetype="application/json")(environ, respond)
        return Response(f"Banquete: {reason}.", 403, mimetype="text/plain")(environ, respond)

    return checked


def _replace_privately(path: Path, text: str) -> Path:
    if path.is_symlink():  # it would be written through
        path.unlink()
    return write_privately(path, text)


def _is_private(path: Path) -> bool:
    """Windows has no such modes: there, a file is as private as its folder."""
    status = path.lstat()
    return os.name != "posix" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)
