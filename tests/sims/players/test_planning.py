"""What the players keep from one move of a turn to the next, and how they plan for the end."""

import itertools

import numpy as np
import pytest

import banquete as bq
from sims.native.compiler import Entry
from sims.players.compiled import spending
from sims.players.compiled.priorities import Priorities
from sims.players.compiled.weights import Weights
from sims.players.heuristic import lookups_for
from sims.runs import batches
from tests.helpers import assert_same_tables, dealt

stock = Entry(spending.stock)
THINKERS = ["balanced", "champion", "expert"]


@pytest.mark.parametrize("seed", range(4))
def test_a_budget_buys_the_most_points_that_any_basket_gives(seed):
    position, chance, shop, weights = dealt("published"), np.random.default_rng(seed), spending.Shop(), Weights()
    setup, rules = position.setup, position.setup.ruleset
    taken = chance.integers(0, 8, 4).tolist()
    position.game.seats[0].taken.fill(taken)
    shop.rows, weights.terrace_points = 0b1111, 1
    stock(setup.rules, lookups_for(setup), position.game, weights, Priorities(), shop, 40)

    def purchases(name, first):
        prices, scores = rules.rows[name].cost, rules.rows[name].scores(rules.rules)
        return [(sum(prices[first:end]), scores[end] - scores[first]) for end in range(first, len(prices) + 1)]

    baskets = np.array(list(itertools.product(*map(purchases, setup.names.rows, taken)))).sum(axis=1)
    for budget in range(41):
        assert shop.baskets.of[16 + budget] >> 8 == 128 * baskets[baskets[:, 0] <= budget, 1].max()


def test_a_pause_in_the_middle_of_a_turn_changes_no_game(tmp_path, monkeypatch):
    whole, start = bq.simulate(THINKERS, 30, out=tmp_path / "whole", jobs=1), batches.Batch.__init__

    def with_little_room(batch, *arguments):
        start(batch, *arguments)
        batch.notes.data = batch.notes.data[:7].copy()

    monkeypatch.setattr(batches.Batch, "__init__", with_little_room)
    monkeypatch.setattr(batches, "BATCH", 4)
    assert_same_tables(whole.path, bq.simulate(THINKERS, 30, out=tmp_path / "paused", jobs=1).path)


def test_a_build_that_keeps_to_its_plan_makes_only_legal_moves():
    """Retracing refuses any other. Crowd pigeons and free terraces change what is legal in the middle of a build."""
    crowded = {"pigeons.crowd": 20, "pigeons.free_terrace": 8, "rules.starting_income": 4, "rules.builds_per_turn": 2}
    run = bq.simulate([*THINKERS, "expert(blocking=1)"], 400, set=crowded, jobs=1)
    assert len(run.decisions()) == run.games.decisions.sum() and run.seats.covers.sum() > 400


@pytest.mark.parametrize("player", THINKERS)
def test_players_spend_what_they_have_by_the_last_round(player):
    """In games that are only stopped there, without their knowing, they still hold coins and ready restaurants."""

    def last_turns(settings):
        run = bq.simulate([player] * 3, 150, set=settings, jobs=1)
        moves = run.decisions().query("round == 6")
        actions = moves[moves.phase == "action"]
        coins = [
            bq.Game.view(game, seat).hand.count("coin")
            for game in (run.game(number, moves=(run.decisions(number)["round"] <= 6).sum()) for number in range(40))
            for seat in range(3)
        ]
        return (actions.verb == "open").mean(), np.mean(coins), actions

    opened, coins, actions = last_turns(
        {"rules.end_round": 6, "majority_cards.bands_money": False, "majority_cards.fountain_money": False}
    )
    unaware_opened, _, _ = last_turns({})
    assert opened > 1.15 * unaware_opened
    assert coins < 0.35
    assert (actions.groupby(["game", "seat"]).verb.agg(lambda verbs: "build" in set(verbs))).mean() > 0.9


@pytest.mark.parametrize("player", THINKERS)
def test_with_no_penalty_players_keep_more_objectives(player):
    kept = [
        bq.simulate([player] * 3, 2400 if player == "balanced" else 300, set={"rules.objective_penalty": share}, jobs=1)
        .objectives.query("origin != 'set_up'")
        .kept.mean()
        for share in (1, 0)
    ]
    assert kept[1] > min(kept[0] + 0.05, 0.98)
