import numpy as np

from analysis.stats.screening import main_effects, shrunk


def experiment(seed, trials, factors):
    chance = np.random.default_rng(seed)
    settings = (chance.random((trials, factors)) < 0.1).astype(float)
    truth = np.zeros(factors)
    truth[:3] = [20, -4, 2]
    return settings, settings @ truth + chance.normal(size=trials), truth


def test_a_large_effect_hides_no_small_one_and_the_errors_are_honest():
    misses = []
    for seed in range(10):
        settings, values, truth = experiment(seed, 400, 150)
        effects, errors = main_effects(settings, values)
        assert errors.max() < 0.35  # one of 1 / sqrt(400 * 0.09) = 0.17 is the best that there can be
        assert set(np.argsort(-np.abs(effects))[:3]) == {0, 1, 2}
        misses += list(np.abs(effects - truth) > 1.96 * errors)
    assert 0.02 < np.mean(misses) < 0.08


def test_it_works_with_fewer_trials_than_factors():
    settings, values, _ = experiment(0, 60, 150)
    settings[:, -1] = 0
    effects, errors = main_effects(settings, values)
    assert abs(effects[0] - 20) < 2 and errors[-1] == np.inf


def test_shrinking_drops_what_chance_could_explain():
    assert shrunk(np.array([1.5, 4.0, 0.0, 3.0]), np.array([1.0, 1.0, 1.0, np.inf])).tolist() == [0, 3, 0, 0]
