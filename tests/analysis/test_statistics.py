"""The statistics are tested like the rules."""

import functools
import json

import numpy as np
import pandas as pd
import pytest

import banquete as bq
from analysis.checks.verdicts import Band, judged
from analysis.measures import means
from analysis.measures.seats import seat_win_share
from analysis.stats.intervals import mean_interval, ratio_variance, share_interval
from analysis.stats.ratings import bradley_terry, equilibrium
from sims.runs.run import stretches
from tests.helpers import pages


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


def test_intervals_cover_the_truth_in_runs_of_equal_players():
    """Equal players play each deal's three games alike, which is the worst case for clustering."""
    covered = []
    for seed in range(120):
        run = bq.simulate({"a": "random", "b": "random", "c": "random"}, 90, seed=seed, rules="published", jobs=1)
        seats = means.mean(run, seat_win_share)
        covered.append(seats.iloc[0][["estimate", "low", "high"]])
    table = pd.DataFrame(covered)
    truth = table.estimate.mean()
    assert 0.89 <= ((table.low <= truth) & (truth <= table.high)).mean() <= 0.995


def test_verdicts_hold_over_a_family():
    chance = np.random.default_rng(2)
    families = [pd.DataFrame({"estimate": chance.normal(1, 0.1, 24), "error": 0.1, "deals": 500}) for _ in range(400)]
    alarms = [(judged(table, "points", Band(-1, 1, 1)).verdict == "problem").any() for table in families]
    assert np.mean(alarms) <= 0.05


def test_each_verdict_and_the_games_that_would_settle_it():
    table = pd.DataFrame({"estimate": [0, 5, 0.9, 5], "error": 0.1, "deals": [10**6] * 3 + [5]})
    result = judged(table, "points", Band(-1, 1, 1))
    assert result.verdict.tolist() == ["fine", "problem", "inconclusive", "inconclusive"]
    assert result.growth[2] == pytest.approx(1.96**2, rel=1e-3)  # over one error of room; fine needs no correction


def test_fixed_ids_equal_plain_pandas(small_study):
    games, seats = (pd.read_parquet(small_study.path / name) for name in ("games", "seats"))
    seats, expected = seats.merge(games[["game", "players"]]), {}
    for count, part in games.groupby("players"):
        expected[f"mean_rounds/{count}p"] = part.rounds.mean()
        expected |= {
            f"end_reason_share/{count}p/{k}": v for k, v in part.end_reason.value_counts(normalize=True).items()
        }
        for key in ("seat", "player"):
            means = seats[seats.players == count].groupby(key, observed=True).win.mean()
            expected |= {f"{key}_win_share/{count}p/{name}": mean for name, mean in means.items()}
    stored = json.loads((small_study.path / "findings.json").read_text(encoding="utf-8"))["findings"]
    assert len({each["id"] for each in stored}) == len(stored)
    assert len(expected) == 3 + 12 + 9 + 30
    assert {each["id"]: each["estimate"] for each in stored if each["id"] in expected} == pytest.approx(expected)


def test_other_findings_equal_plain_pandas(small_run):
    run, found = small_run, bq.objectives(small_run).findings
    found += bq.majorities(run).findings + bq.endings(run).findings + bq.tension(run).findings
    cards, seats = run.objectives.query("objective == 'lamps'"), run.seats
    fountain = run.majorities.query("majority == 'fountain'").groupby("game")["count"]
    without = seats.assign(key=(seats.total - seats.majorities) * 100 + seats.tiles)
    without["first"] = without.key == without.groupby("game").key.transform("max")
    leaders = run.rounds.query("round == 3").merge(seats, on=["game", "seat"])
    expected = {
        "objective_claimed/3p/lamps": (cards.status == "claimed").mean(),
        "objective_net_when_kept/3p/lamps": cards[cards.kept].points.mean(),
        "majority_winning_count/3p/fountain": fountain.max().mean(),
        "majority_unscored/3p/fountain": (fountain.max() == 0).mean(),
        "majorities_decide/3p": (without["first"] != (seats["rank"] == 1)).groupby(seats.game).any().mean(),
        "ender_win_share/3p": run.games.merge(
            seats, left_on=["game", "ended_by"], right_on=["game", "seat"]
        ).win.mean(),
        "winning_margin/3p": seats.groupby("game").total.apply(lambda x: -x.nlargest(2).diff().iloc[1]).mean(),
        "leader_win_share/3p/3": leaders.win[leaders.score == leaders.groupby("game").score.transform("max")].mean(),
    }
    assert {key: found[key].estimate for key in expected} == pytest.approx(expected)


def test_the_error_is_that_of_the_deals_means_however_the_run_is_cut(small_run, monkeypatch):
    first = small_run.seats.query("seat == 0").merge(small_run.games).groupby("deal").win.mean()
    monkeypatch.setattr(means, "stretches", functools.partial(stretches, size=47))
    row = means.mean(bq.load(small_run.path), seat_win_share).iloc[0]
    assert (row.estimate, row.error, row.deals) == pytest.approx((first.mean(), first.sem(), 200))


@pytest.mark.parametrize("rules", ["banquete", pytest.param("published", marks=pytest.mark.long)])
def test_a_planted_fault_is_named_on_page_one_and_only_then(rules):
    def first_page(**planted):
        run = bq.simulate("balanced,gourmet,objectives,builder", 2000, rules=rules, set=planted, jobs=1)
        return pages(bq.report(run).pdf)[0]

    page = first_page(**{"objectives.shape_fork.points": 40, "restaurants.grill.points": 60})
    assert "“Fork shape” is a gift" in page and "Grill scores too much" in page
    page = first_page()
    assert "Fork shape” is" not in page and "scores too much" not in page


@pytest.mark.parametrize(
    ("players", "games", "settings"),
    [
        ("balanced,rusher", 1, {}),
        ("balanced,balanced,balanced", 40, {}),
        ("random,rusher,random", 100, {"rules.max_rounds": 1, "rules.starting_hand": 0, "rules.actions_per_turn": 1}),
    ],
    ids=["one game", "one style", "only stalls, with no claim or restaurant"],
)
def test_a_degenerate_run_still_gives_a_true_report(players, games, settings):
    report = bq.report(bq.simulate(players, games, set=settings, jobs=1))
    assert not {"nan", "nan%", "inf"} & set(" ".join(pages(report.pdf)).lower().replace("−", " ").split())
    assert all(each.low <= each.estimate <= each.high for each in report.findings)
    if settings:
        assert report.findings["end_reason_share/3p/round_limit"].estimate == 1
        assert "Games stall" in pages(report.pdf)[0]
    elif games == 1:
        assert {each.verdict for each in report.findings} == {"info", "inconclusive"}
    else:
        assert "too strong" not in str(report)


def test_a_tolerance_is_the_users_to_set(small_run):
    assert {each.verdict for each in bq.seats(small_run, tolerance={"seat": 0.5}).findings.of("seat_win_share")} == {
        "fine"
    }
    with pytest.raises(bq.InputError, match="did you mean 'seat'"):
        bq.seats(small_run, tolerance=["seats=0.1"])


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
