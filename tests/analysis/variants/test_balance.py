import pytest

import banquete as bq
from tests.analysis.helpers import CHEAP

LAX = {"seat": 0.3, "runaway": 1, "objective": 8}


@pytest.mark.parametrize(
    ("key", "planted"),
    [
        pytest.param("objectives.shape_fork.points", 40, marks=pytest.mark.slow),
        pytest.param("restaurants.grill.points", 60, marks=pytest.mark.slow),
    ],
)
def test_balance_brings_a_planted_number_back(key, planted):
    targets = LAX
    result = bq.balance(rules="published", set={key: planted}, targets=targets, games=1200, seats=3, **CHEAP)
    (change,) = result.tables["proposal"].itertuples()
    assert (change.key, change.outcome) == (key, "mended") and change.new < planted * 0.6
    table, name, _ = key.split(".")
    assert getattr(bq.rules(result.path / "balanced.toml"), table)[name].points == change.new


@pytest.mark.slow
def test_balance_leaves_locked_numbers_and_says_that_nothing_helps():
    targets = LAX | {"locked": ["restaurants.*"]}
    result = bq.balance(
        rules="published", set={"restaurants.grill.points": 60}, targets=targets, games=600, seats=3, **CHEAP
    )
    assert "No change that was tried helped" in str(result) and "Grill" in str(result)


@pytest.mark.slow
def test_balance_levels_the_seats_without_overshooting():
    targets = LAX | {"seat": 0.05, "locked": ["rules.*", "players.2.bonus_cards", "players.2.bonus_income"]}
    result = bq.balance(players="balanced,builder", seats=2, targets=targets, games=1600, changes=1, jobs=1)
    (change,) = result.tables["proposal"].itertuples()
    assert (change.key, change.outcome) == ("players.2.bonus_points", "mended") and change.new[0] == 0 < change.new[1]
