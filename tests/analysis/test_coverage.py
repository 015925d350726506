"""Each kind of interval covers a known truth 93 to 97 times in 100, and looking again raises few false alarms."""

import numpy as np
import pandas as pd
import pytest
from scipy import special

from analysis.checks.verdicts import Band, judged
from analysis.experiments.bans import LOOKS
from analysis.stats.choice import fitted, fitted_without_each
from analysis.stats.contrasts import first_crossing, from_the_middle, root_of_line, true_spread
from analysis.stats.ratings import ELO, Duels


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


@pytest.mark.parametrize(("worth", "wrong", "each"), [(3, "problem", any), (3.01, "fine", lambda found: found[0])])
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
                    [judged(table, "gain", Band(-3, 3, 1), looks=LOOKS).verdict == wrong for table in tables], axis=0
                )
            )
        )
    assert np.mean(errors) <= 0.06


def test_a_choice_model_finds_its_weights_and_a_line_its_crossing():
    chance = np.random.default_rng(6)
    features = chance.normal(size=(20_000, 3, 2))
    chosen = np.eye(3)[(features @ [1.5, -0.5] + chance.gumbel(size=(20_000, 3))).argmax(axis=1)]
    weights, groups = fitted(features.T, chosen.T), np.arange(20_000) % 13
    assert weights == pytest.approx([1.5, -0.5], abs=0.05)
    exact = fitted(features[groups != 4].T, chosen[groups != 4].T)
    near = fitted_without_each(features.T, chosen.T, weights, groups, 13)[4]
    assert near - weights == pytest.approx(exact - weights, rel=0.02)
    assert first_crossing([5, 8, 12], [-3, -1, 3], 0) == 9 and np.isnan(first_crossing([1, 2], [1, 2], 0))
