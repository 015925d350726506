import csv
import html
import shutil

import openpyxl
import pytest
from matplotlib.figure import Figure

import banquete as bq
from tests.helpers import HOSTILE_NAMES, pages


@pytest.fixture(scope="module")
def hostile_run():
    players = dict(zip([*HOSTILE_NAMES, "</script>"], ["balanced", "rusher", "gourmet"]))
    return bq.simulate(players, 120, set={"name": HOSTILE_NAMES[0]}, jobs=1)


def test_names_stay_text_in_the_pdf_and_its_charts(hostile_run):
    report = bq.report(hostile_run)
    text, chart = pages(report.pdf), report.charts["player_win_share"].saved("svg").decode()
    assert HOSTILE_NAMES[0] in text[0]
    for name in HOSTILE_NAMES:
        assert name in " ".join(text[1:]) and f">{name}<" in html.unescape(chart)
    assert "<b>" not in report.chapters["strategies"]._repr_html_()


def test_the_report_has_its_chapters_and_says_how_to_reproduce_it(small_study):
    text = pages(small_study.pdf)
    for title in ("Ways to win", "Seats", "Objectives", "Majorities", "End conditions", "Tension", "Trust"):
        assert title in text[0]
    assert "interval" not in text[0] and "--depth full" in text[0]
    assert "banquete study --rules published --games 1200 --seed 1" in text[-1]


def test_every_chart_draws_on_a_given_axes(small_study):
    assert len(small_study.charts) > 20
    for name in small_study.charts:
        figure = Figure()
        ax = figure.add_subplot()
        assert small_study.plot(name, ax) is figure and ax.has_data() and ax.get_title("left")


def test_exported_text_never_becomes_a_formula():
    run = bq.simulate({"=1+1": "balanced", "@SUM(A1)": "random"}, 4, jobs=1)
    bq.export(run)
    with (run.path / "export" / "seats.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert {row["player"] for row in rows} == {"'=1+1", "'@SUM(A1)"}
    assert [int(row["objectives"]) for row in rows] == run.seats.objectives.tolist()
    book = openpyxl.load_workbook(*bq.export(run, format="xlsx"))
    assert book["seats"]["C2"].value == "=1+1" and book["findings"].max_row > 10
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {"s", "n", "b"}


@pytest.mark.browser
def test_the_replay_page_in_a_browser(hostile_run, tmp_path):
    from playwright.sync_api import sync_playwright

    replay = bq.replay(hostile_run, 0, html=tmp_path / "game.html")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        errors, requests = [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "game.html").as_uri())
        assert page.inner_text("h1") == f"A game of {HOSTILE_NAMES[0]}"
        assert all(name in page.inner_text("#seats") for name in hostile_run.players)
        for key, shown in [("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1), ("ArrowDown", 3), ("ArrowUp", 0)]:
            page.keyboard.press(key)
            assert page.inner_text("#count") == f"{shown} / {len(replay.steps)}"
        page.keyboard.press("End")
        shares = [f" {round(100 * win)}%" for win in hostile_run.seats.query("game == 0").win]
        assert page.locator("#chances .shares > span > span:last-child").all_inner_texts() == shares
        assert page.locator(".tile").count() == len(hostile_run.terraces.query("game == 0"))
        assert page.locator(".restaurant").count() == len(hostile_run.restaurants.query("game == 0"))
        assert page.locator("#seats strong").all_inner_texts() == [
            str(seat["total"]) for seat in replay.result["seats"]
        ]
        view = hostile_run.game(0).view(1)
        assert page.locator("#market .card").count() == len(view.market)
        assert page.locator(".seat").nth(1).locator(".resource").count() == len(view.hand)
        assert page.locator(".seat").nth(1).locator(".taken").count() == sum(view.me.taken.values())
        assert page.locator(".income").nth(1).inner_text() == f"Income {view.me.income}"
        for number, terraces in hostile_run.restaurants.query("game == 0")[["number", "terraces"]].to_numpy():
            assert page.locator(f'.tile[data-number="{number}"]').count() == terraces
        counts = hostile_run.majorities.query("game == 0")["count"]
        assert sorted(map(int, page.locator("#majorities td").all_inner_texts())) == sorted(counts)
        assert (errors, len(requests), page.locator("b").count()) == ([], 1, 0)
