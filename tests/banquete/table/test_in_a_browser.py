import json
import re
from urllib.parse import urlsplit

import pytest

import banquete as bq
from tests.banquete.table.serving import at_the_table, browser_page, moves_in, press, saved_game, served
from tests.helpers import HOSTILE_NAMES, ROOT

pytestmark = pytest.mark.browser
PREFERRED = (
    "#reveal",
    "#spend",
    '[data-move^="claim"]',
    ".target.lit",
    "[data-open]",
    '[data-move="build"]',
    "#dock [data-move]",
)


def ready_for_a_click(page):
    page.wait_for_selector("#dock [data-move], .target.lit, #reveal, #spend, #counted")
    return not page.locator("#counted").count()


def click_a_move(page):
    """It waits for the page to be drawn anew."""
    prompt = page.query_selector("#prompt")
    selector = page.evaluate("each => each.find(one => document.querySelector(one))", PREFERRED)
    press(page, f"{selector} >> nth=-1")
    prompt.wait_for_element_state("hidden")


def start(page, address, name=None):
    page.goto(address)
    page.evaluate("localStorage.pace = 'instant'")
    if name:
        page.locator(".chair input").first.fill(name)
    press(page, "#start")


@pytest.mark.parametrize(
    ("rules", "players", "lang", "size"),
    [
        ("banquete", "you,expert,champion,expert", "en", (1366, 768)),
        ("published", "you,master,balanced", "es", (820, 1180)),
        (ROOT / "examples/street_food/street_food.toml", "expert,you", "en", (1024, 768)),
    ],
    ids=["banquete", "published", "expansion"],
)
def test_a_whole_game_by_clicking(rules, players, lang, size, tmp_path):
    with (
        served(tmp_path, "--rules", rules, "--players", players, "--lang", lang) as address,
        browser_page(*size, reduced_motion="reduce") as page,
    ):
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        start(page, address, "<b>Ana</b>")
        while ready_for_a_click(page):
            assert page.inner_text("#prompt")
            click_a_move(page)
        page.keyboard.press("Escape")
        (record,) = tmp_path.glob("*.json")
        result = bq.replay(record).result
        assert result["end_reason"] is not None
        for number, seat in enumerate(result["seats"]):
            _, *figures = page.locator(f'#result [data-seat="{number}"]').all_inner_texts()
            assert list(map(int, figures)) == list(seat.values())
        assert "<b>Ana</b>" in page.text_content("#result") and page.locator("#result b, .name b").count() == 0
        press(page, "#ask-review")
        page.wait_for_selector("#chances polyline")
        assert page.locator("#chances polyline").count() == len(result["seats"])
        assert page.locator('.to-mistake[aria-pressed="true"]').count() == min(page.locator(".to-mistake").count(), 1)
        assert all(url.startswith(address) for url in requests)
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_a_person_blocks_cells_and_discards_in_a_rivals_turn(tmp_path):
    power = {"when": "opened", "effects": {"block": 1, "rivals_discard": 1}}
    spite = {f"restaurants.{name}.powers": [power] for name in bq.rules("published").restaurants}
    saved_game(tmp_path, until=lambda game: game.round == 1, **spite, **{"rules.end_round": 7})
    prompts = set()
    with at_the_table(tmp_path, "#game/game", reduced_motion="reduce") as page:
        page.evaluate("localStorage.pace = 'instant'")
        while ready_for_a_click(page):
            prompts.add(page.inner_text("#prompt"))
            click_a_move(page)
        (record,) = tmp_path.glob("*.json")
        blocks = [move for move in bq.Game.from_record(record).record["moves"] if move.startswith("block")]
        assert page.locator("#board .blocked").count() == len(blocks) > 1
    assert any("Block a marked cell" in prompt for prompt in prompts)
    assert any("makes you discard" in prompt for prompt in prompts)


def test_the_keyboard_a_reload_a_second_tab_and_a_restart(tmp_path):
    arguments = ["--players", "you,balanced", "--set", f"name={json.dumps(HOSTILE_NAMES[0])}"]
    with browser_page() as page:
        with served(tmp_path, *arguments) as address:
            start(page, address)
            ready_for_a_click(page)
            assert HOSTILE_NAMES[0] in page.inner_text("#where")
            page.locator("#offers button").first.focus()
            for _ in range(6):  # the focus must find the next move by itself
                prompt = page.query_selector("#prompt")
                page.evaluate("lastTap = -Infinity")
                page.keyboard.press("Enter")
                prompt.wait_for_element_state("hidden")
                ready_for_a_click(page)
            press(page, "#hint")
            assert re.search(r"★ .+\. It .+\.", page.inner_text("#hinted"))
            seats, other = page.inner_text("#seats"), page.context.new_page()
            other.goto(page.url)
            page.reload()
            for tab in (page, other):
                ready_for_a_click(tab)
                assert tab.inner_text("#seats") == seats
            stamp = page.get_attribute("#screen", "data-stamp")
            press(other, "#undo")
            page.wait_for_selector(f'#screen[data-stamp="{int(stamp) + 1}"]')
            other.close()
        page.wait_for_selector("#notice:visible")
        with served(tmp_path, *arguments, port=urlsplit(address).port):
            page.wait_for_selector("#notice", state="hidden")
            ready_for_a_click(page)  # the notice goes before the table is drawn again
            (record,) = tmp_path.glob("*.json")
            made = len(moves_in(record))
            while len(moves_in(record)) == made:
                click_a_move(page)
                ready_for_a_click(page)


