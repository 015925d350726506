"""Other ways to end a game, at the largest table: what each does to the length, the first seat and the tension."""

from dataclasses import replace

import pandas as pd

from analysis.checks.estimates import Figures
from analysis.experiments.experiment import Experiment, Experimenter
from analysis.experiments.study import Study
from analysis.measures.endings import mean_rounds
from analysis.measures.measure import Measure
from analysis.measures.measured_run import Derived, MeasuredRun
from analysis.measures.runaway import left_when_settled, out_of_it
from analysis.measures.seats import seat_win_share
from analysis.stats.intervals import ALPHA
from analysis.study.plain_rules import logged_arm
from sims.rules.keys import differences
from sims.rules.limits import MAX_DECK
from sims.rules.loading import changed
from sims.rules.schema import Ruleset

AS_PRINTED = "as_printed"
_LOOKS = {"quick": 2, "full": 10}
_COMPARED: tuple[Measure | Derived, ...] = (mean_rounds, seat_win_share, left_when_settled, out_of_it)


def _other_endings(ruleset: Ruleset, count: int, length: float) -> dict[str, Ruleset]:
    key = f"players.{count}.end_restaurants"
    needed = ruleset.table(count).end_restaurants
    rules = ruleset.rules
    numbers = {
        "fewer_restaurants": (key, needed - 2),
        "more_restaurants": (key, needed + 2),
        "fewer_rows": ("rules.end_rows", rules.end_rows // 2),
        "last_round": ("rules.end_round", round(length) - 1),
    }
    changes: dict[str, dict[str, object]] = {name: {key: n} for name, (key, n) in numbers.items() if 1 <= n <= MAX_DECK}
    changes |= {timing: {"rules.end_timing": timing} for timing in ("immediate", "finish_round", "one_more_round")}
    variants = {name: changed(ruleset, each) for name, each in changes.items()}
    return {name: each for name, each in variants.items() if differences(ruleset, each)}


def _play_them(experimenter: Experimenter) -> None:
    design = experimenter.design
    count = max(experimenter.design.counts)
    length = experimenter.study.reference.mean(mean_rounds).set_index("players")["estimate"][count]
    variants = _other_endings(design.ruleset, count, length).items()
    arms = [
        replace(logged_arm(design, name, each, [count], _LOOKS[design.depth]), name=name) for name, each in variants
    ]
    experimenter.play("Ways to end", {ENDINGS: arms})


ENDINGS = Experiment("endings", follow_up=_play_them, results_only=False)


def ways_to_end(study: Study) -> list[Figures]:
    """A row for each way, after one for the printed rules. An earlier release logged too little to measure tension."""
    arms = ENDINGS.arms(study)
    if not arms:
        return []
    count = max(study.counts)
    runs = {AS_PRINTED: study.reference} | arms

    def rows(run: MeasuredRun, measure: Measure | Derived) -> pd.DataFrame:
        table = run.derived(measure, ALPHA) if isinstance(measure, Derived) else run.mean(measure)
        return table[(table["players"] == count) & (table.get("seat", 0) == 0)]

    has_rounds = all(run.run.detailed_games for run in arms.values())
    return [
        Figures(f"{each.name}_by_ending", each.unit, ("way",), table, "experiment", play="strong")
        for each in (_COMPARED if has_rounds else _COMPARED[:2])
        for table in [pd.concat(rows(run, each).assign(way=name) for name, run in runs.items())]
    ]
