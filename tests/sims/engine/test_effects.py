"""Each effect, in a position whose answer was worked out from the printed rows."""

import pytest

import banquete as bq
from tests.sims.engine.staging import NO_PIGEONS, Stage, with_pigeon, with_power

OPEN = "open friterie 2,0"
TO_THE_PIGEON = (OPEN, "build", "terrace 0 3,1", "terrace 0 3,2", "terrace 0 3,3")  # three tiles at 1 each


def test_draw_is_so_many_full_draws_and_uses_no_action():
    stage = with_pigeon("kept", draw=3).hold(*["potato"] * 6).play("pigeon new", "draw deck", "draw deck")
    assert stage.phase == "discard"
    stage.play("discard potato", "draw deck", "discard potato")
    assert (stage.phase, len(stage.hand()), stage.game.actions_left) == ("action", 7, 2)


def test_a_drawn_card_acts_in_the_middle_of_the_build():
    stage = with_pigeon("drawn", draw=1, points=4, money=2).play(*TO_THE_PIGEON)
    assert stage.phase == "draw"
    assert (stage.play("draw deck").phase, stage.game.budget, stage.scores[0]["bonus"]) == ("build", 2, 4)


def test_a_kept_card_waits_for_the_next_turn_and_for_its_moment():
    stage = Stage(NO_PIGEONS | {"pigeons.new": {"copies": 9, "when": "kept", "effects": {"money": 3, "points": 1}}})
    assert "pigeon new" not in stage.play(*TO_THE_PIGEON).legal
    assert "pigeon new" not in stage.play("done").skip_to(0).legal
    assert stage.scores[0]["bonus"] == 0
    stage.play("build", "pigeon new")
    assert (stage.game.budget, stage.scores[0]["bonus"], "pigeon new" in stage.legal) == (6, 1, False)


def test_money_from_an_opening_goes_to_the_next_build_only():
    stage = with_power(money=4).play(OPEN, "draw deck").skip_to(0).play("build")
    assert stage.game.budget == 7
    assert stage.play("done").skip_to(0).play("build").game.budget == 3


def test_income_and_points_are_gained_for_good():
    stage = with_power(income=2, points=5).play(OPEN, "build")
    assert stage.game.budget == 5
    assert stage.play("done").skip_to(0).play("build").game.budget == 5
    assert (stage.scores[0]["restaurants"], stage.scores[0]["bonus"], stage.scores[1]["bonus"]) == (2, 5, 0)


def test_free_terraces_of_an_opening_are_for_that_restaurant_and_are_no_build():
    stage = with_power(free_terraces=2).play(OPEN)
    assert stage.legal == ["terrace 0 2,1", "terrace 0 3,1"]
    stage.play("terrace 0 2,1", "terrace 0 2,2")
    assert (stage.phase, stage.game.actions_left, stage.scores[0]["terraces"]) == ("action", 1, 2)
    assert stage.play("build").game.budget == 3


def test_a_kept_cards_free_terraces_all_go_to_the_restaurant_of_the_first():
    stage = with_pigeon("kept", {"rules.actions_per_turn": 3}, free_terraces=2).hold(*["potato"] * 4)
    stage.play(OPEN, "open friterie 9,0", "build", "pigeon new")
    assert stage.legal == ["terrace 0 2,1", "terrace 0 3,1", "terrace 1 9,1", "terrace 1 10,1"]
    assert stage.play("terrace 1 9,1").legal == ["terrace 1 8,1", "terrace 1 10,1", "terrace 1 9,2"]
    assert (stage.play("terrace 1 9,2").phase, stage.game.budget) == ("build", 3)


def test_free_terraces_lapse_when_the_row_is_empty_and_can_end_the_game():
    short = {"rows.small": {"cost": [1, 1], "points": [1, 2]}, "rules.end_rows": 1}
    stage = with_power(short, free_terraces=5).play(OPEN, "terrace 0 2,1", "terrace 0 2,2")
    assert stage.phase == "action"
    stage.play("draw deck", "draw deck", "draw deck", "draw deck")
    assert stage.position.result()["end_reason"] == "terraces"


def test_actions_are_added_to_this_turn():
    stage = with_pigeon("kept", actions=2).play("pigeon new", *["draw deck"] * 3)
    assert (stage.game.seat, stage.play("draw deck").game.seat) == (0, 1)
    assert stage.skip_to(0).game.actions_left == 2


def test_ingredients_stand_in_for_that_many_and_no_more():
    kinds = {move.split()[1] for move in with_pigeon("kept", ingredients=2).hold("flour").legal if "open" in move}
    assert kinds == {"friterie", "creperie", "pizzeria"}


def test_an_opening_spends_the_smallest_card_that_will_do_and_gets_its_other_effects():
    stage = with_pigeon("kept", {"pigeons.ingredient": 1}, ingredients=2, points=3).give("ingredient").hold("potato")
    assert stage.play(OPEN).scores[0]["bonus"] == 0
    assert stage.play("open friterie 9,0").scores[0]["bonus"] == 3


