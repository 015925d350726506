"""The game's pictures, which are drawn in `pictures.svg`, and where those of the decor stand."""

import re
from functools import cache
from pathlib import Path

import numpy as np

from sims.rules.square import Grid

# The fill and the outline of each kind of cell.
GROUND = {"ring": ("#b9b2a4", "#a29a8a"), "paving": ("#f1e8d3", "#ddd1b4")}


@cache
def pictures() -> dict[str, str]:
    """Gives each picture as SVG markup, by its id."""
    drawn = Path(__file__).with_name("pictures.svg").read_text(encoding="utf-8")
    return {name: f"<g{markup}" for name, markup in re.findall(r'(?s)<g id="(.+?)"(.*?</g>)', drawn)}


def cells_in(grid: Grid) -> list[list[int]]:
    """Gives the x and the y of each cell, in reading order."""
    return list(np.argwhere(grid)[:, ::-1].tolist())


def decor_spots(kind: str, patch: Grid) -> list[tuple[float, float, float]]:
    """Gives the x, the y and the size of each picture of one decor element. A round fountain is one picture."""
    cells = cells_in(patch)
    width, height = (np.ptp(cells, axis=0) + 1).tolist()
    left, top = np.min(cells, axis=0).tolist()
    outline = patch[top : top + height, left : left + width]
    is_round = np.array_equal(outline, np.rot90(outline)) and outline.mean() >= 0.75
    if kind != "fountain" or not is_round:
        return [(x, y, 1) for x, y in cells]
    size = width if outline.all() else 0.88 * width
    return [(left + (width - 1) / 2, top + (height - 1) / 2, size)]
