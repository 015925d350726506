"""Each card of the expansion Street life, and each part of a power, in a game worked out on paper.

The small row costs 1 a tile and scores 1, 2, 3. The medium one costs 2 and scores 2, 4; the large costs 3.
"""

import pytest

import banquete as bq
from sims.native.bitboard import cells_of
from tests.helpers import STREET_LIFE
from tests.sims.engine.staging import NO_PIGEONS, Stage, with_pigeon

PIGEONS = ("pickpocket", "droppings", "carrier", "nest")
FLOUR = ("flour", "flour", "bread")
CELLAR = ("cheese", "meat", "bread", "tomato")
TO_THE_PIGEON = ("open friterie 2,0", "build", "terrace 0 3,1", "terrace 0 3,2", "terrace 0 3,3")


def street(pigeon=None, players=2, **settings):
    """The deck of pigeons holds that one alone."""
    deck = NO_PIGEONS | {f"pigeons.{name}": 2 * (name == pigeon) for name in PIGEONS}
    return Stage(deck | settings, players, STREET_LIFE)


def with_powers(*powers, players=2, **settings):
    return Stage(NO_PIGEONS | {"restaurants.friterie.powers": list(powers)} | settings, players)


def bonus(stage, seat=0):
    return stage.scores[seat]["bonus"]


def test_bakery_draws_before_each_of_its_owners_turns():
    stage = street().hold(*FLOUR).play("open bakery 2,0", "draw deck")
    stage.hold(seat=1).play("draw deck", "draw deck", "draw deck")
    assert (stage.game.seat, stage.phase, len(stage.hand())) == (0, "draw", 1)
    stage.play("draw deck")
    assert stage.phase == "draw"
    stage.play("draw deck")
    assert (stage.phase, stage.game.actions_left, len(stage.hand()), len(stage.hand(1))) == ("action", 2, 3, 3)


def test_cellar_takes_one_off_its_own_tiles_alone():
    stage = street().hold(*CELLAR).play("open cellar 2,0", "build")
    assert stage.game.budget == 4
    stage.play("terrace 0 3,1", "terrace 0 3,2")
    assert stage.game.budget == 0
    stage.play("done").skip_to(0).hold("potato", "tomato", "cheese", "meat").play("open grill 10,0", "build")
    assert stage.game.budget == 7  # 3, the cellar's 1, an income space and the grill's 2
    assert stage.play("terrace 1 11,1").game.budget == 4


def test_a_discount_takes_no_price_below_one_and_may_be_a_surcharge():
    for discount, left in ((5, 2), (-1, 1)):
        stage = with_powers({"when": "always", "effects": {"discount": discount}})
        assert stage.play("open friterie 2,0", "build", "terrace 0 2,1").game.budget == left


@pytest.mark.parametrize(("site", "draws"), [("4,0", True), ("7,0", True), ("8,0", False), ("0,6", False)])
def test_kiosk_draws_when_a_rival_opens_next_to_it(site, draws):
    stage = street().hold("bread", "meat").play("open kiosk 6,0", "draw deck", "draw deck")
    stage.hold("potato", "potato", seat=1).play(f"open friterie {site}")
    assert (stage.game.seat, stage.phase) == ((0, "draw") if draws else (1, "action"))
    if draws:
        stage.play("draw deck")
    assert (stage.game.seat, stage.phase, stage.game.actions_left, len(stage.hand())) == (1, "action", 1, 1 + draws)


def test_kiosk_ignores_its_owners_openings():
    stage = street().hold("bread", "meat", "potato", "potato").play("open kiosk 6,0", "open friterie 7,0")
    assert (stage.game.seat, stage.hand()) == (1, [])


def test_bouillon_scores_two_for_each_neighbour_whoever_owns_it():
    stage = street().hold("potato", "meat", "tomato", "potato", "potato").play("open bouillon 5,0")
    assert bonus(stage) == 0
    assert bonus(stage.play("open friterie 3,0", "draw deck")) == 2
    stage.hold(*["potato"] * 4, seat=1).play("open friterie 8,0", "open friterie 10,0")
    assert (bonus(stage), bonus(stage, 1), stage.scores[0]["restaurants"]) == (4, 0, 3)


def test_pawnshop_costs_four_points_and_pays_one_for_every_three_tiles():
    stage = street().hold("flour", "cheese").play("open pawnshop 2,0", "build", "terrace 0 2,1", "terrace 0 2,2")
    assert (stage.scores[0]["restaurants"], bonus(stage), stage.me.income) == (-4, 0, 5)
    stage.play("done").skip_to(0).play("build", "terrace 0 2,3", "terrace 0 2,4")
    assert bonus(stage) == 1


