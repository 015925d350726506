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
from banquete._table.access import behind_token, token_of
from banquete._table.lobby import Lobby
from banquete._table.routes import make_app
from banquete._table.store import GameStore
from sims.players.player import Player
from tests.helpers import BANQUETE

SETTLED = '#screen[aria-busy="false"]'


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
    token = token_of(table.store.folder)
    server = make_server("127.0.0.1", 0, wrap(behind_token(make_app(table), token)), threaded=True)
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.port}/{token}/"
    finally:
        server.shutdown()
        server.server_close()


@contextmanager
def at_the_table(folder, place="", size=(1440, 900), **options):
    with hosted(table_in(folder)) as address, browser_page(*size, **options) as page:
        page.goto(address + place)
        yield page


def press(page, selector):
    """As a deliberate click or tap, however soon it follows the last."""
    has_touch = page.evaluate("lastTap = -Infinity, navigator.maxTouchPoints > 0")
    page.tap(selector) if has_touch else page.click(selector)


class Finger:
    """Touches the screen at times of its own, so that a busy machine cannot pull the two taps of a pair apart."""

    def __init__(self, page):
        self.page = page
        self.screen = page.context.new_cdp_session(page)
        self.clock = time.time()

    def place_of(self, selector):
        element = self.page.locator(selector).first
        box = element.evaluate("it => (it.scrollIntoView({block: 'nearest'}), it.getBoundingClientRect().toJSON())")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, x, y, after=2.0):
        """`after` is the seconds since the last tap."""
        self.clock += after
        for kind, points, held in (("touchStart", [{"x": x, "y": y}], 0), ("touchEnd", [], 0.02)):
            event = {"type": kind, "touchPoints": points, "timestamp": self.clock + held}
            self.screen.send("Input.dispatchTouchEvent", event)

    def settle(self):
        """Waits until the page has handled each tap, and has had its answer."""
        self.page.evaluate("new Promise(requestAnimationFrame).then(() => game.pending)")


def open_position(page, folder, position):
    file = folder / "position.txt"
    file.write_text(json.dumps(position))
    page.wait_for_selector(SETTLED)
    page.set_input_files("input[type=file]", file)
    page.wait_for_selector("#undo:enabled")


def moves_in(path):
    return json.loads(path.read_text())["moves"]


def save(folder, game, seated, people, seed, name="game"):
    path = folder / f"{name}.json"
    path.write_text(json.dumps(game.record | {"seated": seated, "people": people, "seed": seed}))
    return path


def lost_game(folder):
    """Ana throws away her first rounds, and plays at random after that."""
    game = bq.Game(2, "published", 4)
    while not game.over:
        view = game.view()
        legal = game.legal()
        own = legal[0] if game.round < 6 else view.rng.choice(legal)
        game.step(max(legal, key=view.scores("champion").get) if game.seat else own)
    save(folder, game, ["Ana", "balanced"], [0], 4)
    return game


def table_in(folder, rules="published", **settings):
    bots = {name: Player.of_style(name) for name in ("random", "balanced", "expert")}
    rulesets = {"own": bq.rules(rules, set=settings), "banquete": bq.rules()}
    return Lobby(rulesets, bots, [None, "balanced"], None, GameStore(folder))


def saved_game(folder, name="game", seed=3, until=lambda game: False, person="champion", rules="published", **settings):
    """Ana sits first, against `balanced`. She plays as the style `person` would, or else makes the first legal move."""
    game = bq.Game(2, rules, seed, set=settings)
    while not game.over and not until(game):
        style = "balanced" if game.seat else person
        game.step(max(game.legal(), key=game.view().scores(style).get) if style else game.legal()[0])
    save(folder, game, ["Ana", "balanced"], [0], seed, name)
    return game


class Guest:
    """Plays at a table as its page would."""

    def __init__(self, table, seated=("Ana", "balanced", "expert"), people=(0,), name=None):
        self.client = make_app(table).test_client()
        self.name = name or self.client.post("/api/games", json={"seated": seated, "people": people}).json["name"]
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
