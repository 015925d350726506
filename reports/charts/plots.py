"""The statistical charts, each drawn from a tidy table with the columns players, estimate, low and high."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from reports.charts.chart import (
    COUNT_COLOURS,
    COUNT_MARKERS,
    FAINT,
    INK,
    Chart,
    colour_of,
    label_axis,
    legend_above,
    short,
)
from reports.wording import Words
from sims.rules.schema import Ruleset

MOST_ROWS = 32  # more would not fit a page; the middle ones are left to the tables


def _label(words: Words, keys: Sequence[str], row: tuple[Any, ...]) -> str:
    return short(" · ".join(words.name(key, value) for key, value in zip(keys, row)))


def intervals(
    title: str, table: pd.DataFrame, words: Words, keys: Sequence[str], unit: str, axis: str, *,
    reference: Callable[[int], float] | None = None, ranked: bool = True,
    colours: Mapping[Any, str] | None = None, share: float = 1.0,
) -> Chart:  # fmt: skip
    """A row for each value of the keys, with a dot and a 95% interval for each player count."""
    counts, means = (sorted(table["players"].unique()), table.groupby(list(keys), sort=False)["estimate"].mean())
    order = (means.sort_values(ascending=False, kind="stable") if ranked else means).index.tolist()
    if len(order) > MOST_ROWS:
        order = order[: MOST_ROWS // 2] + order[-MOST_ROWS // 2 :]
    rows = {each if isinstance(each, tuple) else (each,): place for place, each in enumerate(order)}

    def draw(ax: Any) -> None:
        handles = []
        for index, count in enumerate(counts):
            part = table[table["players"] == count]
            place = np.array([rows.get(row, np.nan) for row in zip(*(part[key] for key in keys))])
            y = place + (index - (len(counts) - 1) / 2) * 0.25
            plain = INK if colours else COUNT_COLOURS[count]
            colour = [colours[value] for value in part[keys[0]]] if colours else plain
            low, high = (part[side].where(np.isfinite(part[side]), part["estimate"]) for side in ("low", "high"))
            ax.hlines(y, low, high, colors=colour, linewidth=1.1)
            ax.scatter(part["estimate"], y, s=15, c=colour, marker=COUNT_MARKERS[count], linewidths=0, zorder=3)
            handles += ax.plot([], [], COUNT_MARKERS[count], color=plain, markersize=3.5)
            if reference:
                same = len({reference(each) for each in counts}) == 1
                ax.axvline(reference(count), color="#777777" if same else plain, linewidth=0.6, linestyle=":")
        ax.hlines(np.arange(len(rows) - 1) + 0.5, 0, 1, FAINT, linewidth=0.5, transform=ax.get_yaxis_transform())
        ax.set_yticks(range(len(rows)), [_label(words, keys, row) for row in rows])
        ax.set_ylim(len(rows) - 0.5, -0.5)
        ax.tick_params(axis="y", length=0)
        label_axis(ax.xaxis, words, unit, axis)
        legend_above(ax, handles, [words.name("players", count) for count in counts])

    lines = max(_label(words, keys, row).count("\n") + 1 for row in rows)
    return Chart(
        title,
        draw,
        1.0 + 0.15 * (share < 1) + len(rows) * (0.145 * lines + 0.02 * (len(rows) < 15) * len(counts)),
        share,
    )


def curves(
    title: str, table: pd.DataFrame, words: Words, x: str, unit: str, axes: tuple[str, str], *,
    series: str = "players", colours: Mapping[Any, str] = COUNT_COLOURS, share: float = 1.0,
) -> Chart:  # fmt: skip
    """A line with its 95% band for each value of `series`."""

    def draw(ax: Any) -> None:
        handles, labels = [], []
        for value, part in table.groupby(series, sort=False):
            part = part.sort_values(x) if pd.api.types.is_numeric_dtype(part[x]) else part
            band = part[["low", "high"]].where(np.isfinite)
            ax.fill_between(part[x], band["low"], band["high"], color=colours[value], alpha=0.18, linewidth=0)
            marker = COUNT_MARKERS[value] if series == "players" else "o"
            handles += ax.plot(part[x], part["estimate"], color=colours[value], marker=marker, markersize=2.5, lw=1.1)
            labels.append(words.name(series, value))
        ax.grid(axis="y")
        ax.set_xlabel(axes[0])
        if pd.api.types.is_numeric_dtype(table[x]):
            ax.locator_params(axis="x", integer=True, min_n_ticks=1)
        label_axis(ax.yaxis, words, unit, axes[1])
        legend_above(ax, handles, labels)

    return Chart(title, draw, 2.35 + 0.13 * (table[series].nunique() // 4), share)


def stacked(
    title: str, table: pd.DataFrame, words: Words, key: str, part: str, unit: str, axis: str, share: float = 1.0
) -> Chart:
    """A bar for each value of `key`, made of its parts. Negative parts stack to the left."""
    wide = table.pivot_table("estimate", key, part, sort=False)

    def draw(ax: Any) -> None:
        ends, handles = np.zeros((2, len(wide))), []
        for index, name in enumerate(wide):
            values = wide[name].fillna(0).to_numpy()
            left = np.where(values < 0, ends[0], ends[1])
            handles.append(ax.barh(range(len(wide)), values, 0.7, left, color=colour_of(index + 3)))
            ends += [np.minimum(values, 0), np.maximum(values, 0)]
        ax.set_yticks(range(len(wide)), [_label(words, [key], (value,)) for value in wide.index])
        ax.set_ylim(len(wide) - 0.5, -0.5)
        label_axis(ax.xaxis, words, unit, axis)
        legend_above(ax, handles, [words.name(part, name) for name in wide])

    lines = max(_label(words, [key], (value,)).count("\n") + 1 for value in wide.index)
    return Chart(title, draw, 1.05 + 0.3 * (share < 1) + 0.17 * lines * len(wide), share)


def matrix(
    title: str, table: pd.DataFrame, words: Words, keys: tuple[str, str], unit: str, *,
    centre: float | None = None, axes: tuple[str, str] = ("", ""), share: float = 1.0,
) -> Chart:  # fmt: skip
    wide = table.pivot_table("estimate", *keys, sort=False)
    if set(wide.index) == set(wide.columns) and centre is not None:
        order = wide.mean(axis=1).sort_values(ascending=False).index
        wide = wide.loc[order, order]
    values = wide.to_numpy(float)
    names = [[_label(words, [key], (value,)) for value in labels] for key, labels in zip(keys, wide.axes)]
    slanted = sum(map(len, names[1])) > 55 * share

    def draw(ax: Any) -> None:
        middle = (np.nanmax(values) + np.nanmin(values)) / 2 if centre is None else centre
        reach = max(np.nanmax(np.abs(values - middle)), 1e-9) * 1.7
        ax.pcolormesh(values, cmap="Purples" if centre is None else "PuOr", vmin=middle - reach, vmax=middle + reach)
        for (y, x), value in np.ndenumerate(values if max(values.shape) <= 16 else np.empty((0, 0))):
            if np.isfinite(value):
                text = words.number(100 * value, "whole") if centre == 0.5 else words.number(value, unit)
                dark = centre is None and value > middle + 0.25 * reach
                ax.text(
                    x + 0.5,
                    y + 0.5,
                    text,
                    ha="center",
                    va="center",
                    size=6.5,
                    color="white" if dark else INK,
                    in_layout=False,
                )
        slant = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
        ax.set_xticks(np.arange(len(names[1])) + 0.5, names[1], **slant)
        ax.set_yticks(np.arange(len(names[0])) + 0.5, names[0])
        ax.set(ylim=(len(wide), 0), ylabel=axes[0], xlabel=axes[1])
        ax.spines[:].set_visible(False)
        ax.tick_params(length=0)

    lines = max(name.count("\n") + 1 for name in names[0])
    below = 0.04 * min(max(map(len, names[1])), 34) * slanted
    return Chart(title, draw, min(max(1.05 + below + 0.18 * lines * len(wide), 2.3 * bool(axes[0])), 7), share)


def prices(title: str, table: pd.DataFrame, words: Words, ruleset: Ruleset, axes: tuple[str, str]) -> Chart:
    """Each objective, shapes drawn, by how often it is claimed and what it prints."""
    rows = table.assign(points=[ruleset.objectives[name].points for name in table["objective"]])
    rows = rows.sort_values(["points", "estimate"], ascending=False)
    if len(rows) > MOST_ROWS:
        rows = pd.concat([rows.head(MOST_ROWS // 2), rows.tail(MOST_ROWS // 2)])

    def draw(ax: Any) -> None:
        from matplotlib.path import Path

        y, levels = np.arange(len(rows)), rows["points"].unique().tolist()
        colours = [colour_of(levels.index(points)) for points in rows["points"]]
        ax.hlines(y, 0, rows["low"], FAINT, linewidth=0.6)
        ax.hlines(y, rows["low"], rows["high"], colours, linewidth=1.1)
        ax.scatter(rows["estimate"], y, s=13, c=colours, linewidths=0, zorder=3)
        for place, name in enumerate(rows["objective"]):
            if shape := ruleset.objectives[name].shape:
                grid = np.array([[cell == "#" for cell in line] for line in shape])
                grid = np.rot90(grid) if grid.shape[0] > grid.shape[1] else grid
                corners = np.argwhere(grid)[:, ::-1] * (1, -1) + (-grid.shape[1] / 2, grid.shape[0] / 2 - 1)
                tiles = Path.make_compound_path_from_polys(
                    corners[:, None] + 0.85 * np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
                )
                ax.plot(-0.035, place, marker=tiles, markersize=3 * min(grid.shape[1], 5), color=INK, markeredgewidth=0)
        labels = [
            f"{short(words.name('objective', name), 60)} ({points})"
            for name, points in rows[["objective", "points"]].values
        ]
        ax.set_yticks(y, labels)
        ax.set(ylim=(len(rows) - 0.4, -0.6), xlim=(-0.07, 1.01), ylabel=axes[1])
        ax.tick_params(axis="y", length=0)
        ax.spines["left"].set_visible(False)
        label_axis(ax.xaxis, words, "share", axes[0])

    return Chart(title, draw, max(0.8 + 0.155 * len(rows), 2.2))


def before_and_after(title: str, pairs: Sequence[tuple[str, Any, Any]], words: Words, unit: str, axis: str) -> Chart:
    """A row for each label, with two findings and the tolerance shaded behind them."""

    def draw(ax: Any) -> None:
        handles = []
        for side, colour in ((1, colour_of(1)), (2, colour_of(2))):
            estimate, low, high = (
                np.array([getattr(pair[side], name) for pair in pairs]) for name in ("estimate", "low", "high")
            )
            y = np.arange(len(pairs)) + (side - 1.5) * 0.3
            ax.hlines(y, low, high, colour, linewidth=1.1)
            handles += ax.plot(estimate, y, "so"[side - 1], color=colour, markersize=3.5)
        edges = ax.get_xlim()
        for place, (_, _, after) in enumerate(pairs):
            left, right = (edge if bound is None else bound for bound, edge in zip(after.tolerance, edges))
            shade = ax.barh(place, max(right - left, 0), 0.8, left, color=FAINT, zorder=0)
        ax.set_yticks(range(len(pairs)), [short(label, 48) for label, _, _ in pairs])
        ax.set_ylim(len(pairs) - 0.5, -0.5)
        label_axis(ax.xaxis, words, unit, axis)
        legend_above(ax, [*handles, shade], [words(f"column.{name}") for name in ("before", "after", "tolerated")])

    return Chart(title, draw, 1.15 + 0.3 * len(pairs))
