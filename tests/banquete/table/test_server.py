import errno
import json
import socket
import urllib.error
import urllib.request
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest

import banquete as bq
from banquete._players import load_player
from banquete._table.access import token_of
from banquete._table.guards import MOST_BYTES
from banquete._table.routes import make_app
from tests.banquete.table.serving import Guest, saved_game, served, table_in
from tests.helpers import command

SHORT = {"players.3.end_restaurants": 7, "rules.starting_income": 4}


def refusal(response):
    return response.status_code, response.json["error"]


def test_no_response_depends_on_a_hidden_card(tmp_path):
    """Before each move, all that the person cannot see is dealt again, and every answer must stay the same."""
    table = table_in(tmp_path, **SHORT, majority_cards={"only": ["money", "pigeons", "north"]})
    guest, secrets = Guest(table), 0
    while "result" not in (state := guest.look().json):
        game, pages = table.store.get(guest.name).game, ["", "/hint", "/review"]
        real, answers = game._position, [guest.look(page).text for page in pages]
        game._position = real.redealt(state["stamp"], 0)
        assert [guest.look(page).text for page in pages] == answers
        game._position = real
        # The story is written as the moves are made, so it is searched instead.
        story, kit = json.dumps(state["story"], ensure_ascii=False), guest.client.get(f"{guest.path}?kit").json["kit"]
        for rival in map(game.view, (1, 2)):
            secrets += len(rival.objectives) + len(rival.pigeons)
            assert not any(f"“{kit['objectives'][name]['name']}”" in story for name in rival.objectives)
        kept = [kit["pigeons"][name]["name"] for name in kit["kept_pigeons"]]
        assert not any(
            f"wins the pigeon “{name}”" in turn["lines"] for turn in state["story"] if turn["seat"] for name in kept
        )
        assert (
            str(table.store.get(guest.name).seating.seed)
            not in guest.go_on().text + guest.client.get("/api/lobby").text
        )
    assert secrets > 100
    assert refusal(guest.client.get(guest.path, query_string={"seat": 1}))[0] == 400


def test_with_two_people_each_is_sent_their_own_cards_and_only_while_it_is_their_move(tmp_path):
    guest = Guest(table_in(tmp_path), ("Ana", "Bo"), (0, 1))
    for guest.seat, hands in ((0, [list, int]), (1, [int, int]), (None, [int, int])):
        assert [type(seat["hand"]) for seat in guest.look().json["table"]["seats"]] == hands
        assert ("turn" in guest.look().json) == (guest.seat == 0) == (guest.look("/hint").status_code == 200)


def test_a_move_sent_twice_is_played_once_and_a_stale_one_is_refused(tmp_path):
    guest = Guest(table_in(tmp_path), ("Ana", "Bo"), (0, 1))
    one, other = (offer["move"] for offer in guest.look().json["turn"]["offers"])
    first = guest.send("move", stamp=0, move=one)
    assert guest.send("move", stamp=0, move=one).json == first.json
    assert refusal(guest.send("move", stamp=0, move=other)) == (
        409,
        "the game has moved on since this page showed it, so that was not played",
    )
    assert "illegal for seat 1" in refusal(guest.send("move", move="build"))[1]
    assert json.loads((tmp_path / f"{guest.name}.json").read_text())["moves"] == [one]


