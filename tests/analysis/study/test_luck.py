"""The shares of luck, in games where the answer is known."""

import pytest

import banquete as bq
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.experiment import MIXED_PLAY, Experimenter
from analysis.experiments.study_folder import finish_study, start_study
from analysis.study.luck import LUCK
from banquete._players import load_players
from sims.runs.folder import held
from sims.runs.workers import Workers

# One round of one action, with nothing to open or spend: only what is dealt at set-up can score.
NOTHING_HAPPENS = {"rules.max_rounds": 1, "rules.actions_per_turn": 1, "rules.starting_hand": 0, "resources.coin": 0}
NOTHING_HAPPENS |= {"restaurants.friterie": False}


def shares(folder, players, settings, games=3400):
    design = Design(bq.rules(set=settings), load_players(players), [2], games, 1)
    with held(folder, "manifest.json"):
        study = start_study(design, folder, "", Tolerances(), Workers(1))
        Experimenter(design, study).conduct([MIXED_PLAY, LUCK], "Playing")
        finish_study(study)
    return {each.subject["cause"]: each.estimate for each in bq.luck(folder).findings.of("mixed_variance_share")}


def test_a_game_that_the_objective_deck_alone_decides(tmp_path):
    """With all points different, a style without temperature always keeps the same of its two cards."""
    (tmp_path / "cool.toml").write_text("temperature = 0")
    points = {f"objectives.{name}.points": 10 + index for index, name in enumerate(bq.rules().objectives)}
    found = shares(tmp_path / "run", [tmp_path / "cool.toml"], NOTHING_HAPPENS | points)
    expected = {"players": 0, "resources": 0, "objectives": 1, "pigeons": 0, "majority": 0, "rest": 0}
    assert found == pytest.approx(expected, abs=0.07)


def test_a_head_start_counts_as_who_plays_in_its_exact_proportion(tmp_path):
    """Each seat fails a card of 0 or 10 points, at random: 12 of each, so the gap's variance is 100 × 12/23."""
    points = {f"objectives.{name}.points": 10 * (index % 2) for index, name in enumerate(bq.rules().objectives)}
    found = shares(tmp_path, ["random"], NOTHING_HAPPENS | points | {"players.2.bonus_points": [0, 7]})
    assert found["players"] == pytest.approx(49 / (49 + 100 * 12 / 23), abs=0.05)
    assert found["pigeons"] == found["majority"] == 0
