"""The square as a drawing, whole for the table and small for a card. It holds no text."""

from collections import defaultdict
from typing import Any

import numpy as np

from reports.box.pictures import GROUND, cells_in, decor_spots, pictures
from reports.prototype.order import Order
from sims.rules.square import Grid, Square

_MARKED = ("#d98a3d", "#b96f28")  # dark enough to tell from the paving in grey
_LINE = "#6b6253"


def widest_square(order: Order) -> Square:
    return min(map(order.ruleset.square, order.counts), key=lambda square: square.inset)


def printed_square(order: Order) -> dict[str, Any]:
    """Gives the drawing for every table size at once. If they have different rings, each ring's cells say whose."""
    widest = widest_square(order)
    counts_by_ring = defaultdict(list)
    for count in order.counts:
        counts_by_ring[order.ruleset.square(count)].append(str(count))

    inner_rings = ""
    marks = []
    for square, counts in counts_by_ring.items():
        ring = square.ring_across | square.ring_down
        if square != widest:
            inner_rings += _area(ring, GROUND["ring"][0], "none", opacity=0.2) + _inner_edge(square)
        if len(counts_by_ring) > 1:
            marks += [(x, y, "·".join(counts)) for x, y in cells_in(ring)]
    centre = _area(widest.centre, _MARKED[0], "none", opacity=0.35) if order.counts_the_centre else ""
    pigeons = "".join(_placed("pigeon", x, y, 1.1) for x, y in cells_in(widest.pigeons))
    return _drawing(widest, inner_rings + centre + _halves(widest, 0.08) + pigeons) | {"marks": marks}


def small_map(square: Square, region: Grid, with_halves: bool = False) -> dict[str, Any]:
    """Gives the square with the cells that count for a card marked."""
    return _drawing(square, _area(region, *_MARKED) + (_halves(square, 0.3) if with_halves else ""))


def _drawing(square: Square, over_the_ground: str) -> dict[str, Any]:
    """Gives the SVG markup, in units of one cell, and the cells that it spans."""
    height, width = square.letters.shape
    ring = square.ring_across | square.ring_down
    markup = _area(square.paving | ~square.open_ground, *GROUND["paving"]) + _area(ring, *GROUND["ring"])
    markup += over_the_ground
    for kind, patch in square.elements:
        markup += _area(patch, GROUND["paving"][1], "none")
        markup += "".join(_placed(kind, *spot) for spot in decor_spots(kind, patch))
    inset = square.inset
    return {"markup": markup, "inset": inset, "width": width - 2 * inset, "height": height - 2 * inset}


def _area(cells: Grid, fill: str, outline: str, opacity: float = 1) -> str:
    path = "".join(f"M{x} {y}h1v1h-1Z" for y, x in np.argwhere(cells))
    return f'<path d="{path}" fill="{fill}" stroke="{outline}" stroke-width=".03" opacity="{opacity}"/>'


def _inner_edge(square: Square) -> str:
    corner = square.inset + 1
    height, width = (side - 2 * corner for side in square.letters.shape)
    path = f"M{corner} {corner}h{width}v{height}h-{width}Z"
    return f'<path d="{path}" fill="none" stroke="{GROUND["ring"][1]}" stroke-width=".06"/>'


def _halves(square: Square, thickness: float) -> str:
    height, width = square.letters.shape
    west = square.half("west")[0].sum()
    north = square.half("north")[:, 0].sum()
    path = f"M{west} 0v{height}M0 {north}h{width}"
    return f'<path d="{path}" stroke="{_LINE}" stroke-width="{thickness}" stroke-dasharray="{3 * thickness}"/>'


def _placed(picture: str, x: float, y: float, size: float) -> str:
    return f'<g transform="translate({x + 0.5} {y + 0.5}) scale({size})">{pictures()[picture]}</g>'
