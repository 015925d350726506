"""Only the address that was printed works, and only its user can read the token and the games."""

import json
import stat
import urllib.error
import urllib.request
from urllib.parse import urlsplit

import pytest
from werkzeug.test import Client

from banquete._table.access import behind_token, link_to, token_of
from banquete._table.routes import make_app
from tests.banquete.table.serving import saved_game, served, table_in


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_only_the_printed_address_works_and_a_restart_keeps_it(tmp_path):
    saved_game(tmp_path, "older", until=lambda game: game.round == 1)
    (tmp_path / "notes.json").write_text("{}")
    for path in tmp_path.iterdir():
        path.chmod(0o644)
    with served(tmp_path) as first:
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(f"http://{urlsplit(first).netloc}/api/games")
        body = json.dumps({"seated": ["Ana", "random"], "people": [0]}).encode()
        new = urllib.request.Request(f"{first}api/games", body, {"Content-Type": "application/json"})
        name = json.load(urllib.request.urlopen(new))["name"]
    with served(tmp_path, wait=False) as second:
        assert urlsplit(second).path == urlsplit(first).path
    modes = [mode(tmp_path / file) for file in (".token", "older.json", f"{name}.json", "notes.json")]
    assert modes == [0o600, 0o600, 0o600, 0o644]


def test_no_page_of_the_table_answers_without_the_token(tmp_path):
    saved_game(tmp_path, until=lambda game: game.round == 1)
    token = token_of(tmp_path)
    app = make_app(table_in(tmp_path))
    client = Client(behind_token(app, token))
    values = {"name": "game", "moves": 0, "action": "move", "wants": "check", "filename": "page.js"}
    for rule in app.url_map.iter_rules():
        _, path = rule.build(values, append_unknown=False)
        method = "POST" if "POST" in rule.methods else "GET"
        for start in ("", "/" + "0" * len(token), f"/{token[:-1]}", "/%C3%B1"):
            assert client.open(start + path, method=method, json={}).status_code == 403, path
    assert client.get(f"/{token}/api/games/game").status_code == 200
    assert client.get(f"/{token}").location.endswith(f"/{token}/")
    assert "le falta la clave" in client.get("/", headers={"Accept-Language": "es"}).text


@pytest.mark.parametrize("spoil", [lambda path: path.chmod(0o644), lambda path: path.write_text('{"token": ""}')])
def test_a_token_that_others_could_know_is_replaced(tmp_path, spoil):
    first = token_of(tmp_path)
    spoil(tmp_path / ".token")
    second = token_of(tmp_path)
    assert len(second) == 32 and first != second == token_of(tmp_path) and mode(tmp_path / ".token") == 0o600


def test_the_browser_is_opened_through_a_private_file(tmp_path):
    link = link_to("http://127.0.0.1:8765/secret/", tmp_path)
    page = tmp_path / ".open.html"
    assert "secret" not in link and "8765/secret/" in page.read_text() and mode(page) == 0o600
