"""What a newcomer is told at the table."""

import pytest

import banquete as bq
from analysis.advice.progress import lacking, progress
from banquete._table.lessons import lessons_of
from banquete._table.turn import turn_of
from banquete._table.words import TableWords
from sims.engine.position import Setup
from tests.banquete.table.serving import Guest, browser_page, hosted, press, saved_game, served, table_in
from tests.helpers import ROOT


@pytest.mark.parametrize("rules", ["banquete", ROOT / "examples/street_food/street_food.toml"])
def test_progress_and_what_is_lacking_agree_with_the_legal_moves(rules):
    game, claims = bq.Game(3, rules, seed=2), 0
    while not game.over:
        view, legal = game.view(), game.legal()
        if view.phase == "action":
            seen = view.objectives + view.common_objectives
            met = {name for name in seen if progress(game._position, game.seat, name).is_met}
            assert met == {move.card for move in legal if move.verb == "claim"}
            claims += len(met)
            spends = turn_of(game._position, [], [], TableWords("en", game.rules))["spends"]
            for kind in {move.card for move in legal if move.verb == "open"}:
                assert bool(lacking(game._position, game.seat, kind)) == (kind in spends)
        game.step(max(legal, key=view.scores("objectives").get))
    assert claims > 3


def test_a_lesson_tells_this_variants_own_rules():
    rules = bq.rules(set={"rules.hand_limit": 9, "rules.objective_penalty": 0, "players.2.end_restaurants": 6})
    lessons = lessons_of(Setup.of(rules, 2), TableWords("en", rules))
    assert "holds 9 cards" in lessons["discard"]["text"] and "costs you nothing" in lessons["objectives"]["text"]
    assert "when 6 restaurants are open" in lessons["end"]["text"]


def test_a_first_game_leaves_no_lesson_out(tmp_path):
    """Ana never builds, and is shown one new lesson at each decision."""
    guest = Guest(table_in(tmp_path), ("Ana", "balanced"))
    every = set(guest.client.get(f"{guest.path}?kit").json["kit"]["lessons"])
    taught = set()
    while taught != every:
        state = guest.look().json
        assert "result" not in state
        if "turn" in state:
            taught.update([lesson for lesson in state["lessons"] if lesson not in taught][:1])
            guest.send("move", move=state["turn"]["offers"][0]["move"])
        else:
            guest.send("advance", whole_turn=True)
    assert "pigeons" in taught


def test_the_end_is_announced_before_it_comes(tmp_path):
    guest, warnings = Guest(table_in(tmp_path, **{"players.2.end_restaurants": 4}), ("Ana", "balanced")), {}
    while "result" not in (state := guest.look().json):
        warnings.setdefault(state["table"]["centre"]["opened"], state["warning"])
        guest.go_on()
    assert warnings[0] == warnings[1] == "" and "2 more restaurants" in warnings[2] and "next restaurant" in warnings[3]


@pytest.mark.browser
def test_a_first_game_explains_itself_by_touch_and_can_be_skipped(tmp_path):
    saved_game(tmp_path, until=lambda game: (game.round, game.seat, game.view().phase) == (1, 0, "action"))
    with hosted(table_in(tmp_path)) as address, browser_page(820, 1180, has_touch=True) as page:
        page.goto(f"{address}#game/game")
        assert "most points win" in page.inner_text("#lesson") and "keeps an objective" in page.inner_text(
            "#story .news"
        )
        assert "restaurant of your own" in page.inner_text('[data-barred="build"]')
        press(page, "#got-it")
        assert page.get_attribute("#lesson", "data-lesson") == "actions"
        page.tap("#legend > span >> nth=1")
        assert "wins a pigeon card" in page.inner_text("#meaning")
        press(page, "#menu")
        press(page, "#ask")
        press(page, '[data-move="draw deck"]')
        assert "A blind card" in page.inner_text("#meaning") and page.get_attribute("#screen", "data-stamp") == "0"
        page.keyboard.press("Escape")
        press(page, "#skip")
        page.reload()
        page.wait_for_selector("#dock [data-move]")
        assert page.locator("#lesson").count() == 0


@pytest.mark.browser
def test_the_lobby_offers_every_ruleset_and_a_saved_game_keeps_its_own(tmp_path):
    for name, limit in (("priced", 5), ("balanced", 6)):
        (tmp_path / f"{name}.toml").write_text(f'extends = "banquete"\nrules.hand_limit = {limit}')
    named = ["--rules", tmp_path / "priced.toml", "--rules", tmp_path / "balanced.toml"]
    with served(tmp_path / "games", *named) as address, browser_page() as page:
        page.goto(address)
        page.select_option("#ruleset", label="balanced.toml")
        offered = page.locator("#ruleset option").all_inner_texts()
        page.click("#start")
        page.wait_for_selector("#dock [data-move]")
    assert offered == ["priced.toml", "balanced.toml", "banquete", "published"]
    assert bq.Game.from_record(next((tmp_path / "games").glob("*.json"))).rules.rules.hand_limit == 6
