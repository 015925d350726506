"""What has gone wrong at the table, as a person would meet it."""

import json
import mimetypes
import re

import pytest
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

import banquete as bq
from tests.banquete.table.serving import (
    SETTLED,
    at_the_table,
    browser_page,
    hosted,
    lost_game,
    moves_in,
    open_position,
    press,
    saved_game,
    table_in,
)

pytestmark = pytest.mark.browser


def test_a_double_click_starts_one_game_and_plays_one_move(tmp_path):
    with at_the_table(tmp_path) as page:
        page.dblclick("#start")
        page.wait_for_selector("#dock [data-move]")
        (saved,) = tmp_path.glob("*.json")
        press(page, "#dock [data-move]")
        page.wait_for_selector('[data-move="draw deck"]')
        press(page, "#skip")
        page.evaluate("lastTap = -Infinity")
        page.dblclick('[data-move="draw deck"]')
        page.wait_for_selector('[data-barred="build"]')
        page.evaluate("game.pending")
        assert moves_in(saved)[2:] == ["draw deck"]


def test_the_square_is_the_largest_thing_at_every_width(tmp_path):
    saved_game(tmp_path, until=lambda game: (game.round, game.seat, game.view().phase) == (7, 0, "action"))
    with at_the_table(tmp_path, "#game/game") as page:
        page.wait_for_selector("#lesson")
        for width, height in ((768, 1024), (961, 700), (1024, 768), (1100, 800), (1366, 768), (1440, 900)):
            page.set_viewport_size({"width": width, "height": height})
            side = page.locator("#board > rect").first.bounding_box()["width"]
            assert side > 0.55 * min(width, height), (width, side)
            assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_spanish_browser_gets_spanish_throughout(tmp_path):
    saved_game(tmp_path, "game-2026-01-01-1")
    with at_the_table(tmp_path, locale="es-ES") as page:
        listed = page.inner_text(".saved")
        assert page.inner_text("#start") == "Empezar la partida" and "ganada por" in listed and "game" not in listed
        page.goto(page.url + "#game/nada")
        assert "la carpeta de partidas no tiene la partida" in page.inner_text("#notice:visible")
        page.goto(page.url.replace("game/nada", "position"))
        page.wait_for_selector(SETTLED)
        (file := tmp_path / "bad.txt").write_text(json.dumps(bq.Game(2).position | {"market": ["cake"]}))
        page.set_input_files("input[type=file]", file)
        assert page.inner_text("#notice:visible").endswith("hay un error en «market[0]»")


def test_the_lobby_says_that_the_server_is_away_and_recovers(tmp_path):
    saved_game(tmp_path, until=lambda game: game.round == 2)
    with at_the_table(tmp_path, "#game/game") as page:
        page.wait_for_selector("#dock [data-move]")
        page.context.set_offline(True)
        press(page, "#home")
        assert "does not answer" in page.inner_text("#notice:visible")
        page.context.set_offline(False)
        page.wait_for_selector("#start")
        assert page.locator("#notice").is_hidden()


def test_every_saved_game_is_listed_with_its_standing_and_can_be_deleted(tmp_path):
    over = saved_game(tmp_path, "oldest")
    saved_game(tmp_path, "young", until=lambda game: game.round == 2)
    for number in range(33):
        (tmp_path / f"young-{number}.json").write_text((tmp_path / "young.json").read_text())
    with at_the_table(tmp_path) as page:
        while page.wait_for_selector("#older, .saved:has([href$=oldest])").get_attribute("id"):
            count = page.locator(".saved").count()
            press(page, "#older")
            page.wait_for_selector(f".saved >> nth={count}")
        lines = page.locator(".saved").all_inner_texts()
        winner = "Ana" if over.result["seats"][0]["rank"] == 1 else "Balanced"
        assert len(lines) == 35 and "in round 2" in lines[0] and f"won by {winner} in round {over.round}" in lines[-1]
        page.once("dialog", lambda dialog: dialog.accept())
        press(page, ".delete >> nth=-1")
        page.wait_for_selector("[href$=oldest]", state="detached")
        assert len(list(tmp_path.glob("*.json"))) == 34 and not (tmp_path / "oldest.json").exists()


