"""Whatever a hint or a lesson says is true of the game."""

import itertools
import random
from collections import Counter

import pytest

import banquete as bq
from analysis.advice.adviser import Chance, Mistake
from banquete._table import advice, review
from banquete._table.session import Session
from banquete._table.words import TableWords
from sims.engine.scene import moves_of, named_move
from sims.players.expert import shipped_expert
from tests.banquete.table.claims import Moment, checked_claims
from tests.helpers import ROOT

MONEY = {"majority_cards": {"only": ["money", "lamp", "pigeons"]}}
ODD_PIGEONS = {
    "pigeons.purse": {"copies": 6, "when": "drawn", "effects": {"points": 2, "income": 1}},
    "pigeons.thief": {"copies": 4, "when": "kept", "effects": {"rivals_discard": 1}},
    "pigeons.ingredient": 10,
}
VARIANTS = [
    (4, "banquete", {}),
    (2, "banquete", MONEY),
    (3, "published", MONEY),
    (3, "published", ODD_PIGEONS | {"rules.hand_limit": 5}),
    (2, "published", {"rules.terrace_scoring": "per_tile", "rules.end_timing": "one_more_round", "pigeons.crowd": 12}),
    (3, ROOT / "examples/street_food/street_food.toml", {}),
    (3, ROOT / "examples/street_life.toml", {"pigeons.nest": 6, "pigeons.pickpocket": 6}),
    (4, "published", {"rules.build_for": "any", "rules.turn_order": "lowest_score_first", "rules.mirror_shapes": True}),
]
NO_LOSS = Chance(0, 0, 0, 0)


def played_with_slips(players, rules, settings, seed):
    game = bq.Game(players, rules, seed, set=settings)
    chance = random.Random(seed)
    while not game.over:
        slips = chance.random() < 0.15
        game.step(chance.choice(game.legal()) if slips else max(game.legal(), key=game.view().scores("champion").get))
    return game.record | {"seated": ["Ana"] * players, "people": list(range(players)), "seed": seed}


def claims_of_a_lesson(session, game, number, better):
    told = session.story[number]
    mistake = Mistake(number, told.before, told.code, better, NO_LOSS, NO_LOSS, False, "mistake")
    lesson = review.lesson(session, mistake, TableWords("en", told.before.setup.ruleset))
    yield from checked_claims(lesson["reasons"], game, named_move(told.before.setup, better), told.move)
    for kind, line in lesson["lines"].items():
        end = game.copy()
        for step in line:
            end.step(step["move"])
        for row in lesson["contrasts"]:
            yield "contrast", f"{row['title']}: {row[kind]}", Moment(end, game.seat).figure(row["title"]) == row[kind]


@pytest.mark.slow
def test_no_claim_of_two_thousand_hints_and_lessons_is_false(monkeypatch):
    """The search only picks a hint's move, and is slow. So the expert picks it here, and now and then chance does."""
    chance = random.Random(1)

    def pick(player, position, budget):
        return chance.choice(position.legal()) if chance.random() < 0.2 else player.choice(position)

    monkeypatch.setattr(advice, "search", pick)
    told = Counter()
    forms = Counter()
    false = []
    for seed, variant in enumerate(itertools.cycle(VARIANTS)):
        if seed >= len(VARIANTS) and told.total() > 2000:
            break
        record = played_with_slips(*variant, seed)
        session = Session.of_record(record, "the game")
        expert = shipped_expert(session.position.setup)
        game = bq.Game.from_record(record, 0, seed=seed)
        for number, past in enumerate(session.story):
            hint = advice.hint(past.before, "en")
            claims = list(checked_claims(hint["reasons"], game, hint["move"]))
            told["hints"] += bool(claims)
            better = expert.choice(past.before)
            if better != past.code:
                of_the_lesson = list(claims_of_a_lesson(session, game, number, better))
                told["lessons"] += bool(of_the_lesson)
                claims += of_the_lesson
            forms.update(form for form, _, _ in claims)
            false += [(seed, number, words) for _, words, is_true in claims if not is_true]
            game.step(past.move)
    assert false == []
    assert told["lessons"] > 400 and len(forms) >= 30


def test_the_check_of_claims_notices_a_false_one():
    game = bq.Game(2, "published", 3)
    while not any(move.verb == "terrace" for move in game.legal()):
        game.step(max(game.legal(), key=game.view().scores("champion").get))
    move = next(move for move in moves_of(game._position) if move.verb == "terrace")
    text = "scores 99 points, sets off the end of the game and leaves a pigeon 9 terraces away"
    assert [is_true for _, _, is_true in checked_claims(text, game, move)] == [False] * 3
