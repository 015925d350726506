"""A table of our own to test: as a process with a browser, or as an application in this one."""

import json
import re
import shutil
import signal
import subprocess
import threading
import time
import urllib.request
from contextlib import contextmanager

from werkzeug.serving import make_server

import banquete as bq
from banquete._table.lobby import Lobby
from banquete._table.routes import make_app
from banquete._table.store import GameStore
from sims.players.player import Player
from tests.helpers import BANQUETE


@contextmanager
def served(folder, *arguments, port=0, wait=True):
    line = [*BANQUETE, "play", "--no-browser", "--port", port, "--out", folder, *arguments]
    with subprocess.Popen(list(map(str, line)), stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())[0]
            while wait and json.load(urllib.request.urlopen(f"{address}api/lobby"))["preparing"]:
                time.sleep(0.1)
            yield address
        finally:
            process.send_signal(signal.SIGTERM)


@contextmanager
def browser_page(width=1366, height=768, **options):
    """Any error in the page's scripts fails the test."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser")
        )
        context, errors = browser.new_context(viewport={"width": width, "height": height}, **options), []
        context.set_default_timeout(120_000)  # the first answer may have to wait for the compiler
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
        assert errors == []


@contextmanager
def hosted(table, wrap=lambda app: app):
    """In this process, which spares a test the start of another. `wrap` may stand between the page and the table."""
    server = make_server("127.0.0.1", 0, wrap(make_app(table)), threaded=True)
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.port}/"
    finally:
        server.shutdown()
        server.server_close()


def press(page, selector):
    """As a deliberate click, however soon it follows the last."""
    page.evaluate("lastTap = null")
    page.click(selector)


def table_in(folder, rules="published", **settings):
    bots = {name: Player.of_style(name) for name in ("random", "balanced", "expert")}
    rulesets = {"own": bq.rules(rules, set=settings), "banquete": bq.rules()}
    return Lobby(rulesets, bots, [None, "expert"], None, GameStore(folder))


def saved_game(folder, name="game", seed=3, until=lambda game: False, person="champion", rules="published", **settings):
    """Ana sits first, against `balanced`. She plays as the style `person` would, or else makes the first legal move."""
    game = bq.Game(2, rules, seed, set=settings)
    while not game.over and not until(game):
        style = "balanced" if game.seat else person
        game.step(max(game.legal(), key=game.view().scores(style).get) if style else game.legal()[0])
    record = game.record | {"seated": ["Ana", "balanced"], "people": [0], "seed": seed}
    (folder / f"{name}.json").write_text(json.dumps(record))
    return game


class Guest:
    """Plays at a table as its page would."""

    def __init__(self, table, seated=("Ana", "balanced", "expert"), people=(0,)):
        self.client = make_app(table).test_client()
        self.name = self.client.post("/api/games", json={"seated": seated, "people": people}).json["name"]
        self.path, self.seat = f"/api/games/{self.name}", people[0]

    def look(self, what=""):
        return self.client.get(self.path + what, query_string={"seat": self.seat})

    def send(self, action, **body):
        body = {"stamp": self.look().json["stamp"]} | body
        return self.client.post(f"{self.path}/{action}", json=body, query_string={"seat": self.seat})

    def go_on(self):
        """One move, by whoever is to make it."""
        if "turn" in self.look().json:
            return self.send("move", move=self.look("/hint").json["move"])
        return self.send("advance")
