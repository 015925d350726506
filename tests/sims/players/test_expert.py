import io
import os
import subprocess
import sys
import zipfile

import numpy as np
import pytest

import banquete as bq
from sims.behaviour import BEHAVIOUR
from sims.engine.position import Setup
from sims.players.compiled.expert import card_moves, evaluation, objective_moves, situation, terrace_moves
from sims.players.compiled.expert.network import CONTEXT, ITEM
from sims.players.compiled.expert.shape import NETWORKS, ONE, SIZES, WEIGHT_BITS
from sims.players.expert import compiled_expert
from sims.players.self_play import practise
from sims.players.style import SHIPPED, load_style
from sims.runs.deals import deals_for
from sims.runs.plan import Intervention
from sims.runs.replaying import chances_by_round
from tests.helpers import ROOT
from tests.sims.golden import recorded

FILE = SHIPPED["expert"].with_suffix(".npz")


def test_the_format_has_a_place_for_every_feature():
    """Padding inside a struct would shift the features after it."""
    moves = (card_moves.CardMove, terrace_moves.TerraceMove, objective_moves.ObjectiveMove)
    structs = [*((situation.Situation, each) for each in moves), (evaluation.Field, evaluation.Contender)]
    assert [tuple(each.dtype.itemsize // 8 for each in pair) for pair in structs] == [
        size[:2] for size in SIZES.values()
    ]
    assert all(size.context <= CONTEXT and size.item <= ITEM for size in SIZES.values())


@pytest.mark.slow
def test_the_kernels_give_what_plain_whole_numbers_do():
    style, setup = load_style("expert"), Setup.of(bq.rules(), 3)
    arrays = style.learned.sets[style.learned.case_for(setup.ruleset, 3).networks]
    deals = deals_for(1, Intervention(), setup, np.arange(1))
    expert = compiled_expert(style, setup)
    decisions, turns = practise(setup, expert, deals, np.zeros(len(deals), int), (0.3, 0.3, 1), 0.0, 0.0)
    questions = [*decisions["ranking"]["question"], *turns["question"][:-1]]
    assert {each["network"] for each in questions} == set(range(len(NETWORKS)))
    for question in questions:
        name, count = NETWORKS[question["network"]], question["count"]
        w = {key.partition(".")[2]: array.astype(int) for key, array in arrays.items() if key.startswith(name)}
        # The kernels hold each input less its resting value, so that most are 0.
        network, (context_size, item_size, _) = expert.networks[question["network"]], SIZES[name]
        context = question["context"][:context_size].astype(int) + network.context_rests.data[:context_size]
        items = question["items"][:count, :item_size].astype(int) + network.item_rests.data[:item_size]
        gist = np.maximum(context @ w["context"] + w["context_bias"] >> WEIGHT_BITS, 0)
        mixed = gist @ w["gist"] + items @ w["item"] + w["item_bias"]
        last = np.maximum(np.maximum(mixed >> WEIGHT_BITS, 0) @ w["mixed"] + w["mixed_bias"] >> WEIGHT_BITS, 0)
        assert (last @ w["last"][0]).tolist() == (question["answers"][:count, 0] * (ONE << WEIGHT_BITS)).tolist()


@pytest.mark.slow
def test_a_plain_processor_plays_the_same_games(tmp_path):
    code = "from tests.sims.golden import digest_of; print(digest_of('expert, banquete'))"
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "BANQUETE_CACHE": str(tmp_path)}
    digest = subprocess.run(
        [sys.executable, "-c", code], env=environment, cwd=ROOT, capture_output=True, text=True
    ).stdout
    assert digest.strip() == recorded()[str(BEHAVIOUR)]["expert, banquete"]


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "count"), [("banquete", 4), ("published", 2)])
def test_its_chances_come_true(rules, count):
    run = bq.simulate(["expert"] * count, 1000, rules=rules, seed=31, jobs=1)
    chances = chances_by_round(run, np.arange(len(run)))
    wins = np.repeat(run.seats.win.to_numpy().reshape(-1, count), run.games["rounds"] - 1, axis=0)
    for low, high in ((0, 0.1), (0.1, 0.4), (0.4, 0.7), (0.7, 1)):
        said = (chances > low) & (chances <= high)
        assert wins[said].mean() == pytest.approx(chances[said].mean(), abs=0.05)
    moves = run.decisions(7).query("round == 3")["move"].iloc[0]
    assert run.game(7, moves).chances() == pytest.approx(chances[(run.games["rounds"][:7] - 1).sum() + 1].tolist())
    assert run.game(7).chances() == run.seats.query("game == 7").win.tolist()


def test_a_seats_chances_and_scores_depend_on_no_hidden_card():
    game = bq.Game(3, seed=4)
    while game.round < 5:
        other = bq.Game._guessed(game._position.redealt(game.round), [])
        assert game.view().chances() == other.view().chances() and sum(game.chances()) == pytest.approx(1)
        game.step(max(game.legal(), key=game.view().scores("expert").get))


def test_weights_lean_it_as_they_would_a_style():
    def pigeons(player):
        seats = bq.simulate({"it": player, "rival": "expert"}, 200, jobs=1).seats
        return seats[seats.player == "it"].pigeons_drawn.mean()

    assert pigeons("expert(pigeon=-5)") + 1 < pigeons("expert(temperature=0.01)") < pigeons("expert(pigeon=15)") - 1


def test_its_file_is_accepted_wherever_a_player_is(tmp_path):
    (mine := tmp_path / "mine.npz").write_bytes(FILE.read_bytes())
    (heir := tmp_path / "heir.toml").write_text('extends = "mine.npz"')
    run = bq.simulate([mine, heir, f"{mine}(temperature=0)"], 3, jobs=1)
    assert run.table("moves").moves[0].tolist() == bq.simulate(["expert"] * 3, 1).table("moves").moves[0].tolist()
    assert len(bq.replay(run, 0).steps) and bq.Game().view().scores(mine) == bq.Game().view().scores("expert")


def rewritten(**entries):
    with zipfile.ZipFile(FILE) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, entries.get(name.partition("/")[2] or name, old.read(name)))
    return file.getvalue()


def saved(array):
    np.save(file := io.BytesIO(), array, allow_pickle=True)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (lambda: b"", "is not a player"),
        (lambda: FILE.read_bytes()[:-5000], "is not a player"),
        (lambda: rewritten(**{"cards.last.npy": saved(np.array([print], object))}), "is not a player"),
        (lambda: rewritten(**{"cards.last.npy": saved(np.zeros((2, 65), "i2"))}), "is not a player"),
        (lambda: rewritten(**{"judge.context_scales.npy": saved(np.full(24, np.nan))}), "is not a player"),
        (lambda: rewritten(**{"header.json": '{"format": 4}'}), "needs a newer Banquete"),
        (lambda: rewritten(**{"header.json": '{"when": []}'}), "when"),
    ],
)
def test_any_other_file_is_refused(content, said, tmp_path):
    (path := tmp_path / "mine.npz").write_bytes(content())
    with pytest.raises(bq.InputError, match=rf"mine\.npz.*{said}"):
        bq.simulate([path, "random"], 1)
