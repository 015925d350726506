"""What has gone wrong at the table, as a person would meet it."""

import json
import mimetypes
import re
from contextlib import contextmanager

import pytest
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

import banquete as bq
from tests.banquete.table.serving import browser_page, hosted, press, saved_game, table_in

pytestmark = pytest.mark.browser
SETTLED = '#screen[aria-busy="false"]'


@contextmanager
def at_the_table(folder, place="", size=(1440, 900), **options):
    with hosted(table_in(folder)) as address, browser_page(*size, **options) as page:
        page.goto(address + place)
        yield page


def moves_in(path):
    return json.loads(path.read_text())["moves"]


def tap_often(page, selector, times, gap=90):
    box = page.wait_for_selector(selector).bounding_box()
    for _ in range(times):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(gap)


def open_position(page, folder, position):
    (file := folder / "position.txt").write_text(json.dumps(position))
    page.wait_for_selector(SETTLED)
    page.set_input_files("input[type=file]", file)
    page.wait_for_selector("#undo:enabled")


def test_no_run_of_quick_taps_shows_the_next_persons_hand(tmp_path):
    with at_the_table(tmp_path, size=(768, 1024), has_touch=True) as page:
        page.select_option('[data-focus="B"]', "")
        page.click("#start")
        page.click("#reveal")
        press(page, "#dock [data-move]")
        tap_often(page, "#reveal", 12)
        assert page.locator("#hand, #seats .resource, #seats .objective").count() == 0
        page.click("#reveal")
        page.wait_for_selector("#hand")


def test_nothing_of_a_persons_is_left_in_the_page_once_their_turn_ends(tmp_path):
    """A bot moves between the two people, and the first has just asked what their secret objective is."""
    game = bq.Game(3, "published", 3)
    while (game.round, game.seat, game.view().phase, game.view().actions_left) != (1, 0, "action", 1):
        game.step(game.legal()[0])
    record = game.record | {"seated": ["Ana", "balanced", "Bea"], "people": [0, 2], "seed": 3}
    (tmp_path / "game.json").write_text(json.dumps(record))
    with at_the_table(tmp_path, "#game/game", size=(820, 1180), has_touch=True) as page:
        page.select_option("#pace", "slow")
        page.tap("#reveal")
        page.tap("#hand .objective")
        secret = page.inner_text("#meaning strong")
        page.evaluate("play('draw deck')")
        assert "Ana" not in page.inner_text("#prompt")
        assert page.locator("#hand").count() == 0 and secret not in page.content()
        page.wait_for_selector("#reveal")
        assert page.locator("#hand").count() == 0 and secret not in page.content()


def test_a_double_click_starts_one_game_and_a_run_of_taps_plays_one_move(tmp_path):
    with at_the_table(tmp_path, has_touch=True) as page:
        page.dblclick("#start", delay=40)
        page.wait_for_selector("#dock [data-move]")
        (saved,) = tmp_path.glob("*.json")
        press(page, "#dock [data-move]")
        page.wait_for_selector('[data-move="draw deck"]')
        press(page, "#skip")
        tap_often(page, '[data-move="draw deck"]', 6, gap=150)
        assert moves_in(saved)[2:] == ["draw deck"]
        page.wait_for_timeout(500)
        page.dblclick('[data-move="draw deck"]', delay=120)
        page.wait_for_timeout(300)
        assert moves_in(saved)[2:] == ["draw deck"] * 2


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
        page.click("#home")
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


@pytest.fixture(scope="module")
def lost_early(tmp_path_factory):
    """Ana throws away her first rounds, and plays at random after that."""
    folder = tmp_path_factory.mktemp("games")
    game = bq.Game(2, "published", 4)
    while not game.over:
        view, legal = game.view(), game.legal()
        own = legal[0] if game.round < 6 else view.rng.choice(legal)
        game.step(max(legal, key=view.scores("champion").get) if game.seat else own)
    (folder / "game.json").write_text(
        json.dumps(game.record | {"seated": ["Ana", "balanced"], "people": [0], "seed": 4})
    )
    return folder, game


@contextmanager
def reviewing(folder):
    with at_the_table(folder, "#game/game") as page:
        page.click("#ask-review")
        page.wait_for_selector(".mistake")
        yield page


