import json
import re
import shlex

import pytest

import banquete as bq
from analysis.playtests.reading import read_playtests
from banquete import cli
from sims.runs.layout import TABLES
from tests.helpers import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


def test_the_example_player_is_short_and_plays_well(tmp_path):
    source = blocks(ROOT / "docs/players.md", "python")[0]
    assert len(source.splitlines()) < 15
    (tmp_path / "mine.py").write_text(source)
    run = bq.simulate([f"{tmp_path / 'mine.py'}:collector", "random"], 20, jobs=1)
    assert run.seats.query("player == 'collector'").win.mean() > 0.9


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_parse_rulesets_load_and_links_lead_somewhere(page, tmp_path):
    for line in "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
        if line.startswith("banquete "):
            cli.app.parse_args(shlex.split(line, comments=True)[1:])
    for text in blocks(page, "toml"):
        if 'extends = "banquete"' in text and ".csv" not in text:
            (tmp_path / "variant.toml").write_text(text, encoding="utf-8")
            assert bq.rules(tmp_path / "variant.toml").as_data() | {"name": "banquete"} != bq.rules().as_data()
    for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_the_reference_names_every_public_function_and_column(small_run):
    text = (ROOT / "docs/reference.md").read_text(encoding="utf-8") + (ROOT / "docs/runs.md").read_text(
        encoding="utf-8"
    )
    names = {*bq.__all__, *(column for table in TABLES for column in small_run.table(table))}
    assert names - set(re.findall(r"\w+", text)) == set()


def test_the_examples_of_the_game_in_python_run(capsys):
    names = {}
    for source in blocks(ROOT / "docs/game.md", "python"):
        exec(source, names)
    assert "final scores" in capsys.readouterr().out and names["moves"].game.nunique() == 200
    assert names["table"].unwrapped.game.over
    page = (ROOT / "docs/game.md").read_text(encoding="utf-8")
    assert all(f"`{column}`" in page for column in names["moves"])


def test_the_examples_of_positions_and_playtests_are_read(tmp_path):
    position = json.loads(blocks(ROOT / "docs/records.md", "json")[1])
    assert "draw deck" in bq.Game.from_position(position).legal()
    for text in [*blocks(ROOT / "docs/playtests.md", "csv"), (ROOT / "examples/playtests.csv").read_text()]:
        (tmp_path / "games.csv").write_text(text)
        assert read_playtests(tmp_path / "games.csv", bq.rules("published")).playtests.results


def test_the_planner_plays_well(tmp_path):
    (tmp_path / "mine.py").write_text(blocks(ROOT / "docs/players.md", "python")[1])
    run = bq.simulate([f"{tmp_path / 'mine.py'}:planner", "random"], 4, jobs=1)
    assert run.seats.query("player == 'planner'").win.mean() == 1


def test_the_examples_of_a_vectorised_player_run(tmp_path):
    names = {}
    for source in blocks(ROOT / "docs/vectorised.md", "python"):
        exec(source, names)
    (tmp_path / "tuned.toml").write_text(blocks(ROOT / "docs/vectorised.md", "toml")[0])
    run = bq.simulate({"mine": names["collector"].using(tmp_path / "tuned.toml"), "random": "random"}, 20, jobs=1)
    assert run.seats.query("player == 'mine'").win.mean() > 0.9
