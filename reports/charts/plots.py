"""The charts that are drawn from a table: lines with names at their ends, histograms and matrices."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from reports.charts.chart import INK, MAIN, MUTED, label_axis, short, side_by_side
from reports.charts.panels import Drawing
from reports.wording import Words

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _by_table(ax: "Axes", table: pd.DataFrame, words: Words) -> list[tuple[Any, pd.DataFrame]]:
    """Gives a panel for each table size, with that size's rows."""
    counts, parts = zip(*table.groupby("players"))
    return list(zip(side_by_side(ax, [words.name("players", count) for count in counts]), parts))


def lines(
    table: pd.DataFrame, words: Words, x: str, unit: str, axis: str,
    series: str | None = None, colours: Mapping[Any, str] | None = None,
) -> Drawing:  # fmt: skip
    """Draws, for each table size, a line with its 95% band for each value of `series`."""
    table = table.assign(**{side: table[side].where(np.isfinite, table["estimate"]) for side in ("low", "high")})
    if not pd.api.types.is_numeric_dtype(table[x]):
        table[x] = [words.name("value", value) for value in table[x]]
    low = table["low"].min()
    high = table["high"].max()
    room = (high - low) * 0.08 or 1

    def draw(first: "Axes") -> None:
        for ax, part in _by_table(first, table, words):
            ends = {}
            for value, line in part.groupby(series or "players", sort=False, observed=True):
                if pd.api.types.is_numeric_dtype(line[x]):
                    line = line.sort_values(x)
                colour = colours[value] if colours else MAIN
                ax.fill_between(line[x], line["low"], line["high"], color=colour, alpha=0.15, linewidth=0)
                ax.plot(line[x], line["estimate"], "o-", color=colour, markersize=2.2, linewidth=1.1)
                ends[value] = line["estimate"].iloc[-1]
            ax.set(ylim=(low - room, high + room), xlabel=axis)
            ax.grid(axis="y", linewidth=0.4)
            if pd.api.types.is_numeric_dtype(table[x]):
                ax.locator_params(axis="x", integer=True, min_n_ticks=1, nbins=7)
            elif sum(map(len, map(str, part[x].unique()))) > 70 / table["players"].nunique():
                ax.tick_params(axis="x", labelrotation=90)
            label_axis(ax.yaxis, words, unit)
            ax.tick_params(axis="y", length=0, labelleft=ax is first, labelcolor=MUTED, labelsize=6.5)
            ax.spines["left"].set_visible(False)
        if series and colours:
            for value, y in spread(ends, room * 1.05, high + room).items():
                name = short(words.name(series, value), 24)
                ax.annotate(name, (1.02, y), xycoords=("axes fraction", "data"), va="center", color=colours[value])

    return draw, 1.9


def spread(places: dict[Any, float], gap: float, top: float) -> dict[Any, float]:
    """Moves labels apart, keeping their order."""
    order = sorted(places, key=places.__getitem__)
    steps = gap * np.arange(len(order))
    lowest = np.maximum.accumulate([places[key] for key in order] - steps)
    highest = top - gap * len(order) + gap / 2
    return dict(zip(order, np.minimum(lowest, highest) + steps))


def histograms(
    table: pd.DataFrame, words: Words, x: str, axis: str, part: str, colours: Mapping[Any, str],
    labels: Mapping[tuple[int, Any], str],
) -> Drawing:  # fmt: skip
    """Draws each table size's shares of games by `x`, stacked by `part`. `labels` name the parts at each size."""
    top = table.groupby(["players", x])["estimate"].sum().max()

    def draw(first: "Axes") -> None:
        for ax, rows in _by_table(first, table, words):
            wide = rows.pivot_table("estimate", x, part, fill_value=0, observed=True)
            for place, name in enumerate(wide):
                ax.bar(wide.index, wide[name], 0.85, wide.iloc[:, :place].sum(axis=1), color=colours[name])
                label = labels[rows["players"].iloc[0], name]
                where = {"xy": (1, 1), "xytext": (0, -9 - 8.5 * place), "ha": "right", "in_layout": False}
                ax.annotate(label, xycoords="axes fraction", textcoords="offset points", color=colours[name], **where)
            ax.set(xlim=(table[x].min() - 1, table[x].max() + 1), xlabel=axis)
            ax.set_ylim(0, top * (1.1 + 0.14 * table[part].nunique()))
            ax.locator_params(axis="x", integer=True, nbins=7)
            label_axis(ax.yaxis, words, "share")
            ax.tick_params(axis="y", labelleft=ax is first, labelcolor=MUTED, labelsize=6.5)

    return draw, 1.75


def matrix(table: pd.DataFrame, words: Words, keys: tuple[str, str], unit: str) -> Drawing:
    """Draws a table's estimates as a shaded grid, with the first of `keys` down the side and the second across."""
    wide = table.pivot_table("estimate", *keys, sort=False, observed=True)
    values = wide.to_numpy(float)
    margin = (table["high"] - table["low"]).median() / 2
    row_names = _names(words, "value", wide.index)
    column_names = _names(words, "value", wide.columns)
    slanted = sum(map(len, column_names)) > 55

    def draw(ax: "Axes") -> None:
        middle = (np.nanmax(values) + np.nanmin(values)) / 2
        reach = max(np.nanmax(np.abs(values - middle)), 1e-9) * 1.7
        ax.pcolormesh(values, cmap="Purples", vmin=middle - reach, vmax=middle + reach)
        has_room_for_figures = max(values.shape) <= 16
        for (y, x), value in np.ndenumerate(values):
            if has_room_for_figures and np.isfinite(value):
                colour = "white" if value > middle + 0.25 * reach else INK
                style: dict[str, Any] = {
                    "ha": "center",
                    "va": "center",
                    "size": 6.5,
                    "color": colour,
                    "in_layout": False,
                }
                ax.text(x + 0.5, y + 0.5, words.number(value, unit, margin), **style)
        slant: dict[str, Any] = {"rotation": 30, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
        ax.set_xticks(np.arange(len(column_names)) + 0.5, column_names, color=INK, **slant)
        ax.set_yticks(np.arange(len(row_names)) + 0.5, row_names)
        ax.set(ylim=(len(wide), 0), ylabel=words.key_name(keys[0]), xlabel=words.key_name(keys[1]))
        ax.spines[:].set_visible(False)
        ax.tick_params(length=0)

    tall = max(name.count("\n") + 1 for name in row_names)
    below = 0.035 * min(max(map(len, column_names)), 34) if slanted else 0
    return draw, min(max(0.4 + below + 0.18 * tall * len(wide), 1.7), 6.5)


def _names(words: Words, key: str, values: Sequence[Any]) -> list[str]:
    return [short(words.name(key, value)) for value in values]
