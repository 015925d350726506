"""Estimates in small multiples: as dots in rows, as columns, or as curves. Red is a problem, and green is tolerated."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from analysis.checks.estimates import Estimate
from reports.charts.chart import FAINT, INK, MAIN, MUTED, PROBLEM, TOLERATED, label_axis, short, side_by_side
from reports.wording import Words

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Drawing = tuple[Callable[["Axes"], None], float]  # how to draw it, and its height in inches
MOST_ROWS = 32  # more would not fit a page; the middle ones are left to the tables
_MOST_LABELLED = 12  # in a longer chart, only the problems have their figures written


Row = Any  # what a mark is about, such as a card's key or a seat
Band = tuple[float | None, float | None]


@dataclass(frozen=True)
class Panel:
    heading: str
    marks: Mapping[Row, Estimate]  # by row
    line: float | None = None  # the value to compare with
    band: Band | None = None  # what is tolerated
    hollow: Mapping[Row, Estimate] = field(default_factory=dict)  # a second view of the same rows
    bands: Mapping[Row, Band] = field(default_factory=dict)  # in place of `band`, where each row has its own

    @property
    def unit(self) -> str:
        return next((mark.unit for mark in self.marks.values()), "points")

    def reach(self) -> list[float]:
        """Gives every value that the panel's scale has to hold."""
        values: list[float | None] = []
        for mark in self.marks.values():
            values += [mark.low, mark.estimate, mark.high]
        values += [self.line, *(self.band or ())]
        values += [mark.estimate for mark in self.hollow.values()]
        for band in self.bands.values():
            values += band
        return [value for value in values if value is not None and math.isfinite(value)] or [0.0]


