import json
import re

import pytest

import banquete as bq
from tests.helpers import command, seen_by

START = {
    "rules": "published",
    "players": 2,
    "majority_card": "fountain_money",
    "resource_draws": [
        "bread",
        "cheese",
        "flour",
        "meat",
        "potato",
        "potato",
        "coin",
        "tomato",
        "seafood",
        "meat",
        "flour",
        "bread",
        "potato",
        "tomato",
    ],
    "objective_draws": ["north", "shape_fish", "lamps", "west"],
    "pigeon_draws": [],
    "moves": [
        "keep north",
        "keep lamps",
        "draw deck",
        "open friterie 3,2 potato potato",
        "build",
        "coin",
        "terrace 0 4,3",
    ],
}


def test_an_unfinished_game_is_scored_as_if_it_ended_now():
    # Money: income 1 each, so both take first place (10). Each fails a 3-point objective.
    assert bq.replay(START).result == {
        "end_reason": None,
        "rounds": 1,
        "seats": [
            {"restaurants": 2, "terraces": 1, "objectives": -3, "majorities": 10, "total": 10, "rank": 1},
            {"restaurants": 0, "terraces": 0, "objectives": -3, "majorities": 10, "total": 7, "rank": 2},
        ],
    }


def test_case_and_spaces_change_nothing(tmp_path):
    text = json.dumps(START | {"moves": [f" {move.replace(',', ' , ')}  " for move in START["moves"]]}).upper()
    (tmp_path / "game.json").write_text(text, encoding="utf-16")
    assert bq.replay(tmp_path / "game.json").legal == bq.replay(START).legal


@pytest.mark.parametrize(
    ("index", "move", "rule"),
    [
        (0, "keep lamps", "not the one on offer"),
        (2, "build", "must now draw a card"),
        (2, "draw seafood", "not in the market"),
        (3, "open friterie 2,2 potato potato", "free cells along one side"),
        (3, "open friterie 3,2 potato tomato", "must pay for its cost"),
        (3, "open friterie 3,2 potato pigeon", "ingredient pigeon"),
        (3, "open grill 3,2", "cannot pay"),
        (3, "opne friterie", "did you mean 'open'"),
        (6, "terrace 0 8,3", "must touch"),
        (6, "terrace 1 3,3", "numbered from 0"),
    ],
)
def test_an_illegal_move_names_its_index_and_rule(index, move, rule):
    with pytest.raises(bq.InputError, match=rf"moves\[{index}\].*{re.escape(rule)}"):
        bq.replay(START | {"moves": [*START["moves"][:index], move]})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"objective_draws": ["north", "north", "lamps", "west"]}, r"objective_draws\[1\]: impossible draw"),
        ({"resource_draws": START["resource_draws"][:12]}, r"moves\[2\].*resource_draws\[12\]"),
        ({"resource_draws": ["seafood"] * 14}, r"resource_draws\[3\]: impossible draw"),
        ({"resource_draws": ["?", *START["resource_draws"][1:]]}, "market lies face up"),
    ],
)
def test_an_impossible_draw_is_named(change, cause):
    with pytest.raises(bq.InputError, match=cause):
        bq.replay(START | change)


def test_a_logged_game_replays_to_its_scores_in_a_fresh_process(small_run, tmp_path):
    assert command("replay", small_run.path, "--game", 433, "--record", tmp_path / "game.json").returncode == 0
    result = json.loads(command("replay", tmp_path / "game.json", "--json").stdout)["result"]
    logged = small_run.seats.query("game == 433")[
        ["restaurants", "terraces", "objectives", "majorities", "total", "rank"]
    ]
    assert result["seats"] == logged.to_dict("records")


@pytest.mark.parametrize("rules", ["banquete", "published"])
@pytest.mark.slow
def test_a_record_with_unseen_cards_gives_the_same_advice(rules):
    run = bq.simulate(["pigeons", "objectives", "blocker"], 6, rules=rules, jobs=1)
    for game in range(6):
        replay = bq.replay(run, game)
        moves = len(replay.steps) * (game + 4) // 10
        typed = seen_by(replay.record, replay.steps[moves].seat, moves)
        assert "?" in typed["resource_draws"]
        known = bq.advise(replay.record | {"moves": replay.record["moves"][:moves]}, rollouts=30)
        assert bq.advise(typed, rollouts=30).table.equals(known.table)
        assert sorted(known.table["move"]) == replay.legal[moves]


@pytest.mark.parametrize("game", range(12))
def test_cards_written_as_unseen_may_stay_so_after_their_holder_shows_them(small_run, game):
    whole = bq.replay(small_run, game)
    record, steps = whole.record, whole.steps
    kept = {step.move.removeprefix("keep ") for step in steps if step.seat and step.move.startswith("keep")}
    typed = record | {
        "objective_draws": ["?" if card in kept else card for card in record["objective_draws"]],
        "pigeon_draws": seen_by(record, 0, len(steps))["pigeon_draws"],
        "moves": ["keep ?" if move.removeprefix("keep ") in kept else move for move in record["moves"]],
    }
    for ours, theirs in zip(bq.replay(typed).result["seats"], whole.result["seats"], strict=True):
        assert (ours["restaurants"], ours["terraces"]) == (theirs["restaurants"], theirs["terraces"])