def test_pickpocket_takes_a_card_from_the_rival_who_holds_most():
    stage = street("pickpocket", 3).hold("meat", seat=1).hold("bread", "bread", seat=2).play(*TO_THE_PIGEON)
    assert (stage.hand(), stage.hand(1), stage.hand(2), stage.phase) == (["bread"], ["meat"], ["bread"], "build")


def test_each_card_of_a_hand_is_as_likely_to_be_stolen():
    stage = with_powers({"when": "opened", "effects": {"steal": 1}}).hold("bread", "meat", "meat", "meat", seat=1)
    opening = stage.position.legal()[stage.legal.index("open friterie 2,0")]
    breads = 0
    for stream in range(400):
        position = stage.position.copy()
        position.game.resources.stream = stream
        position.step(opening)
        breads += position.game.seats[0].hand.count[stage.names.resources.index("bread")]
    assert 70 < breads < 130


def test_a_thief_discards_down_to_its_limit():
    stage = with_pigeon("kept", steal=2).hold(*["potato"] * 7).hold("meat", seat=1).play("pigeon new")
    assert (stage.phase, len(stage.hand()), stage.hand(1)) == ("discard", 8, [])
    assert stage.play("discard potato").phase == "action"


def test_droppings_cost_two_points():
    assert bonus(street("droppings").play(*TO_THE_PIGEON)) == -2


def test_carrier_gives_an_action_only_to_whoever_is_last_or_tied_for_it():
    stage = street("carrier").give("carrier").skip_to(0).hold("potato", "potato")
    assert "pigeon carrier" in stage.legal
    ahead = Stage.of(stage.position.copy()).play("open friterie 2,0")
    assert "pigeon carrier" not in ahead.legal
    assert stage.play("pigeon carrier").game.actions_left == 3


def test_nest_blocks_a_cell_for_everyone_and_for_good():
    stage = street("nest", **{"rules.starting_income": 5}).play(*TO_THE_PIGEON)
    assert stage.phase == "block" and "block 3,3" not in stage.legal and "block 9,9" not in stage.legal
    assert len(stage.legal) == 18 * 18 - 24 - 3  # less the decor, and the three terraces
    stage.play("block 3,4").give("crowd")
    assert stage.phase == "build" and cells_of(stage.game.blocked) == [(3, 4)]
    assert "terrace 0 2,3" in stage.legal and "terrace 0 3,4" not in stage.legal
    assert "terrace 0 3,4" not in stage.play("pigeon crowd").legal


def test_neighbourly_needs_tiles_beside_those_of_two_rivals():
    stage = street(players=3).play("open friterie 5,0", "build", "terrace 0 5,1", "terrace 0 6,1", "done", "draw deck")
    stage.me.personal = 1 << stage.names.objectives.index("neighbourly")
    stage.hold("potato", "potato", seat=1).play("open friterie 2,0", "build")
    stage.play("terrace 1 3,1", "terrace 1 3,2", "terrace 1 4,2", "done", "draw deck")
    alone = Stage.of(stage.position.copy()).skip_to(0)
    assert "claim neighbourly" not in alone.legal
    stage.hold("potato", "potato", seat=2).play("open friterie 8,0", "build")
    stage.play("terrace 2 8,1", "terrace 2 8,2", "terrace 2 7,2", "done").skip_to(0).play("claim neighbourly")
    assert stage.me.claimed == 1 << stage.names.objectives.index("neighbourly")


def test_boulevard_goes_to_the_longest_straight_line():
    stage = street().play("open friterie 2,0", "build", "terrace 0 2,1", "terrace 0 2,2", "terrace 0 2,3", "done")
    stage.game.majority_card = stage.names.majority_cards.index("boulevard")
    stage.play("draw deck").hold("potato", "potato", seat=1).play("open friterie 9,0", "build")
    stage.play("terrace 1 9,1", "terrace 1 9,2", "terrace 1 10,2").hold().hold(seat=1)
    assert stage.position.majority_counts(0) == [[3, 2], [3, 3], [3, 3]]
    assert [seat["majorities"] for seat in stage.scores] == [30, 24]


def test_powers_that_fall_due_together_act_in_the_order_of_opening():
    """The first seat's card is older, and its point lifts that seat out of last place before the second card asks."""
    powers = [
        {"when": when, "only_if": {"place": "last"}, "effects": {"points": 5}} for when in ("rival_opens", "opened")
    ]
    stage = with_powers(*powers).play("open friterie 2,0", "draw deck", "draw deck")
    assert bonus(stage) == 0
    stage.hold("potato", "potato", seat=1).play("open friterie 9,0")
    assert (bonus(stage), bonus(stage, 1)) == (5, 5)


