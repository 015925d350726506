"""Sums over deals against pandas, and the sums that a report keeps."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import banquete as bq
from analysis.measures import means
from analysis.measures.logs import Logs
from analysis.measures.measure import Observations, measure
from analysis.measures.seats import seat_win_share
from analysis.stats.sums import DealSums, added
from sims.runs import run as stored


@given(st.integers(0, 2**32), st.integers(0, 200), st.sampled_from([3, 900, 10**6]), st.booleans())
def test_rows_are_summed_by_key_and_deal(seed, size, spread, in_order):
    chance = np.random.default_rng(seed)
    deals, at = np.sort(chance.integers(0, 12, 30)), chance.integers(0, 30, size)
    rows = pd.DataFrame({"at": np.sort(at) if in_order else at, "players": chance.integers(2, 4, size)})
    rows["card"] = pd.Categorical(chance.choice(["b", "a"], size), ["b", "unused", "a"])
    rows["x"], rows["z"] = chance.choice([-1, spread], (2, size))
    y, n, counts = chance.normal(size=size), chance.random(size), chance.random(size) < 0.8
    keys, total = ["players", "card", "x", "z"], None
    for half in (deals[rows["at"]] < 6, deals[rows["at"]] >= 6):
        total = added(total, DealSums((rows, y, counts & half, n), tuple(keys[1:]), deals).sums)

    expected = {}
    for key, part in rows.assign(y=y, n=n, deal=deals[rows["at"]])[counts].groupby(keys, observed=True):
        a, b = part.groupby("deal")[["y", "n"]].sum().to_numpy().T
        expected[key] = pytest.approx([a.sum(), b.sum(), a @ a, a @ b, b @ b, len(a), part["at"].nunique()])
    assert dict(zip(total.keys, total.totals.tolist())) == expected


@pytest.fixture
def kept(small_run, tmp_path):
    run = bq.load(shutil.copytree(small_run.path, tmp_path / "run"))
    table = means.mean(run, seat_win_share)
    means.keep_what_was_read(run)
    return run.path, table


def test_kept_sums_read_no_games(kept, monkeypatch):
    folder, table = kept
    monkeypatch.setattr(means, "Logs", None)
    pd.testing.assert_frame_equal(means.mean(bq.load(folder), seat_win_share), table, check_exact=True)


@pytest.mark.parametrize("spoil", [lambda text: text[:-9], lambda text: text.replace("600.0", "700.0"), lambda _: "[]"])
def test_spoiled_sums_are_passed_over(kept, spoil):
    folder, table = kept
    text = (folder / "sums.json").read_text()
    assert spoil(text) != text
    (folder / "sums.json").write_text(spoil(text))
    pd.testing.assert_frame_equal(means.mean(bq.load(folder), seat_win_share), table)


def test_a_run_that_has_grown_is_read_again(kept):
    run = bq.simulate(["balanced", "rusher", "gourmet"], 900, rules="published", jobs=1, out=kept[0])
    assert list(means.mean(run, seat_win_share)["estimate"]) == pytest.approx(run.seats.groupby("seat")["win"].mean())


def test_a_measure_from_elsewhere_is_never_kept(kept):
    run = bq.load(kept[0])
    means.mean(run, measure("points")(lambda logs: Observations(logs.games, logs.games["rounds"])))
    means.keep_what_was_read(run)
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
