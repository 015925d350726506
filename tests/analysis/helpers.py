import json

import banquete as bq
from analysis.cards.verdicts import CARD_TESTS
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.experiments.experiment import STRONG_PLAY, examine
from analysis.experiments.store import RunStore
from sims.runs.workers import Workers

QUICK = {"players": "balanced,gourmet,builder", "jobs": 1}
CHEAP = {"reference": "champion", "jobs": 1}


def examined(folder, count, games, settings=None, experiments=(STRONG_PLAY, *CARD_TESTS), rules="banquete", **more):
    design = Design(bq.rules(rules, set=settings), (), [count], games, 1, **more)
    return examine(design, experiments, Tolerances(), RunStore(folder, Workers(1)), "Testing")


def by_id(estimates):
    return {each.id: each for each in estimates}


def problems(report):
    listed = json.loads((report.path / "findings.json").read_text(encoding="utf-8"))["problems"]
    return [(each["kind"], each["subject"]) for each in listed]
