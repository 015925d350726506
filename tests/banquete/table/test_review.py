"""The review of a finished game, and second tries."""

import re
import shutil

import pytest

import banquete as bq
from analysis.advice.adviser import Chance, Mistake
from banquete._table.routes import make_app
from sims.engine.scene import moves_of
from tests.banquete.table.serving import browser_page, hosted, lost_game, moves_in, press, save, table_in

JUDGED = '#verdict:not([data-outcome=""], [data-outcome="awaited"])'


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    """A lost game and its mistakes, found with no limit on the time."""
    folder = tmp_path_factory.mktemp("games")
    game = lost_game(folder)
    table = table_in(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("banquete._table.advice._SECONDS", 1e6)
        shown = make_app(table).test_client().get("/api/games/game/review").json
    return folder / "game.json", game, table.store.get("game").mistakes, shown


@pytest.fixture
def table(reviewed, tmp_path, monkeypatch):
    monkeypatch.setattr("banquete._table.advice._SECONDS", 1e6)
    shutil.copy(reviewed[0], tmp_path)
    table = table_in(tmp_path)
    table.store.get("game").mistakes = reviewed[2]
    return table


def test_a_game_that_was_lost_early_has_graded_lessons_from_all_of_it(reviewed):
    _, game, mistakes, shown = reviewed
    rounds = [lesson["round"] for lesson in shown["mistakes"]]
    assert len(set(rounds)) == len(rounds) >= 5 and min(rounds) <= 4 and max(rounds) > 2 * game.round / 3
    assert len({mistake.grade for mistake in mistakes}) > 1
    least = {(False, "blunder"): 0.1, (False, "mistake"): 0.04, (False, "inaccuracy"): 0.005}
    least |= {(True, "mistake"): 4, (True, "inaccuracy"): 0.3}
    for mistake, lesson in zip(mistakes, shown["mistakes"]):
        loss = mistake.points_lost if mistake.by_points else mistake.loss
        assert loss.low > least[mistake.by_points, mistake.grade]
        assert ("all but settled" in lesson["loss"]) == mistake.by_points
        assert lesson["reasons"] or any(row["is_gain"] for row in lesson["contrasts"])


def test_a_second_try_is_judged_against_the_move_of_the_game(reviewed, table):
    _, game, _, shown = reviewed
    client = make_app(table).test_client()
    lesson = next(lesson for lesson in shown["mistakes"] if lesson["grade"] != "inaccuracy")
    played, better = (lesson["lines"][kind][0]["move"] for kind in ("played", "better"))

    def outcome(name, move):
        retry = client.post(f"/api/games/{name}/after/{lesson['moves']}", json={}).json["name"]
        assert client.get(f"/api/games/{retry}/verdict").status_code == 400
        client.post(f"/api/games/{retry}/move?seat=0", json={"stamp": 0, "move": move})
        assert bq.replay(table.store.folder / "retries" / f"{retry}.json").record["moves"][-1].startswith(move)
        return client.get(f"/api/games/{retry}/verdict").json["outcome"]

    mended = bq.Game.from_record(game.record, lesson["moves"], seed=4)
    mended.step(better)
    while not mended.over:
        mended.step(max(mended.legal(), key=mended.view().scores("champion").get))
    save(table.store.folder, mended, ["Ana", "balanced"], [0], 4, "mended")
    assert [outcome("game", better), outcome("game", played), outcome("mended", played)] == ["better", "same", "worse"]


@pytest.mark.browser
def test_the_review_steps_through_the_game_with_the_scores_that_were_seen_in_play(reviewed, table):
    _, game, _, shown = reviewed

    def assert_is_at(moves):
        page.wait_for_url(f"**/review/{moves}")
        seats = bq.Game.from_record(game.record, moves).view().seats
        assert page.locator("#standings b").all_inner_texts() == [str(seat.points) for seat in seats]
        assert page.locator(".tile").count() == sum(len(seat.tiles) for seat in seats)
        assert "as they were seen in play" in page.inner_text("#dock")

    with hosted(table) as address, browser_page(820, 1180, has_touch=True) as page:
        page.goto(f"{address}#game/game")
        press(page, "#ask-review")
        assert_is_at(shown["mistakes"][0]["moves"])
        for control, moves in (("#first_move", 0), ("#next_move", 1), ("#next_move", 2), ("#previous_move", 1)):
            page.tap(control)
            assert_is_at(moves)
        for lesson in [lesson for lesson in shown["mistakes"] if lesson["moves"] > 1]:
            page.tap("#next-lesson")
            assert_is_at(lesson["moves"])
            assert lesson["grade"].title() in page.inner_text("#prompt")
            for kind, verdict in (("played", "bad"), ("better", "good")):
                move = lesson["lines"][kind][0]
                assert page.locator(f".sign.{verdict}").count() == bool(move["cell"])
                if move["verb"] in ("draw", "discard") and move["card"]:
                    assert page.get_attribute(f".marked.{verdict}", "data-resource") == move["card"]
        page.tap("#chances > svg", position={"x": 120, "y": 40})
        page.wait_for_url(lambda url: not url.endswith(f"/{lesson['moves']}"))
        assert_is_at(page.evaluate("game.past.moves"))
        page.keyboard.press("End")
        totals = page.wait_for_selector("#result .total").inner_text()
        assert re.findall(r"-?\d+", totals) == [str(seat["total"]) for seat in game.result["seats"]]


@pytest.mark.browser
def test_a_lesson_tells_the_points_where_both_cells_win_a_pigeon_and_plays_the_better_turn_out(tmp_path):
    def pigeon_moves(game):
        """Gives the points of each move that wins a pigeon."""
        found = {}
        cells = game.rules.square(4).pigeons
        for move in [move for move in game.legal() if move.cell and cells[move.cell[::-1]]]:
            after = game.copy()
            after.step(move)
            if after.view(game.seat).me.pigeons_drawn > game.view().me.pigeons_drawn:
                found[move] = after.view(game.seat).me.points - game.view().me.points
        return found

    def with_the_poorer_pigeon(seed):
        """Plays a game that takes the poorer of two pigeon cells, if it ever has that choice."""
        game = bq.Game(4, "banquete", seed)
        choice = None
        while not game.over:
            move = max(game.legal(), key=game.view().scores("balanced").get)
            points = pigeon_moves(game) if move.verb == "terrace" and not choice else {}
            if len(set(points.values())) > 1 and min(points.values()) > 0:
                choice = (seed, game, len(game.record["moves"]), points)
                move = min(points, key=points.get)
            game.step(move)
        return choice

    seed, game, number, points = next(filter(None, map(with_the_poorer_pigeon, range(20))))
    save(tmp_path, game, ["Ana", "Bea", "Cy", "Di"], [0, 1, 2, 3], seed)
    table = table_in(tmp_path)
    told = table.store.get("game").story[number]
    better = max(points, key=points.get)
    loss = Chance(0.2, 0.1, 0.3, 300)
    mistake = Mistake(number, told.before, told.code, moves_of(told.before)[better], loss, loss, False, "mistake")
    table.store.get("game").mistakes = [mistake]
    with hosted(table) as address, browser_page(390, 844, has_touch=True) as page:
        page.goto(f"{address}#game/game/review")
        gap = points[better] - points[told.move]
        said = "a point more" if gap == 1 else f"{gap} more points"
        assert f"scores {said} ({points[better]} against {points[told.move]})" in page.inner_text(".judged.good")
        tiles = page.locator(".tile").count()
        ahead = page.locator('#contrasts tr:has-text("Points") td').last.inner_text()
        press(page, "#watch-better")
        page.wait_for_selector('.tile[data-at="{},{}"]'.format(*better.cell))
        page.wait_for_selector("#line li:last-child.done")
        assert page.locator(".tile").count() > tiles and page.inner_text("#own strong") == ahead


@pytest.mark.browser
def test_a_second_try_is_judged_at_once_and_is_listed_and_the_review_stays(reviewed, table):
    lesson = next(lesson for lesson in reviewed[3]["mistakes"] if lesson["lines"]["better"][0]["verb"] == "draw")
    original = table.store.folder / "game.json"
    saved = original.read_bytes()
    place = f"#game/game/review/{lesson['moves']}"
    with hosted(table) as address, browser_page(820, 1180, has_touch=True) as page:
        page.goto(address + place)
        press(page, "#try-again")
        for kind, words in (("better", "Better than in the game"), ("played", "move that you made")):
            move = lesson["lines"][kind][0]["move"]
            press(page, f'[data-move="{move}"]')
            assert words in page.wait_for_selector(JUDGED).inner_text()
            press(page, "#undo")
            page.wait_for_selector("#undo:disabled")
        page.go_back()
        assert page.wait_for_selector(".judged") and page.url.endswith(place)
        page.goto(address)
        press(page, '.saved a:has-text("A second try")')
        press(page, "#to-review")
        assert page.wait_for_selector(".judged") and page.url.endswith(place)
        undo = page.request.post(f"{address}api/games/game/undo", data={"stamp": 0})
    (retry,) = (table.store.folder / "retries").glob("*.json")
    assert undo.status == 400 and original.read_bytes() == saved
    assert moves_in(retry) == moves_in(original)[: lesson["moves"]]
