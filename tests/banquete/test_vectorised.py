import functools
import tomllib

import numpy as np
import pytest

import banquete as bq
from sims.runs import batches
from tests.helpers import SMALL, assert_same_tables

SHORT = {"rules.max_rounds": 4}
SOURCE = """
import banquete as bq

@bq.vectorised
def opener(moves, Wish=1.0):
    return moves.scores("balanced") + 1000 * Wish * (moves.verb == "open")
"""


@bq.vectorised
def collector(moves, love=3.0):
    return moves.scores("balanced") + love * (moves.card == "coin")


def openings(player):
    run = bq.simulate({"mine": player, "random": "random"}, 6, set=SHORT, jobs=1)
    return run.seats.query("player == 'mine'").opened.sum()


def test_it_plays_the_games_of_a_plain_function_with_the_same_scores():
    def untied(moves):
        return collector(moves) + 1e-6 * moves.luck

    def plain(view, moves):
        return moves[untied(view.moves).argmax()]

    runs = [bq.simulate({"mine": form, "rusher": "rusher"}, 4, jobs=1) for form in (plain, bq.vectorised(untied))]
    assert_same_tables(runs[0].path, runs[1].path)


def test_workers_and_the_size_of_a_batch_change_no_game(monkeypatch):
    players = [collector, collector.using(love=-1), "balanced"]
    shared = bq.simulate(players, 1100, set=SHORT, jobs=2)
    monkeypatch.setattr(batches, "_VECTORISED_BATCH", 77)
    alone = bq.simulate(players, 1100, set=SHORT, jobs=1)
    assert len(list(shared.path.glob("receipts/*.json"))) == 2
    assert_same_tables(shared.path, alone.path)


def test_a_tie_goes_by_chance_and_a_move_can_be_ruled_out():
    @bq.vectorised
    def anywhere(moves):
        return np.where(moves.card == "friterie", -np.inf, moves.verb == "open")

    run = bq.simulate([anywhere] * 2, 200, set=SHORT, jobs=1)
    opened = run.decisions().query("verb == 'open'")
    assert len(opened) > 200 and "friterie" not in set(opened["restaurant"])
    assert 0.35 < (opened["y"] < 10).mean() < 0.7  # the first of the tied sites is always in the north


def test_parameters_are_set_in_brackets_by_using_and_by_partial(tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE)
    names = {}
    exec(SOURCE, names)
    opener = names["opener"]
    assert openings(opener) == openings(f"{tmp_path / 'mine.py'}:opener") > 0
    for averse in (opener.using(Wish=-1), functools.partial(opener, Wish=-1), f"{tmp_path}/mine.py:opener(Wish=-1)"):
        assert openings(averse) == 0
    assert opener.using(Wish=-1).name == "opener(Wish=-1)"


