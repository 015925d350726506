"""Other ways to end a game, at the largest table: what each does to the length, the first seat and the tension."""

from dataclasses import replace

import pandas as pd

from analysis.checks.estimates import Figures
from analysis.experiments.experiment import Arm, Experiment, Experimenter
from analysis.experiments.study import Study
from analysis.measures.endings import mean_rounds
from analysis.measures.measure import Measure
from analysis.measures.measured_run import Derived, MeasuredRun
from analysis.measures.runaway import left_when_settled, out_of_it
from analysis.measures.seats import seat_win_share
from analysis.stats.intervals import ALPHA
from sims.rules.keys import differences
from sims.rules.limits import MAX_DECK
from sims.rules.loading import changed
from sims.rules.schema import Ruleset

AS_PRINTED = "as_printed"
_LOOKS = {"quick": 2, "full": 10}
_COMPARED: tuple[Measure | Derived, ...] = (mean_rounds, seat_win_share, left_when_settled, out_of_it)


def _other_endings(ruleset: Ruleset, count: int, length: float) -> dict[str, Ruleset]:
    """Returns variants that end the game in other ways, by name. `length` is the mean length of a game in rounds."""
    key = f"players.{count}.end_restaurants"
    needed = ruleset.table(count).end_restaurants
    rules = ruleset.rules
    numbers = {
        "fewer_restaurants": (key, needed - 2),
        "more_restaurants": (key, needed + 2),
        "fewer_rows": ("rules.end_rows", rules.end_rows // 2),
        "last_round": ("rules.end_round", round(length) - 1),
    }
    changes: dict[str, dict[str, object]] = {}
    for name, (setting, number) in numbers.items():
        if 1 <= number <= MAX_DECK:
            changes[name] = {setting: number}
    for timing in ("immediate", "finish_round", "one_more_round"):
        changes[timing] = {"rules.end_timing": timing}

    variants = {name: changed(ruleset, settings) for name, settings in changes.items()}
    return {name: variant for name, variant in variants.items() if differences(ruleset, variant)}


def _play_them(experimenter: Experimenter) -> None:
    design = experimenter.design
    count = max(experimenter.design.counts)
    length = experimenter.study.reference.mean(mean_rounds).set_index("players")["estimate"][count]
    arms = []
    for name, variant in _other_endings(design.ruleset, count, length).items():
        plan = replace(design, ruleset=variant, counts=[count]).strong
        arms.append(Arm(name, plan, design.games_in_looks(_LOOKS[design.depth])))
    experimenter.play("Ways to end", {ENDINGS: arms})


ENDINGS = Experiment("endings", follow_up=_play_them, results_only=False)


def ways_to_end(study: Study) -> list[Figures]:
    """Returns a table for each compared figure, with a row for the printed rules and one for each other ending."""
    arms = ENDINGS.arms(study)
    if not arms:
        return []
    count = max(study.counts)
    runs = {AS_PRINTED: study.reference} | arms

    def rows(run: MeasuredRun, measure: Measure | Derived) -> pd.DataFrame:
        table = run.derived(measure, ALPHA) if isinstance(measure, Derived) else run.mean(measure)
        return table[(table["players"] == count) & (table.get("seat", 0) == 0)]

    # An earlier release logged too little to measure tension.
    has_rounds = all(run.run.detailed_games for run in arms.values())
    measures = _COMPARED if has_rounds else _COMPARED[:2]
    figures = []
    for measure in measures:
        table = pd.concat(rows(run, measure).assign(way=name) for name, run in runs.items())
        figures.append(Figures(f"{measure.name}_by_ending", measure.unit, ("way",), table, "experiment", play="strong"))
    return figures