def test_a_plan_for_a_player_who_trails_is_in_points(tmp_path):
    game = lost_game(tmp_path)
    earlier = (bq.Game.from_record(game.record, moves) for moves in range(len(game.record["moves"]) - 1, 0, -1))
    late = next(each for each in earlier if (each.seat, each.view().phase) == (0, "action"))
    with at_the_table(tmp_path, "#position") as page:
        open_position(page, tmp_path, late.view().position)
        page.click("#get-plan")
        figures = page.wait_for_selector("#plan ul").inner_text()
        assert "%" not in figures and len(set(re.findall(r"−[\d.]+ points", figures))) > 1


def test_a_position_file_keeps_its_own_rules(tmp_path):
    position = bq.Game(3, "banquete", set={"rules.market_size": 5, "name": "mine"}).view().position
    with at_the_table(tmp_path, "#position") as page:
        open_position(page, tmp_path, position)
        assert page.inner_text("#where") == "Rules: mine" and page.locator(".fault").count() == 0
        with page.expect_download() as download:
            page.click("#save")
        assert json.loads(download.value.path().read_text())["rules"] == position["rules"]


def test_a_blocked_cell_is_marked_saved_and_taken_away(tmp_path):
    nest = {"copies": 1, "when": "drawn", "effects": {"block": 1}}
    with at_the_table(tmp_path, "#position") as page:
        page.wait_for_selector(SETTLED)
        assert page.locator('[data-focus="block"]').count() == 0
        open_position(page, tmp_path, bq.Game(2, "published", set={"pigeons.nest": nest}).view().position)
        page.click('[data-focus="block"]')
        page.click('[data-focus="4,3"]')
        page.wait_for_selector(SETTLED)
        assert page.get_attribute("#board .blocked", "data-at") == "4,3"
        with page.expect_download() as download:
            page.click("#save")
        assert json.loads(download.value.path().read_text())["blocked"] == [[4, 3]]
        page.click('[data-focus="erase"]')
        page.click('[data-focus="4,3"]')
        assert page.locator("#board .blocked").count() == 0


def test_editing_a_position_loses_nothing_and_marks_what_cannot_be(tmp_path):
    def edit(*keys):
        for key in keys:
            page.click(f'[data-focus="{key}"]')
            page.wait_for_selector(SETTLED)

    def income():
        return page.inner_text(".income >> nth=0")

    with at_the_table(tmp_path, "#position") as page:
        edit("seats[0]", "seats[0].income more", "open grill", "3,2")
        assert income() == "Income 4"  # 1 at the start, 1 by hand, and 2 for the Grill

        edit("open friterie", "2,3", "terrace", "3,3")
        assert page.locator("[data-for]").count() == 2 and page.locator(".tile").count() == 0
        page.click('[data-for="1"]')
        assert page.get_attribute(".tile", "data-number") == "1"

        edit("seats[0].claimed")
        page.click('dialog [data-card="north"]')
        assert "only 1 of the 9" in page.inner_text("#seats .fault")

        for _ in range(4):
            prompt = page.query_selector("#prompt")
            page.click("#undo")
            prompt.wait_for_element_state("hidden")
        page.wait_for_selector(".restaurant", state="detached")
        assert income() == "Income 2"


def test_the_page_works_where_scripts_are_registered_as_plain_text(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    with at_the_table(tmp_path) as page:
        assert page.inner_text("#start") == "Start the game"


def test_the_table_works_through_a_proxy_under_a_path_and_refuses_other_hosts(tmp_path):
    def proxied(app):
        def as_its_own_host(environ, respond):
            return app(environ | {"HTTP_HOST": "127.0.0.1:8765"}, respond)

        return DispatcherMiddleware(NotFound(), {"/proxy/8765": as_its_own_host})

    with hosted(table_in(tmp_path), proxied) as address, browser_page() as page:
        page.goto(re.sub(r"(\w+/)$", r"proxy/8765/\1", address))
        page.click("#start")
        page.wait_for_selector("#dock [data-move]")
    with hosted(table_in(tmp_path)) as address, browser_page() as page:
        assert page.request.get(address, headers={"Host": "example.org"}).status == 403
