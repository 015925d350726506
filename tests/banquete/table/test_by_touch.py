"""What new players met at a touch screen: cards left in view, double taps, false reasons, and things out of reach."""

import io
import json
import re

import pytest

import banquete as bq
from tests.banquete.table.serving import (
    SETTLED,
    Finger,
    at_the_table,
    browser_page,
    hosted,
    moves_in,
    open_position,
    press,
    save,
    saved_game,
    table_in,
)
from tests.helpers import pages

pytestmark = pytest.mark.browser
PHONE = (390, 844)
TABLET = (820, 1180)
FIVE_SEATS = {"players.5": {"ring": 0, "end_restaurants": 8, "majority_points": [12, 8, 4, 2, 0]}}
IS_IN_VIEW = """element => {
  const {left, right, top, bottom} = element.getBoundingClientRect();
  const corners = [[left + 4, top + 4], [right - 4, bottom - 4]];
  return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
}"""


def touching(folder, place="#game/game", size=TABLET, **options):
    return at_the_table(folder, place, size, has_touch=True, **options)


def is_in_view(page, selector):
    return page.locator(selector).first.evaluate(IS_IN_VIEW)


def game_at(is_reached, players=2, seed=3, style="champion", **settings):
    game = bq.Game(players, "published", seed, set=settings)
    while not is_reached(game):
        game.step(max(game.legal(), key=game.view().scores(style).get))
    return game


def is_at(round, phase):
    return lambda game: (game.round, game.seat, game.view().phase) == (round, 0, phase)


def test_nothing_of_a_persons_is_left_in_the_page_once_their_turn_ends(tmp_path):
    """Ana asks for a hint and about her objective, taps twice on her last draw, and taps on as the bot plays."""
    game = game_at(
        lambda game: is_at(1, "action")(game) and game.view().actions_left == 1, 3, **{"rules.starting_hand": 2}
    )
    save(tmp_path, game, ["Ana", "balanced", "Bea"], [0, 2], 3)
    with touching(tmp_path) as page:
        finger = Finger(page)
        finger.tap(*finger.place_of("#reveal"))
        finger.tap(*finger.place_of("#hint:enabled"))
        page.wait_for_selector("#hinted")
        objective = finger.place_of("#hand .objective")
        finger.tap(*objective)
        secret = page.inner_text("#meaning strong")
        page.evaluate("window.shown = [...document.body.querySelectorAll('*')]")
        draw = finger.place_of('[data-move="draw deck"]')
        for place, after in ((draw, 2), (draw, 0.2), (objective, 0.2)):
            finger.tap(*place, after)
            finger.settle()
            assert page.locator("#hand, #hinted").count() == 0 and secret not in page.content()
        assert not page.evaluate("shown.some(element => element.isConnected)")
        for _ in range(5):  # nor does a run of taps show the next hand
            finger.tap(*finger.place_of("#reveal"), after=0.6)
            finger.settle()
        assert page.locator("#hand").count() == 0 and secret not in page.content()
        finger.tap(*finger.place_of("#reveal"))
        page.wait_for_selector("#hand")
        assert secret not in page.content()


def test_a_second_tap_plays_nothing_wherever_it_lands(tmp_path):
    """Each draw fills the hand, so that the second tap can land on a discard."""
    game = game_at(is_at(1, "draw"), **{"rules.starting_hand": 7})
    saved = save(tmp_path, game, ["Ana", "balanced"], [0], 3)
    with touching(tmp_path) as page:
        finger = Finger(page)
        for aim in (None, "#hand button", "#undo"):
            x, y = finger.place_of('[data-move="draw deck"]')
            finger.tap(x, y)
            page.wait_for_selector("#hand button")
            finger.tap(*finger.place_of(aim) if aim else (x + 16, y), after=0.2)
            finger.settle()
            assert moves_in(saved)[2:] == ["draw deck"]
            finger.tap(*finger.place_of("#undo"))
            page.wait_for_selector('[data-move="draw deck"]')


def hint_at(page, monkeypatch, move):
    """Asks for a hint, with the search made to pick this move."""
    monkeypatch.setattr(
        "banquete._table.advice.search",
        lambda _, position, __: next(code for code in position.legal() if position.text(code) == move),
    )
    press(page, "#hint:enabled")
    return page.inner_text("#hinted")


def test_a_hint_counts_money_as_the_page_shows_it(tmp_path, monkeypatch):
    def can_add_a_coin(game):
        return game.seat == 0 and "draw coin" in game.legal() and "coin" in game.view().hand

    game = game_at(can_add_a_coin, majority_cards={"only": ["money", "north", "lamp"]})
    save(tmp_path, game, ["Ana", "balanced"], [0], 3)
    own = game.view().me.income + game.view().hand.count("coin") + 1 + 2 * game.view().pigeons.count("coins")
    with touching(tmp_path) as page:
        hint = hint_at(page, monkeypatch, "draw coin")
        press(page, '[data-move="draw coin"]')
        page.wait_for_selector("#hinted", state="detached")
        shown = page.locator('#majorities tr:has-text("Money") td').all_inner_texts()
    rival = game.view().seats[1].income
    assert list(map(int, shown)) == [own, rival]
    assert re.search(rf"“Money” \({own} to (the leader's )?{rival}\)", hint) and ("ties" in hint) == (own == rival)


