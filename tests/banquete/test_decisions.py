import json

import pandas as pd
import pytest

import banquete as bq


@pytest.mark.parametrize("number", [0, 1, 2, 301])
def test_each_row_is_the_game_as_it_stood_before_that_move(small_study, number):
    run, rows = small_study.run, []
    game, players = run.game(number, moves=0), run.seats.query("game == @number").player.tolist()
    for index, text in enumerate(run.game(number).record["moves"]):
        view, move = game.view(), next(each for each in game.legal() if f"{text} ".startswith(f"{each} "))
        restaurant = view.restaurants[move.restaurant].kind if move.verb == "terrace" else None
        rows.append(
            [
                *(number, index, view.round, game.seat, players[game.seat], view.phase, move.verb, move.card),
                *(move.card if move.verb == "open" else restaurant, move.restaurant, *(move.cell or (None, None))),
                *(len(game.legal()), view.me.income, view.budget, game.result["seats"][game.seat]["total"]),
            ]
        )
        game.step(text)
    table = run.decisions(games=range(400)).query("game == @number").astype(object)
    assert table.where(table.notna(), None).to_numpy().tolist() == rows


def test_it_agrees_with_the_logged_tables(small_run):
    moves, columns = small_run.decisions(), ["game", "seat", "round", "restaurant", "x", "y"]
    assert (
        moves[moves.verb == "open"][columns].to_numpy().tolist() == small_run.restaurants[columns].to_numpy().tolist()
    )
    tiles = moves[moves.verb == "terrace"].groupby(["game", "seat"]).size()
    assert tiles.tolist() == small_run.seats.tiles[small_run.seats.tiles > 0].tolist()


def test_any_choice_of_games():
    run = bq.simulate("random,random", 2600, set={"rules.max_rounds": 2}, jobs=1)  # two shards
    whole = run.decisions()
    for games, expected in [
        (2550, [2550]),
        ([2599, 3, 3], [3, 2599]),
        (run.games.game[::1000], [0, 1000, 2000]),
        ([], []),
    ]:
        pd.testing.assert_frame_equal(run.decisions(games), whole[whole.game.isin(expected)].reset_index(drop=True))
    for games in (range(10**12), -1, "3", [1.5]):
        with pytest.raises(bq.InputError, match="games"):
            run.decisions(games)


@pytest.mark.parametrize("change", [{"hand_limit": 2}, {"terrace_scoring": "row_total"}])
def test_moves_that_no_longer_give_the_logged_game_are_refused(tmp_path, change):
    manifest = bq.simulate("balanced,rusher", 4, out=tmp_path).manifest
    manifest["ruleset"]["rules"] |= change
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(bq.InputError, match="game 0 cannot be replayed"):
        bq.load(tmp_path).decisions()
