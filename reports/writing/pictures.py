"""From answers to drawings: a panel for each player count, or for each measure at one count."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from analysis.checks.estimates import Figures
from reports.charts import panels
from reports.charts.cards import objective_pictures
from reports.charts.panels import Drawing, Panel
from reports.wording import Words
from reports.writing.answer import Answer

Line = Callable[[int], float | None] | None  # the value to compare with, by player count


def even_share(players: int) -> float:
    return 1 / players


def zero(players: int) -> float:
    return 0.0


def panels_by_table_size(answer: Answer, words: Words, line: Line = None) -> list[Panel]:
    """Makes a panel for each table size. Mixed play gets hollow marks, and a tolerance that all rows share one band."""
    shown = []
    for count in answer.counts:
        marks = answer.by_row(count)
        hollow = answer.mixed.by_row(count) if answer.mixed else {}
        bands = {row: finding.tolerance for row, finding in marks.items() if finding.tolerance}
        panel = Panel(words.name("players", count), marks, line=line and line(count), hollow=hollow, bands=bands)
        shared = set(bands.values())
        if len(shared) == 1:
            panel = replace(panel, band=shared.pop(), bands={})
        shown.append(panel)
    return shown


def ranked_rows(shown: Sequence[Panel]) -> list[Any]:
    """Orders the panels' rows by their mean over the panels, highest first."""
    rows = dict.fromkeys(row for panel in shown for row in panel.marks)
    return sorted(rows, key=lambda row: -fmean(panel.marks[row].estimate for panel in shown if row in panel.marks))


def _label(words: Words, keys: tuple[str, ...], row: Any) -> str:
    subject = row if isinstance(row, tuple) else (row,)
    return " · ".join(map(words.name, keys, subject))


def dots_in(
    shown: Sequence[Panel], keys: tuple[str, ...], words: Words, rows: Iterable[Any] | None = None, **options: Any
) -> Drawing | None:
    """Draws the panels that have marks as dots. An objective gets its picture and its printed points."""
    shown = [panel for panel in shown if panel.marks]
    if not shown:
        return None

    if rows is None:
        rows = ranked_rows(shown)
    labels = {row: _label(words, keys, row) for row in rows}
    if keys == ("objective",) and words.ruleset:
        labels = {row: f"{label} ({words.ruleset.objectives[row].points})" for row, label in labels.items()}
        options["drawn"] = objective_pictures(words.ruleset)
    return panels.dots(shown, labels, words, **options)


def dots(
    answer: Answer, words: Words, line: Line = None, ranked: bool = True, labels: Mapping[Any, str] | None = None
) -> Drawing | None:
    shown = panels_by_table_size(answer, words, line)
    if labels and shown:
        return panels.dots(shown, {row: labels[row] for row in ranked_rows(shown)}, words)
    rows = None if ranked else dict.fromkeys(row for panel in shown for row in panel.marks)
    return dots_in(shown, answer.keys, words, rows)


def seat_columns(answer: Answer, words: Words, line: Line = None) -> Drawing | None:
    labels = {seat: words(f"ordinal.{seat}") for seat in range(max(answer.counts, default=0))}
    return panels.columns(panels_by_table_size(answer, words, line), labels, words) if answer else None


def common_rounds(figures: Figures, least: float = 0.1) -> Figures:
    """Drops the rounds that have under `least` of the games of the commonest, which would only add noise."""
    games = figures.table["games"]
    return figures.where(games >= least * games.groupby(figures.table["players"]).transform("max"))


def curves(answer: Answer, words: Words, axis: str, line: Line = None) -> Drawing | None:
    shown = panels_by_table_size(answer, words, line)
    return panels.curves(shown, words, words(f"axis.{axis}")) if shown else None
