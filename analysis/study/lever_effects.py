"""A study's survey as figures: what each move of each lever does to the figures that a designer watches."""

import numpy as np
import pandas as pd

from analysis.checks.estimates import Figures, figure_id
from analysis.experiments.study import Study
from analysis.levers.survey import Survey
from analysis.stats.intervals import ALPHA, critical, with_interval

# For each figure: its subject, the unit of a change in it, and the least change that a designer would care about.
WATCHED: dict[str, tuple[tuple[int, ...], str, float]] = {
    "seat_win_share": ((0,), "edge", 0.02),
    "mean_rounds": ((), "gain", 0.25),
    "out_of_it": ((), "edge", 0.02),
    "margin": ((), "edge", 0.01),
    "majorities_decide": ((), "edge", 0.02),
    "objective_share": ((), "edge", 0.01),
}


def survey_of(study: Study) -> Survey:
    assert study.survey
    return Survey.from_stored(study.survey, "the study's survey")


def watched_ids(count: int) -> list[str]:
    return [figure_id(name, count, subject) for name, (subject, _, _) in WATCHED.items()]


def lever_effects(survey: Survey) -> list[Figures]:
    """Returns a table for each watched figure, with a row for each way to move a lever. `move` is its place.

    An effect `matters` if it is large enough to care about, and clear after allowing for the number of moves.
    """
    nearest: dict[str, int] = {}
    for place, move in sorted(enumerate(survey.moves), key=lambda pair: abs(pair[1].steps - 1)):
        nearest.setdefault(f"{move.lever}={move.way}", place)
    levers = pd.Series(nearest).sort_values()
    places = levers.to_numpy(int)

    figures = []
    for (name, (_, unit, least)), figure in zip(WATCHED.items(), watched_ids(survey.players)):
        effects, errors = survey.on(figure)
        table = pd.DataFrame({"lever": levers.index, "move": places, "estimate": effects[places]})
        table = table.assign(error=errors[places], players=survey.players, deals=survey.trials, games=survey.games)
        table = with_interval(table[np.isfinite(table["error"])], "gain")
        clear = critical(survey.trials, ALPHA / max(len(table), 1)) * table["error"]
        table["matters"] = table["estimate"].abs() > np.maximum(clear, least)
        figures.append(Figures(name, unit, ("lever",), table, "experiment", play="strong", prefix="lever_"))
    return figures