def test_a_power_in_a_rivals_build_leaves_that_build_alone():
    effects = {"money": 2, "actions": 1, "draw": 1, "income": 1}
    stage = with_powers({"when": "rival_builds", "effects": effects}, **{"rules.build_for": "any"})
    stage.play("open friterie 2,0", "build", "terrace 0 2,1", "done", "draw deck", "build", "terrace 0 2,2")
    assert (stage.game.seat, stage.phase) == (0, "draw")
    stage.play("draw deck")
    assert (stage.game.seat, stage.phase, stage.game.budget, stage.game.actions_left) == (1, "build", 2, 1)
    stage.play("done").skip_to(0)
    assert stage.game.actions_left == 3 and stage.play("build").game.budget == 3 + 1 + 2


@pytest.mark.parametrize(
    ("when", "points"),
    [
        ("opened", 2),
        ("each_turn", 1),
        ("terrace_built", 2),
        ("you_build", 2),
        ("you_open", 1),
        ("rival_opens", 2),
        ("rival_opens_beside", 1),
        ("rival_builds", 0),
        ("pigeon_won", 0),
        ("objective_claimed", 0),
        ("end", 2),
    ],
)
def test_how_often_each_moment_comes(when, points):
    """The first seat opens two friteries and builds once, and then its rival opens a grill beside one."""
    stage = with_powers({"when": when, "effects": {"points": 1}}).hold(*["potato"] * 4)
    stage.play("open friterie 2,0", "draw deck").skip_to(0).hold("potato", "potato").play("open friterie 12,0")
    stage.play("build", "terrace 0 2,1", "terrace 1 12,1", "done").hold(seat=1).play("draw deck")
    stage.hold("potato", "tomato", "cheese", "meat", seat=1).play("open grill 4,0")
    assert bonus(stage) == points


@pytest.mark.parametrize(("when", "points"), [("objective_claimed", [1, 0]), ("rival_claims", [0, 1])])
def test_a_claim_sets_off_powers(when, points):
    easy = {"objectives.easy": {"points": 3, "kind": "counts", "needs": [{"count": "restaurants", "at_least": 1}]}}
    stage = with_powers({"when": when, "effects": {"points": 1}}, **easy).play("open friterie 2,0", "draw deck")
    stage.play("draw deck").hold("potato", "potato", seat=1).play("open friterie 9,0").skip_to(0)
    stage.me.personal = 0
    stage.game.common = 1 << stage.names.objectives.index("easy")
    stage.play("claim easy")
    assert [bonus(stage), bonus(stage, 1)] == points


def test_a_pigeon_that_an_effect_wins_acts_and_sets_off_powers():
    powers = [{"when": "opened", "effects": {"pigeons": 2}}, {"when": "pigeon_won", "effects": {"points": 1}}]
    stage = with_powers(*powers, **{"pigeons.tip": {"copies": 5, "when": "drawn", "effects": {"points": 10}}})
    assert bonus(stage.play("open friterie 2,0")) == 22 and stage.me.pigeons_drawn == 2


def test_a_limit_counts_only_the_times_that_a_power_acts():
    power = {"when": "terrace_built", "only_if": {"count": "its_terraces", "at_least": 2}, "effects": {"points": 1}}
    stage = with_powers(power | {"limit": 2}, **{"rules.starting_income": 5}).play("open friterie 8,0", "build")
    assert [bonus(stage.play(f"terrace 0 {x},1")) for x in range(8, 13)] == [0, 1, 2, 2, 2]


def test_income_stops_at_nothing():
    stage = with_powers({"when": "opened", "effects": {"income": -5}}).play("open friterie 2,0", "build")
    assert (stage.me.income, stage.game.budget) == (0, 0)


def test_a_per_is_cut_off_at_its_bound():
    per = {"count": "income", "up_to": 2}
    assert bonus(with_powers({"when": "end", "effects": {"points": 3}, "per": per}).play("open friterie 2,0")) == 6


def test_points_at_the_end_for_a_place_do_not_change_that_place():
    stage = with_powers({"when": "end", "only_if": {"place": "last"}, "effects": {"points": 9}})
    assert bonus(stage.play("open friterie 2,0", "draw deck", "draw deck")) == 0
    stage.hold("flour", "flour", "cheese", seat=1).play("open creperie 9,0")
    assert bonus(stage) == 9 and stage.position.banked_points() == [2, 3]


