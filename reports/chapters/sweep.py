"""What happens to each measure as one or two keys of the ruleset go through their values."""

from typing import Any

import pandas as pd

from analysis.checks.estimates import Figures
from analysis.experiments.comparison import change_figures
from analysis.measures.measure import Measure
from analysis.variants.health import Variant
from analysis.variants.sweep import SWEPT, Sweep
from reports.chapter import PrintedTable
from reports.charts import plots
from reports.charts.chart import ENDING_COLOURS, SEAT_COLOURS, Chart, colour_of
from reports.findings import Finding
from reports.writing.variants import tell_healthiest
from reports.writing.writer import ChapterWriter

_MOST_COLUMNS = 10


def write(writer: ChapterWriter, sweep: Sweep, variants: list[Variant]) -> None:
    words = writer.words
    writer.ask("healthiest")
    swept = words.listed(map(words.key_name, sweep.keys))
    writer.tell("settings", keys=swept, count=len(variants), games=len(writer.study.main.run))
    tell_healthiest(writer, variants)
    if len(sweep.labels) < 2:
        return

    start = words.name("setting", sweep.labels[0])
    for question, measure in SWEPT.items():
        if question == "moved_players" and len(writer.study.main.run.players) == 1:
            continue
        writer.ask(question)
        keys = (*measure.keys, "setting")
        table = sweep.levels(measure)
        writer.record(Figures(measure.name, measure.unit, keys, table, "experiment"), "at_setting")
        _print_levels(writer, measure, table)
        changes = change_figures(measure, sweep.changes(measure))._replace(keys=keys)
        moves = writer.record(changes, "from_first_setting", start=start).findings
        most = min(moves, key=lambda move: (not move.moved, -abs(move.estimate)), default=None)
        if most:
            writer.tell("swept" if most.moved else "swept_unclear", shift=most, start=start)
            chart = _chart(writer, measure, table, sweep.keys, most)
            writer.chapter.charts[measure.name] = chart
            if most.moved:  # a flat line is there for `plot`, but is not printed
                writer.section.charts.append(chart)
    writer.remark("sweep")


def _print_levels(writer: ChapterWriter, measure: Measure, table: pd.DataFrame) -> None:
    """Prints the measure's value at each setting, for the largest table size."""
    key = measure.keys[0] if measure.keys else "players"
    words = writer.words
    margin = (table["high"] - table["low"]).median() / 2
    table = table[table["players"] == writer.largest_table]
    table = table.assign(shown=[words.number(value, measure.unit, margin) for value in table["estimate"]])
    wide = table.pivot_table("shown", "setting", key, aggfunc="first", sort=False)
    wide = wide.fillna("–").iloc[:, :_MOST_COLUMNS]

    rows = [[words.name("setting", label), *row] for label, row in zip(wide.index, wide.to_numpy())]
    header = [words("column.setting"), *(words.name(key, value) for value in wide)]
    caption = words("caption.sweep", what=words(f"shows.swept_{measure.name}"), n=writer.largest_table)
    writer.print_table(PrintedTable(caption, header, rows))


def _chart(writer: ChapterWriter, measure: Measure, table: pd.DataFrame, axes: list[str], most: Finding) -> Chart:
    """Charts a measure as lines along one swept key, or as a grid over two. `most` is the figure that moved most."""
    words = writer.words
    caption = writer.words(f"shows.swept_{measure.name}")
    if len(axes) == 2:  # a grid has room for one figure: the one that moved most
        table = table[table["players"] == most.players]
        for key in measure.keys:
            table = table[table[key] == most.subject[key]]
        drawing = plots.matrix(table, words, (axes[0], axes[1]), measure.unit)
        caption = words("shows.swept_grid", shift=most)
    else:
        players = {name: colour_of(index) for index, name in enumerate(writer.study.main.run.players)}
        colours: dict[str, Any] = {
            "seat": dict(enumerate(SEAT_COLOURS)),
            "player": players,
            "end_reason": ENDING_COLOURS,
        }
        series = next(iter(measure.keys), "")
        drawing = plots.lines(table, words, axes[0], measure.unit, words.key_name(axes[0]), series, colours.get(series))

    if not most.moved:
        title = "nothing_moved"
    elif most.estimate > 0:
        title = "most_up"
    else:
        title = "most_down"
    return Chart(words(f"title.{title}", shift=most), *drawing, caption=caption)
