"""Whatever the schema accepts, the engine handles."""

import pytest

import banquete as bq
from reports.wording import Words
from sims.engine.encoding import encode
from sims.rules.vocabulary import COUNTS, MAJORITIES, OBJECTIVE_KINDS

VALUES = {"count": 1, "decor": "lamp", "half": "north", "shape": ["#"], "needs": [{"count": "tiles", "at_least": 1}]}


@pytest.mark.parametrize("kind", OBJECTIVE_KINDS)
def test_no_kind_of_objective_is_met_on_an_empty_board(kind):
    card = {"points": 3, "kind": kind} | {key: VALUES[key] for key in OBJECTIVE_KINDS[kind]}
    game = bq.Game(2, bq.rules().as_data() | {"objectives": dict.fromkeys("abcdefgh", card)})
    while game.view().phase != "action":
        game.step(game.legal()[0])
    assert game.view().objectives and not any(move.verb == "claim" for move in game.legal())


@pytest.mark.parametrize("majority", [name for name in MAJORITIES if name != "round"])
def test_only_money_income_and_cards_are_majorities_that_anyone_holds_at_the_start(majority):
    game = bq.Game(2, bq.rules().as_data() | {"majority_cards": {"only": [majority]}})
    assert any(seat["majorities"] for seat in game.result["seats"]) == (majority in ("money", "income", "cards"))


def test_a_kind_that_the_engine_does_not_handle_is_an_error():
    ruleset = bq.rules()
    card = ruleset.objectives["twenty"].model_copy(update={"kind": "tallest"})
    with pytest.raises(NotImplementedError, match="tallest"):
        encode(ruleset.model_copy(update={"objectives": {"new": card}}), 2)


def test_the_reports_have_words_for_each_count():
    assert {f"counted.{name}" for name in COUNTS} <= set(Words().messages)