def test_the_opening_that_ends_a_game_at_once_still_pays_every_powers_points():
    settings = {"rules.end_timing": "immediate", "players.2.end_restaurants": 2}
    powers = [{"when": when, "effects": {"points": 1, "draw": 1}} for when in ("rival_opens", "opened")]
    stage = with_powers(*powers, **settings).play("open friterie 2,0", "draw deck", "draw deck", "draw deck")
    stage.hold("potato", "potato", seat=1).play("open friterie 9,0")
    assert (stage.phase, bonus(stage), bonus(stage, 1)) == ("over", 2, 1)


def test_a_pardon_spares_the_dearest_unclaimed_objective():
    points = {"objectives.north.points": 3, "objectives.south.points": 7}
    stage = with_powers({"when": "opened", "effects": {"pardons": 1}}, **points)
    stage.me.personal = sum(1 << stage.names.objectives.index(name) for name in ("north", "south"))
    assert stage.scores[0]["objectives"] == -10
    assert stage.play("open friterie 2,0").scores[0]["objectives"] == -3


@pytest.mark.parametrize("touching", [0, 1])
def test_terraces_touch_a_rivals_only_with_the_right(touching):
    stage = with_powers({"when": "always", "effects": {"touching": touching}})
    stage.hold("flour", "flour", "cheese").play("open creperie 2,0", "build", "terrace 0 4,1", "done")
    stage.skip_to(1).hold("potato", "potato", seat=1).play("open friterie 5,0", "build")
    assert "terrace 1 6,1" in stage.legal
    assert ("terrace 1 5,1" in stage.legal) == touching
    assert "terrace 1 4,1" not in stage.legal


def test_a_higher_hand_limit_holds_for_its_owner_alone():
    stage = with_powers({"when": "always", "effects": {"hand_limit": 1}}).play("open friterie 2,0")
    assert stage.hold(*["potato"] * 7).play("draw deck").game.seat == 1
    assert stage.hold(*["coin"] * 7, seat=1).play("draw deck").phase == "discard"


def test_a_waived_ingredient_is_one_that_the_hand_lacks_or_else_its_rarest():
    stage = with_powers({"when": "always", "effects": {"ingredients": 1}}).play("open friterie 2,0")
    short = Stage.of(stage.position.copy()).hold("seafood", "seafood").play("open fruits_de_mer 9,0")
    assert short.hand() == []
    assert stage.hold("seafood", "seafood", "bread").play("open fruits_de_mer 9,0").hand() == ["seafood"]


def test_a_pigeon_scores_only_while_it_is_unplayed():
    stage = with_pigeon("kept", {"pigeons.new.points_if_kept": 2}, actions=1)
    assert bonus(stage) == 2 and stage.position.banked_points() == [0, 0]
    assert bonus(stage.play("pigeon new")) == 0


@pytest.mark.parametrize(
    ("power", "cause"),
    [
        ({"when": "terrace_built", "effects": {"free_terraces": 1}}, "set off 'terrace_built' again"),
        ({"when": "pigeon_won", "effects": {"pigeons": 1}}, "set off 'pigeon_won' again"),
        ({"when": "always", "effects": {"draw": 1}}, "draw needs a moment"),
        ({"when": "each_turn", "effects": {"discount": 1}}, 'when = "always"'),
        ({"when": "end", "effects": {"draw": 1}}, "only points count"),
        ({"when": "each_turn", "effects": {"draw": -1}}, "draw"),
        ({"when": "opened", "effects": {"draw": 1}, "limit": 2}, "again and again"),
        ({"when": "each_turn", "effects": {"draw": 1}, "per": "money"}, "stay hidden"),
        ({"when": "each_turn", "effects": {"draw": 1}, "only_if": {"count": "tiles"}}, "needs at_least or at_most"),
        ({"when": "each_turn", "effects": {"draw": 1}, "only_if": {"at_least": 2}}, "needs a count"),
        (
            {"when": "each_turn", "effects": {"draw": 1}, "only_if": {"count": "tile_s", "at_least": 1, "row": "x"}},
            "row",
        ),
        ({"when": "each_trun", "effects": {"draw": 1}}, "did you mean 'each_turn'"),
    ],
)
def test_a_power_that_makes_no_sense_is_refused_with_the_reason(power, cause):
    with pytest.raises(bq.InputError, match=f"restaurants.grill.*{cause}"):
        bq.rules(set={"restaurants.grill.powers": [power]})
