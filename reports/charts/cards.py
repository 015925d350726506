"""A small picture of what an objective asks for."""

from collections.abc import Callable, Container
from typing import TYPE_CHECKING, Any

import numpy as np

from analysis.cards.cost_curve import CostCurve
from reports.charts.board import DECOR_INK, DECOR_MARKS
from reports.charts.chart import INK, MAIN, MUTED, PROBLEM, TOLERATED, label_axis, short
from reports.charts.panels import Drawing
from reports.charts.plots import spread
from reports.wording import Words
from sims.rules.schema import Objective, Ruleset
from sims.rules.square import Square

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ROOM = (22, 8.6)  # points across and down
_TILE = 2.9  # points, where there is room
_SHADES = {"#": INK, ".": "#CFCCC4"}
_PATTERNS = {
    "each_quarter": ["#..#", "....", "....", "#..#"],
    "each_row": ["##....", "##....", "##...", "##.."],
    "rows_emptied": ["......", "######", ".....", "...."],
    "on_board": ["#####", "#####", "#####", "#####"],
}


def objective_pictures(ruleset: Ruleset) -> Callable[["Axes", str, int], None]:
    """For `panels.dots`."""

    def draw(ax: "Axes", name: str, row: int) -> None:
        from matplotlib.patches import PathPatch
        from matplotlib.path import Path
        from matplotlib.transforms import Affine2D, ScaledTranslation

        card, anchor = ruleset.objectives[name], ScaledTranslation(0, row, ax.get_yaxis_transform())  # type: ignore[arg-type]
        points = Affine2D().translate(-3 - _ROOM[0] / 2, 0).scale(1 / 72) + ax.figure.dpi_scale_trans + anchor
        cells = _cells(card)
        if cells is None:
            marks = DECOR_MARKS[card.decor] if card.decor else "≥" if card.needs else "".join(DECOR_MARKS.values())
            style: dict[str, Any] = {
                "size": 8 if len(marks) == 1 else 5.2,
                "ha": "center",
                "va": "center",
                "color": DECOR_INK,
            }
            ax.text(0, 0, marks, transform=points, in_layout=False, **style)
            return
        tile = min(_TILE, _ROOM[0] / cells.shape[1], _ROOM[1] / cells.shape[0])
        for letter, colour in _SHADES.items():
            corners = np.argwhere(cells == letter)[:, ::-1] * (1, -1) + (-cells.shape[1] / 2, cells.shape[0] / 2 - 1)
            if len(corners):
                squares = tile * (corners[:, None] + 0.82 * np.array([(0, 0), (1, 0), (1, 1), (0, 1)]))
                path = Path.make_compound_path_from_polys(squares)
                ax.add_artist(PathPatch(path, transform=points, fc=colour, lw=0, clip_on=False, in_layout=False))

    return draw


def _cells(card: Objective) -> Any:
    """A grid of letters, lying on its longer side. Decor has none."""
    if card.half:
        return np.where(Square("....\n" * 4).half(card.half), "#", ".")
    rows = [row.replace(".", " ") for row in card.shape] if card.shape else _PATTERNS.get(card.kind)
    if not rows:
        return None
    cells = np.array([list(row.ljust(len(rows[0]))) for row in rows])
    return np.rot90(cells) if cells.shape[0] > cells.shape[1] else cells


_LINES = 20  # of labels that fit the chart's height


def cost_chart(curve: CostCurve, tolerance: float, problems: Container[str], words: Words) -> Drawing:
    names: dict[tuple[int, int, bool], list[str]] = {}  # cards at one spot share a label
    for name, card in curve.deck.items():
        names.setdefault((len(card.cost), round(curve.worth(name)), name in problems), []).append(name)
    labels = {spot: [words.name("restaurant", each) for each in some] for spot, some in names.items()}
    costs = range(min(labels)[0], max(labels)[0] + 1)
    usual = np.array([curve.usual_worth(cost) for cost in costs])
    title = (words("axis.cost"), words("axis.worth"))
    worths = [*usual, 0, *(worth for _, worth, _ in labels)]
    line = max(max(worths) - min(worths), 10) / _LINES
    low = min(worths) - 2 * line
    high = max(worths) + 2 * line

    def draw(ax: "Axes") -> None:
        ax.fill_between(costs, usual - tolerance, usual + tolerance, color=TOLERATED, linewidth=0)
        ax.plot(costs, usual, ":", color=MUTED, linewidth=0.8)
        for cost in costs:
            here = {(spot, label): spot[1] for spot in labels if spot[0] == cost for label in labels[spot]}
            # Each name hangs below its dot, clear of the rising curve.
            places = spread({key: -worth for key, worth in here.items()}, line, -low) if here else {}
            for ((_, worth, is_problem), label), depth in places.items():
                colour = PROBLEM if is_problem else MAIN
                ax.scatter(cost, worth, 16, colour, linewidths=0, zorder=3)
                ax.text(cost + 0.07, -depth - line / 3, short(label, 60), color=colour, va="center", size=6.5)
        ax.set(xlabel=title[0], ylabel=title[1], xlim=(costs[0] - 0.3, costs[-1] + 1), ylim=(low, high), xticks=costs)
        label_axis(ax.yaxis, words, "points", 6)
        ax.grid(axis="y", linewidth=0.4)

    return draw, 2.6
