"""A small picture of what an objective asks for."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from reports.charts.board import DECOR_INK, DECOR_MARKS
from reports.charts.chart import INK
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
        if (cells := _cells(card)) is None:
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
