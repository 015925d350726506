"""The heuristic understands a card from its effects and counts."""

import numpy as np
import pytest

import banquete as bq
from sims.players.heuristic import Heuristic
from sims.players.player import Player
from sims.players.style import load_style
from sims.rules.effects import makes_sense
from sims.rules.vocabulary import EFFECTS
from sims.runs.plan import Intervention, Plan, focal_seat
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers
from tests.sims.engine.staging import NO_PIGEONS, Stage, with_pigeon

SIZES = dict.fromkeys(EFFECTS, (1, 4)) | {"money": (1, 6), "points": (1, 6), "covers": (1, 8), "ingredients": (1, 3)}
SIZES |= {"block": (1, 10), "pardons": (0, 1)}
# With the printed cards, one more objective or a second cover is worth about nothing. So these are made to pay.
WHERE_IT_PAYS = {
    "objectives": {f"objectives.{name}.points": 4 * card.points for name, card in bq.rules().objectives.items()},
    "covers": {f"majority_cards.{name}": ["tiles", "north", "east"] for name in bq.rules().majority_cards}
    | {"players.2.majority_points": [30, 0]},
}


@pytest.mark.parametrize("effect", ["draw", "income", "points", "actions", "objectives", "rivals_discard"])
@pytest.mark.parametrize("style", ["balanced", "champion"])
def test_a_card_for_before_an_action_is_played(effect, style):
    assert with_pigeon("kept", WHERE_IT_PAYS.get(effect, {}), **{effect: 3}).choice(style) == "pigeon new"


def test_a_card_waits_while_it_would_be_wasted():
    assert with_pigeon("kept", draw=3).hold(*["potato"] * 7).choice() != "pigeon new"
    assert with_pigeon("kept", rivals_discard=3).hold(seat=1).choice() != "pigeon new"


def test_free_terraces_come_after_the_paid_ones():
    stage, moves = with_pigeon("kept", free_terraces=2).play("open friterie 9,0", "build"), []
    while stage.game.seat == 0:
        moves.append(stage.choice())
        stage.play(moves[-1])
    assert [move.split()[0] for move in moves] == [*["terrace"] * 3, "pigeon", *["terrace"] * 2, "done"]


@pytest.mark.parametrize(
    "power",
    [{"on_open": {effect: 3}} for effect in EFFECTS if makes_sense("opened", effect) and effect != "discard"]
    + [{"bonus": {"points": 1, "per": {"count": "largest_group"}}}],
    ids=str,
)
@pytest.mark.parametrize("twin", ["a_twin", "twin"])
def test_of_two_restaurants_the_one_with_a_power_is_opened(power, twin):
    card = bq.rules().as_data()["restaurants"]["pizzeria"] | power
    assert (
        Stage(WHERE_IT_PAYS["objectives"] | {f"restaurants.{twin}": card})
        .hold("tomato", "tomato", "flour")
        .choice()
        .startswith(f"open {twin}")
    )


def played(folder, settings, intervention, games):
    plan = Plan.of_lineups(bq.rules("published", set=settings), [[Player.of_style("champion")] * 2], 1, intervention)
    with Workers(1) as workers:
        (run,) = play_runs([RunSpec(plan, games, folder)], workers)
    return run, run.seats.seat == np.repeat(focal_seat(run.games.deal.to_numpy(), 2), 2)


def loss_without(folder, settings, banned, games=2400):
    """In each game, how far behind the one who may not use it finishes."""
    run, is_subject = played(folder, settings, Intervention(banned=banned), games)
    return run.seats.total[~is_subject].to_numpy() - run.seats.total[is_subject].to_numpy()


@pytest.mark.slow
@pytest.mark.parametrize("effect", [name for name in EFFECTS if makes_sense("kept", name) and name != "discard"])
def test_a_larger_number_is_worth_more(effect, tmp_path):
    def loss(size):
        card = {"copies": {"objectives": 2, "covers": 8}.get(effect, 4), "effects": {effect: size}}
        card["when"] = "drawn" if effect in ("objectives", "pigeons") else "kept"
        settings = NO_PIGEONS | WHERE_IT_PAYS.get(effect, {}) | {"pigeons.new": card}
        if effect == "pigeons":
            settings["pigeons.coins"] = 30
        return loss_without(tmp_path / str(size), settings, "pigeon/new")

    small, large = map(loss, SIZES[effect])
    gain = large - small
    assert gain.mean() > 2 * gain.std() / len(gain) ** 0.5


@pytest.mark.parametrize(
    "need",
    [
        {"count": "tiles", "decor": "band", "at_least": 5},
        {"count": "tiles", "row": "small", "at_least": 10},
        {"count": "largest_group", "at_least": 11},
        {"count": "restaurants", "row": "large", "at_least": 2},
        {"count": "restaurants_on_one_side", "at_least": 3},
        {"count": "restaurant_kinds", "at_least": 5},
        {"count": "restaurants_served", "at_least": 5},
        {"count": "money", "at_least": 15},
        {"count": "pigeons", "at_least": 7},
        {"count": "neighbours", "at_least": 5},
        {"count": "longest_line", "at_least": 7},
        {"count": "sides", "at_least": 4},
        {"count": "corners", "at_least": 3},
        {"count": "own_neighbours", "at_least": 4},
        {"count": "its_terraces", "decor": "band", "at_least": 5},
        {"count": "centre", "at_least": 4},
        {"count": "decor_touched", "at_least": 5},
        {"count": "restaurants_met", "at_least": 4},
    ],
    ids=str,
)
def test_a_player_heads_for_an_objective_that_pays(need, tmp_path):
    def claimed(points):
        card = {"objectives.new": {"points": points, "kind": "counts", "needs": [need]}}
        run, _ = played(tmp_path / str(points), card, Intervention(objective="new"), 300)
        return (run.objectives.query("objective == 'new'").status == "claimed").mean()

    assert claimed(15) > claimed(1) + 0.1


@pytest.mark.parametrize("when", ["opened", "end"])
def test_the_points_of_a_power_weigh_what_printed_ones_do(when):
    def worth(card):
        stage = Stage({"restaurants.friterie": card})
        scores = Heuristic.of(load_style("champion"), stage.position.setup).scores(stage.position)
        return max(score for score, move in zip(scores, stage.legal) if move.startswith("open"))

    power = {"when": when, "effects": {"points": 6}}
    assert worth({"points": 2, "powers": [power]}) == pytest.approx(worth({"points": 8}))
    assert worth({"points": 8}) > worth({"points": 2})
