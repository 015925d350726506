"""What holds in any game of any ruleset. `make test` runs this folder with bounds checks on."""

import itertools
import random
from collections import Counter
from functools import partial

import numba
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import banquete as bq
from sims.engine.position import add_cards, cards_short
from sims.engine.state import NOTHING, Hand
from sims.native.bitboard import cells_of
from sims.native.compiler import Entry
from sims.native.structs import Array, Int8
from sims.players.expert import Trained
from sims.players.heuristic import Heuristic
from sims.players.search import search
from sims.players.style import SHIPPED, load_style
from sims.rules.effects import WITHOUT_A_LIMIT, makes_sense
from sims.rules.vocabulary import BUILDING_EFFECTS, COUNTS, EFFECTS, MAJORITIES, PLACES, TURN_ORDERS, WHENS
from tests.helpers import dealt, seen_by


def drawn_map(seed, width, height):
    chance = random.Random(seed)
    cells = [[chance.choice("......p") for _ in range(width)] for _ in range(height)]
    for letter, spot in zip("FBWLL", chance.sample(range(width * height), 5)):
        cells[spot // width][spot % width] = letter
    return "\n".join(map("".join, cells))


def effects(when, *without):
    numbers = {
        name: st.sampled_from([1, 2, 3, effect.most, *([-1, -effect.most] if effect.may_be_negative else [])]).map(
            partial(min, effect.most)
        )
        for name, effect in EFFECTS.items()
        if makes_sense(when, name) and name not in without
    }
    names = st.lists(st.sampled_from(list(numbers)), min_size=1, max_size=4, unique=True)
    return names.flatmap(lambda some: st.fixed_dictionaries({name: numbers[name] for name in some}))


def terms(when):
    counted = st.sampled_from(
        [count for count in [*COUNTS, "lamp", "tiles:small", "its_terraces:lamp"] if count != "money" or when == "end"]
    )
    bounds = [st.fixed_dictionaries({"count": counted, key: st.integers(1, 4)}) for key in ("at_least", "at_most")]
    return {
        "only_if": st.one_of(st.fixed_dictionaries({"place": st.sampled_from(PLACES)}), *bounds),
        "per": st.fixed_dictionaries({"count": counted}, optional=dict.fromkeys(["every", "up_to"], st.integers(1, 3))),
    }


def pigeons(when, *without):
    optional = terms(when) if "ingredients" in without else {"only_if": terms(when)["only_if"]}
    optional |= {"points_if_kept": st.integers(-3, 3)} if when == "kept" else {}
    keys = {"copies": st.sampled_from([3, 20]), "when": st.just(when), "effects": effects(when, *without)}
    return st.fixed_dictionaries(keys, optional=optional)


def power(when):
    optional = terms(when) | ({} if when in WITHOUT_A_LIMIT else {"limit": st.integers(1, 3)})
    return st.fixed_dictionaries({"when": st.just(when), "effects": effects(when)}, optional=optional)


POWERS = st.lists(st.sampled_from(WHENS).flatmap(power), min_size=1, max_size=4)
COUNTED = st.sampled_from([*(count for count in MAJORITIES if count != "round"), "tiles:small", "restaurants:medium"])
NEEDS = st.lists(st.fixed_dictionaries({"count": COUNTED, "at_least": st.integers(1, 6)}), min_size=1, max_size=6)
CARDS = {
    "pigeons.at_once": pigeons("drawn", "ingredients"),
    "pigeons.later": pigeons("kept", "ingredients"),
    "pigeons.pantry": pigeons("kept", *BUILDING_EFFECTS),
    "restaurants.friterie.on_open": effects("opened"),
    **{f"restaurants.{name}.powers": POWERS for name in ("friterie", "pizzeria", "grill")},
    "restaurants.pizzeria.income": st.sampled_from([-100, -1]),
    "restaurants.grill.points": st.just(-4),
    "restaurants.creperie.bonus": st.fixed_dictionaries({"points": st.sampled_from([1, 1000]), "per": COUNTED}),
    "objectives.asked": st.fixed_dictionaries({"points": st.just(5), "kind": st.just("counts"), "needs": NEEDS}),
    **dict.fromkeys(
        ["majority_cards.bands_money", "majority_cards.fountain_money"],
        st.lists(COUNTED, min_size=1, max_size=6, unique=True),
    ),
    "rules.turn_order": st.sampled_from(TURN_ORDERS),
    "rules.builds_per_turn": st.integers(1, 3),
    "rules.row_reading": st.just("next_unplaced"),
}
FIFTH_SEAT = {"players.5": {"ring": 0, "end_restaurants": 17, "majority_points": [12, 8, 4, 2, 0]}}
NUMBERS = st.fixed_dictionaries(
    {
        "rules.max_rounds": st.integers(1, 25),
        "rules.build_for": st.sampled_from(["own", "any"]),
        "rules.end_timing": st.sampled_from(["immediate", "finish_round"]),
        "rules.end_full": st.sampled_from(["restaurants", "both"]),
    },
    optional={
        "rules.starting_income": st.sampled_from([0, 5, 100]),
        "rules.starting_hand": st.integers(0, 10),
        "rules.hand_limit": st.sampled_from([1, 5, 12, 20]),
        "rules.market_size": st.integers(0, 8),
        "rules.market_refresh": st.sampled_from([0, 2, 4]),
        "rules.actions_per_turn": st.integers(1, 5),
        "rules.mirror_shapes": st.booleans(),
        "rules.end_rows": st.integers(1, 4),
        "board.map": st.builds(drawn_map, st.integers(0, 99), st.sampled_from([7, 12, 30]), st.sampled_from([8, 30])),
        "pigeons.crowd": st.sampled_from([0, 60]),
        "pigeons.free_terrace": st.sampled_from([0, 60]),
        "resources.coin": st.sampled_from([0, 100]),
        "resources.potato/meat/flour": st.integers(1, 30),
        "restaurants.friterie.length": st.integers(1, 9),
        "restaurants.friterie.copies": st.sampled_from([0, 35]),
        "players.4.end_restaurants": st.sampled_from([1, 48]),
        "players.3.bonus_cards": st.just([0, 1, 2]),
    },
)
EXPANSIONS = st.fixed_dictionaries(CARDS) | st.fixed_dictionaries({}, optional=CARDS)
VARIANTS = st.builds(lambda numbers, cards: FIFTH_SEAT | numbers | cards, NUMBERS, EXPANSIONS)


def playable(players, deal, variant):
    try:
        return dealt("banquete", players, deal, **variant)
    except bq.InputError:
        assume(False)


def assert_conserved(position):
    game, ruleset, names = position.game, position.setup.ruleset, position.setup.names
    seats = [game.seats[seat] for seat in range(position.setup.players)]
    cards = Counter([*game.resources.cards.data[: game.resources.size], *game.market.data[: game.market_size]])
    elsewhere = game.discards.data + sum(seat.hand.count.data for seat in seats)
    assert {name: cards[card] + elsewhere[card] for card, name in enumerate(names.resources)} == ruleset.resources

    held = [game.common, *(seat.personal | seat.claimed | seat.choice | seat.spare for seat in seats)]
    held += [
        1 << int(card)
        for card in [*game.objectives.cards.data[: game.objectives.size], game.offered]
        if card != NOTHING
    ]
    assert sum(held) == 2 ** len(names.objectives) - 1 and sum(map(int.bit_count, held)) == len(names.objectives)

    pigeons = sum(int((seat.played.data + seat.playable.data + seat.fresh.data).sum()) for seat in seats)
    assert pigeons + game.pigeons.size == sum(ruleset.pigeon_deck.values())

    tiles = [cell for seat in seats for cell in cells_of(seat.tiles)]
    assert sorted(tiles) == sorted(
        cell for index in range(game.opened) for cell in cells_of(game.plots[index].terraces)
    )
    assert sorted(tiles + cells_of(game.free) + cells_of(game.blocked)) == sorted(cells_of(position.setup.rules.paving))
    assert all(len(cells_of(seat.tiles)) + seat.covered == seat.taken.data.sum() for seat in seats)
    assert all(seat.income >= 0 and (seat.hand.count.data >= seat.shown.data).all() for seat in seats)


@settings(max_examples=60)
@given(st.integers(2, 5), st.integers(0, 10**6), VARIANTS)
def test_cards_and_tiles_are_conserved_and_every_game_ends(players, deal, variant):
    position, chance = playable(players, deal, variant), random.Random(deal)
    for move in itertools.count():
        if move % 23 == 0 or position.over:
            assert_conserved(position)
        if position.over:
            break
        legal = position.legal()
        assert len(set(legal)) == len(legal) > 0
        assert move < 20_000
        position.step(chance.choice(legal))
    assert position.game.round <= variant["rules.max_rounds"]


@settings(max_examples=20)
@given(VARIANTS)
def test_styles_play_any_ruleset_to_the_end(variant):
    playable(4, 0, variant)
    run = bq.simulate(["expert", "blocker", "champion", "random"], 8, set=variant, jobs=1)
    assert run.seats.groupby("game").win.sum().tolist() == pytest.approx([1] * 8)
    assert [seat["total"] for seat in bq.replay(run, 5).result["seats"]] == run.seats.query("game == 5").total.tolist()


@pytest.mark.parametrize("name", SHIPPED)
@settings(max_examples=4)
@given(st.integers(2, 5), st.integers(0, 10**6), VARIANTS)
@pytest.mark.slow
def test_no_choice_depends_on_a_hidden_card(name, players, deal, variant):
    position, chance = playable(players, deal, variant | {"rules.max_rounds": 12}), random.Random(deal)
    style = load_style(name)
    heuristic = Heuristic.of(style, position.setup)
    trained = Trained.of(style, position.setup)
    while not position.over:
        scores, legal = heuristic.scores(position), position.legal()
        if chance.random() < 0.2:
            other = position.redealt(chance.getrandbits(60))
            assert other.legal() == legal
            assert np.array_equal(heuristic.scores(other), scores)
            if style.learned:
                assert np.array_equal(trained.scores(other), trained.scores(position))
            elif style.budget:
                assert search(trained, other, 16) == search(trained, position, 16)
        position.step(legal[scores.argmax()] if scores.any() else chance.choice(legal))


def test_redealing_changes_what_is_hidden_and_conserves_it():
    position = dealt()
    heuristic = Heuristic.of(load_style("pigeons"), position.setup)
    while position.game.round < 9:
        position.step(position.legal()[heuristic.scores(position).argmax()])
    worlds = [position.redealt(stream).game for stream in range(20)]
    for hidden in ("hand", "personal", "playable"):
        assert len({world.seats.data[hidden][1:].tobytes() for world in worlds}) > 1
    for deck in ("resources", "objectives", "pigeons"):  # few cards are left unseen, so orders may repeat
        assert len({world.data[deck]["cards"].tobytes() for world in worlds}) > 10
    assert_conserved(position.redealt(1))
    shown = position.game.seats.data["shown"]
    assert shown.any() and all((world.seats.data["hand"]["count"] >= shown).all() for world in worlds)


@given(st.lists(st.integers(0, 14), max_size=7), st.integers(0, 7))
def test_paying_agrees_with_trying_every_assignment(cards, kind):
    setup, hand = dealt().setup, Hand()
    for card in cards:
        add_cards(setup.rules, hand, card, 1)
    cost = setup.ruleset.restaurants[setup.names.restaurants[kind]].cost
    offers = [setup.names.resources[card].split("/") for card in cards] + [[]] * (len(cost) - len(cards))
    most = max(
        sum(need in offer for need, offer in zip(cost, order)) for order in itertools.permutations(offers, len(cost))
    )
    assert cards_short(setup.rules, hand, setup.rules.kinds[kind].cost) == len(cost) - most


@pytest.mark.skipif(not numba.config.BOUNDSCHECK, reason="needs NUMBA_BOUNDSCHECK=1")
@pytest.mark.parametrize("index", [-1, 3])
def test_bounds_checks_reach_our_own_arrays(index):
    def read(array: Array[Int8], index: int) -> int:
        return array[index]

    with pytest.raises(IndexError):
        Entry(read)(Array.of(Int8, 3), index)


@settings(max_examples=12)
@given(st.integers(2, 5), st.integers(0, 10**6), VARIANTS)
def test_redealing_for_any_seat_conserves_the_cards_and_depends_on_its_view_alone(players, deal, variant):
    position, chance = playable(players, deal, variant | {"rules.max_rounds": 12}), random.Random(deal)
    heuristic = Heuristic.of(load_style("objectives"), position.setup)
    while not position.over:
        if position.game.offered != NOTHING or chance.random() < 0.05:
            seat = chance.randrange(players)
            one, other = (each.redealt(7, seat) for each in (position, position.redealt(1, seat)))
            assert_conserved(one)
            for field in ("hand", "personal", "choice", "playable", "fresh"):
                assert np.array_equal(one.game.seats.data[field], other.game.seats.data[field])
            assert one.game.offered == other.game.offered
        position.step(position.legal()[heuristic.scores(position).argmax()])


@settings(max_examples=10)
@given(VARIANTS)
def test_decisions_follow_any_ruleset(variant):
    playable(4, 0, variant)
    run = bq.simulate(["champion", "blocker", "pigeons", "random"], 4, set=variant, jobs=1)
    assert run.decisions().groupby("game").size().tolist() == run.games.decisions.tolist()


@settings(max_examples=12)
@given(st.fixed_dictionaries(CARDS), st.integers(0, 3), st.integers(60, 400))
def test_a_record_of_an_expansion_can_hide_the_rivals_cards(cards, seat, moves):
    run = bq.simulate(["champion", "objectives", "pigeons", "random"], 1, set=cards | {"rules.max_rounds": 12}, jobs=1)
    record = bq.replay(run, 0).record
    whole, typed = bq.replay(record | {"moves": record["moves"][:moves]}), bq.replay(seen_by(record, seat, moves))
    assert typed.last_scene.tiles == whole.last_scene.tiles


@settings(max_examples=12)
@given(st.fixed_dictionaries(CARDS), st.sampled_from(["banquete", "published"]), st.integers(0, 10**6))
def test_any_powers_replay_from_a_record_and_go_on_from_any_position(cards, rules, seed):
    try:
        game = bq.Game(3, rules, seed, set=cards | {"rules.max_rounds": 10})
    except bq.InputError:
        assume(False)
    chance = random.Random(seed)
    while not game.over:
        legal = game.legal()
        move = chance.choice([move for move in legal if move.verb in ("open", "terrace")] or legal)
        if game.view().phase in ("draw", "discard", "block", "free_terrace") and chance.random() < 0.03:
            twin = bq.Game.from_position(game.position)
            assert (twin.position, twin.legal()) == (game.position, game.legal())
        game.step(move)
    assert bq.replay(game.record).result == game.result
