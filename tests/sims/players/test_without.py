"""A player that goes without some cards."""

import pytest

import banquete as bq
from sims.engine.position import Setup
from sims.players.choosers import any_chooser
from sims.players.player import Decision, Player
from tests.helpers import dealt


@pytest.mark.parametrize("name", ["expert", "balanced", "random"])
def test_it_never_opens_those_restaurants_and_its_rivals_do(name):
    run = bq.simulate({"it": f"{name}(without=Grill+bar_a_vin)", "rival": name}, 60, jobs=1)
    opened = run.decisions().query("verb == 'open' and restaurant in ('grill', 'bar_a_vin')")
    assert set(opened.player) == {"rival"}
    assert bq.replay(run, 0).result["seats"][0]["total"] == run.seats.total[0]


def test_without_a_row_it_neither_opens_nor_builds_there():
    run = bq.simulate({"it": "expert(without=grand)", "rival": "expert"}, 60, jobs=1)
    used = run.decisions().query("restaurant in ('brasserie', 'gastronomique')")
    assert set(used.player) == {"rival"} and set(used.verb) == {"open", "terrace"}


def test_without_a_pigeon_it_gains_nothing_from_one():
    run = bq.simulate({"it": "champion(without=free_terrace+coins)", "rival": "champion"}, 60, jobs=1)
    decisions = run.decisions()
    assert set(decisions.query("phase == 'free_terrace'").player) == {"rival"}
    assert set(decisions[decisions.verb.astype(str).str.contains("coins")].player) == {"rival"}
    with pytest.raises(bq.InputError, match="passed up something that the rules make it take"):
        for game in range(len(run)):
            bq.replay(run, game)


def test_a_style_file_can_say_it_and_passes_it_on(tmp_path):
    (path := tmp_path / "plain.toml").write_text('extends = "expert"\nwithout = ["grill"]')
    assert Player.of_style(f"{path}(without=crowd)").without == ("grill", "crowd")


@pytest.mark.parametrize("name", ["champion", "expert", "search(budget=8,without=large+medium)"])
def test_one_move_at_a_time_it_goes_without_them_too(name):
    """As at the browser table."""
    source = name if "(" in name else f"{name}(without=large+medium)"
    position = dealt(players=2, **{"rules.max_rounds": 6})
    choose, offered = any_chooser(Player.of_style(source), Setup.of(position.setup.ruleset, 2)), set()
    while not position.over:
        (move,) = choose([Decision(0, position, tuple)])
        offered |= {position.text(each).split()[1] for each in position.legal() if "open" in position.text(each)}
        assert not position.text(move).startswith(("open grill", "open bar", "open crep", "open pizz", "open fruits"))
        position.step(move)
    assert offered - {"friterie", "brasserie", "gastronomique"}


def test_its_scores_put_those_moves_last():
    game = bq.Game(2, seed=1)
    while not (openings := [move for move in game.legal() if move.verb == "open"]):
        game.step(game.legal()[0])
    scores = game.view().scores(f"expert(without={openings[0].card})")
    forgone = {move for move in openings if move.card == openings[0].card}
    assert list(scores) == game.legal()
    assert max(scores[move] for move in forgone) < min(scores[move] for move in scores.keys() - forgone)


@pytest.mark.parametrize(
    ("without", "settings", "said"),
    [
        ("braserie", {}, "unknown restaurant, row or pigeon 'braserie'.*brasserie"),
        ("grill+", {}, "without"),
        ("3", {}, "without"),
        ("grand", {"restaurants.grill.label": "Grand"}, "write restaurant/grill or row/grand"),
    ],
)
def test_a_name_that_means_no_one_card_is_refused(without, settings, said):
    with pytest.raises(bq.InputError, match=said):
        bq.simulate([f"expert(without={without})", "expert"], 1, set=settings)
