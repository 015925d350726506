"""Trials of many rulesets are read as one set of logs, in which each card keeps its own name."""

import pytest

import banquete as bq
from analysis.levers.pooled import PooledLogs, play_trials
from banquete._players import load_players
from sims.runs.plan import Plan

DEALS = 30
EVERY_CARD = [f"majority_cards.{name}" for name in bq.rules().majority_cards]


@pytest.mark.parametrize(
    "changes",
    [
        dict.fromkeys(EVERY_CARD, ("centre", "tiles", "west")),
        {EVERY_CARD[0]: ["centre", "tiles", "west"]},
        {"rules.end_round": 3},
        {"restaurants.grill.powers": [{"when": "each_turn", "effects": {"objectives": 1}}]},
    ],
    ids=["fewer majorities", "more majorities", "another ending", "a power"],
)
def test_a_trial_is_logged_as_its_own_run_would_be(changes):
    plan = Plan.of_lineups(bq.rules(), [load_players("balanced,balanced")], 1)
    rulesets, (tables,) = play_trials([plan], [changes, {}], 0, DEALS)
    logs = PooledLogs(plan, [tables], rulesets, DEALS)
    alone = bq.simulate("balanced,balanced", DEALS, set=changes, seed=1, jobs=1)
    for table, column in (("majorities", "majority"), ("games", "end_reason"), ("objectives", "origin")):
        pooled = getattr(logs, table).query(f"game < {DEALS}")
        assert list(pooled[column]) == list(getattr(alone, table)[column])
