"""Each majority as a small map of the square, with the cells that count for it."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from reports.charts.board import DECOR_INK
from reports.charts.chart import FAINT, INK, MAIN, MUTED, PAGE_WIDTH, short
from reports.charts.panels import Drawing
from reports.wording import Words
from reports.wording.cards import count_text
from sims.rules.counts import Count
from sims.rules.square import Grid, Square
from sims.rules.vocabulary import DECOR, HALVES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ACROSS = 6
_PITCH = 1.45  # from one map to the next, in maps
_LINE = 0.17  # of text, in maps


def is_a_region(majority: str) -> bool:
    return majority in (*DECOR, *HALVES, "tiles", "centre")


def region_of(square: Square, majority: str) -> Grid:
    """Gives the cells that count for a majority. There are none if it does not count terraces."""
    if not is_a_region(majority):
        return np.zeros_like(square.paving)
    if majority == "tiles":
        return square.paving
    if majority == "centre":
        return square.centre
    return square.paving & (square.half(majority) if majority in HALVES else square.around(majority))


def majority_maps(square: Square, legends: Mapping[str, Sequence[str]], words: Words) -> Drawing:
    """Draws a map for each majority of `legends`, in order, with that majority's lines under it."""
    tall = 1 + _LINE * (2.6 + max(map(len, legends.values())))
    rows = math.ceil(len(legends) / _ACROSS)

    def draw(ax: "Axes") -> None:
        from matplotlib.patches import Rectangle

        centred: dict[str, Any] = {"ha": "center", "in_layout": False}
        for index, (majority, lines) in enumerate(legends.items()):
            x = index % _ACROSS * _PITCH
            y = index // _ACROSS * tall
            ax.add_patch(Rectangle((x, y), 1, 1, facecolor="#F7F5F0", edgecolor=FAINT, linewidth=1.5))
            if is_a_region(majority):
                _fill(ax, region_of(square, majority), x, y, MAIN)
                _fill(ax, ~square.open_ground, x, y, "#A9CFE3")
            else:
                counted = textwrap.fill(count_text(words, Count.named(majority)), 13, max_lines=5)
                ax.text(x + 0.5, y + 0.5, counted, va="center", size=6, color=DECOR_INK, **centred)
            name = short(words.name("majority", majority), 18)
            ax.text(x + 0.5, y - 0.07, name, va="baseline", size=7, weight="bold", color=INK, **centred)
            ax.text(x + 0.5, y + 1.07, "\n".join(lines), va="top", size=6.5, color=MUTED, **centred)
        ax.set(xlim=(-0.2, _ACROSS * _PITCH - 0.25), ylim=(rows * tall - 0.3, -0.3), aspect="equal")
        ax.set_axis_off()

    return draw, rows * tall * PAGE_WIDTH / (_ACROSS * _PITCH)


def _fill(ax: "Axes", cells: Any, x: float, y: float, colour: str) -> None:
    from matplotlib.patches import PathPatch
    from matplotlib.path import Path

    if cells.any():
        corners = np.argwhere(cells)[:, None, ::-1] + 0.08 + 0.84 * np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
        path = Path.make_compound_path_from_polys(corners / cells.shape[::-1] + (x, y))
        ax.add_artist(PathPatch(path, facecolor=colour, linewidth=0, in_layout=False))
