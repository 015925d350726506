"""Games whose legal moves and scores a separate implementation of the rules worked out."""

import pytest

import banquete as bq
from tests.helpers import CONFORMANCE


@pytest.mark.parametrize("index", range(len(CONFORMANCE)))
def test_every_legal_list_and_the_result_agree(index):
    game = CONFORMANCE[index]
    replay = bq.replay(game)
    assert replay.legal == game["legal"]
    assert replay.result == game["result"]
