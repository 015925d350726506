"""The ways to end a game, to order its turns and to fail an objective, against games worked out on paper."""

import pytest

import banquete as bq
from sims.engine.scene import objectives_in
from sims.errors import InputError
from tests.sims.engine.staging import NO_PIGEONS, Stage

ONE_OPENING = NO_PIGEONS | {"players.2.end_restaurants": 1, "players.3.end_restaurants": 1}


def drawn_to_the_end(stage):
    """Everyone only draws. Gives the seats in the order of their turns, by round."""
    rounds = {}
    while not stage.position.over:
        turns = rounds.setdefault(stage.game.round, [])
        if stage.game.seat not in turns:
            turns.append(stage.game.seat)
        stage.position.step(stage.position.legal()[0])
    return rounds


def worth_alike(points):
    return {f"objectives.{name}.points": points for name in bq.rules().objectives}


def test_a_game_ends_after_its_last_round():
    only_tiles = {f"majority_cards.{name}": ["north"] for name in bq.rules().majority_cards}
    stage = Stage(worth_alike(4) | only_tiles | {"rules.end_round": 3})
    assert drawn_to_the_end(stage.play("open friterie 2,0")) == {1: [0, 1], 2: [0, 1], 3: [0, 1]}
    result = stage.position.result()
    assert (result["end_reason"], result["rounds"]) == ("rounds", 3)
    assert [seat["total"] for seat in result["seats"]] == [2 - 4, -4]  # a friterie, and an objective failed by each


@pytest.mark.parametrize(
    ("timing", "last", "rounds"),
    [("finish_round", 0, 1), ("one_more_round", 0, 2), ("one_more_round", 5, 2), ("one_more_round", 1, 1)],
)
def test_the_end_is_followed_by_so_many_rounds_but_never_past_the_last(timing, last, rounds):
    stage = Stage(ONE_OPENING | {"rules.end_timing": timing, "rules.end_round": last}, players=3)
    assert drawn_to_the_end(stage.play("open friterie 2,0")) == {each + 1: [0, 1, 2] for each in range(rounds)}
    assert (stage.position.result()["end_reason"], stage.game.ended_by) == ("restaurants", 0)


def test_what_is_built_in_the_extra_round_scores():
    stage = Stage(ONE_OPENING | {"rules.end_timing": "one_more_round"}).play("open friterie 2,0").skip_to(0)
    stage.play("build", "terrace 0 2,1", "terrace 0 3,1", "done")
    drawn_to_the_end(stage)
    assert (stage.scores[0]["restaurants"], stage.scores[0]["terraces"], stage.game.round) == (2, 2, 2)


@pytest.mark.parametrize(
    ("bonus", "second_round"),
    [([0, 0, 0], [1, 2, 0]), ([0, 2, 2], [0, 1, 2]), ([0, 2, 1], [2, 0, 1]), ([0, 1, 1], [1, 2, 0])],
)
def test_the_seat_that_shows_the_fewest_points_starts_and_the_earlier_breaks_a_tie(bonus, second_round):
    """The first seat opens a friterie of 2 points. Its majorities and anyone's objectives are not on show."""
    settings = {"rules.turn_order": "lowest_score_first", "rules.end_round": 2, "players.3.bonus_points": bonus}
    stage = Stage(settings, players=3).play("open friterie 2,0")
    assert drawn_to_the_end(stage) == {1: [0, 1, 2], 2: second_round}


def test_starting_points_decide_who_begins_the_first_round():
    settings = {"rules.turn_order": "lowest_score_first", "rules.end_round": 1, "players.3.bonus_points": [2, 1, 0]}
    assert drawn_to_the_end(Stage(settings, players=3)) == {1: [2, 0, 1]}


@pytest.mark.parametrize(("share", "points", "cost"), [(1, 5, 5), (0.5, 5, 2), (0.5, 6, 3), (0, 5, 0), (0.29, 100, 29)])
def test_a_failed_objective_costs_its_share_rounded_down(share, points, cost):
    settings = worth_alike(points) | {"rules.objective_penalty": share}
    stage = Stage(settings)
    assert len(objectives_in(stage.position, stage.me.personal)) == 1 and stage.scores[0]["objectives"] == -cost


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("rules.end_round=101", "end_round: round 101 is never reached, since max_rounds is 100"),
        ("rules.end_round=-1", "end_round"),
        ("rules.objective_penalty=50", "objective_penalty"),
        ("rules.objective_penalty=true", "objective_penalty: should be a number"),
    ],
)
def test_a_rule_that_cannot_be_meant_is_refused(setting, cause):
    with pytest.raises(InputError, match=cause):
        bq.rules(set=setting)
