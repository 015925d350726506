import tarfile
from dataclasses import replace

import numpy as np
import pytest

import banquete as bq
from analysis.learning import training_folder
from analysis.learning.examples import _outlooks, _slope_of_chances, _slope_of_worths
from analysis.learning.network import FloatNetwork
from analysis.learning.training import TrainingPlan
from analysis.learning.variety import made_up_variant, unlearned_seats, varied_deals
from sims.engine.position import Setup
from sims.players.compiled.expert.network import Expert
from sims.players.compiled.expert.self_play import TurnStart
from sims.players.expert import compiled_expert
from sims.players.self_play import practise
from sims.players.style import load_style
from sims.runs.workers import Workers
from tests.promises.recording import RELEASES


def shipped(name):
    return FloatNetwork.of(name, load_style("expert").learned.sets[0])


def test_the_gradient_is_the_slope_of_the_loss():
    chance, network = np.random.default_rng(0), shipped("objectives")
    context, items, pull = (chance.standard_normal(shape) for shape in ((5, 236), (5, 2, 17), (5, 2, 2)))

    def loss(weights):
        outputs = []
        replace(network, weights=weights).gradient(context, items, lambda each: outputs.append(each) or each)
        return (outputs[0] * pull).sum() / 5

    weights, step = network.weights.astype(float), 1e-7 * chance.standard_normal(len(network.weights))
    gradient = replace(network, weights=weights).gradient(context, items, lambda _: pull)
    assert gradient @ step == pytest.approx((loss(weights + step) - loss(weights - step)) / 2, rel=1e-4)


@pytest.mark.parametrize("slope", [_slope_of_chances, _slope_of_worths])
def test_no_loss_pushes_all_outputs_one_way(slope):
    """They would drift until the kernels' whole numbers could not hold them."""
    chance, present = np.random.default_rng(0), np.array([[True] * 4, [True, True, True, False]] * 5)
    targets, outputs = 5 * chance.exponential(size=(2, 10, 4, 2)).astype("f4") * present[..., None]
    targets[..., 0] /= targets[..., 0].sum(axis=1, keepdims=True)
    assert np.abs(slope(present, targets, outputs).sum(axis=1)).max() < 1e-5 < slope(present, targets, outputs).std()


def test_a_network_is_rounded_back_to_its_file():
    arrays = load_style("expert").learned.sets[0]
    assert all(np.array_equal(array, arrays[name]) for name, array in shipped("judge").rounded().items())


def test_a_turn_learns_from_later_ones_but_not_past_a_stray_move():
    turns = np.zeros(5, TurnStart.dtype)
    turns["question"]["count"], turns["outlook"]["chances"][:, 0] = 2, [0.1, 0.2, 0.3, 0.6, 1.0]
    turns["explored"][1] = turns["is_end"][4] = True
    assert _outlooks(Expert(), turns, 0.75).targets[:, 0, 0] == pytest.approx([0.2, 0.25 * 0.6 + 0.75 * 1.0, 1.0])


def test_made_up_variants_are_playable():
    chance, rules = np.random.default_rng(0), bq.rules()
    variants = [made_up_variant(rules, [2, 4], 5, chance) for _ in range(30)]
    assert sum(each != rules for each, _ in variants) >= 28 and {count for _, count in variants} == {2, 4, 5}


def test_every_number_of_every_card_moves_on_its_own():
    chance, rules = np.random.default_rng(0), bq.rules()
    variants = [made_up_variant(rules, [4], 0, chance)[0] for _ in range(80)]
    for name, printed in rules.restaurants.items():
        for key in ("cost", "income", "points", "copies"):
            moved = [each for each in variants if getattr(each.restaurants[name], key) != getattr(printed, key)]
            assert 0 < len(moved) < len(variants) / 2, (name, key)
    assert {5, 6, 7, 8} <= {each.rules.hand_limit for each in variants}
    assert any(each.resources != rules.resources for each in variants)


def test_an_older_network_answers_as_before_when_its_new_units_wake(tmp_path):
    with tarfile.open(RELEASES / "8a9b876" / "stored.tar.xz") as archive:
        (path := tmp_path / "old.npz").write_bytes(archive.extractfile("trained.npz").read())
    chance, old = np.random.default_rng(0), FloatNetwork.of("judge", load_style(path).learned.sets[0])
    woken, inputs = old.with_idle_units_woken(chance), [chance.standard_normal(each) for each in ((3, 45), (3, 2, 166))]
    answers = []
    for network in (old, woken):
        network.gradient(*inputs, lambda outputs: answers.append(outputs) or outputs)
    assert np.array_equal(*answers) and answers[0].any()
    assert [each.rounded()["judge.item"].any(axis=0).sum() for each in (old, woken)] == [128, 256]


@pytest.mark.slow
def test_at_a_mixed_table_only_the_learners_are_studied():
    setup, chance = Setup.of(bq.rules(), 4), np.random.default_rng(0)
    seats = unlearned_seats(4, 400, 0.5, chance)
    assert {int(each).bit_count() for each in seats} == {0, 2, 3} and 160 < (seats == 0).sum() < 240

    expert, deals = compiled_expert(load_style("expert"), setup), varied_deals(setup, 6, chance)
    studied = [
        len(practise(setup, expert, deals, np.full(6, each), (1, 1, 1), 0, 0)[0]) for each in (0, 0b0111, 0b1111)
    ]
    assert studied[0] > 2 * studied[1] > studied[2] == 0
    assert expert.unlearned == 0  # the compiled player is shared with every later game


@pytest.mark.slow
def test_a_new_player_learns_to_beat_its_style(tmp_path):
    chapter = bq.train("balanced", out=tmp_path / "mine.npz", rules="published", seats=2, games=4000, jobs=1)
    assert chapter.findings["trained_win_share/2p"].low > 0.5 and "clearly the stronger" in str(chapter)
    assert len(chapter.tables["learning_curve"]) == 8 and chapter.plot("learning_curve")
    bq.train(out=tmp_path / "mine.npz", seats=3, games=8, jobs=1)
    assert [(each.players, each.build_for) for each in load_style(tmp_path / "mine.npz").when] == [
        (2, "own"),
        (3, "any"),
    ]


@pytest.mark.slow
def test_a_training_that_is_stopped_and_resumed_by_other_workers_ends_the_same(tmp_path, monkeypatch):
    plan = TrainingPlan(load_style("expert"), bq.rules(set={"rules.max_rounds": 3}), [2], 1200, 1)
    monkeypatch.setattr(training_folder, "_SAVE_EVERY", 0)

    def stop(progress):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        training_folder.trained(plan, tmp_path / "stopped", Workers(1, progress=stop))
    totals = []
    with Workers(2, progress=lambda progress: totals.append(progress.total)) as workers:
        resumed = training_folder.trained(plan, tmp_path / "stopped", workers)
    whole = training_folder.trained(plan, tmp_path / "whole", Workers(1))
    assert totals[0] == 800 and resumed.style.learned == whole.style.learned != plan.start.learned
    assert resumed.curve.equals(whole.curve)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"player": "random"}, "uses none"),
        ({"player": "expert(without=grill)"}, r"play the result as trained\.npz\(without="),
        ({"out": "mine.toml"}, r"must end in \.npz"),
        ({"out": "notes.npz"}, "is not a player"),
    ],
)
def test_bad_arguments_are_refused_before_any_game(arguments, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.npz").write_text("mine")
    with pytest.raises(bq.InputError, match=said):
        bq.train(**arguments)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.npz"]