def test_a_hint_counts_the_ingredient_pigeon(tmp_path, monkeypatch):
    def opens_after(game, move):
        after = game.copy()
        after.step(move)
        return [move.card for move in after.legal() if move.verb == "open"]

    def only_the_pigeon_helps(game):
        if (game.seat, game.view().phase) != (0, "draw") or "ingredient" not in game.view().pigeons:
            return False
        hand = game.view().hand
        return not hand and "draw potato" in game.legal() and "friterie" in opens_after(game, "draw potato")

    for seed in range(40):
        game = game_at(lambda game: game.over or only_the_pigeon_helps(game), seed=seed, **{"pigeons.ingredient": 40})
        if not game.over:
            break
    save(tmp_path, game, ["Ana", "balanced"], [0], seed)
    with touching(tmp_path) as page:
        assert "none in the market" not in hint_at(page, monkeypatch, "draw deck")
        page.reload()
        assert "completes Friterie, with a pigeon" in hint_at(page, monkeypatch, "draw potato")


def test_a_forced_discard_says_whose_pigeon_it_was(tmp_path):
    thief = {"pigeons.thief": {"copies": 40, "when": "drawn", "effects": {"rivals_discard": 1}}}
    game = game_at(lambda game: game.seat == 0 and game.position["turn"].get("of") == 1, **thief)
    save(tmp_path, game, ["Ana", "balanced"], [0], 3)
    with touching(tmp_path) as page:
        page.evaluate("""localStorage["taught Ana"] = '["aim"]'""")
        page.reload()
        assert "Balanced played the pigeon “Thief”, so you must discard" in page.inner_text("#prompt")
        assert len(game.view().hand) <= 7 and not re.search("full|limit", page.inner_text("#dock"))
        press(page, "#hand button")
        page.wait_for_selector('#screen:not([data-stamp="0"])')


def test_an_income_that_buys_no_tile_says_so(tmp_path):
    def owns_a_dear_one(game):
        kinds = [restaurant.kind for restaurant in game.view().restaurants if restaurant.owner == 0]
        return game.seat == 0 and "build" in game.legal() and kinds and "coin" not in game.view().hand

    dear = {f"rows.{name}.cost": [30] * len(row.cost) for name, row in bq.rules("published").rows.items()}
    save(tmp_path, game_at(owns_a_dear_one, **dear), ["Ana", "balanced"], [0], 3)
    with touching(tmp_path) as page:
        assert "buys no tile: each one that you could build costs more" in page.inner_text('[data-move="build"]')
        assert "build" not in page.evaluate("game.state.lessons.slice(0, 3)") and "can build" not in page.inner_text(
            "#dock"
        )


def test_a_tab_says_that_its_game_was_deleted(tmp_path):
    with touching(tmp_path, "") as page:
        page.fill(".chair input", "Ana")
        press(page, "#start")
        page.wait_for_selector("#dock [data-move]")
        other = page.context.new_page()
        other.goto(page.url.partition("#")[0])
        other.once("dialog", lambda dialog: dialog.accept())
        press(other, ".delete")
        other.wait_for_selector(".saved", state="detached")
        press(other, "#start")
        other.wait_for_selector("#dock [data-move]")
        assert "no longer in the games folder" in page.inner_text("#notice:visible")
        assert other.url != page.url and page.locator("#board").count() == 0


def test_the_editor_shows_its_marks_loses_nothing_and_saves_what_is_on_screen(tmp_path):
    def hand_of(seat):
        return page.evaluate(f"editor.checked.table.seats[{seat}].hand")

    with touching(tmp_path, "#position", PHONE) as page:
        page.wait_for_selector(SETTLED)
        for seat in "10":
            page.select_option('[data-focus="to_move"]', seat)
            page.wait_for_selector(SETTLED)
            assert [hand_of(0), hand_of(1)] == [4, 4]

        for pile in ("seats[0].hand", "market"):  # the mark falls on the hand, which is out of sight from the market
            page.tap(f'[data-focus="{pile}"]')
            for _ in range(2):
                page.tap('dialog [data-card="seafood"]')
                page.wait_for_selector(SETTLED)
            assert page.locator("dialog .fault").count() == (pile == "market")
            page.tap("dialog header button")
        assert is_in_view(page, '#faults .fault:has-text("A: There are more cards of seafood")')

        page.context.set_offline(True)
        page.tap('[data-focus="round more"]')
        page.tap("#menu")
        page.tap("#save")
        page.wait_for_selector('#notice:has-text("was not saved")')
        page.context.set_offline(False)
        page.wait_for_selector(SETTLED)
        page.tap("#menu")
        with page.expect_download() as download:
            page.tap("#save")
        saved = json.loads(download.value.path().read_text())
        assert saved["round"] == 2 and saved["seats"][0]["hand"] == ["seafood", "seafood", "?", "?"]


