"""What happens to each measure as one or two keys of the ruleset go through their values."""

from typing import Any

import pandas as pd

from analysis.experiments.comparison import change_unit
from analysis.experiments.sweep import SWEPT, Sweep
from analysis.measures.measure import Measure
from reports.chapter import PrintedTable
from reports.chapters.shifts import subject_label, with_wording
from reports.chapters.writer import ChapterWriter
from reports.charts import plots
from reports.charts.chart import ENDING_COLOURS, SEAT_COLOURS, Chart, colour_of
from reports.findings import Finding

_MOST_COLUMNS = 10


def write(writer: ChapterWriter, sweep: Sweep) -> None:
    words = writer.words
    for question, each in SWEPT.items():
        writer.ask(question)
        keys, table = (*each.keys, "setting"), sweep.levels(each)
        what = [
            subject_label(words, each.name, {key: row[key] for key in each.keys}) for row in table.to_dict("records")
        ]
        shown = [
            words.number(value, each.unit, (table["high"] - table["low"]).median() / 2) for value in table["estimate"]
        ]
        writer.add(each.name, each.unit, keys, table.assign(says="at_setting", what=what, new=shown), "experiment")
        _sheet(writer, each, table.assign(shown=shown)[table["players"] == writer.most])
        moves = with_wording(each, sweep.changes(each), words, "from_first_setting").assign(start=sweep.labels[0])
        answer = writer.add(f"change_in_{each.name}", change_unit(each), keys, moves, "experiment")
        for most in sorted(answer.findings, key=lambda one: (not one.row["clear"], -abs(one.estimate)))[:1]:
            writer.tell("swept" if most.row["clear"] else "swept_unclear", shift=most, **most.row)
            _chart(writer, each, table, sweep.keys, most)
    writer.remark("sweep")


def _sheet(writer: ChapterWriter, each: Measure, table: pd.DataFrame) -> None:
    key, words = (*each.keys, "players")[0], writer.words
    wide = table.pivot_table("shown", "setting", key, aggfunc="first", sort=False).fillna("–").iloc[:, :_MOST_COLUMNS]
    rows = [[label, *row] for label, row in zip(wide.index, wide.to_numpy())]
    header = [words("column.setting"), *(words.name(key, value) for value in wide)]
    writer.sheet(
        PrintedTable(words("caption.sweep", what=words(f"shows.swept_{each.name}"), n=writer.most), header, rows)
    )


def _chart(writer: ChapterWriter, each: Measure, table: pd.DataFrame, axes: list[str], most: Finding) -> None:
    words, caption = writer.words, writer.words(f"shows.swept_{each.name}")
    if len(axes) == 2:  # a grid has room for one figure: the one that moved most
        for key in ("players", *each.keys):
            table = table[table[key] == most.row[key]]
        drawing = plots.matrix(table, words, (axes[0], axes[1]), each.unit, axes=(axes[0], axes[1]))
        caption = words("shows.swept_grid", **most.row)
    else:
        players = {name: colour_of(index) for index, name in enumerate(writer.evidence.run.players)}
        colours: dict[str, Any] = {
            "seat": dict(enumerate(SEAT_COLOURS)),
            "player": players,
            "end_reason": ENDING_COLOURS,
        }
        series = next(iter(each.keys), "")
        drawing = plots.lines(table, words, axes[0], each.unit, axes[0], series, colours.get(series))
    title = "nothing_moved" if not most.row["clear"] else "most_up" if most.estimate > 0 else "most_down"
    writer.chart(each.name, Chart(words(f"title.{title}", **most.row), *drawing, caption=caption))
