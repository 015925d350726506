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


@pytest.fixture(scope="module")
def bots_games():
    return bq.simulate(["champion"] * 3, 4000, rules=RULES, seed=8, jobs=1)


@pytest.fixture(scope="module")
def reported(bots_games, tmp_path_factory):
    """Forty games of the bots, as a designer would note them."""
    folder, totals = tmp_path_factory.mktemp("playtests"), bots_games.seats.total.to_numpy().reshape(-1, 3)[:40]
    for name, scores in (("whole", totals), ("halved", totals // 2)):
        pd.DataFrame(scores, columns=["Seat 1", "Seat 2", "Seat 3"]).assign(Host="Ana").to_csv(
            folder / f"{name}.csv", index=False
        )
    return folder, totals, bq.playtests(folder / "whole.csv", rules=RULES, out=folder / "out", jobs=1)


def test_the_bots_own_results_fit_and_halved_ones_do_not(reported):
    folder, totals, report = reported
    score = report.findings["people_score/3p"]
    assert not report.findings.problems and score.verdict == "fine" and score.estimate == pytest.approx(totals.mean())
    halved = bq.playtests(folder / "halved.csv", rules=RULES, lang="es", out=folder / "out", jobs=1)
    assert halved.findings.problems[0].id == "people_score/3p"
    assert "se apartan claramente de los bots en la puntuación media" in " ".join(pages(halved.pdf)[0].split())
    assert json.loads((halved.path / "findings.json").read_text())["problems"][0]["kind"] == "playtest"


@pytest.mark.slow
def test_false_alarms_are_rare_over_many_sets_of_forty(reported, bots_games):
    experiment = bots_for(read_playtests(reported[0] / "whole.csv", RULES).playtests)
    store = RunStore(reported[2].path / "experiments")  # the report has played these games already
    study = examine(Design(RULES, (), [3], 1, 1), [experiment], Tolerances(), store, "Playing")
    bots, totals = bots_figures(study), bots_games.seats.total.to_numpy().reshape(100, 40, 3)

    def alarms(sets):
        fits = (
            Fit(
                Playtests(source="", results=[Result(totals=each) for each in some.tolist()]),
                bots,
                bq.rules("published"),
            )
            for some in sets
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
    for name, text in {"package.json": '{"format": 7}', "list.json": "[]", "cut.json": "{", "notes.txt": ""}.items():
        (tmp_path / name).write_text(text)
    found = read_playtests(tmp_path, RULES).playtests
    assert {each.why: each.places for each in found.left_out} == {
        "unfinished": ("5.json",),
        "other_rules": ("other.json",),
        "positions": ("position.json",),
        "not_a_record": ("cut.json", "list.json", "notes.txt", "package.json"),
    }
    shares = Fit(found, pd.DataFrame(), bq.rules()).agreement().set_index("player")["estimate"]
    # In its games it kept to its plan of each turn, and here it weighs every move afresh.
    assert shares["champion"] > 0.9 > max(shares["expert"], shares["balanced"]) and shares["random"] < 0.3
    own = run.seats.query("player == 'champion' and game < 5").total.mean()
    assert Fit(found, pd.DataFrame(), bq.rules()).games["score"].mean() == pytest.approx(own)


def test_the_report_says_what_was_left_out_but_not_what_it_held(reported):
    folder = reported[0]
    text = " ".join(pages(bq.playtests(folder / "whole.csv", rules=RULES, out=folder / "out", jobs=1).pdf))
    assert "column D, 'Host'" in text and "not used" in text and "Ana" not in text


def test_format_1_keeps_its_counts_of_files():
    stored = {"format": 1, "source": "games", "results": [{"totals": [3, 4]}], "left_out": {"unfinished": 2}}
    (omission,) = Playtests.from_stored(stored, "stored").left_out
    assert omission.where() == "files: 2" and "unfinished" in omission.reason()


def test_three_games_give_no_interval_beyond_what_the_rules_allow():
    results = [Result(totals=[60, 60 - gap], rounds=rounds) for gap, rounds in ((1, 3), (2, 9), (40, 9))]
    bots = pd.DataFrame({"players": 2, "figure": ["margin", "rounds"], "mean": 8.0, "spread": 3.0, "error": 0.1})
    table = Fit(Playtests(source="", results=results), bots, bq.rules(set="rules.end_round=9")).table.set_index(
        "figure"
    )
    assert (table.low["margin"], table.low["rounds"], table.high["rounds"]) == (0, 1, 9)


def test_a_logs_durations_give_the_seconds_for_a_move(tmp_path, without_pdf, monkeypatch):
    monkeypatch.setattr("analysis.playtests.fit._BOT_GAMES", 100)
    path = tmp_path / "games.csv"
    path.write_text("Seat 1,Seat 2,Minutes\n70,60,30\n65,66,50\n")
    report = bq.playtests(path, rules="published", jobs=1)
    moves = bq.simulate(["expert"] * 2, 100, rules="published", jobs=1).games.decisions.mean()
    assert f"move_seconds={40 * 60 / moves:.1f}" in str(report)
