"""Any callable plays alike in every process, and a changed one never inherits old games."""

import functools
import importlib
import random
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import banquete as bq
from tests.helpers import FIXTURES, assert_same_tables

SHORT = {"set": {"rules.max_rounds": 2}}
TWO_SHARDS = 220


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIXTURES / "inputs/players", tmp_path / "my players")


def same_in_workers(player):
    here, there = (bq.simulate({"mine": player, "random": "random"}, TWO_SHARDS, jobs=n, **SHORT) for n in (1, 2))
    assert_same_tables(here.path, there.path)
    return there


class Bot:
    def __init__(self, place=0):
        self.place = place

    def __call__(self, view, moves):
        return moves[self.place % len(moves)]


def test_caches_late_imports_partials_and_shared_generators_play_alike_in_workers(folder):
    def shaky(view, moves, skip):
        return moves[(skip + random.randrange(9) + np.random.randint(9)) % len(moves)]

    players = [f"{folder}/cached.py:play", f"{folder}/late_import.py:play", functools.partial(shaky, skip=1)]
    here, there = (bq.simulate(players, TWO_SHARDS, jobs=jobs, **SHORT) for jobs in (1, 2))
    assert_same_tables(here.path, there.path)
    assert list(there.players) == ["play", "play (2)", "shaky"]


@pytest.mark.slow
def test_a_reloaded_helper_reaches_the_workers(folder, monkeypatch):
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    chooser = importlib.import_module("chooser")
    try:
        before = same_in_workers(lambda view, moves: chooser.choose(moves))
        (folder / "chooser.py").write_text("def choose(moves):\n    return moves[-1]\n")
        importlib.reload(chooser)
        after = same_in_workers(lambda view, moves: chooser.choose(moves))
    finally:
        del sys.modules["chooser"]
    assert before.game(0).record["moves"] != after.game(0).record["moves"]


def test_a_player_whose_data_has_changed_is_refused_its_old_games(folder, tmp_path):
    def run(games):
        return bq.simulate([f"{folder}/reads_a_file.py:play", "random"], games, out=tmp_path / "run", jobs=1, **SHORT)

    assert len(run(4)) == len(run(4)) == 4
    (folder / "sign.txt").write_text("1")
    for games in (4, 8):
        with pytest.raises(bq.InputError, match="'play'"):
            run(games)
    (folder / "sign.txt").write_text("-1")
    assert len(run(8)) == 8


def test_a_generator_of_players_gives_each_a_seat():
    run = bq.simulate((Bot(place) for place in range(4)), 4, jobs=1, **SHORT)
    named = bq.simulate(dict(zip(run.players, map(Bot, range(4)))), 4, jobs=1, **SHORT)
    assert len(set(run.players)) == 4
    assert_same_tables(run.path, named.path)


def test_a_player_that_cannot_be_sent_to_workers_plays_here(caplog):
    places = (0 for _ in iter(int, 1))
    run = bq.simulate({"a": lambda view, moves: moves[next(places)], "b": "random"}, TWO_SHARDS, jobs=2, **SHORT)
    assert_same_tables(run.path, bq.simulate({"a": Bot(), "b": "random"}, TWO_SHARDS, jobs=1, **SHORT).path)
    assert "played in this process" in caplog.text


def test_nothing_that_a_player_is_given_affects_anything_else():
    def vandal(view, moves):
        choice = moves[0]
        view.rules.resources.clear(), view.rules.restaurants.clear(), moves.clear()
        with pytest.raises(AttributeError):
            choice.verb = "nothing"
        return choice

    def polite(view, moves):
        assert view.rules.resources["potato"] == 8
        return moves[0]

    one, other = (bq.simulate({"a": first, "b": polite}, 2, jobs=1, **SHORT) for first in (vandal, polite))
    assert_same_tables(one.path, other.path)
    assert one.ruleset.resources == bq.rules().resources != {}


def spinner(view, moves):
    while True:
        pass


@pytest.mark.parametrize(("player", "jobs"), [(spinner, 2), (lambda view, moves: time.sleep(999), 1)])
def test_a_player_that_never_returns_is_named(monkeypatch, player, jobs):
    monkeypatch.setenv("BANQUETE_MOVE_SECONDS", "0.2")
    with pytest.raises(bq.InputError, match=r"player 'slow', game \d+, move \d+: gave no answer within the time limit"):
        bq.simulate({"slow": player, "random": "random"}, TWO_SHARDS, jobs=jobs)


@pytest.mark.parametrize("player", [spinner, lambda view, moves: time.sleep(999)])
def test_the_time_limit_holds_off_the_main_thread(monkeypatch, player):
    monkeypatch.setenv("BANQUETE_MOVE_SECONDS", "0.2")
    with ThreadPoolExecutor(1) as thread, pytest.raises(bq.InputError, match="gave no answer within the time limit"):
        thread.submit(bq.simulate, {"slow": player, "random": "random"}, 1, jobs=1).result()


def test_the_time_limit_holds_where_there_is_no_timer_signal(monkeypatch):
    monkeypatch.setenv("BANQUETE_MOVE_SECONDS", "0.2")
    monkeypatch.delattr("signal.setitimer")
    assert len(bq.simulate({"first": lambda view, moves: moves[0], "random": "random"}, 2, jobs=1, **SHORT)) == 2
    with pytest.raises(bq.InputError, match="gave no answer within the time limit"):
        bq.simulate({"slow": lambda view, moves: time.sleep(999), "random": "random"}, 1, jobs=1)


def test_parameters_reach_a_function_a_class_and_a_style(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def play(view, moves, place=0):\n    return moves[place]\n\n"
        "class Bot:\n    def __init__(self, place):\n        self.place = place\n"
        "    def __call__(self, view, moves):\n        return moves[self.place]\n"
    )
    (tmp_path / "keen.toml").write_text('extends = "balanced"\n[weights]\npigeon = 40\n')
    typed = f"{tmp_path}/mine.py:play(place=-1),{tmp_path}/mine.py:Bot(place=-1),balanced(pigeon=40)"
    run = bq.simulate(typed, 9, jobs=1)
    assert list(run.players) == ["play(place=-1)", "Bot(place=-1)", "balanced(pigeon=40)"]
    same = dict(zip(run.players, [Bot(-1), Bot(-1), tmp_path / "keen.toml"]))
    assert_same_tables(run.path, bq.simulate(same, 9, jobs=1).path)
    for wrong, cause in [("balanced(pigon=4)", "did you mean 'pigeon'"), (f"{tmp_path}/mine.py:play(x=1)", "'x'")]:
        with pytest.raises(bq.InputError, match=cause):
            bq.simulate([wrong, "random"], 1)
