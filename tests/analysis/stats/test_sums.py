import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.stats.sums import DealSums, added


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
