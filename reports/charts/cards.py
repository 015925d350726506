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
    """Gives the function with which `panels.dots` draws an objective beside its row."""

    def draw(ax: "Axes", name: str, row: int) -> None:
        from matplotlib.patches import PathPatch
        from matplotlib.path import Path
        from matplotlib.transforms import Affine2D, ScaledTranslation

        card = ruleset.objectives[name]
        anchor = ScaledTranslation(0, row, ax.get_yaxis_transform())  # type: ignore[arg-type]
        points = Affine2D().translate(-3 - _ROOM[0] / 2, 0).scale(1 / 72) + ax.figure.dpi_scale_trans + anchor
        cells = _cells(card)
        if cells is None:
            marks = _marks(card)
            style: dict[str, Any] = {
                "size": 8 if len(marks) == 1 else 5.2,
                "ha": "center",
                "va": "center",
                "color": DECOR_INK,
            }
            ax.text(0, 0, marks, transform=points, in_layout=False, **style)
            return

        height, width = cells.shape
        tile = min(_TILE, _ROOM[0] / width, _ROOM[1] / height)
        for letter, colour in _SHADES.items():
            corners = np.argwhere(cells == letter)[:, ::-1] * (1, -1) + (-width / 2, height / 2 - 1)
            if len(corners):
                squares = tile * (corners[:, None] + 0.82 * np.array([(0, 0), (1, 0), (1, 1), (0, 1)]))
                path = Path.make_compound_path_from_polys(squares)
                ax.add_artist(PathPatch(path, transform=points, fc=colour, lw=0, clip_on=False, in_layout=False))

    return draw


def _marks(card: Objective) -> str:
    """Gives the symbols that stand for an objective that has no grid."""
    if card.decor:
        return DECOR_MARKS[card.decor]
    return "≥" if card.needs else "".join(DECOR_MARKS.values())


def _cells(card: Objective) -> Any:
    """Gives an objective as a grid of letters that lies on its longer side, or None if it has none, as with decor."""
    if card.half:
        return np.where(Square("....\n" * 4).half(card.half), "#", ".")
    rows = [row.replace(".", " ") for row in card.shape] if card.shape else _PATTERNS.get(card.kind)
    if not rows:
        return None
    cells = np.array([list(row.ljust(len(rows[0]))) for row in rows])
    return np.rot90(cells) if cells.shape[0] > cells.shape[1] else cells


_LINES = 20  # of labels that fit the chart's height


def cost_chart(curve: CostCurve, tolerance: float, problems: Container[str], words: Words) -> Drawing:
    """Plots each restaurant's worth against its cost, with a band of `tolerance` points either side of the curve."""
    # Cards at one spot share a label. A spot is a cost, a worth, and whether its cards are problems.
    labels: dict[tuple[int, int, bool], list[str]] = {}
    for name, card in curve.deck.items():
        spot = (len(card.cost), round(curve.worth(name)), name in problems)
        labels.setdefault(spot, []).append(words.name("restaurant", name))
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
            depths: dict[Any, float] = {}
            for spot, names in labels.items():
                if spot[0] == cost:
                    depths |= {(spot, name): -spot[1] for name in names}
            # Each name hangs below its dot, clear of the rising curve.
            places = spread(depths, line, -low) if depths else {}
            for ((_, worth, is_problem), label), depth in places.items():
                colour = PROBLEM if is_problem else MAIN
                ax.scatter(cost, worth, 16, colour, linewidths=0, zorder=3)
                ax.text(cost + 0.07, -depth - line / 3, short(label, 60), color=colour, va="center", size=6.5)
        ax.set(xlabel=title[0], ylabel=title[1], xlim=(costs[0] - 0.3, costs[-1] + 1), ylim=(low, high), xticks=costs)
        label_axis(ax.yaxis, words, "points", 6)
        ax.grid(axis="y", linewidth=0.4)

    return draw, 2.6
