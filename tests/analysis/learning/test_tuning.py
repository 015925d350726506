import tomllib

import pytest

import banquete as bq
from analysis.learning.tuning import StyleTuning
from banquete._players import load_players
from sims.runs.workers import Workers


def test_tune_improves_a_weak_style_and_writes_a_usable_file(tmp_path):
    result = bq.tune(
        "gourmet", out=tmp_path / "mine.toml", rules="published", seats=2, against="balanced", games=12_000, jobs=1
    )
    assert result.findings["tuning_gain/2p"].low > 0
    assert tomllib.loads((tmp_path / "mine.toml").read_text())["when"][0]["players"] == 2
    assert len(bq.simulate([tmp_path / "mine.toml", "random"], 2)) == 2
    (tmp_path / "own.toml").write_text("temperature = 1")
    with pytest.raises(bq.InputError, match="not written by tune"):
        bq.tune(out=tmp_path / "own.toml")


def test_tuning_resumes_to_the_same_style():
    (start,) = load_players(["balanced"])
    tuning, history = StyleTuning(start, bq.rules("published"), 2, [start], True, 2600, 1), []
    whole = tuning.run(Workers(1), history)
    assert len(history) == 2 and tuning.run(Workers(1), history[:1]) == whole
