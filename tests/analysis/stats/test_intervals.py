"""Each kind of interval covers a known truth 93 to 97 times in 100."""

import numpy as np
import pandas as pd
import pytest
from scipy import special

import banquete as bq
from analysis.measures.measured_run import MeasuredRun
from analysis.measures.seats import seat_win_share
from analysis.stats.choice import fitted, fitted_without_each
from analysis.stats.contrasts import from_the_middle, repeated_median_line, root_of_line, true_spread
from analysis.stats.intervals import mean_interval, ratio_variance, share_interval
from analysis.stats.ratings import ELO, Duels
from analysis.stats.significance import alpha_spending_looks


def assert_covers(hits):
    assert 0.93 <= np.mean(hits) <= 0.97


def arms_on_shared_deals(chance, worths, sizes):
    luck = chance.normal(0, 35, max(sizes))
    return pd.DataFrame(
        {
            arm: pd.Series(luck[:size] + chance.normal(worth, 18, size))
            for arm, (worth, size) in enumerate(zip(worths, sizes))
        }
    )


def test_worth_next_to_the_middle_card():
    chance, hits = np.random.default_rng(1), []
    for _ in range(150):
        worths = chance.normal(0, 1.5, 24)
        table = arms_on_shared_deals(chance, [*worths, 0], [*chance.choice([400, 400, 800, 1600], 24), 1600])
        edges, covariance = from_the_middle(table, range(24))
        hits += list(abs(edges[:24] - (worths - np.median(worths))) <= 1.96 * np.sqrt(np.diag(covariance))[:24])
    assert_covers(hits)


def test_a_price_between_two_that_were_played():
    chance, covariance = np.random.default_rng(2), np.array([[0.2, 0.12], [0.12, 0.2]])
    roots = [
        root_of_line([6, 10], each, covariance, 3000)
        for each in chance.multivariate_normal([-0.9, 1.5], covariance, 2000)
    ]
    assert_covers([low <= 7.5 <= high for _, low, high in roots])
    assert np.isnan(root_of_line([6, 10], [-0.1, 0.1], covariance, 3000)).all()


@pytest.mark.parametrize("tilt", [0.015, 0.06])
def test_the_spread_between_majority_cards(tilt):
    chance, hits = np.random.default_rng(3), []
    truth = 0.25 + tilt * np.array([[1, -1, 0, 0], [-1, 1, 0, 0], [0, 0, 1, -1], [0, 0, -1, 1]] * 2)
    for _ in range(1200):
        shares = chance.multinomial(1250, truth) / 1250
        _, low, high = true_spread(shares, np.sqrt(shares * (1 - shares) / 1250))
        hits.append(low <= tilt / np.sqrt(2) <= high)
    assert_covers(hits)


def test_ratings():
    chance, truth, hits = np.random.default_rng(4), np.array([-150, -30, 40, 140]), []
    for _ in range(400):
        ahead = np.triu(chance.binomial(6, special.expit((truth[:, None] - truth) / ELO), (40, 4, 4)), 1)
        ahead = ahead + np.triu(6 - ahead, 1).transpose(0, 2, 1)
        table = Duels(list("abcd"), ahead.astype(float)).ratings()
        hits += list((table.low <= truth) & (truth <= table.high))
    assert_covers(hits)


def test_a_choice_model_finds_its_weights_and_a_line_its_crossing():
    chance = np.random.default_rng(6)
    features = chance.normal(size=(20_000, 3, 2))
    chosen = np.eye(3)[(features @ [1.5, -0.5] + chance.gumbel(size=(20_000, 3))).argmax(axis=1)]
    weights, groups = fitted(features.T, chosen.T), np.arange(20_000) % 13
    assert weights == pytest.approx([1.5, -0.5], abs=0.05)
    exact = fitted(features[groups != 4].T, chosen[groups != 4].T)
    near = fitted_without_each(features.T, chosen.T, weights, groups, 13)[4]
    assert near - weights == pytest.approx(exact - weights, rel=0.02)


def test_a_repeated_median_line_ignores_an_outlier():
    assert repeated_median_line([1, 2, 3, 4, 5], [3, 5, 70, 9, 11]) == (2, 1)
    assert repeated_median_line([3, 3, 3], [4, 90, 5]) == (0, 5)


def test_the_looks_of_a_sequential_comparison_spend_no_more_than_five_percent():
    assert sum(alpha for _, alpha in alpha_spending_looks(1000, 2_000_000_000)) < 0.05


@pytest.mark.parametrize(("truth", "method"), [(0.25, share_interval), (0.05, share_interval), (0.5, mean_interval)])
def test_intervals_cover_a_known_truth_in_clustered_data(truth, method):
    chance, trials, deals = np.random.default_rng(1), 3000, 200
    n = chance.integers(1, 9, (trials, deals))
    y = chance.binomial(n, chance.beta(truth, 1 - truth, n.shape))  # games of one deal are strongly alike
    sums = [each.sum(axis=1) for each in (y, n, y * y, y * n, n * n)]
    estimate = sums[0] / sums[1]
    low, high = method(estimate, np.sqrt(ratio_variance(*sums, deals)), np.full(trials, deals))
    assert 0.93 < np.mean((low <= truth) & (truth <= high)) < 0.97
    unclustered = 1.96 * np.sqrt(estimate * (1 - estimate) / sums[1])
    assert np.mean(abs(estimate - truth) <= unclustered) < 0.85


@pytest.mark.slow
def test_intervals_cover_the_truth_in_runs_of_equal_players():
    """Equal players play each deal's three games alike, which is the worst case for clustering."""
    covered = []
    for seed in range(120):
        run = bq.simulate({"a": "random", "b": "random", "c": "random"}, 90, seed=seed, rules="published", jobs=1)
        seats = MeasuredRun(run).mean(seat_win_share)
        covered.append(seats.iloc[0][["estimate", "low", "high"]])
    table = pd.DataFrame(covered)
    truth = table.estimate.mean()
    assert 0.89 <= ((table.low <= truth) & (truth <= table.high)).mean() <= 0.995
