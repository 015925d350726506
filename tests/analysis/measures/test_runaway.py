import numpy as np
import pytest

from analysis.measures.runaway import left_once_settled, share_out_of_it


def test_who_is_out_of_it_and_when_the_game_is_settled():
    """One game of six rounds. Half-time is the end of the third."""
    chance = np.array(
        [
            [0.4, 0.6, 0.91, 0.5, 0.3],  # leads, and loses
            [0.2, 0.03, 0.03, 0.04, 0.01],  # out of it
            [0.2, 0.3, 0.04, 0.45, 0.65],  # comes back
            [0.2, 0.07, 0.02, 0.01, 0.04],  # never seems to, but wins
        ]
    )
    wins, moments = np.outer([0, 0, 0, 1], np.ones(5)), (np.zeros(5, int), np.arange(1, 6), np.array([6]))
    assert share_out_of_it(chance, wins, *moments) == pytest.approx([1 / 4])
    assert left_once_settled(chance, *moments) == pytest.approx([3 / 6])