def test_the_editor_opens_a_saved_game_at_its_last_position(tmp_path):
    game = saved_game(tmp_path, until=is_at(6, "action"))
    with touching(tmp_path, "#position") as page:
        open_position(page, tmp_path, json.loads((tmp_path / "game.json").read_text()))
        assert page.locator("#notice:visible, .fault").count() == 0
        assert page.locator(".tile").count() == sum(len(seat.tiles) for seat in game.view().seats) > 0
        assert page.evaluate("editor.draft.seats[0].hand") == game.view().hand


def test_the_final_score_of_five_can_be_read_on_a_phone(tmp_path):
    game = game_at(lambda game: game.over, 5, **FIVE_SEATS)
    save(tmp_path, game, ["Ana María de las Mercedes", *["balanced"] * 4], [0], 3)
    with touching(tmp_path, size=PHONE, locale="es-ES") as page:
        page.wait_for_selector("#result")
        assert page.locator("#result .total td").all_inner_texts() == [
            str(seat["total"]) for seat in game.result["seats"]
        ]
        for cell in page.locator("#result :is(th, td)").all():
            assert cell.evaluate(IS_IN_VIEW) and cell.bounding_box()["height"] < 45  # two lines at most


def can_place(game):
    return game.round > 5 and game.seat == 0 and any(move.verb == "terrace" for move in game.legal())


def test_the_square_the_hand_and_ones_own_board_show_together_at_every_size(tmp_path):
    game = game_at(can_place, 4)
    save(tmp_path, game, ["Ana", *["balanced"] * 3], [0], 3)
    with touching(tmp_path) as page:
        page.wait_for_selector("#lesson")
        for width, height in (PHONE, TABLET, (1024, 768), (1280, 800), (1920, 1080)):
            page.set_viewport_size({"width": width, "height": height})
            wanted = ["#lens", "#own .income", "#own .rows", "#hand", "#prompt"] + ["#story .news"] * (width > 390)
            assert [selector for selector in wanted if not is_in_view(page, selector)] == [], width
            assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_small_cell_is_enlarged_first_and_scores_what_it_shows(tmp_path):
    game = game_at(can_place, 4)
    saved = save(tmp_path, game, ["Ana", *["balanced"] * 3], [0], 3)
    with touching(tmp_path, size=PHONE) as page:
        finger = Finger(page)
        cell = ".target.lit:has(.price)"
        place = finger.place_of(cell)
        shown = page.locator(cell).first.locator("text").all_text_contents()
        finger.tap(*place)
        page.wait_for_selector(".enlarged")
        assert page.locator(cell).first.bounding_box()["width"] > 32 and moves_in(saved) == game.record["moves"]
        finger.tap(*finger.place_of(cell))
        page.wait_for_selector('#screen[data-stamp="1"]')
    before = game.view()
    game.step(moves_in(saved)[-1])
    assert shown == [f"+{game.view(0).me.points - before.me.points}", str(before.budget - game.view(0).budget)]


def test_each_person_gets_the_lessons_and_is_told_every_rivals_turn(tmp_path):
    save(tmp_path, game_at(is_at(2, "draw"), 4), ["Ana", "Bea", "balanced", "balanced"], [0, 1], 3)
    with touching(tmp_path, size=PHONE) as page:
        for name in ("Ana", "Bea"):
            press(page, "#reveal")
            assert page.get_attribute("#lesson", "data-lesson") == "aim" and name in page.inner_text("#prompt")
            assert page.locator("#news .turn:visible").count() == 3
            while page.wait_for_selector("#reveal, #dock [data-move]").get_attribute("data-move"):
                prompt = page.query_selector("#prompt")
                press(page, "#dock [data-move]")
                prompt.wait_for_element_state("hidden")
                if name == "Bea":
                    break


def test_the_lobby_has_the_rules_and_a_gentle_rival(tmp_path):
    with hosted(table_in(tmp_path)) as address, browser_page(*PHONE, has_touch=True) as page:
        page.goto(address)
        page.select_option("#count", "4")
        assert [select.input_value() for select in page.locator(".chair select").all()] == ["", *["balanced"] * 3]
        press(page, "#rules")
        assert "when 15 restaurants are open" in page.inner_text("dialog[open]")
        last_lines = page.locator("dialog p").last.inner_text()
        printed = pages(io.BytesIO(page.pdf()))
        assert "Flag shape" in " ".join(printed) and last_lines[-20:] in printed[-1] and len(printed) > 1
