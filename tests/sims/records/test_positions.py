import json
import random

import pytest

import banquete as bq
from tests.helpers import CONFORMANCE, ROOT

EXPANSION = ROOT / "examples/street_food/street_food.toml"
EVERY_EFFECT = {
    "pigeons.gossip": {"copies": 6, "when": "drawn", "effects": {"rivals_discard": 2, "objectives": 1, "income": 1}},
    "pigeons.porter": {"copies": 6, "when": "kept", "effects": {"free_terraces": 2, "covers": 2, "points": 3}},
    "restaurants.grill.on_open": {"money": 2, "covers": 1, "draw": 1, "income": 1, "points": 2},
    "rules.builds_per_turn": 2,
    "rules.turn_order": "rotating_start",
    "rules.starting_income": 4,
}
TABLE = {
    "format": 1,
    "rules": "published",
    "players": 2,
    "round": 3,
    "to_move": 1,
    "turn": {"phase": "action", "actions_left": 1},
    "majority_card": "bands_money",
    "market": ["potato", "coin", "cheese", "tomato"],
    "common_objectives": ["north"],
    "restaurants": [
        {"kind": "Grill", "owner": 0, "at": [4, 2], "terraces": [[4, 3, 0], [4, 4, 0]]},
        {"kind": "friterie", "owner": 1, "at": [2, 8]},
    ],
    "seats": [{"hand": ["?", "?"], "objectives": ["?"]}, {"hand": ["potato", "potato"], "objectives": ["lamps"]}],
}


def assert_read_back_alike(game):
    whole, own = (bq.Game.from_position(json.loads(json.dumps(each.position))) for each in (game, game.view()))
    for other in (whole, own):
        assert sorted(other.legal()) == sorted(game.legal()) and other.view().seats == game.view().seats
    assert whole.result == game.result and whole.position == game.position
    return whole


@pytest.mark.parametrize(
    ("rules", "settings", "players"), [("banquete", {}, 4), (EXPANSION, {}, 2), ("banquete", EVERY_EFFECT, 3)]
)
@pytest.mark.slow
def test_every_position_of_a_game_is_read_back_with_the_same_moves_and_scores(rules, settings, players):
    game, chance, phases = bq.Game(players, rules, seed=3, set=settings), random.Random(1), set()
    while not game.over:
        view = game.view()
        move = (
            chance.choice(game.legal()) if chance.random() < 0.1 else max(game.legal(), key=view.scores("pigeons").get)
        )
        is_checked = view.phase not in ("build", "action", "draw") or chance.random() < 0.25
        copy = assert_read_back_alike(game) if is_checked else None
        game.step(move)
        if copy and move.verb in (
            "build",
            "coin",
            "done",
            "open",
            "discard",
        ):  # these draw no card, so they go on alike
            copy.step(move)
            assert copy.result == game.result and copy.view().budget == game.view().budget
        phases.add(view.phase)
    assert_read_back_alike(game)
    assert phases >= {"set_up", "draw", "action", "build", "keep_or_share"}


@pytest.mark.slow
def test_so_are_the_rare_moments_of_the_conformance_games():
    rare = ("pigeon claim", "pigeon crowd")
    moments = [
        (record, at + (move == rare[1]))
        for record in CONFORMANCE
        for at, move in enumerate(record["moves"])
        if move.startswith(rare)
    ]
    assert len(moments) > 30
    for record, moves in random.Random(0).sample(moments, 30):
        assert_read_back_alike(bq.Game.from_record(record, moves))


def test_what_is_left_out_follows_from_the_table():
    game = bq.Game.from_record(TABLE)
    first, second = game.view().seats
    # The grill gives 2 income and 5 points. Its row's first tile scores 3, and its second raises the income.
    assert (first.income, first.points, first.cards_in_hand, second.income, second.points) == (4, 8, 2, 1, 2)
    assert {move.verb for move in game.legal()} == {"draw", "build", "open"}
    advice = bq.advise(TABLE, rollouts=30)
    assert advice.plan["move"][0] == advice.table["move"][0]


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("restaurants.1.at", [2, 16], "restaurants[1]: friterie at 2,16 needs 2 free cells along one side"),
        ("restaurants.1.at", [5, 2], "restaurants[1]: friterie at 5,2 needs 2 free cells"),
        ("restaurants.0.terraces", [[4, 3, 0], [6, 6, 0]], "No chain of terraces joins the one at 6,6"),
        ("restaurants.0.terraces", [[4, 3, 1]], "players build only for their own"),
        ("restaurants.0.terraces", [[4, 3, 0], [4, 3, 0]], "Two terraces stand at 4,3"),
        ("restaurants.0.terraces", [[4, 1, 0]], "must stand on paving"),
        (
            "restaurants.0.terraces",
            [[x, 3, 0] for x in range(3, 17)],
            "seats[0]: This seat uses more tiles of the row “large” than its 12",
        ),
        ("restaurants.0.owner", 3, "The seats go from 0 to 1"),
        ("restaurants.0.kind", "gril", "restaurants[0].kind: unknown restaurant 'gril'; did you mean 'grill'?"),
        ("seats.1.hand", ["seafood"] * 4, "seats[1].hand: There are more cards of seafood than the 3"),
        ("seats.0.hand", ["?"] * 8, "seats[0].hand: A hand holds at most 7"),
        ("seats.1.hand", ["?"], "seats[1].hand: This seat is to move, so its own cards must be named"),
        ("seats.1.objectives", ["north"], "“north” is in two places"),
        ("seats.1.pigeons", ["draw_two"], "acts as it is drawn"),
        ("seats.0.pigeons_won", 25, "The deck has too few cards"),
        ("market", ["potato"], "market: The market shows 4 cards, and this one has 1"),
        ("market", ["?"] * 4, "market: These cards lie face up"),
        ("turn.actions_left", 0, "turn.actions_left: This does not fit the phase “action”"),
        ("turn.phase", "keep_or_share", "turn.offered"),
        ("turn.free_terraces_for", 7, "turn.free_terraces_for"),
        ("round", 101, "round: The rounds go from 1 to 100"),
        ("rules", {"extends": "banquete", "players": {"2": {"end_restaurants": 2}}}, "would already be over"),
        ("format", 2, "a newer file needs a newer Banquete"),
    ],
)
def test_what_cannot_be_is_named_where_it_is(path, value, said):
    position = holder = json.loads(json.dumps(TABLE))
    *inner, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in inner:
        holder = holder[key]
    holder[last] = value
    with pytest.raises(bq.InputError) as refused:
        bq.advise(position, rollouts=30)
    assert said in str(refused.value)
