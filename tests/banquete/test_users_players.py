import json
import re

import pytest

import banquete as bq
from tests.helpers import assert_same_tables


def greedy(view, moves):
    scores = view.scores("balanced")
    return max(moves, key=scores.get)


def test_the_batch_form_plays_the_same_games_in_fewer_calls():
    @bq.batch
    def many(views, moves):
        assert len(views) > 1 or views[0].round > 3
        return list(map(greedy, views, moves))

    one, other = (bq.simulate({"mine": player, "rusher": "rusher"}, 20, jobs=1) for player in (greedy, many))
    assert_same_tables(one.path, other.path)
    assert one.seats.query("player == 'mine'").win.mean() > 0.4


@pytest.mark.slow
def test_a_file_works_across_workers_and_an_edit_counts(tmp_path):
    (tmp_path / "mine.py").write_text("from habit import pick\ndef play(view, moves):\n    return pick(view, moves)\n")
    players, options = [f"{tmp_path / 'mine.py'}:play", "balanced"], {"set": {"rules.max_rounds": 3}}
    (tmp_path / "habit.py").write_text("def pick(view, moves):\n    return view.rng.choice(moves)\n")
    first, again = (bq.simulate(players, 220, jobs=jobs, **options) for jobs in (2, 1))
    assert_same_tables(first.path, again.path)
    assert first.seats.query("player == 'play'").opened.sum() > 0
    (tmp_path / "habit.py").write_text("def pick(view, moves):\n    return min(moves)\n")
    assert bq.simulate(players, 220, jobs=2, **options).seats.query("player == 'play'").opened.sum() == 0


def test_a_view_shows_the_players_own_cards():
    def checker(view, moves):
        assert len(view.hand) == view.me.cards_in_hand
        assert {move.card for move in moves if move.verb == "draw"} <= {None, *view.market}
        assert {move.card for move in moves if move.verb == "claim"} <= {*view.objectives, *view.common_objectives}
        assert sum(len(each.terraces) for each in view.restaurants) == sum(len(seat.tiles) for seat in view.seats)
        return greedy(view, moves)

    assert len(bq.simulate([checker, "blocker", "pigeons"], 3, jobs=1)) == 3


@pytest.mark.parametrize(
    ("player", "message"),
    [
        (lambda view, moves: 1 / 0, r"game 0, move 0: raised ZeroDivisionError.*line \d+"),
        (lambda view, moves: "build", r"game 0, move 0: chose the illegal move 'build'"),
        (lambda view, moves: None, "illegal move None"),
        (bq.batch(lambda views, moves: []), "must return a list of 1 moves"),
    ],
)
def test_a_fault_names_the_player_the_game_and_the_move(player, message):
    with pytest.raises(bq.InputError, match=f"player 'mine'.*{message}"):
        bq.simulate({"mine": player, "random": "random"}, 1, jobs=1)


def test_a_player_sees_the_moves_so_far_and_keeps_notes_for_one_game_and_seat(tmp_path):
    def reporter(view, moves):
        asked = view.notes["asked"] = [*view.notes.get("asked", []), len(view.history)]
        if view.round == 4 and not view.notes.get("told"):
            view.notes["told"] = True
            with (tmp_path / "told").open("a") as file:
                print(json.dumps([view.seat, asked, view.history]), file=file)
        return greedy(view, moves)

    run = bq.simulate([reporter] * 2, 3, set={"rules.max_rounds": 4}, jobs=1)
    expected = []
    for _, rows in run.decisions().groupby("game"):
        texts = [re.sub(r"(,\d+) .*", r"\1", move) for move in run.game(rows.game.iloc[0]).record["moves"]]
        for seat, own in rows[rows.choices > 1].groupby("seat"):
            now = own.move[own["round"] == 4].iloc[0]
            seen = [
                [row.round, row.seat, "keep ?" if row.verb == "keep" and row.seat != seat else texts[row.move]]
                for row in rows[:now].itertuples()
            ]
            expected.append([seat, own.move[own.move <= now].tolist(), seen])
    assert sorted(map(json.loads, (tmp_path / "told").read_text().splitlines())) == sorted(expected)