def test_a_game_goes_on_alike_after_a_restart_or_an_undo(tmp_path):
    guest = Guest(table_in(tmp_path, **SHORT))
    while not ((state := guest.look().json)["round"] == 3 and "turn" in state):
        guest.go_on()
    onward = [guest.go_on().json["table"] for _ in range(12)]
    guest.client = make_app(table_in(tmp_path, "banquete")).test_client()  # its rules come from its own file
    assert guest.look().json["table"] == onward[-1]
    while (undone := guest.send("undo").json)["story"] != state["story"]:
        assert "turn" in undone
    assert undone["table"] == state["table"] and undone["stamp"] > state["stamp"]
    assert [guest.go_on().json["table"] for _ in range(12)] == onward


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Origin": "http://localhost:1"},
        {"Origin": "https://example.org", "Sec-Fetch-Site": "same-origin"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_origin_is_refused(tmp_path, headers):
    client = make_app(table_in(tmp_path)).test_client()
    for response in (client.get("/api/lobby", headers=headers), client.post("/api/games", json={}, headers=headers)):
        assert refusal(response) == (
            403,
            "this table answers only its own page, and the request came from another origin",
        )


def test_another_host_and_a_form_are_refused(tmp_path):
    client = make_app(table_in(tmp_path)).test_client()
    assert refusal(client.get("/", headers={"Host": "localhost.example.org"})) == (
        403,
        "this table answers only at 127.0.0.1 or localhost",
    )
    assert client.post("/api/games", data='{"seated": ["a", "expert"], "people": [0]}').status_code == 415
    assert list(tmp_path.iterdir()) == []


def test_nothing_outside_the_games_folder_is_read(tmp_path):
    folder, outside = tmp_path / "games", Guest(table_in(tmp_path))
    folder.mkdir()
    record = json.loads((saved := tmp_path / f"{outside.name}.json").read_text())
    (tmp_path / "mine.toml").write_text('extends = "published"')
    (folder / "link.json").symlink_to(saved)
    for name, rules in {
        "path": "../mine.toml",
        "heir": {"extends": "../mine.toml"},
        "sheet": {"objectives": "../a.csv"},
    }.items():
        (folder / f"{name}.json").write_text(json.dumps(record | {"rules": rules}))
    client = make_app(table_in(folder)).test_client()
    for name in (f"../{outside.name}", f"..%2F{outside.name}", f"..%5C{outside.name}", "link", "%00"):
        assert refusal(client.get(f"/api/games/{name}"))[0] == 404
    for name in ("path", "heir", "sheet"):
        assert refusal(client.get(f"/api/games/{name}")) == (400, f"{name}.json is not a game that this table saved")
    assert client.get("/web/../live.py").status_code == 404 and client.get("/api/games").json["games"] == []


def test_a_request_names_no_code_and_no_rules(tmp_path):
    (tmp_path / "mine.py").write_text("raise SystemExit")
    client = make_app(table_in(tmp_path)).test_client()
    asked = {"seated": ["Ana", "mine.py:bot"], "people": [0]}
    assert "the bot “mine.py:bot” is not at this table" in refusal(client.post("/api/games", json=asked))[1]
    position = bq.Game(2, "published").position | {"rules": "mine.py"}
    assert (
        "its rules are in another file" in refusal(client.post("/api/position/check", json={"position": position}))[1]
    )


@pytest.mark.parametrize(
    "body", ["", "[]", "{", "[" * 20_000, '{"seated": 3, "people": [9]}', '{"seated": ["a"], "people": [0]}']
)
def test_a_malformed_request_is_refused(tmp_path, body):
    client = make_app(table_in(tmp_path)).test_client()
    for path in ("games", "position/plan"):
        assert refusal(client.post(f"/api/{path}", data=body, content_type="application/json"))[0] == 400


def test_the_real_server_listens_on_loopback_and_bounds_a_request(tmp_path):
    with served(tmp_path, "--players", "3") as address:
        port = urlsplit(address).port
        listening = [
            each.laddr
            for child in psutil.Process().children()
            for each in child.net_connections()
            if each.status == "LISTEN"
        ]
        assert [each.ip for each in listening if each.port == port] == ["127.0.0.1"]
        assert json.load(urllib.request.urlopen(f"{address}api/lobby"))["lineup"] == [None, "balanced", "balanced"]
        large = urllib.request.Request(
            f"{address}api/games", b" " * (MOST_BYTES + 1), {"Content-Type": "application/json"}
        )
        with pytest.raises(urllib.error.HTTPError) as refused:
            urllib.request.urlopen(large)
        assert (refused.value.code, json.load(refused.value)) == (
            413,
            {"error": "a request may be at most 64,000 bytes"},
        )
        second = command("play", "--no-browser", "--out", tmp_path)
        assert second.returncode == 2 and "in use by another table" in second.stderr


def test_playtests_passes_over_the_second_tries_and_the_token(tmp_path, caplog):
    game = saved_game(tmp_path)
    token_of(tmp_path)
    retry = make_app(table_in(tmp_path)).test_client().post("/api/games/game/after/0", json={}).json["name"]
    assert (tmp_path / "retries" / f"{retry}.json").exists()
    assert len(bq.playtests(tmp_path, rules="published", check=True)) == game.players and caplog.text == ""


def test_a_port_that_is_taken_is_named(tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(bq.InputError, match="Choose another with --port"),
    ):
        bq.play(port=taken.getsockname()[1], out=tmp_path, browser=False)


def test_a_users_bot_keeps_its_notes_between_moves(tmp_path):
    def counter(view, moves):
        view.notes["moves"] = view.notes.get("moves", 0) + 1
        (tmp_path / "count").write_text(str(view.notes["moves"]))
        return moves[0]

    table = table_in(tmp_path / "games")
    table.bots["counter"] = load_player(counter)
    guest = Guest(table, ("counter", "Ana"), (1,))
    while guest.look().json["stamp"] < 12:
        guest.send("move", move="no such move"), guest.go_on()
    assert int((tmp_path / "count").read_text()) > 2


def test_the_port_is_bound_without_the_option_that_lets_windows_share_it(tmp_path, monkeypatch):
    options = []

    def bind(self, address):
        options.append(self.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR))
        raise OSError(errno.EADDRINUSE, "in use")

    monkeypatch.setattr(socket, "os", SimpleNamespace(name="nt"))
    monkeypatch.setattr(socket.socket, "bind", bind)
    with pytest.raises(bq.InputError, match="cannot listen on port 8765"):
        bq.play(port=8765, out=tmp_path, browser=False)
    assert options == [0]
