import numpy as np
import pytest

from sims.players.forecast import Forecast, watched_games
from sims.players.heuristic import Heuristic
from sims.players.rollouts import short_rollouts, worlds_for
from sims.players.style import load_style
from tests.helpers import dealt


def champion(position):
    return Heuristic.of(load_style("champion"), position.setup)


@pytest.mark.parametrize(
    ("players", "changes"),
    [(4, {}), (2, {"rules.build_for": "own", "rules.end_timing": "finish_round", "restaurants.grill.points": 60})],
)
def test_it_foretells_games_that_it_never_saw(players, changes):
    heuristic = champion(dealt(players=players, **changes))
    features, _, finals = watched_games(heuristic, 20_000, seed=1)
    scores, _ = Forecast.of(heuristic).scores(features)
    standing = features["score"] - features["score"].mean(axis=1, keepdims=True)
    assert np.mean((finals - scores) ** 2) < 0.8 * np.mean((finals - standing) ** 2)

    chances, _ = Forecast.of(heuristic).chances(features)
    won = finals == finals.max(axis=1, keepdims=True)
    for low, high in [(0, 0.1), (0.4, 0.6), (0.8, 1)]:
        said = (chances >= low) & (chances <= high)
        assert won[said].mean() == pytest.approx(chances[said].mean(), abs=0.1)


def test_a_glimpse_stops_after_the_turns_asked_for():
    position = dealt()
    heuristic, worlds = champion(position), worlds_for(1, 0, 20)
    while (position.game.round, position.game.seat) != (2, 1):
        position.step(position.legal()[heuristic.scores(position).argmax()])
    moves = position.legal()[:2]
    rollouts, features = short_rollouts(heuristic, position, moves, worlds, [1, 6, 1000])
    assert (rollouts["over"] == [False, False, True]).all()
    assert (features["wait"][:, :, :2] == [[2, 3, 0, 1], [1, 2, 3, 0]]).all()  # the third seat moves, then the fourth
    assert np.array_equal(rollouts[..., -1:], short_rollouts(heuristic, position, moves, worlds, [1000])[0])


def test_moves_that_make_the_same_turn_fare_as_they_would_alone():
    position = dealt()
    heuristic, worlds, twins = champion(position), worlds_for(1, 0, 2), 0
    while position.game.round < 7:
        moves = [position.legal()[index] for index in np.argsort(-heuristic.scores(position))[:5]]
        together = short_rollouts(heuristic, position, moves, worlds, [1, 5])[1]
        for move, features in zip(moves, together):
            assert features.tobytes() == short_rollouts(heuristic, position, [move], worlds, [1, 5])[1].tobytes()
        twins += len(moves) - len({each.tobytes() for each in together})
        position.step(moves[0])
    assert twins > 0