@pytest.mark.parametrize("covers", [1, 2, 3])
def test_covers_allow_that_many_and_the_right_to_touch(covers):
    stage = with_pigeon("kept", {"rules.starting_income": 20}, covers=covers).play("open friterie 12,0", "draw deck")
    stage.skip_to(1).hold("potato", "potato", seat=1)
    # The rival's tiles are 15,1 to 15,5, and may be covered from the far end back.
    stage.play("open friterie 15,0", "build", *(f"terrace 1 15,{y}" for y in range(1, 6)), "done").skip_to(0)
    stage.play("build", *(f"terrace 0 13,{y}" for y in range(1, 6)))
    assert "terrace 0 14,5" not in stage.legal
    stage.play("pigeon new", "terrace 0 14,5", *(f"terrace 0 15,{5 - step}" for step in range(covers)))
    assert f"terrace 0 15,{5 - covers}" not in stage.legal and stage.rival.covered == covers


def test_objectives_are_kept_or_shared_one_by_one():
    stage = with_pigeon("kept", objectives=3).play("pigeon new")
    for choice in (0, 1, 0):
        assert [move.split()[0] for move in stage.legal] == ["keep", "share"]
        stage.play(stage.legal[choice])
    assert (stage.me.personal.bit_count(), stage.game.common.bit_count(), stage.game.actions_left) == (3, 3, 2)


def test_each_rival_in_turn_discards_what_it_chooses():
    stage = with_power(players=3, rivals_discard=2).hold("meat", "bread", "flour", seat=1).hold("cheese", seat=2)
    stage.play(OPEN)
    assert (stage.game.seat, stage.legal) == (1, ["discard bread", "discard flour", "discard meat"])
    stage.play("discard meat", "discard bread", "discard cheese")
    assert (stage.hand(1), stage.hand(2)) == (["flour"], [])
    assert (stage.game.seat, stage.phase, stage.game.actions_left) == (0, "action", 1)


def test_a_card_won_by_the_terrace_that_ends_the_game_at_once_does_nothing():
    short = {"rows.small": {"cost": [1, 1, 1], "points": [1, 2, 3]}, "rules.end_rows": 1}
    stage = with_pigeon("drawn", short, rules="banquete", points=9).play(*TO_THE_PIGEON)
    assert stage.position.over and stage.scores[0]["bonus"] == 0


def test_two_builds_share_the_turns_income():
    stage = Stage({"rules.builds_per_turn": 2, "rules.actions_per_turn": 4, "rules.starting_income": 6})
    stage.hold("potato", "potato", "coin").play(OPEN, "build", "coin", *(f"terrace 0 2,{y}" for y in range(1, 5)))
    assert stage.me.income == 7  # the fourth space pays from the next turn on
    assert stage.play("done", "build").game.budget == 3
    assert "build" not in stage.play("done").legal


@pytest.mark.parametrize(
    ("settings", "scores"),
    [
        ({}, [0, 4, 8, 14, 14, 20, 26, 34, 34]),
        ({"rules.terrace_scoring": "per_tile"}, [0, 4, 16, 42, 56, 100, 156, 238, 272]),
    ],
)
def test_a_row_can_be_read_at_its_next_unplaced_space(settings, scores):
    ruleset = bq.rules("published", set={"rules.row_reading": "next_unplaced"} | settings)
    assert ruleset.rows["grand"].scores(ruleset.rules) == scores  # it prints + 4 8 14 + 20 26 34


@pytest.mark.parametrize(
    ("order", "turns"),
    [("clockwise", "012 012 012 012"), ("snake_first_round", "012 210 012 012"), ("rotating_start", "012 120 201 012")],
)
def test_turn_orders(order, turns):
    game, seen = bq.Game(3, set={"rules.turn_order": order, "rules.max_rounds": 4}), {}
    while not game.over:
        if game.round:
            seen.setdefault(game.round, {})[str(game.seat)] = True
        game.step(game.legal()[0])
    assert " ".join(map("".join, seen.values())) == turns


def test_the_last_round_ends_with_whoever_is_last_in_it():
    stage = Stage({"rules.turn_order": "rotating_start", "players.3.end_restaurants": 1}, players=3)
    stage.skip_to(2).skip_to(2).hold("potato", "potato", seat=2).play(OPEN)
    while not stage.position.over:
        stage.position.step(stage.position.legal()[0])
    assert (stage.game.seat, [seat.turns for seat in stage.game.seats][:3]) == (0, [2, 2, 2])


@pytest.mark.parametrize(
    ("key", "card", "reason"),
    [
        ("pigeons.new", {"when": "drawn", "effects": {"ingredients": 1}}, "none is under way"),
        ("pigeons.new", {"when": "kept", "effects": {"ingredients": 1, "money": 1}}, "no moment suits both"),
        ("pigeons.new", {"when": "kept", "effects": {"drawn": 1}}, "draw"),
        ("restaurants.grill", {"on_open": {"ingredients": 1}}, "already paid"),
    ],
)
def test_a_card_with_no_sensible_moment_is_refused(key, card, reason):
    with pytest.raises(bq.InputError, match=reason):
        bq.rules(set={key: {"copies": 1} | card})