def test_a_review_and_a_second_try_change_nothing(lost_early):
    folder, _ = lost_early
    saved = (folder / "game.json").read_bytes()
    with reviewing(folder) as page:
        assert page.locator("#undo").is_disabled()
        undo = page.request.post(page.url.replace("#game", "api/games") + "/undo", data={"stamp": 0})
        moves = page.evaluate("game.past.moves")
        press(page, "#try-again")
        page.wait_for_selector("#dock [data-move]")
        press(page, "#dock [data-move]")
        page.wait_for_selector('#screen:not([data-stamp="0"])')
    (retry,) = (folder / "retries").glob("*.json")
    assert undo.status == 400 and (folder / "game.json").read_bytes() == saved
    assert moves_in(retry)[:moves] == moves_in(folder / "game.json")[:moves] and len(moves_in(retry)) > moves


def test_a_game_that_was_lost_early_gives_five_lessons_from_all_of_it(lost_early):
    folder, game = lost_early
    with reviewing(folder) as page:
        rounds = [int(re.search(r"\d+", each)[0]) for each in page.locator(".mistake").all_inner_texts()]
        assert len(set(rounds)) == 5 and min(rounds) <= 4 and max(rounds) > 2 * game.round / 3
        press(page, ".mistake >> nth=-1")
        assert re.search(r"all but settled.* cost [\d.]+ points", page.inner_text("#asked"))


def test_the_review_shows_each_move_on_the_table_and_follows_the_graph(lost_early):
    folder, game = lost_early
    with reviewing(folder) as page:
        marked = 0
        for number, lesson in enumerate(page.evaluate("game.review.mistakes")):
            press(page, f".mistake >> nth={number}")
            for move, kind in ((lesson["played"], "bad"), (lesson["better"], "good")):
                assert page.locator(f".sign.{kind}").count() == bool(move["cell"])
                if move["verb"] in ("draw", "discard") and move["card"]:
                    assert page.get_attribute(f".marked.{kind}", "data-resource") == move["card"]
                    marked += 1
        assert marked
        page.click("#chances > svg", position={"x": 170, "y": 40})
        page.wait_for_selector("#try-again", state="detached")
        then = bq.Game.from_record(game.record, page.evaluate("game.past.moves"))
        assert 0 < page.locator(".tile").count() == sum(len(seat.tiles) for seat in then.view().seats)
        assert 1 < then.round < game.round


def test_a_hint_gives_a_reason_that_the_move_bears_out(tmp_path):
    def can_place(game):
        return game.round > 5 and game.seat == 0 and any(move.verb == "terrace" for move in game.legal())

    game = saved_game(tmp_path, until=can_place)
    with at_the_table(tmp_path, "#game/game") as page:
        page.click("#hint:enabled")
        reason, before = page.inner_text("#hinted"), game.view().me
        game.step(page.evaluate("game.hint.move"))
    after = game.view(0).me
    assert ("wins a pigeon" in reason) == (after.pigeons_drawn > before.pigeons_drawn)
    for points in re.findall(r"scores (\d+|a) point", reason):
        assert int(points.replace("a", "1")) == after.points - before.points
    assert re.search("pigeon|point|income|“", reason) and "imagined" not in reason


def test_a_plan_for_a_player_who_trails_is_in_points(lost_early, tmp_path):
    _, game = lost_early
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


def test_editing_a_position_loses_nothing_and_marks_what_cannot_be(tmp_path):
    def edit(*keys):
        for key in keys:
            page.click(f'[data-focus="{key}"]')
            page.wait_for_selector(SETTLED)

    def income():
        return page.inner_text(".income >> nth=0")

    with at_the_table(tmp_path, "#position") as page:
        edit("seats[1].hand more")
        for seat in "10":
            page.select_option('[data-focus="to_move"]', seat)
        assert page.inner_text('output:has(+ [data-focus="seats[1].hand more"])') == "5"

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
            page.click("#undo")
            page.wait_for_timeout(150)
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
        page.goto(f"{address}proxy/8765/")
        page.click("#start")
        page.wait_for_selector("#dock [data-move]")
    with hosted(table_in(tmp_path)) as address, browser_page() as page:
        assert page.request.get(address, headers={"Host": "example.org"}).status == 403
