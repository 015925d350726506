"""Findings against plain pandas."""

import json
from dataclasses import replace

import pandas as pd
import pytest

import banquete as bq
from analysis.measures.measured_run import MeasuredRun
from analysis.measures.seats import seat_win_share
from banquete._players import load_players
from sims.runs import run as stored
from sims.runs.plan import Plan
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers


def test_fixed_ids_equal_plain_pandas(small_study):
    games, seats = (pd.read_parquet(small_study.path / name) for name in ("games", "seats"))
    seats, expected = seats.merge(games[["game", "players"]]), {}
    for count, part in games.groupby("players"):
        expected[f"mean_rounds/{count}p"] = part.rounds.mean()
        expected |= {
            f"end_reason_share/{count}p/{k}": v for k, v in part.end_reason.value_counts(normalize=True).items()
        }
        means = seats[seats.players == count].groupby("seat").win.mean()
        expected |= {f"seat_win_share/{count}p/{seat}": mean for seat, mean in means.items()}
    mixed = bq.load(small_study.path / "experiments" / small_study.run.manifest["experiments"]["mixed"]["mixed"])
    means = mixed.seats.merge(mixed.games).groupby(["players", "player"], observed=True).win.mean()
    expected |= {f"mixed_player_win_share/{count}p/{name}": mean for (count, name), mean in means.items()}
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


def test_the_error_is_that_of_the_deals_means_however_the_run_is_cut(small_run, monkeypatch, tmp_path):
    first = small_run.seats.query("seat == 0").merge(small_run.games).groupby("deal").win.mean()
    monkeypatch.setattr(stored, "STRETCH", 47)
    plan = Plan.of_lineups(small_run.ruleset, [load_players(small_run.players)], small_run.seed)
    (cut,) = play_runs([RunSpec(replace(plan, shard_games=30), 600, tmp_path)], Workers(1))
    assert len(cut.stretches()) == 10
    row = MeasuredRun(cut).mean(seat_win_share).iloc[0]
    assert (row.estimate, row.error, row.deals) == pytest.approx((first.mean(), first.sem(), 200))
