"""What moves under other conditions: weaker play, stronger play, and other readings of the rules, and other endings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from analysis.checks.estimates import Estimate, worst_at_each_table
from analysis.checks.evidence import Evidence
from analysis.experiments.comparison import Comparison
from analysis.experiments.experiment import Arm, Design, Experiment
from analysis.experiments.skill import EXPERTS, SEARCHING
from analysis.measures.endings import end_reason_share, mean_rounds
from analysis.measures.majorities import majorities_decide
from analysis.measures.measure import Measure
from analysis.measures.seats import seat_win_share
from analysis.measures.strategies import mean_score
from analysis.measures.tension import winning_margin
from sims.rules.limits import MAX_DECK
from sims.rules.loading import changed, load_ruleset
from sims.rules.schema import Ruleset

HEADLINES = (seat_win_share, mean_rounds, end_reason_share, majorities_decide, winning_margin, mean_score)


def other_readings(ruleset: Ruleset) -> dict[str, dict[str, object]]:
    rules, box = ruleset.rules, load_ruleset("published")
    changes: dict[str, dict[str, object]] = {
        "build_for": {"rules.build_for": "own" if rules.build_for == "any" else "any"},
        "end_timing": {"rules.end_timing": "finish_round" if rules.end_timing == "immediate" else "immediate"},
        "mirror_shapes": {"rules.mirror_shapes": not rules.mirror_shapes},
        "builds_per_turn": {
            "rules.builds_per_turn": 1 if rules.builds_per_turn > 1 else max(rules.actions_per_turn, 2)
        },
        "row_reading": {
            "rules.row_reading": "next_unplaced" if rules.row_reading == "last_emptied" else "last_emptied"
        },
    }
    if rules.terrace_scoring == "per_tile" and ruleset.rows == load_ruleset("banquete").rows:
        changes["printed_rows"] = {"rows": box.as_data()["rows"]}
    online = [name for name in ("twenty", "empty_row") if ruleset.objectives.get(name) == box.objectives[name]]
    return changes | ({"online_points": {f"objectives.{name}.points": 3 for name in online}} if online else {})


def _readings(design: Design) -> Iterator[Arm]:
    for name, settings in other_readings(design.ruleset).items():
        plan = replace(design.strong, ruleset=changed(design.ruleset, settings))
        if design.depth == "full":
            yield Arm(name, f"read-{name}{design.suffix}", plan, design.share(1 / 4))
        else:
            yield replace(Arm.at_table("read", name, plan, max(design.counts), design.looks(4)), name=name)


def other_endings(ruleset: Ruleset, count: int) -> dict[str, dict[str, object]]:
    """The end conditions, each made easier or harder to meet."""
    key, needed, rows = f"players.{count}.end_restaurants", ruleset.table(count).end_restaurants, ruleset.rules.end_rows
    changes = {"fewer_restaurants": (key, needed - 2), "more_restaurants": (key, needed + 2)}
    changes["fewer_rows"] = ("rules.end_rows", rows // 2)
    return {name: {key: value} for name, (key, value) in changes.items() if 1 <= value <= MAX_DECK}


def _endings(design: Design) -> Iterator[Arm]:
    count = max(design.counts)
    for name, settings in other_endings(design.ruleset, count).items():
        plan = replace(design.strong, ruleset=changed(design.ruleset, settings))
        yield replace(Arm.at_table("end", name, plan, count, design.looks(1.5)), name=name)


READINGS, ENDINGS = Experiment("readings", _readings), Experiment("endings", _endings)


@dataclass
class Condition:
    name: str
    usual: Evidence
    other: Evidence

    def shifts(self) -> dict[Measure, pd.DataFrame]:
        """Each headline figure's change, on the same deals. It is `large` if it is clear, and beyond the tolerance."""
        tables = Comparison(self.usual.run, self.other.run).sized_changes(self.usual.tolerances, HEADLINES)
        return {
            each: table.assign(large=table["moved"] & (table.get("severity", 0) > 0), verdict="info")
            for each, table in tables.items()
        }

    def verdicts(self) -> pd.DataFrame:
        """Strong play's checks of one run, here and there."""
        rows = [(a.id.removeprefix("strong_"), a.verdict, a.estimate, b.verdict, b.estimate) for a, b in self._pairs]
        return pd.DataFrame(rows, columns=["id", "verdict", "estimate", "other_verdict", "other_estimate"])

    def reversals(self) -> Iterator[Estimate]:
        """For each kind and table that goes from a problem to fine or back: its worst check under this condition."""
        for kind in _KINDS:
            pairs = [pair for pair in self._pairs if pair[0].kind == kind]
            here, there = (worst_at_each_table(pair[side] for pair in pairs) for side in (0, 1))
            yield from (each for n, each in there.items() if {here[n].verdict, each.verdict} == {"problem", "fine"})

    @cached_property
    def _pairs(self) -> list[tuple[Estimate, Estimate]]:
        here, there = (replace(each, is_strong=True) for each in (self.usual, self.other))
        theirs = {each.id: each for kind in _KINDS for each in there.checked(kind)}
        return [(each, theirs[each.id]) for kind in _KINDS for each in here.checked(kind) if each.id in theirs]


_KINDS = ("seat", "ending", "length", "majority")


def other_play(evidence: Evidence) -> list[Condition]:
    strong = evidence.reference
    found = [Condition("strong", evidence, strong)] if strong is not evidence else []
    found += [Condition("expert", strong, arm) for arm in EXPERTS.arms(evidence).values()]
    return found + [Condition("search", strong, arm) for arm in SEARCHING.arms(evidence).values()]


def endings(evidence: Evidence) -> list[Condition]:
    return [Condition(name, evidence.reference, arm) for name, arm in ENDINGS.arms(evidence).items()]


def readings(evidence: Evidence) -> list[Condition]:
    """Banquete 1.0.0 played them with the main run's players."""
    strong = evidence.reference
    return [
        Condition(name, strong if arm.run.players == strong.run.players else evidence, arm)
        for name, arm in READINGS.arms(evidence).items()
    ]
