import json

import numpy as np
import pandas as pd
import pytest

import banquete as bq
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.experiment import examine
from analysis.experiments.store import RunStore
from analysis.playtests.fit import Fit, bots_figures, bots_for
from analysis.playtests.reading import read_playtests
from analysis.playtests.results import Playtests, Result
from tests.helpers import pages

RULES = bq.rules("published")
WIDE = "Date,Seat 1,Seat 2,Seat 3,Rounds,Ending\n3 May,71,64,80,9,restaurants\n4 May,55,60,,11,Terraces used up\n"
GAMES = [((71, 64, 80), 9, "restaurants"), ((55, 60), 11, "terraces")]


def read(text, tmp_path):
    (path := tmp_path / "games.csv").write_text(text, encoding="utf-8")
    return read_playtests(path, RULES).results


@pytest.fixture(scope="module")
def bots_games():
    return bq.simulate(["champion"] * 3, 4000, rules=RULES, seed=8, jobs=1)


@pytest.fixture(scope="module")
def reported(bots_games, tmp_path_factory):
    """Forty games of the bots, as a designer would note them."""
    folder, totals = tmp_path_factory.mktemp("playtests"), bots_games.seats.total.to_numpy().reshape(-1, 3)[:40]
    for name, scores in (("whole", totals), ("halved", totals // 2)):
        pd.DataFrame(scores, columns=["Seat 1", "Seat 2", "Seat 3"]).to_csv(folder / f"{name}.csv", index=False)
    return folder, totals, bq.playtests(folder / "whole.csv", rules=RULES, out=folder / "out", jobs=1)


@pytest.mark.parametrize(
    "text",
    [
        WIDE,
        "Our games\n\nPuesto 1;Puesto 2;Puesto 3;Rondas;Final\n"
        "71;64;80,0;9;restaurantes\n55;60;-;11;terrazas\nMedia;62;80;10;\n",
        "Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Rounds,End\n"
        "Ana,71,Bo,64,Cy,80,9,restaurants\nMax,55,Bo,60,,,11,terraces\n",
        "Game,Player,Seat,Score,Rounds,Ending\n"
        "1,Bo,2,64,9,restaurants\n,Ana,1,71,,\n,Max,3,80,,\n2,A,1,55,11,terraces\n2,B,2,60,11,\n",
        "Name,Seat,Total,Rounds,Ending\n"
        "Max,1st,71,9,restaurants\nb,2nd,64,,\nc,3rd,80,,\n\nMin,1st,55,11,terraces\nb,2nd,60,,\n",
    ],
)
def test_a_sheet_is_read_in_any_of_its_shapes(text, tmp_path):
    assert [(each.totals, each.rounds, each.ending) for each in read(text, tmp_path)] == GAMES


def test_points_by_source_add_up_to_the_score(tmp_path):
    (game,) = read("Game,Restaurants,Terrace points,Objectives,Majorities\n1,10,30,−4,12\n1,12,20,5,8\n", tmp_path)
    assert (game.totals, game.parts["objectives"], game.seats_known) == ((48, 45), (-4, 5), False)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a,b\n1,2\n", "no headings were found"),
        ("Seat 1,Seat 2\n", "no game with scores"),
        ("Seat 1,Seat 2\n50,4o\n", "row 2, 'Seat 2': should be a whole number, not '4o'"),
        ("Seat 1,Seat 2\n50,40.5\n", "row 2, 'Seat 2': should be a whole number"),
        ("Seat 1,Seat 2\n50,40,5\n", "row 2 has more cells than there are headings"),
        ("Seat 1,Seat 2,Seat 3\n50,,40\n", "row 2, 'Seat 2': is empty, but a later seat has a score"),
        ("Seat 1,Seat 2,Seat 2\n50,40,30\n", "head the same thing"),
        ("Seat 1,Seat 2\n50,\n", "row 2: this game has only one score"),
        ("Seat 1,Seat 2,Players\n50,40,3\n", "says 3, but the game has 2 scores"),
        ("Seat 1,Seat 2,Ending\n50,40,bedtime\n", "should be one of restaurants, terraces"),
        ("Game,Seat,Score\n1,1,50\n1,1,40\n", "this game's seats are [1, 1]"),
        (
            "Game,Score,Restaurants,Terraces,Objectives,Majorities\n1,50,1,2,3,4\n1,10,1,2,3,4\n",
            "is 50, but its points by source add up to 10",
        ),
    ],
)
def test_a_sheet_that_could_be_misread_is_refused(text, said, tmp_path):
    with pytest.raises(bq.InputError) as refused:
        read(text, tmp_path)
    assert said in str(refused.value) and "games.csv" in str(refused.value)


def test_the_bots_own_results_fit_and_halved_ones_do_not(reported):
    folder, totals, report = reported
    score = report.findings["people_score/3p"]
    assert not report.findings.problems and score.verdict == "fine" and score.estimate == pytest.approx(totals.mean())
    halved = bq.playtests(folder / "halved.csv", rules=RULES, lang="es", out=folder / "out", jobs=1)
    assert halved.findings.problems[0].id == "people_score/3p" and "claramente fuera" in pages(halved.pdf)[0]
    assert json.loads((halved.path / "findings.json").read_text())["problems"][0]["kind"] == "playtest"


def test_false_alarms_are_rare_over_many_sets_of_forty(reported, bots_games):
    experiment = bots_for(read_playtests(reported[0] / "whole.csv", RULES))
    store = RunStore(reported[2].path / "experiments")  # the report has played these games already
    study = examine(Design(RULES, (), [3], 1, 1), [experiment], Tolerances(), store, "Playing")
    bots, totals = bots_figures(study), bots_games.seats.total.to_numpy().reshape(100, 40, 3)

    def alarms(sets):
        fits = (
            Fit(Playtests(source="", results=[Result(totals=each) for each in some.tolist()]), bots) for some in sets
        )
        return np.mean([(fit.table["verdict"] == "problem").any() for fit in fits])

    assert alarms(totals) <= 0.08 and alarms(totals[:20] // 2) == 1


def test_records_also_show_whose_moves_people_make(tmp_path):
    run = bq.simulate(["champion", "random"], 6, rules=RULES, jobs=1)
    for number in range(6):
        record = bq.replay(run, number).record
        record |= {
            "people": [record["seated"].index("champion")],
            "moves": record["moves"][: 40 if number == 5 else None],
        }
        (tmp_path / f"{number}.json").write_text(json.dumps(record))
    (tmp_path / "other.json").write_text(json.dumps(bq.Game().record))
    (tmp_path / "position.json").write_text(json.dumps(bq.Game().position))
    found = read_playtests(tmp_path, RULES)
    assert found.left_out == {"unfinished": 1, "other_rules": 1, "positions": 1}
    shares = Fit(found, pd.DataFrame()).agreement().set_index("player")["estimate"]
    assert shares["champion"] == 1 > max(shares["expert"], shares["balanced"]) and shares["random"] < 0.3
    own = run.seats.query("player == 'champion' and game < 5").total.mean()
    assert Fit(found, pd.DataFrame()).games["score"].mean() == pytest.approx(own)
