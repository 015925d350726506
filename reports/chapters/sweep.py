"""What happens to each measure as one or two keys of the ruleset go through their values."""

from typing import Any

import pandas as pd

from analysis.experiments.comparison import change_unit
from analysis.experiments.sweep import SWEPT, Sweep
from analysis.measures.measure import Measure
from reports.chapters.shifts import subject_label, with_wording
from reports.chapters.writer import ChapterWriter
from reports.charts import plots
from reports.charts.chart import COUNT_COLOURS, SEAT_COLOURS, colour_of
from sims.rules.vocabulary import END_REASONS


def write(writer: ChapterWriter, sweep: Sweep) -> None:
    words = writer.words
    for question, each in SWEPT.items():
        writer.ask(question)
        keys, table = (*each.keys, "setting"), sweep.levels(each)
        what = [
            subject_label(words, each.name, {key: row[key] for key in each.keys}) for row in table.to_dict("records")
        ]
        shown = [words.number(value, each.unit) for value in table["estimate"]]
        writer.add(each.name, each.unit, keys, table.assign(says="at_setting", what=what, new=shown), "experiment")
        _sheet(writer, each, table.assign(shown=shown)[table["players"] == writer.most])
        moves = with_wording(each, sweep.changes(each), words, "from_first_setting").assign(start=sweep.labels[0])
        answer = writer.add(f"change_in_{each.name}", change_unit(each), keys, moves, "experiment")
        largest = sorted(answer.findings, key=lambda finding: -abs(finding.estimate))[:1]
        writer.show(largest)
        for finding in largest:
            _chart(writer, each, table[table["players"] == finding.players], sweep.keys, finding.text, finding.subject)
    writer.note("sweep")


def _sheet(writer: ChapterWriter, each: Measure, table: pd.DataFrame) -> None:
    key = (*each.keys, "players")[0]
    wide = table.pivot_table("shown", "setting", key, aggfunc="first", sort=False).fillna("–").iloc[:, :10]
    rows = [[label, *row] for label, row in zip(wide.index, wide.to_numpy())]
    writer.sheet("sweep", ["setting"], rows, names=[writer.words.name(key, value) for value in wide], n=writer.most)


def _chart(
    writer: ChapterWriter, each: Measure, table: pd.DataFrame, axes: list[str], title: str, subject: dict[str, Any]
) -> None:
    words = writer.words
    if len(axes) == 2:
        for key in each.keys:  # a grid has room for one subject: the one that moved most
            table = table[table[key] == subject[key]]
        chart = plots.matrix(title, table, words, (axes[0], axes[1]), each.unit, axes=(axes[0], axes[1]))
    else:
        series = (*each.keys, "players")[0]
        colours: Any = {
            "players": COUNT_COLOURS,
            "seat": dict(enumerate(SEAT_COLOURS)),
            "player": writer.player_colours,
            "end_reason": {reason: colour_of(index + 3) for index, reason in enumerate(END_REASONS)},
        }[series]
        label = words(
            "axis."
            + {"mean_rounds": "rounds", "winning_margin": "points", "end_reason_share": "games"}.get(
                each.name, "win_share"
            )
        )
        chart = plots.curves(title, table, words, axes[0], each.unit, (axes[0], label), series=series, colours=colours)
    writer.chart(each.name, chart)
