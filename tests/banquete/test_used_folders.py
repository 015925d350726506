"""A command's findings follow from the command, whatever its folder held, and stopping one loses nothing."""

import json
import random
import shutil

import pytest

import banquete as bq
from analysis.experiments import study_folder
from analysis.experiments.store import RunStore
from analysis.learning.training_folder import Training
from sims import behaviour
from sims.players.learned import read_learned
from tests.helpers import SMALL, pages

pytestmark = pytest.mark.slow
STUDY = {"set": SMALL | {"objectives.north.points": 25}, "games": 600, "players": "balanced", "jobs": 1}


def told(report):
    return json.loads((report.path / "findings.json").read_text(encoding="utf-8"))


def stop(*_, **__):
    raise KeyboardInterrupt


def stop_at_play(number, monkeypatch):
    """Stops the study when it comes to play arms for that time."""
    play, plays = RunStore.play, []
    monkeypatch.setattr(
        RunStore, "play", lambda *given: stop() if plays.append(1) or len(plays) == number else play(*given)
    )


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    return bq.study(out=tmp_path_factory.mktemp("fresh"), **STUDY)


@pytest.fixture
def used(fresh, tmp_path):
    return shutil.copytree(fresh.path, tmp_path / "used")


@pytest.mark.parametrize(
    "earlier",
    [{"depth": "full", "games": 100}, {"players": "rusher"}, {"games": 850}, {"tolerance": {"objective": 0.5}}],
    ids=str,
)
@pytest.mark.usefixtures("without_pdf")
def test_a_study_after_another_gives_the_findings_of_a_new_folder(fresh, tmp_path, earlier):
    bq.study(out=tmp_path, **STUDY | earlier)
    assert told(bq.study(out=tmp_path, **STUDY)) == told(fresh) == told(bq.report(tmp_path, jobs=1))


def test_playtests_are_cited_only_by_the_study_that_was_given_them(fresh, used, tmp_path):
    (sheet := tmp_path / "ours.csv").write_text("Seat 1,Seat 2\n" + "50,40\n51,42\n" * 4)
    assert "ours.csv" in " ".join(pages(bq.study(out=used, playtests=sheet, **STUDY).pdf))
    again = bq.study(out=used, **STUDY)
    assert told(again) == told(fresh) and pages(again.pdf) == pages(fresh.pdf)


@pytest.mark.usefixtures("without_pdf")
def test_a_second_study_that_is_stopped_leaves_the_first_whole(fresh, used, monkeypatch, caplog):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        stop_at_play(4, patch)
        bq.study(out=used, **STUDY | {"games": 750, "players": "rusher"})
    assert told(bq.report(used, jobs=1)) == told(fresh)
    assert "is unfinished, so this is the one before it" in caplog.text and "--players rusher" in caplog.text


@pytest.mark.usefixtures("without_pdf")
def test_a_study_that_is_stopped_at_any_stage_says_so_and_ends_as_an_undisturbed_one(fresh, tmp_path, monkeypatch):
    for number in (1, 3, 6):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            stop_at_play(number, patch)
            bq.study(out=tmp_path, **STUDY)
        with pytest.raises(bq.InputError, match=r"the study is unfinished\. To finish it, run: banquete study"):
            bq.report(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(study_folder, "write_json", stop)
        bq.study(out=tmp_path, **STUDY)
    assert told(bq.study(out=tmp_path, **STUDY)) == told(fresh)


def test_a_study_is_not_mixed_with_the_games_of_another_engine(used, monkeypatch):
    monkeypatch.setattr(behaviour, "BEHAVIOUR", behaviour.BEHAVIOUR + 1)
    with pytest.raises(bq.InputError, match="another version of the engine"):
        bq.study(out=used, **STUDY)


def test_a_comparison_of_fewer_games_than_are_stored_gives_those_of_a_new_folder(tmp_path):
    def compared(games, out=None):
        return bq.compare(set={"rules.hand_limit": 5}, players="balanced,rusher", games=games, out=out, jobs=1)

    compared(200, tmp_path)
    assert told(compared(75, tmp_path)) == told(compared(75))


def own_dice(view, moves):
    return random.SystemRandom().choice(moves)


def test_only_a_named_folder_resumes_a_users_own_player(tmp_path, caplog):
    def play(name):
        return bq.simulate([own_dice, "random"], 2, set={"rules.max_rounds": 3}, out=tmp_path / name, jobs=1)

    first, second = play("run-{id}"), play("run-{id}")
    assert first.path != second.path and f"--out {first.path}" in caplog.text
    assert play(first.path.name).game(0).record == first.game(0).record


def test_training_a_file_in_place_and_stopping_in_its_test_trains_it_once(tmp_path, monkeypatch):
    def train(name, start):
        bq.train(start, out=tmp_path / name, set=SMALL, games=8, jobs=1)
        return read_learned(tmp_path / name)

    train("mine.npz", "expert")
    shutil.copy(tmp_path / "mine.npz", tmp_path / "undisturbed.npz")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Training, "test", stop)
        train("mine.npz", tmp_path / "mine.npz")
    assert train("mine.npz", tmp_path / "mine.npz") == train("undisturbed.npz", tmp_path / "undisturbed.npz")