def dots(
    panels: Sequence[Panel], rows: Mapping[Row, str], words: Words, *,
    own_scales: bool = False, as_moves: bool = False, drawn: Callable[[Any, Any, int], None] | None = None,
) -> Drawing:  # fmt: skip
    """Draws each estimate as a dot with its interval. `rows` are labels by row, in order.

    `drawn` puts a picture of a row between its label and the first panel.

    With `as_moves`, each figure is written as a move from its ring to its dot.
    """
    keys = list(rows)
    if len(keys) > MOST_ROWS:
        keys = keys[: MOST_ROWS // 2] + keys[-MOST_ROWS // 2 :]
    labels = [short(rows[key], 44) for key in keys]
    is_short = len(keys) <= _MOST_LABELLED

    # The scale leaves room for the written figures.
    if as_moves:
        room = 0.22 * len(panels)
    elif is_short:
        room = 0.1 * max(len(panels), 2.4)
    else:
        room = 0.1

    def draw(first: "Axes") -> None:
        for ax, panel in _with_axes(first, panels):
            low, high = _scale([panel] if own_scales else panels, 0.05, room)
            ax.set(xlim=(low, high), ylim=(len(keys) - 0.4, -0.6), yticks=[])
            _guides(ax.axvspan, ax.axvline, panel, low, high)
            for place, key in enumerate(keys):
                if key in panel.bands:
                    edges = _sides(panel.bands[key], low, high)
                    ax.fill_between(edges, place - 0.5, place + 0.5, color=TOLERATED, linewidth=0, zorder=0)
            ax.hlines(range(len(keys)), low, high, FAINT, linewidth=0.4, zorder=0.6)

            y, estimates = _placed(panel.marks, keys)
            sides = _intervals(estimates, low, high)
            ax.hlines(y, *sides, _colours(estimates), linewidth=1.1)
            ax.scatter(_values(estimates), y, 13, _colours(estimates), linewidths=0, zorder=3)
            other_y, others = _placed(panel.hollow, keys)
            ax.scatter(_values(others), other_y, 13, "none", edgecolors=MUTED, linewidths=0.7, zorder=2)

            for place, mark, end in zip(y, estimates, sides[1]):
                if is_short or mark.verdict == "problem":
                    other = panel.hollow.get(keys[place], mark)
                    text = words.figure(mark)
                    if as_moves:
                        text = f"{words.figure(other)} → {text}"
                        end = max(end, other.estimate)
                    elif 0 < other.estimate - end < (high - low) / 5:
                        end = other.estimate
                    band = panel.bands.get(keys[place], panel.band)
                    stop = end + room / (1 + room) * (high - low)
                    _write(ax, text, (end, place), mark, _ground(band, panel.line, end, stop))
            ax.spines["left"].set_visible(False)
            label_axis(ax.xaxis, words, panel.unit, 4 if len(panels) > 1 else 7)
        first.set_yticks(range(len(keys)), labels)
        first.tick_params(axis="y", length=0, pad=27 if drawn else 3)
        if drawn:
            for place, key in enumerate(keys):
                drawn(first, key, place)

    lines = max((label.count("\n") + 1 for label in labels), default=1)
    return draw, 0.42 + len(keys) * max(0.15 if is_short else 0.138, 0.115 * lines)


def columns(panels: Sequence[Panel], labels: Mapping[Row, str], words: Words) -> Drawing:
    """Draws each panel's estimates as upright bars with their intervals, all on one scale that includes 0."""

    def draw(first: "Axes") -> None:
        low, high = _scale(panels, 0, 0.06, from_zero=True)
        for ax, panel in _with_axes(first, panels):
            keys = [key for key in labels if key in panel.marks]
            x, estimates = _placed(panel.marks, keys)
            middle = (len(keys) - 1) / 2
            reach = len(labels) / 2 + 0.1
            ax.set(xlim=(middle - reach, middle + reach), ylim=(low, high), yticks=[])
            _guides(ax.axhspan, ax.axhline, panel, low, high)
            ax.bar(x, _values(estimates), 0.5, color=_colours(estimates))
            ax.vlines(x, *_intervals(estimates, low, high), INK, linewidth=0.7)
            other_x, others = _placed(panel.hollow, keys)
            ax.scatter(np.add(other_x, 0.38), _values(others), 13, "none", edgecolors=MUTED, linewidths=0.7, zorder=3)
            # Under the bars, the figures meet neither the band nor the rings.
            ax.set_xticks(x, [f"{labels[key]}\n{words.figure(mark)}" for key, mark in zip(keys, estimates)])
            for label, mark in zip(ax.get_xticklabels(), estimates):
                label.set_color(_colours([mark])[0])
            ax.tick_params(length=0)
            ax.spines["left"].set_visible(False)

    return draw, 1.5


def curves(panels: Sequence[Panel], words: Words, axis: str) -> Drawing:
    """Draws each panel as a curve. Its rows are numbers, and lie along the horizontal axis."""

    def draw(first: "Axes") -> None:
        low, high = _scale(panels, 0.05, 0.08, from_zero=True)
        if panels[0].unit == "share" and high > 0.8:
            high = max(high, 1.02)  # so that 100% is labelled
        xs = [x for panel in panels for x in panel.marks]
        for ax, panel in _with_axes(first, panels):
            x = sorted(panel.marks)
            estimates = [panel.marks[row] for row in x]
            ax.set(ylim=(low, high), xlim=(min(xs) - 0.5, max(xs) + 0.5), xlabel=axis)
            _guides(ax.axhspan, ax.axhline, panel, low, high)
            sides = _intervals(estimates, low, high)
            ax.fill_between(x, *sides, color=MAIN, alpha=0.15, linewidth=0)
            ax.plot(x, _values(estimates), "o-", color=MAIN, markersize=2.2, linewidth=1.1)
            ax.grid(axis="y", linewidth=0.4)
            ax.locator_params(axis="x", integer=True, min_n_ticks=1, nbins=7)
            label_axis(ax.yaxis, words, panel.unit)
            ax.tick_params(axis="y", length=0, labelleft=ax is first, labelcolor=MUTED, labelsize=6.5)
            ax.spines["left"].set_visible(False)

    return draw, 1.5


def _with_axes(first: "Axes", panels: Sequence[Panel]) -> list[tuple[Any, Panel]]:
    """Divides the room of `first` among the panels, and gives each with its axes."""
    return list(zip(side_by_side(first, [panel.heading for panel in panels]), panels))


def _intervals(estimates: Sequence[Estimate], low: float, high: float) -> Any:
    """Gives a row of lower bounds and a row of upper bounds, cut to fit the scale."""
    lows = [mark.low for mark in estimates]
    highs = [mark.high for mark in estimates]
    return np.clip([lows, highs], low, high)


def _scale(panels: Sequence[Panel], before: float, after: float, from_zero: bool = False) -> tuple[float, float]:
    """Gives the ends of a scale that holds the panels, with margins that are shares of its span."""
    values = [value for panel in panels for value in panel.reach()]
    if from_zero:
        values.append(0.0)
    span = max(values) - min(values) or 1
    return min(values) - before * span, max(values) + after * span


def _sides(band: Band, low: float, high: float) -> list[float]:
    """Gives a band's edges, with the end of the scale where it has no bound."""
    return [edge if bound is None else bound for bound, edge in zip(band, (low, high))]


def _guides(shade: Any, rule: Any, panel: Panel, low: float, high: float) -> None:
    if panel.band:
        shade(*_sides(panel.band, low, high), color=TOLERATED, linewidth=0, zorder=0)
    if panel.line is not None:
        rule(panel.line, color=MUTED, linewidth=0.6, linestyle=":", zorder=0.8)


def _placed(marks: Mapping[Row, Estimate], keys: Sequence[Row]) -> tuple[list[int], list[Estimate]]:
    places = [place for place, key in enumerate(keys) if key in marks]
    return places, [marks[keys[place]] for place in places]


def _values(estimates: Sequence[Estimate]) -> list[float]:
    return [mark.estimate for mark in estimates]


def _colours(estimates: Sequence[Estimate]) -> list[str]:
    """Gives red for a problem. A large change may be welcome, so it does not count as one."""
    return [PROBLEM if mark.verdict == "problem" and mark.kind else MAIN for mark in estimates] or [MAIN]


def _ground(band: Band | None, line: float | None, start: float, stop: float) -> str:
    """Gives the colour behind a label.

    A patch would seem to move an edge of the band, so there is none there, unless it must hide the dotted line.
    """
    floor, ceiling = _sides(band or (math.inf, None), -math.inf, math.inf)
    crosses_line = line is not None and start < line < stop
    if not crosses_line and (start < floor < stop or start < ceiling < stop):
        return "none"
    return TOLERATED if floor <= start <= ceiling else "white"


def _write(ax: "Axes", text: str, at: Any, estimate: Estimate, ground: str) -> None:
    """Writes a label on a patch of its ground's colour, so that no line strikes it through."""
    style: dict[str, Any] = {
        "size": 6.3,
        "color": _colours([estimate])[0],
        "in_layout": False,
        "annotation_clip": False,
    }
    patch = {"facecolor": ground, "linewidth": 0, "pad": 0.7}
    ax.annotate(text, at, (4, 0), textcoords="offset points", va="center", bbox=patch, **style)
