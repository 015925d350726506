import json
import shutil

import pandas as pd
import pytest

import banquete as bq
from sims.runs.layout import TABLES
from sims.runs.plan import Intervention
from tests.helpers import FIXTURES, assert_same_tables, dealt

PLAYERS = ["balanced", "random", "random"]


def test_jobs_change_no_game():
    assert_same_tables(*(bq.simulate(PLAYERS, 5100, jobs=jobs).path for jobs in (1, 2)))


def test_a_longer_run_starts_with_the_shorter_and_extending_gives_the_same(tmp_path):
    short, long = bq.simulate(PLAYERS, 100, out=tmp_path, jobs=1), bq.simulate(PLAYERS, 1000, jobs=1)
    for table in TABLES:
        pd.testing.assert_frame_equal(short.table(table), long.table(table).query("game < 100"))
    assert_same_tables(bq.simulate(PLAYERS, 1000, out=tmp_path, jobs=1).path, long.path)
    assert len(bq.simulate(PLAYERS, 10, out=tmp_path)) == 1000


@pytest.mark.parametrize(
    ("players", "games"), [("random,random,random", 1), ("random,rusher,random,rusher", 2), (PLAYERS, 3)]
)
def test_a_rotation_that_repeats_a_lineup_is_not_played_twice(players, games):
    run = bq.simulate(players, 12, jobs=1)
    assert run.games.deal.tolist() == [game // games for game in range(12)]
    assert (
        run.seats.groupby(["player", "seat"], observed=True).size().groupby("player", observed=True).nunique().max()
        == 1
    )


@pytest.mark.slow
def test_no_two_deals_are_the_same_and_rules_leave_the_shuffles_alone():
    def decks(position):
        return position.game.resources.cards.data.tobytes(), position.game.objectives.cards.data.tobytes()

    assert len({decks(dealt(deal=deal))[0] for deal in range(1000)}) == 1000
    assert decks(dealt("banquete", 4, 7)) == decks(dealt("published", 2, 7, **{"rules.hand_limit": 9}))

    def order(position, size):
        return [position.setup.names.objectives[card] for card in position.game.objectives.cards.data[:size]]

    fewer = order(dealt(deal=7, **{"objectives.lamps": False}), 23)
    assert [name for name in order(dealt(deal=7), 24) if name != "lamps"] == fewer


def test_a_forced_objective_is_the_only_choice_and_moves_no_resource():
    plain, forced = dealt(deal=3), dealt(deal=3, intervention=Intervention(objective="lamps"))
    assert [forced.text(move) for move in forced.legal()] == ["keep lamps"]
    assert list(forced.game.resources.cards) == list(plain.game.resources.cards)


def test_with_lots_each_rival_must_keep_another_objective_in_six_deals_of_seven():
    choices = []
    for deal in range(14):
        position, offers = dealt(deal=deal, intervention=Intervention(objective="lamps", lots=True)), []
        for _ in range(4):
            offers.append([position.text(move) for move in position.legal()])
            position.step(position.legal()[0])
        assert offers[deal // 12] == ["keep lamps"]
        choices.append(len({move for offer in offers for move in offer}))
    assert sorted(choices) == [4] * 12 + [7] * 2


def test_the_tables_agree_with_each_other(small_run):
    run, keys = small_run, ["game", "seat"]
    seats = run.seats.set_index(keys)

    def summed(table, values):
        return values.groupby([table.game, table.seat]).sum().reindex(seats.index, fill_value=0)

    printed = run.restaurants.restaurant.astype(str).map(lambda name: run.ruleset.restaurants[name].points)
    assert (summed(run.restaurants, printed) == seats.restaurants).all()
    assert (summed(run.objectives, run.objectives.points) == seats.objectives).all()
    assert (summed(run.majorities, run.majorities.points) == seats.majorities).all()
    assert (summed(run.pigeons, run.pigeons.drawn) == seats.pigeons_drawn).all()
    assert (summed(run.terraces, run.terraces.x * 0 + 1) == seats.tiles - seats.covered).all()
    assert (run.rounds.groupby(keys).score.last() == seats.total).all()
    assert (run.rounds.groupby("game")["round"].max() == run.games.rounds).all()
    assert len(bq.replay(run, 17).record["moves"]) == run.games.decisions[17]
    assert pd.read_parquet(run.path / "seats").player.dtype == "category"


def test_a_starting_bonus_reaches_its_seat():
    settings = {"players.2.bonus_points": [0, 500], "players.2.bonus_cards": [0, 2], "players.2.bonus_income": [0, 3]}
    second = dealt(players=2, **settings).game.seats[1]
    assert (second.hand.size, second.income) == (6, 4)
    assert bq.simulate("random,random", 20, set=settings).seats.query("seat == 1").win.mean() == 1


@pytest.mark.parametrize("other", [{"seed": 2}, {"rules": "published"}, {"players": ["rusher", "random", "random"]}])
def test_another_runs_folder_is_never_overwritten(tmp_path, other):
    bq.simulate(PLAYERS, 9, out=tmp_path)
    before = (tmp_path / "manifest.json").read_bytes()
    with pytest.raises(bq.InputError, match=f"another run, which differs in its {next(iter(other))}"):
        bq.simulate(**{"players": PLAYERS, "games": 20, "out": tmp_path} | other)
    assert (tmp_path / "manifest.json").read_bytes() == before
    assert len(bq.simulate(PLAYERS, 20, out=tmp_path)) == 20


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json"])
def test_a_folder_of_the_users_files_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(bq.InputError):
        bq.simulate(PLAYERS, 9, out=tmp_path)
    assert (tmp_path / name).read_text() == "{}"


def test_what_the_first_release_stored_opens_whole(tmp_path):
    """Never regenerate these fixtures: a new format needs a migration that reads them."""
    stored = FIXTURES / "format_1"
    run = bq.load(shutil.copytree(stored / "run", tmp_path / "run"))
    expected = json.loads((stored / "expected.json").read_text())
    assert {table: len(run.table(table)) for table in TABLES} == expected["rows"]
    assert run.seats.total.tolist() == expected["totals"]
    assert bq.report(run).findings["mean_rounds/3p"].estimate == run.games.rounds.mean()
    assert bq.replay(run, 4).record["moves"] == json.loads((stored / "record.json").read_text())["moves"]
    assert [seat["total"] for seat in bq.replay(stored / "record.json").result["seats"]] == expected["totals"][12:15]
    assert bq.rules(stored / "ruleset.toml") == run.ruleset
    assert bq.simulate([stored / "style.toml", "random"], 2).manifest["players"][0]["weights"]["pigeon"] == 4


def test_a_run_of_another_engine_opens_and_replays_but_is_not_extended(tmp_path):
    bq.simulate(PLAYERS, 9, out=tmp_path)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    (tmp_path / "manifest.json").write_text(json.dumps(manifest | {"engine": "older"}))
    assert not any(step.reasons for step in bq.replay(tmp_path, 0).steps)
    with pytest.raises(bq.InputError, match="another version of the engine"):
        bq.simulate(PLAYERS, 20, out=tmp_path)
    manifest["ruleset"]["rules"]["hand_limit"] = 2
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(bq.InputError, match="cannot be replayed"):
        bq.replay(tmp_path, 0)
