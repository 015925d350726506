import numpy as np
import pandas as pd
import pytest

import banquete as bq
from analysis.checks.verdicts import Band, with_verdicts
from analysis.experiments.stages import LOOKS, games_to_add


@pytest.mark.parametrize(("worth", "wrong", "each"), [(3, "problem", any), (3.01, "fine", lambda found: found[0])])
@pytest.mark.slow
def test_cards_on_the_edge_are_seldom_misjudged_however_often_they_are_looked_at(worth, wrong, each):
    chance, errors = np.random.default_rng(5), []
    sizes = 400 * 2 ** np.arange(LOOKS)
    added = np.diff(sizes, prepend=0)
    for _ in range(200):
        means = chance.normal(worth * added, 18 * np.sqrt(added), (24, LOOKS)).cumsum(axis=1) / sizes
        tables = (
            pd.DataFrame({"estimate": means[:, look], "error": 18 / np.sqrt(size), "deals": size})
            for look, size in enumerate(sizes)
        )
        errors.append(
            each(
                np.any(
                    [with_verdicts(table, "gain", Band(-3, 3, 1), looks=LOOKS).verdict == wrong for table in tables],
                    axis=0,
                )
            )
        )
    assert np.mean(errors) <= 0.06


@pytest.mark.slow
def test_a_card_just_beyond_its_tolerance_is_seldom_called_fine_though_its_looks_follow_its_need():
    chance, cards = np.random.default_rng(7), 4000
    sizes, totals, is_fine = [[400] for _ in range(cards)], np.zeros(cards), np.zeros(cards, bool)
    added = np.full(cards, 400)
    while added.any():
        totals += chance.normal(3.01 * added, 18 * np.sqrt(added))
        games = np.array([looked_at[-1] for looked_at in sizes])
        table = pd.DataFrame({"estimate": totals / games, "error": 18 / np.sqrt(games), "deals": games})
        table = with_verdicts(table, "gain", Band(-3, 3, 1), looks=LOOKS)
        is_fine |= table.verdict == "fine"
        needs = games * np.maximum(table.growth - 1, 0.1)
        added = np.array([games_to_add(looked_at, 10_000, need) for looked_at, need in zip(sizes, needs)])
        for looked_at, more in zip(sizes, added):
            looked_at += [looked_at[-1] + more] if more else []
    assert max(map(len, sizes)) == LOOKS
    assert is_fine.mean() <= 0.05


@pytest.mark.parametrize(
    ("looked_at", "needed", "added"),
    [
        ([400], 900_000, 400),
        ([400, 800, 1600], 150, 400),
        ([400, 800, 1600], 450, 1200),
        ([400, 800, 1600], 5000, 1600),
        ([400, 800, 1600], 30_000, 1600),
        ([400, 800, 1600, 3200, 6400], 5000, 3600),
        ([400, 800, 1200, 1600, 2000, 2400], 100, 0),
    ],
)
def test_an_open_arm_gets_the_games_that_it_needs_for_up_to_six_looks(looked_at, needed, added):
    assert games_to_add(looked_at, 10_000, needed) == added


def test_verdicts_hold_over_a_family():
    chance = np.random.default_rng(2)
    families = [pd.DataFrame({"estimate": chance.normal(1, 0.1, 24), "error": 0.1, "deals": 500}) for _ in range(400)]
    alarms = [(with_verdicts(table, "points", Band(-1, 1, 1)).verdict == "problem").any() for table in families]
    assert np.mean(alarms) <= 0.05


def test_each_verdict_and_the_games_that_would_settle_it():
    table = pd.DataFrame({"estimate": [0, 5, 0.9, 5], "error": 0.1, "deals": [10**6] * 3 + [5]})
    result = with_verdicts(table, "points", Band(-1, 1, 1))
    assert result.verdict.tolist() == ["fine", "problem", "inconclusive", "inconclusive"]
    assert result.growth[2] == pytest.approx(1.96**2, rel=1e-3)  # over one error of room; fine needs no correction


def test_a_tolerance_is_the_users_to_set(small_run):
    assert {each.verdict for each in bq.seats(small_run, tolerance={"seat": 0.5}).findings.of("seat_win_share")} == {
        "fine"
    }
    with pytest.raises(bq.InputError, match="did you mean 'seat'"):
        bq.seats(small_run, tolerance=["seats=0.1"])


def test_an_unused_ending_is_no_problem_unless_asked_but_a_runaway_is(small_run):
    def full_board(**tolerance):
        return bq.endings(small_run, tolerance=tolerance).findings["end_reason_share/3p/board_full"].verdict

    assert (full_board(), full_board(ending=0.5)) == ("info", "problem")
    head_start = bq.simulate("balanced,balanced", 300, rules="published", set={"players.2.bonus_points": [0, 200]})
    settled = bq.tension(head_start).findings["left_when_settled/2p"]
    assert settled.verdict == "problem" and settled.estimate == pytest.approx((1 - 1 / head_start.games.rounds).mean())
