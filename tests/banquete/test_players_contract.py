"""One contract that every player passes: those that ship, and each form that a user's player can take."""

from dataclasses import replace

import numpy as np
import pytest

import banquete as bq
from banquete._players import load_player
from sims.runs.batches import Batch, new_matches
from sims.runs.plan import Plan
from tests.helpers import assert_same_tables

SHORT = {"rules.max_rounds": 5, "rules.starting_income": 4, "rules.starting_hand": 6}


def chancer(view, moves):
    return view.rng.choice(moves)


def imaginer(view, moves):
    def lead_after(move):
        world = view.imagine()
        world.step(move)
        totals = [seat["total"] for seat in world.result["seats"]]
        return totals[view.seat] - np.mean(totals)

    return max(moves[:3], key=lead_after)


class Diarist:
    def __call__(self, view, moves):
        view.notes["asked"] = view.notes.get("asked", 0) + 1
        return moves[(view.notes["asked"] + len(view.history)) % len(moves)]


@bq.batch
def in_batches(views, moves):
    return [max(legal, key=view.scores("gourmet").get) for view, legal in zip(views, moves)]


@bq.vectorised
def scorer(moves, love=3.0):
    return moves.scores("gourmet") + love * (moves.card == "coin") + moves.luck + moves.majority_points


@pytest.fixture(
    params=[*bq.players(), chancer, imaginer, Diarist, in_batches, pytest.param(scorer, id="scorer")],
    ids=lambda each: getattr(each, "__name__", each),
)
def player(request):
    player = load_player(request.param)
    return replace(player, style=player.style.model_copy(update={"budget": 20})) if player.searches else player


@pytest.mark.parametrize(("rules", "count"), [("banquete", 4), ("published", 2)])
def test_it_plays_legal_moves_to_the_end_and_the_same_beside_any_other_games(player, rules, count, tmp_path):
    def play(games, **options):
        return bq.simulate([player] * count, games, rules=rules, set=SHORT, jobs=1, **options)

    whole = play(3)
    assert whole.decisions().groupby("game").size().tolist() == whole.games.decisions.tolist()
    assert play(1, out=tmp_path).table("moves").moves[0].tolist() == whole.table("moves").moves[0].tolist()
    assert_same_tables(play(3, out=tmp_path).path, whole.path)
    assert play(1, seed=2).table("moves").moves[0].tolist() != whole.table("moves").moves[0].tolist()


def test_its_choice_depends_on_no_hidden_card(player):
    """Each position is played on twice: as it is, and with all that the mover cannot see dealt again."""
    game, checked = bq.Game(3, set=SHORT), 0
    plan = Plan.of_lineups(game.rules, [[player] * 3], 1)
    while not game.over:
        if len(game.legal()) > 1 and len(game.record["moves"]) % 5 == 0:
            position = game._position
            assert first_move(plan, position) == first_move(plan, position.redealt(checked))
            checked += 1
        game.step(max(game.legal(), key=game.view().scores("pigeons").get))
    assert checked > 10


def first_move(plan, position):
    batch = Batch(plan, position.setup, 1)
    matches = new_matches(plan, position.setup, [(0, 0, (0, 0, 0))], detailed=False)
    batch.games.data[0], matches["started"] = position.game.data, True
    while batch.journal.moves == 0:
        batch.advance(matches)
    return batch.notes[0].move


def test_a_manifest_describes_it_without_code(player):
    (described,) = bq.simulate([player] * 2, 1, set=SHORT | {"rules.max_rounds": 1}).manifest["players"]
    assert described["name"] == player.name and ("weights" in described) != ("code" in described)
