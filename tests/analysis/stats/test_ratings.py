import numpy as np
import pytest

from analysis.stats.ratings import bradley_terry, equilibrium


def test_ratings_follow_the_elo_scale_and_survive_a_player_who_never_wins():
    assert np.diff(bradley_terry(np.array([[0, 1e6], [10e6, 0]])))[0] == pytest.approx(400, abs=0.01)
    ratings = bradley_terry(np.array([[0, 50, 99], [50, 0, 99], [0, 0, 0]]))
    assert np.isfinite(ratings).all() and ratings[0] == pytest.approx(ratings[1]) and ratings[2] < -500


@pytest.mark.parametrize(
    ("advantage", "mix"),
    [
        ([[0, 1, -1], [-1, 0, 1], [1, -1, 0]], [1 / 3] * 3),
        ([[0, 1, -2], [-1, 0, 3], [2, -3, 0]], [1 / 2, 1 / 3, 1 / 6]),
        ([[0, 0, 1], [0, 0, 1], [-1, -1, 0]], [0.5, 0.5, 0]),
        ([[0, 0], [0, 0]], [0.5, 0.5]),
    ],
)
def test_the_equilibrium_of_known_games(advantage, mix):
    assert equilibrium(np.array(advantage) / 10) == pytest.approx(mix, abs=1e-5)
