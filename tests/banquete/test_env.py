import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import banquete as bq
from banquete.env import env


@pytest.mark.filterwarnings("ignore:Observation", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(("players", "rules"), [(2, "published"), (3, "banquete"), (4, "banquete")])
def test_pettingzoos_own_tests(players, rules):
    api_test(env(players, rules), num_cycles=300)
    seed_test(lambda: env(players, rules), num_cycles=100)


def test_it_is_the_public_game_with_a_share_of_the_win_at_the_end():
    table, game, rewards = bq.env.env(3, render_mode="ansi"), bq.Game(3, seed=4), {}
    table.reset(seed=4)
    moves = table.unwrapped.moves
    for agent in table.agent_iter():
        observed, reward, over, _, _ = table.last()
        assert {moves[action] for action in np.flatnonzero(observed["action_mask"])} == set(game.legal())
        if over:
            rewards[agent] = reward
            table.step(None)
            continue
        assert (agent, reward) == (f"seat_{game.seat}", 0)
        move = max(game.legal(), key=game.view().scores("blocker").get)
        game.step(move)
        table.step(moves.index(move))
    assert rewards == {f"seat_{seat}": each["rank"] == 1 for seat, each in enumerate(game.result["seats"])}
    assert table.unwrapped.game.record == game.record and table.render() == str(game)


def test_an_observation_holds_a_seats_own_cards_and_no_hidden_one():
    table = env(3).unwrapped
    table.reset(seed=1)
    game = table.game
    for _ in range(60):
        game.step(max(game.legal(), key=game.view().scores().get))
    before = [table.observe(agent)["observation"] for agent in table.agents]
    table.game = game.view(1).imagine()
    same = [np.array_equal(old, table.observe(agent)["observation"]) for old, agent in zip(before, table.agents)]
    assert same == [False, True, False]


def test_a_masked_action_is_refused_and_resets_follow_the_last_seed():
    def next_two(table):
        table.reset(seed=3)
        return [table.reset() or table.unwrapped.game.record for _ in range(2)]

    table = env(2)
    first, second = next_two(table)
    assert first != second and next_two(env(2)) == [first, second]
    for action in (table.unwrapped.moves.index("done"), -1, None):
        with pytest.raises(bq.InputError):
            table.step(action)


@pytest.mark.parametrize(("rounds", "is_truncated"), [(1, True), (100, False)])
def test_the_round_limit_is_a_truncation(rounds, is_truncated):
    table = env(2, "published", set={"rules.max_rounds": rounds})
    table.reset(seed=1)
    while not table.unwrapped.game.over:
        scores = table.unwrapped.game.view().scores("balanced")
        table.step(table.unwrapped.moves.index(max(scores, key=scores.get)))
    assert table.last()[2:4] == (not is_truncated, is_truncated)
