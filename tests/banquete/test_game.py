import copy
import doctest
import pickle
import random

import numpy as np
import pytest
from matplotlib.figure import Figure

import banquete as bq
from banquete._game import game as module
from tests.helpers import CONFORMANCE, seen_by

SEEN = "hand market discards pigeons objectives offered common_objectives supply restaurants seats history phase"


def play(game, style="objectives", until=lambda game: False):
    while not game.over and not until(game):
        scores = game.view().scores(style)
        game.step(max(scores, key=scores.get))
    return game


def seen(view):
    return [getattr(view, name) for name in SEEN.split()], str(view)


def test_the_docstrings_example():
    assert doctest.testmod(module) == (0, 3)


@pytest.mark.parametrize("index", range(0, len(CONFORMANCE), 5))
def test_a_conformance_game_played_move_by_move(index):
    record = CONFORMANCE[index]
    game = bq.Game.from_record(record, 0)
    for move, legal in zip(record["moves"], record["legal"]):
        assert sorted(game.legal()) == legal
        game.step(move)
    assert game.over and game.legal() == [] and game.result == record["result"]
    assert game.record["resource_draws"] == record["resource_draws"] and bq.replay(game.record).legal == record["legal"]


def test_a_seed_deals_the_first_game_of_a_run(small_run):
    game, logged = bq.Game(3, "published", seed=1), small_run.game(0)
    for move in logged.record["moves"]:
        game.step(move)
    assert game.record == logged.record
    assert [seat["total"] for seat in game.result["seats"]] == small_run.seats.total[:3].tolist()
    assert bq.Game(3, "published", seed=2).record != bq.Game(3, "published", seed=1).record


def test_a_game_goes_on_past_its_record_and_past_its_lists(small_run):
    for game in (small_run.game(4, moves=40), bq.Game.from_record(small_run.game(4, moves=40).record, seed=9)):
        assert len(game.record["moves"]) == 40
        play(game, "pigeons")
        assert bq.replay(game.record).result == game.result


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("terrace 0 3,3", "must now choose an action"),
        ("opne", "did you mean 'open'"),
        ("keep ?", "must now choose an action"),
        ("{} coin coin coin coin coin coin coin coin", "holds"),
        (3, "one of legal"),
        (None, "one of legal"),
    ],
)
def test_an_illegal_move_is_refused_and_changes_nothing(move, cause):
    game = play(bq.Game(2), until=lambda game: any(move.verb == "open" for move in game.legal()))
    untouched, opening = game.copy(), next(move for move in game.legal() if move.verb == "open")
    with pytest.raises(bq.InputError, match=cause):
        game.step(move.format(opening) if isinstance(move, str) else move)
    assert play(game).record == play(untouched).record
    with pytest.raises(bq.InputError, match="already over"):
        game.step("done")


@pytest.mark.parametrize(
    "duplicate", [bq.Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_is_played_on_separately_and_draws_the_same_cards(duplicate):
    game = play(bq.Game(3), until=lambda game: game.round == 3)
    game.view(0).notes["plan"] = ["grill"]
    before, view, other = game.record, game.view(), duplicate(game)
    other.view(0).notes["plan"].append("brasserie")
    play(other)
    assert game.record == before and game.view(0).notes == {"plan": ["grill"]}
    assert play(game).record == other.record and len(view.history) == len(before["moves"])


def test_no_view_shows_or_depends_on_a_hidden_card():
    game, chance, offers = bq.Game(3, set={"pigeons.objective": 20}), random.Random(0), 0
    while not game.over:
        if game.view().offered or chance.random() < 0.05:
            offers += game.view().phase == "keep_or_share"
            for seat in range(3):
                view = game.view(seat)
                twin = view.imagine().view(seat)
                assert seen(twin) == seen(view)
                assert all(seen(twin.imagine(5).view(other)) == seen(view.imagine(5).view(other)) for other in range(3))
                assert seat == game.seat or game.round == 0 or not (view.scores() or view.offered)
        scores = game.view().scores("objectives")
        game.step(max(scores, key=scores.get))
    assert offers > 2


def test_a_rivals_secret_choices_are_not_in_the_history():
    easy = {name: {"points": 1, "kind": "on_board", "count": 1} for name in bq.rules().objectives}
    game, declined = bq.Game(2, set={"objectives": easy, "pigeons.objective": 99, "rules.starting_income": 9}), [0, 0]
    while not game.over:
        view = game.view()
        scores = {move: score for move, score in view.scores("pigeons").items() if move != "pigeon objective"}
        declined[game.seat] += view.phase == "claim_again"
        assert game.view(1 - game.seat).phase != "claim_again"
        game.step("done" if view.phase == "claim_again" else max(scores, key=scores.get))
    record = game.record
    assert sum(declined) > 0
    for seat in range(record["players"]):
        history = game.view(seat).history
        assert len(history) == len(record["moves"]) - sum(declined) + declined[seat]
        assert all((move == "keep ?") == (mover != seat) for _, mover, move in history if move.verb == "keep")


def test_imagined_worlds_differ_play_to_the_end_and_leave_the_game_alone():
    game = play(bq.Game(4), until=lambda game: game.round == 5)
    view, before = game.view(), game.record
    worlds = [view.imagine() for _ in range(3)] + [game.view().imagine() for _ in range(4)]
    assert all(world.legal() == game.legal() for world in worlds)
    assert len({tuple(world.view(2).hand + world.view(2).objectives) for world in worlds}) > 5
    assert play(worlds[0]).over and game.record == before
    with pytest.raises(bq.BanqueteError, match="no record"):
        worlds[0].record  # noqa: B018


def test_a_record_with_unseen_cards_goes_on_in_a_guessed_world(small_run):
    known = small_run.game(2, moves=60)
    game = bq.Game.from_record(seen_by(small_run.game(2).record, known.seat, 60))
    assert game.legal() == known.legal() and game.view().hand == known.view().hand
    assert play(game).over


def test_a_game_and_a_view_print_and_draw():
    game = play(bq.Game(2), until=lambda game: game.round == 6)
    view, secret = game.view(1), game.view(0).objectives[0]
    assert "Round 6, seat 0 to move" in repr(game) and f"market: {', '.join(view.market)}" in str(game)
    assert f"hand: {', '.join(view.hand)}" in str(view) and secret not in str(view) + str(game)
    for each in (game, view):
        ax = Figure().add_subplot()
        assert each._repr_png_().startswith(b"\x89PNG") and each.plot(ax) is ax.figure
    assert "final scores" in str(play(game))


@pytest.mark.parametrize(
    "call",
    [
        lambda: bq.Game(5),
        lambda: bq.Game(seed=-1),
        lambda: bq.Game(seed=np.array([1])),
        lambda: bq.Game.from_record(bq.Game()),
        lambda: bq.Game().view().scores(None),
        lambda: bq.Game(2).view(2),
        lambda: bq.Game(3, set={"players.3": False}),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(bq.InputError):
        call()


def test_editing_one_games_rules_changes_no_other():
    bq.Game(2).rules.resources["coin"] = 0
    assert bq.Game(2).rules == bq.rules()
