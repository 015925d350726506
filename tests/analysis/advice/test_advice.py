import numpy as np
import pytest

import banquete as bq
from analysis.advice import adviser


def test_advice_on_a_finished_game_blames_the_random_player():
    run = bq.simulate(["balanced", "random"], 2, set={"players.2.end_restaurants": 5}, jobs=1)
    table = bq.advise(bq.replay(run, 0).record, rollouts=100).table
    assert len(table) > 0 and (table.low.where(~table.by_points, table.points_low) > 0).all()
    assert table.estimate[~table.by_points].is_monotonic_decreasing
    assert (table.played != table.better).all() and np.mean(table.seat == 1) > 0.5


def test_the_picture_calls_a_move_best_only_if_the_others_are_clearly_worse():
    def title(record, moves):
        advice = bq.advise(record | {"moves": record["moves"][:moves]}, rollouts=100)
        return advice.plot().get_suptitle()

    lost = bq.replay(bq.simulate(["balanced"] * 2, 2, set={"players.2.bonus_points": [0, 100]}, jobs=1), 0)
    last_choice = max(n for n, step in enumerate(lost.steps) if step.seat == 0 and len(lost.legal[n]) > 1)
    assert title(lost.record, last_choice).startswith("By points")
    level = bq.replay(bq.simulate(["balanced"] * 2, 2, jobs=1), 0)
    forced = next(n for n, legal in enumerate(level.legal) if len(legal) == 1)
    assert title(level.record, forced).startswith("Best for the")


def test_a_review_corrects_for_as_many_tests_as_it_runs(monkeypatch):
    """A game that is open at first and settled later has suspects under both judges, and so over fifteen."""
    levels = []
    monkeypatch.setattr(adviser, "_grade", lambda gaps, judge, alpha: levels.append(alpha))
    run = bq.simulate(["balanced", "balanced", "random"], 3, jobs=1)
    bq.advise(bq.replay(run, 0).record, rollouts=30)
    assert len(levels) > 15 and sum(levels) / 2 == pytest.approx(0.05)  # each test is one-sided


@pytest.mark.parametrize(
    ("chances", "points", "judge", "grade"),
    [
        (0.004, 9, 0, None),
        (0.03, 0, 0, "inaccuracy"),
        (0.06, 0, 0, "mistake"),
        (0.2, 0, 0, "blunder"),
        (0, 1, 1, "inaccuracy"),
        (0, 30, 1, "mistake"),
    ],
)
def test_a_loss_is_graded_by_what_the_evidence_shows(chances, points, judge, grade):
    noise = np.tile([-1, 1], 50)
    gaps = np.array([[chances], [points]])
    assert adviser._grade(gaps + 0.001 * noise, judge, 0.05) == grade
    assert adviser._grade(gaps + 1000 * noise, judge, 0.05) is None
