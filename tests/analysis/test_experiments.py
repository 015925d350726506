import tomllib
from dataclasses import replace

import numpy as np
import pytest

import banquete as bq
from analysis.experiments import comparison
from analysis.experiments.tuning import Tuning
from banquete._players import load_players
from sims.runs.plan import Intervention, Plan, derived_seed, focal_seat
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers
from tests.helpers import pages

LAX = {"seat": 0.3, "runaway": 1, "objective": 8}
QUICK = {"players": "balanced,gourmet,builder", "jobs": 1}
CHEAP = QUICK | {"reference": "champion"}


def test_a_ruleset_compared_with_itself_differs_by_exactly_nothing():
    findings = bq.compare("published", "published", games=300, **QUICK).findings
    assert len(findings) > 60
    assert {(each.estimate, each.low, each.high) for each in findings} == {(0, 0, 0)}


def test_a_change_is_found_with_the_paired_interval():
    result = bq.compare("published", set={"players.3.bonus_points": [0, 0, 10]}, games=900, **QUICK)
    before, after = (bq.load(result.path / arm) for arm in ("before", "after"))
    change = (after.seats.win - before.seats.win)[after.seats.seat == 2].groupby(after.seats.game // 3).mean()
    row = result.tables["change_in_seat_win_share"].iloc[2]
    assert (row.estimate, row.error) == pytest.approx((change.mean(), change.sem()))
    assert row.moved and row.error < row.unpaired_error
    text = " ".join(pages(result.pdf))
    assert "players.3.bonus_points" in text and "times fewer games" in text


@pytest.mark.parametrize("precision", [None, pytest.param(0.09, marks=pytest.mark.long)])
def test_other_deals_seldom_raise_a_false_alarm(tmp_path, monkeypatch, precision):
    monkeypatch.setattr(comparison, "_FIRST_LOOK", 100)
    alarms = 0
    for seed in range(20):
        lineup = load_players("balanced,random")
        plans = [Plan.of_lineups(bq.rules("published"), [lineup], each) for each in (seed, derived_seed(seed, 4))]
        played = comparison.play_arms(plans, 1600 if precision else 200, precision, tmp_path / str(seed), Workers(1))
        alarms += any(table.moved.any() for table in played.changes().values())
        assert not precision or comparison.half_width(played) <= precision or len(played.before) == 1600
    assert alarms <= 2


def test_the_looks_of_a_sequential_comparison_spend_no_more_than_five_percent():
    assert sum(alpha for _, alpha in comparison._looks(2_000_000_000)) < 0.05


def test_two_players_are_compared_in_the_same_seats():
    result = bq.compare("random", "balanced", players="rusher,gourmet", games=150, jobs=1)
    assert result.findings["change_in_player_win_share/3p/candidate"].low > 0.2


@pytest.mark.parametrize(
    "keys", ["players.3.end_restaurants=5..9:4", ["players.3.end_restaurants=5,9", "rules.build_for=own,any"]]
)
def test_a_sweep_shows_the_trend(keys):
    table = bq.sweep(keys, games=90, **QUICK).tables["mean_rounds"]
    rounds = table.groupby("players.3.end_restaurants").estimate.mean()
    assert rounds[9] > rounds[5] + 1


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


@pytest.mark.parametrize(
    ("key", "planted"),
    [
        pytest.param("objectives.shape_fork.points", 40, marks=pytest.mark.long),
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
def test_experiments_on_a_designers_variant_find_a_planted_worth(tmp_path, caplog):
    inner = [f"..{line}.." for line in bq.rules().board.map.split()]
    variant = {
        "extends": "published",
        "name": "sushi",
        "board": {"map": ["." * 24] * 2 + inner + ["." * 24] * 2},
        "resources": {"rice": 5, "rice/seafood": 1},
        "restaurants": {
            "sushi_bar": {
                "copies": 2,
                "row": "large",
                "length": 3,
                "income": 2,
                "points": 6,
                "cost": ["rice", "rice", "seafood"],
            }
        },
        "objectives": {"shape_ell": {"points": 30, "kind": "shape", "shape": ["#.", "##"]}},
    }
    bq.simulate("random,random", 1)
    caplog.clear()
    result = bq.study(rules=variant, games=1500, seats=2, players="balanced,gourmet", out=tmp_path, jobs=1)
    assert "Compiling" not in caplog.text
    text = " ".join(pages(result.pdf))
    assert "Sushi bar" in text and "Shape: ell" in text and result.run.restaurants.x.max() == 21

    assert result.findings["objective_edge/2p/shape_ell"].verdict == "problem"
    assert result.findings["objective_worth/2p/shape_ell"].low > 10


def test_a_tournament_with_identical_players_and_one_who_never_wins():
    result = bq.tournament(["balanced", "balanced", "random"], 600, seats=2, rules="published", jobs=1)
    found = result.findings
    assert found["rating/2p/balanced"].estimate == pytest.approx(found["rating/2p/balanced (2)"].estimate, abs=60)
    assert found["rating/2p/random"].high < -300 and found["rating/2p/random"].low == -np.inf
    assert found["equilibrium_share/2p/balanced"].estimate == pytest.approx(0.5)
    assert result.run.seats.groupby(["player", "seat"], observed=True).size().nunique() == 1


def test_identical_players_share_the_mix_though_they_met_other_luck():
    found = bq.tournament("balanced,balanced,random,rusher,champion,champion", 1200, rules="published", jobs=1).findings
    shares = {each.subject["player"]: each.estimate for each in found.of("equilibrium_share")}
    assert shares == pytest.approx({"balanced": 0.5, "balanced (2)": 0.5, "rusher": 0})


def test_a_tournament_of_exact_ties():
    nothing_happens = {
        "rules.max_rounds": 1,
        "rules.actions_per_turn": 1,
        "rules.starting_hand": 0,
        "resources.coin": 0,
    }
    no_points = {f"objectives.{name}.points": 0 for name in bq.rules().objectives}
    found = bq.tournament("balanced,rusher,gourmet", 200, seats=2, set=nothing_happens | no_points, jobs=1).findings
    assert [each.estimate for each in found.of("rating")] == pytest.approx([0, 0, 0])
    assert [each.estimate for each in found.of("equilibrium_share")] == pytest.approx([1 / 3] * 3)


def test_tune_improves_a_weak_style_and_writes_a_usable_file(tmp_path):
    result = bq.tune(
        "gourmet", out=tmp_path / "mine.toml", rules="published", seats=2, against="balanced", games=12_000, jobs=1
    )
    assert result.findings["tuning_gain/2p"].low > 0
    assert tomllib.loads((tmp_path / "mine.toml").read_text())["when"][0]["players"] == 2
    assert len(bq.simulate([tmp_path / "mine.toml", "random"], 2)) == 2
    (tmp_path / "own.toml").write_text("temperature = 1")
    with pytest.raises(bq.InputError, match="not written by tune"):
        bq.tune(out=tmp_path / "own.toml")


def test_tuning_resumes_to_the_same_style():
    (start,) = load_players(["balanced"])
    tuning, history = Tuning(start.style, bq.rules("published"), 2, [start], True, 2600, 1), []
    whole = tuning.run(Workers(1), history)
    assert len(history) == 2 and tuning.run(Workers(1), history[:1]) == whole


def test_advice_on_a_finished_game_blames_the_random_player():
    run = bq.simulate(["balanced", "random"], 2, set={"players.2.end_restaurants": 5}, jobs=1)
    table = bq.advise(bq.replay(run, 0).record, rollouts=100).table
    assert len(table) > 0 and (table.low > 0).all() and table.estimate.is_monotonic_decreasing
    assert (table.played != table.better).all() and np.mean(table.seat == 1) > 0.5


def test_the_picture_calls_a_move_best_only_if_the_others_are_clearly_worse():
    def title(record, moves):
        advice = bq.advise(record | {"moves": record["moves"][:moves]}, rollouts=100)
        return advice.plot().get_suptitle()

    lost = bq.replay(bq.simulate(["balanced"] * 2, 2, set={"players.2.bonus_points": [0, 100]}, jobs=1), 0)
    last_choice = max(n for n, step in enumerate(lost.steps) if step.seat == 0 and len(lost.legal[n]) > 1)
    assert title(lost.record, last_choice).startswith("No clear best for the 1st seat")
    forced = next(n for n, legal in enumerate(lost.legal) if len(legal) == 1)
    assert title(lost.record, forced).startswith("Best for the")


@pytest.mark.slow
def test_balance_levels_the_seats_without_overshooting():
    targets = LAX | {"seat": 0.05, "locked": ["rules.*", "players.2.bonus_cards", "players.2.bonus_income"]}
    result = bq.balance(players="balanced,builder", seats=2, targets=targets, games=1600, changes=1, jobs=1)
    (change,) = result.tables["proposal"].itertuples()
    assert (change.key, change.outcome) == ("players.2.bonus_points", "mended") and change.new[0] == 0 < change.new[1]


def twisted(folder, games=72, **intervention):
    plan = Plan.of_lineups(bq.rules(), [load_players(["balanced"] * 3)], 1, Intervention(**intervention))
    play_runs([RunSpec(plan, games, folder)], Workers(1))
    return bq.load(folder)


def test_a_habit_binds_one_seat_alone(tmp_path):
    moves = twisted(tmp_path / "a", sharing_from=8).decisions().query("phase == 'keep_or_share'")
    obeys, own = (moves.verb == "share") == (moves["round"] >= 8), moves.seat == focal_seat(moves.game, 3)
    assert obeys[own].all() and not obeys[~own].all() and moves.verb[own].nunique() == 2

    opened = twisted(tmp_path / "b", first_restaurant="friterie").restaurants
    firsts = opened[opened.seat == focal_seat(opened.game, 3)].drop_duplicates("game")
    gone = (
        opened[opened.restaurant == "friterie"]
        .groupby("game")
        .number.agg(lambda each: each.max() if len(each) == 5 else 99)
    )
    assert ((firsts.restaurant == "friterie") | (firsts.number > firsts.game.map(gone))).all()


def test_a_raise_comes_in_its_round(tmp_path):
    plain, raised = twisted(tmp_path / "a").decisions(), twisted(tmp_path / "b", raise_in=3).decisions()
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
