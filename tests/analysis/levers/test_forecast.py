"""What the search makes of effects that are given by hand."""

import numpy as np
import pandas as pd

import banquete as bq
from analysis.checks.estimates import Figures
from analysis.checks.tolerances import load_tolerances
from analysis.checks.verdicts import Band, with_verdicts
from analysis.levers.bonuses import shifts_by_bonus
from analysis.levers.brief import Brief
from analysis.levers.forecast import Bonuses, Forecast
from analysis.levers.moves import Move, moves_from, playable
from analysis.measures.measured_run import MeasuredRun
from analysis.stats.intervals import with_interval
from sims.rules.keys import values_by_key

RULES = bq.rules()


def check(name, kind, value, low, high, scale, play="strong", **subject):
    row = {"players": 2, "estimate": value, "error": 0.002, "deals": 9000, "games": 9000} | subject
    table = with_verdicts(with_interval(pd.DataFrame([row]), "points"), "points", Band(low, high, scale))
    prefix = "middling_" * (play == "middling")
    return Figures(name, "points", tuple(subject), table, "observed", kind=kind, play=play, prefix=prefix).estimates()[
        0
    ]


def seat(value, play="strong"):
    return check("seat_win_share", "seat", value, 0.47, 0.53, 0.03, play, seat=0)


def best(targets, figures, effects, bonuses=()):
    brief = Brief.of(load_tolerances(targets)).given(figures)
    moves = [Move(key, "", {key: value}) for key, value in effects]
    table = np.array(list(effects.values()), float)
    forecast = Forecast(brief, figures, values_by_key(RULES), {}, figures, moves, table, bonuses)
    return forecast.outcome(forecast.choices(3)[0])[1]


def head_starts(*per_point):
    points = np.arange(20)
    shifts = -np.outer(points, per_point)
    choices = [[], *([0, int(number)] for number in points[1:])]
    costs = (points > 0) * 0.7 + 0.14 * points
    return [Bonuses("players.2.bonus_points", choices, costs, list(range(len(per_point))), shifts)]


def test_a_limit_is_never_traded_for_another():
    figures = [seat(0.6), check("mean_rounds", "length", 9, 8.5, 9.5, 0.5)]
    effects = {("rules.end_rows", 3): [-0.1, -2], ("rules.starting_hand", 5): [-0.04, 0]}
    assert best({"seat": 0.03, "rounds": [8.5, 9.5]}, figures, effects) == {"rules.starting_hand": 5}


def test_removing_a_cause_comes_before_a_bonus_and_an_idle_move_is_never_made():
    effects = {("rules.end_timing", "finish_round"): [-0.15], ("rules.market_size", 5): [0]}
    assert best({"seat": 0.03}, [seat(0.65)], effects, head_starts(0.01)) == {"rules.end_timing": "finish_round"}


def test_a_bonus_suits_both_levels_of_player():
    figures = [seat(0.62), seat(0.58, "middling")]
    changes = best({"seat": 0.03}, figures, {("rules.market_size", 5): [0, 0]}, head_starts(0.01, 0.01))
    assert changes == {"players.2.bonus_points": [0, 10]}


def test_a_bonus_is_worked_out_from_the_scores():
    run = bq.simulate(["balanced"] * 2, 300, jobs=1)
    totals = run.seats.pivot_table("total", "game", "seat")
    ((_, gain),) = shifts_by_bonus(MeasuredRun(run), [[0, 20]])
    now = run.seats.query("seat == 1").win.mean()
    assert (totals[1] + 20 > totals[0]).mean() - 1e-4 <= now + gain <= (totals[1] + 20 >= totals[0]).mean() + 1e-4


def test_the_levers_reach_every_deck_and_no_move_puts_a_card_out_of_reach():
    moves = [move for move in moves_from(RULES, [4], [9]) if playable(RULES, move.changes)]
    tables = {key.partition(".")[0] for move in moves for key in move.changes}
    assert tables == {"rules", "players", "restaurants", "rows", "objectives", "pigeons", "resources"}
    assert [move.changes for move in moves if move.lever == "rules.hand_limit"] == [{"rules.hand_limit": 8}]


def test_a_move_that_would_break_a_limit_is_made_with_one_that_makes_up_for_it():
    figures = [check("mean_rounds", "length", 12, 8.5, 9.5, 0.5), check("margin", "target", 0.1, 0, 0.12, 0.02)]
    effects = {("rules.end_rows", 3): [-3, 0.1], ("rules.starting_income", 2): [0, -0.1]}
    effects |= {(f"resources.{name}", 9): [-0.1, 0] for name in ("bread", "meat", "flour")}
    assert best({"rounds": [8.5, 9.5], "margin": [0, 0.12]}, figures, effects) == {
        "rules.end_rows": 3,
        "rules.starting_income": 2,
    }