def test_the_arrow_keys_choose_where_to_open(tmp_path):
    game = saved_game(tmp_path, until=lambda game: game.seat == 0 and any("open" in move for move in game.legal()))
    with at_the_table(tmp_path, "#game/game") as page:
        while ready_for_a_click(page) and not page.locator(".target.lit").count():
            click_a_move(page)
        page.locator(".target.lit").first.focus()
        first = page.evaluate("document.activeElement.dataset.cell")
        page.keyboard.press("ArrowRight")
        chosen = page.evaluate("document.activeElement.dataset.cell")
        page.evaluate("lastTap = -Infinity")
        page.keyboard.press("Enter")
        page.wait_for_selector("#board .target.lit", state="detached")
        made = moves_in(tmp_path / "game.json")[len(game.record["moves"]) :]
        assert chosen != first and any(move.startswith("open") and f" {chosen} " in move for move in made)


def at_round_six():
    game = bq.Game(4, "published", seed=5)
    while (game.round, game.seat) != (6, 2):
        game.step(max(game.legal(), key=game.view().scores("champion").get))
    return game


def click_in(page, position):
    def press(key, times=1):
        for _ in range(times):
            page.click(f'[data-focus="{key}"]')

    def fill(where, cards):
        for card in cards:
            if not page.locator("dialog[open]").count():
                press(where)
            page.click(f'dialog [data-card="{card}"]')
        if page.locator("dialog[open]").count():
            page.click("dialog header button")

    def count_to(where, count):
        page.wait_for_selector('#screen[aria-busy="false"]')
        now = int(page.locator(f'output:has(+ [data-focus="{where} more"])').inner_text())
        press(f"{where} {'more' if count > now else 'fewer'}", abs(count - now))

    count_to("round", position["round"])
    for key in ("to_move", "majority_card"):
        page.select_option(f'[data-focus="{key}"]', str(position[key]))
    for number, restaurant in enumerate(position["restaurants"]):
        press(f"seat {restaurant['owner']}")
        press(f"open {restaurant['kind']}")
        press("{},{}".format(*restaurant["at"]))
        press("terrace")
        left, (x, y) = restaurant.get("terraces", []), restaurant["at"]
        placed = [
            (x + step, y) if y in (0, 19) else (x, y + step)
            for step in range(bq.rules().restaurants[restaurant["kind"]].length)
        ]
        while left:  # from the restaurant outwards
            x, y, seat = left.pop(
                min(range(len(left)), key=lambda n: min(abs(left[n][0] - u) + abs(left[n][1] - v) for u, v in placed))
            )
            placed.append((x, y))
            press(f"{x},{y}")
            if page.locator("[data-for]").count():
                page.click(f'[data-for="{number}"]')
    for key in ("market", "common_objectives"):
        fill(key, position.get(key, []))
    for number, seat in enumerate(position["seats"]):
        for key in ("hand", "pigeons", "objectives", "claimed"):
            if number == position["to_move"] or key == "claimed":
                fill(f"seats[{number}].{key}", seat.get(key, []))
            else:
                count_to(f"seats[{number}].{key}", len(seat.get(key, [])))
    while (unnamed := page.locator('[aria-label="Remove Unseen card"]')).count():
        unnamed.first.click()
    page.wait_for_selector('#screen[aria-busy="false"]')


def test_a_position_is_entered_by_clicking_and_gets_its_plan(tmp_path):
    game = at_round_six()
    with (
        served(tmp_path / "games", "--rules", "published", "--players", "4") as address,
        browser_page(1440, 900) as page,
    ):
        page.goto(address)
        page.click("#position")
        assert "The market shows 4 cards, and this one has 0." in page.inner_text("#shared .fault")
        page.click('[data-focus="open grill"]')
        page.click('[data-cell="5,5"]')
        page.wait_for_selector(".sign.bad")
        assert (
            "Grill at 5,5 needs 4 free cells" in page.inner_text("#faults") and page.locator(".sign.bad").count() == 1
        )
        page.click('[data-focus="erase"]')
        page.click('[data-cell="6,5"]')

        click_in(page, game.view().position)
        assert page.locator(".fault").all_inner_texts() == []
        page.click("#get-plan")
        page.wait_for_selector("#plan li")
        assert page.locator("#plan ol li").count() >= 3  # a draw and two actions
        with page.expect_download() as download:
            page.click("#save")
        download.value.save_as(file := tmp_path / "position.json")
        page.click("#clear")
        page.wait_for_selector(".restaurant", state="detached")
        page.set_input_files("input[type=file]", file)
        page.wait_for_selector(".restaurant")
        assert page.locator(".tile").count() == sum(len(seat.tiles) for seat in game.view().seats)

    entered = bq.Game.from_position(file)
    assert sorted(entered.legal()) == sorted(game.legal()) == sorted(bq.advise(file, rollouts=30).table["move"])
    assert entered.view().seats == game.view().seats and entered.view().restaurants == game.view().restaurants
