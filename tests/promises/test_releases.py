"""The two promises: programs written for a release keep working, and what it stored still opens."""

import json
import shutil
import tarfile
from pathlib import Path

import pytest

import banquete as bq
from tests.helpers import assert_same_tables
from tests.promises.recording import RELEASES, WORK, flags, offered, signatures

OBJECTS = {
    "run": "games seats objectives majorities restaurants rounds pigeons terraces "
    "table path manifest ruleset players seed",
    "chapter": "title findings highlights tables charts plot",
    "report": "path pdf run chapters findings tables charts plot",
    "findings": "of problems to_frame",
    "finding": "id question text estimate low high games verdict more_games tolerance basis span",
    "replay": "record legal result steps plot",
    "advice": "table plot",
    "ruleset": "name rules players board resources pigeons restaurants rows objectives majority_cards as_data",
}
CORRECTED = {
    "objective_fair_price",  # it was worked out from a slope; now a card has one only if it was played at that price
    "is_tip",  # a column that marked untested advice
}
WIDENED = {"objective_worth_in_wins", "ban_cost_in_wins"}  # they now allow for deals that might have changed hands
VIEW = (
    "seat round phase actions_left budget rules hand pigeons objectives common_objectives market discards supply "
    "majority_card restaurants seats me scores rng"
)


@pytest.fixture(scope="module", params=sorted(path.name for path in RELEASES.iterdir()))
def release(request):
    return RELEASES / request.param


@pytest.fixture
def stored(release, tmp_path, monkeypatch):
    """The release's folders, in the current one; and what it found in them."""
    with tarfile.open(release / "stored.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Python 3.11.3 and earlier have none
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    return json.loads(Path("results.json").read_text())


def shards():
    return {path: path.read_bytes() for path in Path().rglob("*.parquet")}


def assert_still_offered(result, released, same_games=True):
    """Ids keep their figures. Verdicts may be corrected, and so were those in `CORRECTED`."""
    now = json.loads(json.dumps(offered(result)))
    for name, columns in released["tables"].items():
        assert name in CORRECTED or set(columns) - CORRECTED <= set(now["tables"][name]), name
    assert set(released.get("charts", ())) <= set(now.get("charts", ()))
    for key, figures in released.get("findings", {}).items():
        measure = key.partition("/")[0]
        if measure not in CORRECTED and not measure.startswith("left_") and same_games:
            compared = 1 if measure == "rating" or figures[1] == figures[2] else 4  # these intervals were too narrow
            if measure in WIDENED and compared > 1:
                assert now["findings"][key][1] <= figures[1] and figures[2] <= now["findings"][key][2], key
                compared = 1
            assert now["findings"][key][:compared] == pytest.approx(figures[:compared], abs=1e-6), key


def test_names_arguments_and_flags(release):
    surface = json.loads((release / "surface.json").read_text())
    assert all(name in bq.__all__ and hasattr(bq, name) for name in surface["names"])
    assert set(surface["players"]) <= set(bq.players())
    for name, old in surface["signatures"].items():
        now = signatures()[name]
        in_order = [each for each in old if each[1] != "KEYWORD_ONLY"]
        assert now[: len(in_order)] == in_order and all(each in now for each in old), name
        assert all("_empty" not in each[2] for each in now if each not in old), f"{name} has a new required argument"
    for name, old in surface["flags"].items():
        assert old.items() <= flags()[name].items(), name


def test_the_objects_keep_their_attributes(small_study):
    replay = bq.replay(small_study.run, 0)
    objects = {
        "run": small_study.run,
        "chapter": bq.seats(small_study.run),
        "report": small_study,
        "findings": small_study.findings,
        "finding": small_study.findings[0],
        "replay": replay,
        "advice": bq.advise(replay.record | {"moves": []}, rollouts=30),
        "ruleset": bq.rules(),
    }
    assert [
        (kind, name) for kind in OBJECTS for name in OBJECTS[kind].split() if not hasattr(objects[kind], name)
    ] == []

    def player(view, moves):
        assert all(hasattr(view, name) for name in VIEW.split())
        assert all(hasattr(moves[0], name) for name in ("verb", "card", "restaurant", "cell"))
        return moves[0]

    assert len(bq.simulate([player, "random"], 1, set={"rules.max_rounds": 2}, jobs=1)) == 1


@pytest.mark.parametrize("name", [pytest.param(name, marks=[pytest.mark.slow] * (name == "study")) for name in WORK])
def test_the_same_call_finds_its_stored_games_and_gives_the_same_figures(stored, name):
    before = shards()
    plays_more = name in ("study", "balance")  # experiments that the release lacked
    assert_still_offered(WORK[name](), stored[name], same_games=not plays_more)
    assert before.items() <= shards().items() if plays_more else before == shards()


def test_a_stored_study_is_reported_whole(stored):
    assert_still_offered(bq.report("study"), stored["study"])


@pytest.mark.parametrize("name", ["run", "searched", "comparison", "sweep"])
def test_stored_games_are_finished_and_extended_to_those_played_today(stored, name, monkeypatch):
    folder = WORK[name]().path.resolve()
    runs = [path.parent for path in folder.rglob("manifest.json")]
    games = len(bq.load(runs[0]))
    shutil.copytree(runs[0], "whole")
    shutil.rmtree(runs[0] / "receipts")
    WORK[name]()
    assert_same_tables(runs[0], "whole")
    if name != "searched":  # its folder is named after its number of games
        WORK[name](games + 6)
        assert [len(bq.load(run)) for run in runs] == [games + 6] * len(runs)
        for table in ("seats", "rounds"):
            assert bq.load(runs[0]).table(table, range(games)).equals(bq.load("whole").table(table))


def test_a_stored_game_is_replayed_with_its_reasons(stored):
    assert any(step.reasons for step in bq.replay("run", 0).steps)
