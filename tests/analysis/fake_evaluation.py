"""An evaluator that plays no games. An objective's edge follows from what it prints, by a formula."""

from dataclasses import dataclass, field
from types import SimpleNamespace

import pandas as pd

import banquete as bq
from analysis.checks.estimates import DECKS, Figures
from analysis.checks.tolerances import Tolerances
from analysis.checks.verdicts import Band, with_verdicts
from analysis.evaluation.evaluation import Evaluation, Scope
from analysis.experiments.design import Design
from analysis.stats.intervals import with_interval

PRINTED = bq.rules().objectives


def figures(by_table, kind="objective", name="objective_edge", floor=-3, card="card"):
    rows = [(count, card, value, 0.1, 1000, 1000) for count, value in by_table.items()]
    table = with_interval(pd.DataFrame(rows, columns=["players", kind, "estimate", "error", "deals", "games"]), "gain")
    judged = with_verdicts(table, "gain", Band(floor, 3, 1))
    return Figures(name, "gain", (kind,), judged, "experiment", kind=kind).estimates()


def as_in_the_box(ruleset, name):
    """Each point above what the box prints is worth half a point."""
    return 0.5 * (ruleset.objectives[name].points - PRINTED[name].points)


@dataclass
class FakeEvaluation(Evaluation):
    found: list

    def of_play(self, kind=None):
        return []

    def of_cards(self, kinds=DECKS):
        return [figure for figure in self.found if figure.kind in kinds and self.can_give_verdicts]

    def of_audience(self):
        return []

    def of_ways_to_win(self):
        return []


@dataclass
class FakeEvaluator:
    edge: object = as_in_the_box
    tolerances: Tolerances = field(default_factory=Tolerances)
    is_playable: object = lambda ruleset: True  # whether the reference withstands its challenge
    seeds: list = field(default_factory=list)  # of what was evaluated
    confirmed: list = field(default_factory=list)

    def evaluate(self, design, scope, label):
        self.seeds.append(design.seed)
        return self._evaluation(design, scope, can_give_verdicts=True)

    def confirm(self, design, scope, label):
        self.confirmed.append(design)
        return self._evaluation(design, scope, self.is_playable(design.ruleset))

    def challenged(self, design):
        return design

    def add_audience(self, evaluation, design):
        pass

    def _evaluation(self, design, scope, can_give_verdicts):
        found = []
        for name in design.ruleset.objectives:
            if scope != Scope.PLAY and design.tests("objective", name):
                found += figures({4: self.edge(design.ruleset, name)}, card=name)
                found += figures({4: 0.75}, name="objective_met", card=name)
        return FakeEvaluation(SimpleNamespace(ruleset=design.ruleset, can_give_verdicts=can_give_verdicts), found)


def design_with(**points):
    settings = {f"objectives.{name}.points": number for name, number in points.items()}
    return Design(bq.rules(set=settings), (), [4], 10_000, 1)
