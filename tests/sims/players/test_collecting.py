"""What a restaurant is worth collecting for depends on how long it takes to pay."""

import logging

import numpy as np
import pytest

import banquete as bq
from sims.engine.position import Position, Setup
from sims.players.heuristic import lookups_for
from sims.players.player import Player
from sims.runs.batches import play_deals
from sims.runs.deals import deal_for
from sims.runs.plan import Intervention, Plan, focal_seat
from tests.helpers import FIXTURES

PALACE = FIXTURES / "audit" / "palace.toml"
THINKERS = ["balanced", "champion", "expert"]


def payable(stood_in, **settings):
    setup = Setup.of(bq.rules(set=settings), 4)
    kinds = lookups_for(setup).payable_with[stood_in]
    return {name for index, name in enumerate(setup.names.restaurants) if kinds >> index & 1}


def wait_for(ingredient, **settings):
    setup = Setup.of(bq.rules(set=settings), 4)
    slots = setup.rules.pays_for[setup.names.resources.index(ingredient)]
    return [lookups_for(setup).wait_for[slot] for slot in range(63) if slots >> slot & 1]


def length_and_first_opening(player, rules, games=1000):
    (played,) = play_deals(Plan.of_lineups(rules, [[Player.of_style(player)] * 4], 3), range(games), detailed=False)
    openings = played.finals["openings"]
    is_open = np.arange(openings.shape[1]) < played.finals["opened"][:, None]
    firsts = [np.where(is_open & (openings["owner"] == seat), openings["round"], 99).min(axis=1) for seat in range(4)]
    return played.finals["round"].mean(), np.minimum(firsts, played.finals["round"]).mean()


def test_a_card_is_payable_if_a_hand_holds_it_and_the_deck_has_it():
    every = set(bq.rules().restaurants)
    assert payable(0) == every
    assert payable(0, **{"rules.hand_limit": 4}) == every - {"brasserie", "gastronomique"}
    assert payable(1, **{"rules.hand_limit": 4}) == every - {"gastronomique"}
    one_seafood = {"resources": {"seafood": 1, "seafood/bread/potato": 0, "seafood/meat/potato": 0}}
    assert payable(0, **one_seafood) == every - {"fruits_de_mer"} and payable(1, **one_seafood) == every


def test_the_wait_for_a_card_follows_the_deck_the_wild_cards_and_the_market():
    """Three plain cards and two wild ones of 48 give seafood. With no market, a draw shows one card."""
    assert wait_for("seafood", **{"rules.market_size": 0}) == pytest.approx([48 / 5 - 1, 48 / 4 - 1], abs=0.001)
    assert wait_for("potato")[0] < wait_for("seafood")[0] < wait_for("seafood", **{"rules.market_size": 2})[0]


@pytest.mark.parametrize("player", THINKERS)
@pytest.mark.slow
def test_nobody_hoards_for_a_card_that_no_hand_can_hold(player):
    usual = length_and_first_opening(player, bq.rules(), 2000)
    with_palace = length_and_first_opening(player, bq.rules(PALACE), 2000)
    assert with_palace[0] == pytest.approx(usual[0], abs=0.5) and with_palace[1] < usual[1] + 0.03


@pytest.mark.parametrize("player", THINKERS)
@pytest.mark.parametrize(
    "settings",
    [
        {"rules.hand_limit": 6},
        {"restaurants.gastronomique.cost": ["seafood"] * 6},
        {"restaurants.gastronomique.cost": ["seafood"] * 5, "restaurants.gastronomique.income": 8},
    ],
)
def test_nor_for_one_that_the_hand_or_the_deck_puts_out_of_reach(player, settings):
    length, first_opening = length_and_first_opening(player, bq.rules(set=settings), 300)
    usual = length_and_first_opening(player, bq.rules(set={"restaurants.gastronomique": False}), 300)
    assert length < usual[0] + 1 and first_opening < usual[1] + 0.3


@pytest.mark.parametrize("player", THINKERS)
def test_a_player_that_must_open_a_friterie_first_does_so_at_its_first_chance(player):
    intervention = Intervention(first_restaurant="friterie")
    plan = Plan.of_lineups(bq.rules(), [[Player.of_style(player)] * 4], 3, intervention)
    (played,) = play_deals(plan, range(24))
    moves, chances = iter(played.moves.tolist()), 0
    for deal in range(24):
        position = Position.dealt(played.setup, deal_for(3, intervention, played.setup, deal))
        while not position.over:
            move, game = next(moves), position.game
            is_due = game.seat == focal_seat(deal, 4) and not game.seats[game.seat].restaurants
            if is_due and any(position.text(each).startswith("open friterie") for each in position.legal()):
                chances += 1
                assert position.text(move).startswith(("open friterie", "pigeon"))
            position.step(move)
    assert chances >= 20


def test_rules_and_the_report_name_a_card_that_no_hand_can_hold(caplog, without_pdf):
    with caplog.at_level(logging.WARNING):
        bq.rules(PALACE)
        bq.rules(PALACE, set={"pigeons.ingredient": 0})
    assert "restaurants.palace: it takes 8 ingredients and a hand holds 7, so only a pigeon" in caplog.text
    assert "so nobody can ever open it" in caplog.text
    report = bq.compare("banquete", PALACE, players="balanced,rusher", reference="champion", games=20, jobs=1)
    assert "Palace takes 8 ingredients and a hand holds 7" in " ".join(str(report).split())
