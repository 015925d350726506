"""Each intervention binds the focal seat, and no other."""

from dataclasses import replace

import pandas as pd
import pytest

import banquete as bq
from analysis.experiments.outcomes import changes_against
from banquete._players import load_players
from sims.runs.plan import Intervention, Plan, focal_seat
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers


@pytest.mark.parametrize(
    ("banned", "used"),
    [
        ("restaurant/friterie", lambda run: run.restaurants.query("restaurant == 'friterie'")),
        (
            "row/medium",
            lambda run: run.decisions().query("verb == 'terrace' and restaurant in ['pizzeria', 'creperie']"),
        ),
        ("objectives", lambda run: run.objectives.query("points != 0")),
        ("pigeon/crowd", lambda run: run.seats.query("covers > 0")),
        ("building_for_others", lambda run: run.seats.query("built_for_others > 0")),
    ],
)
def test_a_ban_binds_one_seat_alone(tmp_path, banned, used):
    plan = Plan.of_lineups(bq.rules(), [load_players(["balanced"] * 3)], 1, Intervention(banned=banned))
    (run,) = play_runs([RunSpec(plan, 72, tmp_path)], Workers(1))
    rows = used(bq.load(run.path))
    assert len(rows) > 0 and (rows.seat != focal_seat(rows.game, 3)).all()
    assert bq.replay(run, 30).result["rounds"] == run.games.rounds[30]


def intervened(folder, games=72, **intervention):
    plan = Plan.of_lineups(bq.rules(), [load_players(["balanced"] * 3)], 1, Intervention(**intervention))
    play_runs([RunSpec(plan, games, folder)], Workers(1))
    return bq.load(folder)


def test_a_habit_binds_one_seat_alone(tmp_path):
    moves = intervened(tmp_path / "a", sharing_from=8).decisions().query("phase == 'keep_or_share'")
    obeys, own = (moves.verb == "share") == (moves["round"] >= 8), moves.seat == focal_seat(moves.game, 3)
    assert obeys[own].all() and not obeys[~own].all() and moves.verb[own].nunique() == 2

    opened = intervened(tmp_path / "b", first_restaurant="friterie").restaurants
    firsts = opened[opened.seat == focal_seat(opened.game, 3)].drop_duplicates("game")
    gone = (
        opened[opened.restaurant == "friterie"]
        .groupby("game")
        .number.agg(lambda each: each.max() if len(each) == 5 else 99)
    )
    assert ((firsts.restaurant == "friterie") | (firsts.number > firsts.game.map(gone))).all()


def test_a_rule_on_income_holds_until_its_round(tmp_path):
    opened = intervened(tmp_path, first_income=1, first_until=8).restaurants
    poor = opened[opened.restaurant == "friterie"]
    is_focal = poor.seat == focal_seat(poor.game, 3)
    assert poor[is_focal]["round"].min() >= 8 > poor[~is_focal]["round"].min()


def test_a_raise_comes_in_its_round(tmp_path):
    plain, raised = intervened(tmp_path / "a").decisions(), intervened(tmp_path / "b", raise_in=3).decisions()
    before, after = (
        each.query("round == 3 and seat == game // 12 % 3").groupby("game").income.first() for each in (plain, raised)
    )
    assert (after == before + 1).all()
    with pytest.raises(bq.InputError, match="extra income"):
        bq.replay(tmp_path / "b", 0)


def test_an_arm_at_one_table_plays_that_tables_deals_with_its_subject_seated(tmp_path):
    whole = Plan.of_lineups(bq.rules(), [load_players(["random"] * count) for count in (2, 3, 4)], 1)
    plans = [whole, replace(whole.only(3), shard_games=7), whole.only(3).with_focal_player(*load_players("rusher"))]
    every, one, seated = play_runs(
        [RunSpec(plan, 90 if plan is whole else 30, tmp_path / str(n)) for n, plan in enumerate(plans)], Workers(1)
    )
    same = every.games.query("players == 3")
    assert one.games[["deal", "decisions"]].to_numpy().tolist() == same[["deal", "decisions"]].to_numpy().tolist()
    assert seated.seats.query("player == 'rusher'").seat.tolist() == focal_seat(same.deal, 3).tolist()


def test_sixty_deals_that_all_end_alike_do_not_show_that_wins_never_change():
    """Were one deal in 25 to change hands, sixty would still show none nearly one time in eleven."""
    same = pd.DataFrame({"win": [1.0, 0.0, 0.0] * 20})
    (row,) = changes_against(same, {("crowd", 3): same}, "win", "pigeon").itertuples()
    assert row.estimate == 0 and row.low < -0.04 and 0.04 < row.high < 0.06
