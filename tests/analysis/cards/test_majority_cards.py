from dataclasses import replace

import pytest

import banquete as bq
from analysis.cards.majority_cards import majority_card_verdicts
from analysis.checks.estimates import by_problem, estimates_of
from analysis.checks.tolerances import Tolerances
from analysis.experiments.experiment import STRONG_PLAY
from banquete._players import load_player
from tests.analysis.helpers import by_id, examined

NO_PIGEONS = {f"pigeons.{name}": 0 for name in bq.rules().pigeons}


def judged(folder, games, settings):
    study = examined(folder, 4, games, settings, [STRONG_PLAY], reference=load_player("champion"))
    return study, estimates_of(majority_card_verdicts(study))


def test_a_majority_that_nobody_can_score_is_no_contest_on_any_card(tmp_path):
    study, found = judged(tmp_path, 800, NO_PIGEONS | {"majority_cards.idle": ["pigeons"]})
    at_fault = {name for _, name in by_problem(found)}
    assert {"idle", "bands_pigeons", "fountain_pigeons"} <= at_fault and "flowers_lamps" not in at_fault
    assert by_id(found)["card_no_contest/4p/pigeons/idle"].estimate == 1
    assert by_id(found)["card_decides/4p/idle"].estimate == 0

    counts = study.reference.run.majorities.query("majority == 'restaurants'").pivot(index="game", columns="seat")[
        "count"
    ]
    tied = counts.eq(counts.max(axis=1), axis=0).sum(axis=1) > 1
    assert by_id(found)["card_no_contest/4p/restaurants/lamps_restaurants"].estimate == pytest.approx(tied.mean())


def test_where_all_the_cards_decide_too_much_the_middle_one_is_not_blamed(tmp_path):
    study, _ = judged(tmp_path, 800, {})
    strict = replace(study, tolerances=Tolerances(majorities=(0, 0.02)))
    deciding = [each for each in estimates_of(majority_card_verdicts(strict)) if each.name == "card_decides"]
    assert min(each.low for each in deciding) > 0.02
    assert sum(each.verdict == "problem" for each in deciding) <= 1