def test_a_file_of_parameters_applies_by_player_count_and_an_edit_is_noticed(tmp_path):
    def write(wish):
        case = '[[when]]\nplayers = {}\nbuild_for = "any"\nparameters = {{ wish = {} }}\n'
        (tmp_path / "set.toml").write_text('function = "opener"\n' + case.format(4, 1) + case.format(2, wish))

    (tmp_path / "mine.py").write_text(SOURCE)
    player = f"{tmp_path}/mine.py:opener(parameters={tmp_path}/set.toml)"
    write(-1)
    assert openings(player) == 0 < openings(player.replace(")", ", Wish=1)"))
    bq.simulate([player, "random"], 2, set=SHORT, out=tmp_path / "run")
    write(1)
    with pytest.raises(bq.InputError, match="another"):
        bq.simulate([player, "random"], 4, set=SHORT, out=tmp_path / "run")
    with pytest.raises(bq.InputError, match=r"mine.py:opener\(parameters=set.toml\)"):
        bq.simulate([tmp_path / "set.toml", "random"], 2)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda moves: 1 / 0, r"starts with game 0, move 0: raised ZeroDivisionError.*line \d+"),
        (lambda moves: None, "a number for each of the 2 moves, not None"),
        (lambda moves: moves.points[1:], r"a number for each of the 2 moves, not .* shape \(1,\)"),
        (lambda moves: moves.card, "a number for each of the 2 moves"),
        (lambda moves: moves, "a number for each of the 2 moves"),
        (lambda moves: np.where(moves.verb == "draw", np.nan, 0), r"game 0, move 2: scored 'draw deck' as NaN"),
        (lambda moves: moves.card == "friterei", r"unknown card 'friterei'; did you mean 'friterie'.*line \d+"),
        (lambda moves: moves.scores("balance"), "unknown player 'balance'"),
    ],
)
def test_a_fault_names_the_player_and_the_cause(function, message):
    with pytest.raises(bq.InputError, match=f"player 'mine'.*{message}"):
        bq.simulate({"mine": bq.vectorised(function), "random": "random"}, 1, jobs=1)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: bq.vectorised(lambda view, moves: 0), "only parameters with defaults"),
        (lambda: bq.vectorised("balanced"), "takes a function"),
        (lambda: collector.using(lov=1), "collector: unknown parameter 'lov'; did you mean 'love'"),
        (lambda: collector.using(love="much"), "love should be a number, not 'much'"),
        (lambda: bq.tune(bq.vectorised(lambda moves, shy=True: moves.points)), "has nothing to tune"),
        (lambda: bq.tune(lambda view, moves: moves[0]), "is not marked @bq.vectorised"),
    ],
)
def test_a_mistake_is_refused_before_any_game(mistake, message):
    with pytest.raises(bq.InputError, match=message):
        mistake()


def test_moves_cannot_be_read_once_their_games_have_moved_on():
    kept = []
    unsendable = (number for number in ())

    def keeper(moves):
        assert unsendable  # so it plays in this process, with this very list
        kept.append(moves)
        return moves.luck

    bq.simulate([bq.vectorised(keeper), "random"], 1, set=SHORT, jobs=1)
    with pytest.raises(bq.BanqueteError, match="have been played"):
        kept[0].to_frame()


def test_tune_mends_a_bad_parameter_and_writes_a_file_that_plays(tmp_path):
    @bq.vectorised
    def idler(moves, Sloth=6.0, until=30, style="gourmet"):
        return moves.scores(style) - Sloth * (moves.verb == "build") * (moves.round < until)

    path = tmp_path / "idler.toml"
    options = {"rules": "published", "set": {"rules.max_rounds": 6}, "seats": 2, "against": "balanced", "jobs": 1}
    result = bq.tune(idler.using(style="balanced"), out=path, games=4800, **options)
    assert result.findings["tuning_gain/2p"].low > 0
    (case,) = tomllib.loads(path.read_text())["when"]
    found = case["parameters"]
    assert found["sloth"] < 6 and isinstance(found["until"], int) and found["style"] == "balanced"
    assert result.tables["parameters"].after.tolist() == [found["sloth"], found["until"]]
    assert f"idler(style=balanced, Sloth={found['sloth']}, until={found['until']})" in str(result)

    typed = idler.using(Sloth=found["sloth"], until=found["until"], style="balanced")
    runs = [bq.simulate({"mine": form, "random": "random"}, 4, jobs=1) for form in (typed, idler.using(path))]
    assert_same_tables(runs[0].path, runs[1].path)
    for other in ("balanced", collector):
        with pytest.raises(bq.InputError, match="tuned for another player"):
            bq.tune(other, out=path, **options)


@pytest.mark.slow
def test_a_study_takes_it_like_any_player(without_pdf):
    """The notebook enters one in a tournament."""
    studied = bq.study(players=[collector, "random"], reference="balanced", games=100, set=SMALL | SHORT, jobs=1)
    assert studied.findings["mixed_player_win_share/2p/collector"].estimate > 0.5
