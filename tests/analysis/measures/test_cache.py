"""The sums that a report caches in its folder."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

import banquete as bq
from analysis.measures import measured_run
from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, measure
from analysis.measures.measured_run import MeasuredRun
from analysis.measures.seats import seat_win_share
from sims.runs import run as stored


@pytest.fixture
def cached(small_run, tmp_path):
    run = bq.load(shutil.copytree(small_run.path, tmp_path / "run"))
    measured = MeasuredRun(run)
    table = measured.mean(seat_win_share)
    measured.save_sums()
    return run.path, table


def test_cached_sums_read_no_games(cached, monkeypatch):
    folder, table = cached
    monkeypatch.setattr(measured_run, "Logs", None)
    pd.testing.assert_frame_equal(MeasuredRun(bq.load(folder)).mean(seat_win_share), table, check_exact=True)


@pytest.mark.parametrize("spoil", [lambda text: text[:-9], lambda text: text.replace("600.0", "700.0"), lambda _: "[]"])
def test_spoiled_sums_are_passed_over(cached, spoil):
    folder, table = cached
    text = (folder / "sums.json").read_text()
    assert spoil(text) != text
    (folder / "sums.json").write_text(spoil(text))
    pd.testing.assert_frame_equal(MeasuredRun(bq.load(folder)).mean(seat_win_share), table)


def test_a_run_that_has_grown_is_read_again(cached):
    run = bq.simulate(["balanced", "rusher", "gourmet"], 900, rules="published", jobs=1, out=cached[0])
    assert list(MeasuredRun(run).mean(seat_win_share)["estimate"]) == pytest.approx(
        run.seats.groupby("seat")["win"].mean()
    )


def test_a_measure_from_elsewhere_is_never_cached(cached):
    run = bq.load(cached[0])
    measured = MeasuredRun(run)
    measured.mean(measure("points")(lambda logs: Observations(logs.games, logs.games["rounds"])))
    measured.save_sums()
    assert list(json.loads((run.path / "sums.json").read_text())["sums"]) == ["seats.seat_win_share"]


def test_a_packed_run_needs_no_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(stored, "STRETCH", 2000)
    run = bq.simulate("random,random", 4000, out=tmp_path / "run", jobs=1)
    packed = {games: run.packed(games) for games in run.stretches()}
    seats = run.seats
    shutil.rmtree(run.path)
    assert list(packed) == [range(2500), range(2500, 4000)]
    assert list(np.concatenate([Logs(each, games).seats["total"] for games, each in packed.items()])) == list(
        seats["total"]
    )
