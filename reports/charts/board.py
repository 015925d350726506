"""The square: a position, or a heat map over its cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from reports.charts.chart import INK, SEAT_COLOURS, Chart, label_axis, short
from reports.wording import Words
from sims.rules.schema import Ruleset
from sims.rules.vocabulary import DECOR

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Cell = tuple[int, int]
GROUND = {"outside": "#FFFFFF", "ring": "#E4E2DD", "paving": "#F7F5F0"}
DECOR_MARKS = {"fountain": "≈", "band": "♪", "flower_bed": "✿", "lamp": "☼"}
DECOR_COLOUR = "#CFE6F2"
DECOR_INK = "#33566B"
PIGEON_MARK = "·"
BLOCK_MARK = "×"
_LETTER_POINTS = 370  # letters across the whole board, times their size in points
SEAT_INKS = ("#FFFFFF", "#FFFFFF", "#FFFFFF", INK, INK)


@dataclass(frozen=True)
class Scene:
    """A position as a picture needs it."""

    restaurants: list[tuple[str, int, list[Cell]]]  # kind, owner and cells, in the order opened
    tiles: list[list[Cell]]  # for each seat
    scores: list[int]
    served: dict[Cell, int]  # the number of the restaurant that each terrace belongs to
    blocked: Sequence[Cell] = ()


def ground(ruleset: Ruleset, players: int) -> list[tuple[int, int, str, str]]:
    """Gives each cell's x, y, colour and mark, before anything is built."""
    square = ruleset.square(players)
    decor = {letter: kind for kind, letter in DECOR.items()}
    ring = square.ring_across | square.ring_down
    paving = square.paving
    pigeons = square.pigeons
    cells = []
    for (y, x), letter in np.ndenumerate(square.letters):
        if letter in decor:
            cells.append((x, y, DECOR_COLOUR, DECOR_MARKS[decor[letter]]))
            continue
        if ring[y, x]:
            kind = "ring"
        elif paving[y, x]:
            kind = "paving"
        else:
            kind = "outside"
        cells.append((x, y, GROUND[kind], PIGEON_MARK if pigeons[y, x] else ""))
    return cells


def _draw_ground(ax: "Axes", ruleset: Ruleset, players: int, heat: dict[Cell, Any] | None = None) -> None:
    """Draws the empty square with its marks. `heat` gives RGBA colours that replace those of some cells."""
    from matplotlib.colors import to_rgba

    cells = ground(ruleset, players)
    height, width = ruleset.square(players).letters.shape
    colours = np.array([(heat or {}).get((x, y)) or to_rgba(colour) for x, y, colour, _ in cells])
    edges = np.arange(width + 1) - 0.5, np.arange(height + 1) - 0.5
    ax.pcolormesh(*edges, colours.reshape(height, width, 4), edgecolor="white", linewidth=0.3)
    for x, y, _, mark in cells:
        if mark and mark != PIGEON_MARK:
            ax.text(
                x,
                y,
                mark,
                ha="center",
                va="center",
                size=110 / max(width, height, 16),
                color=DECOR_INK,
                in_layout=False,
            )
    pigeons = [(x, y) for x, y, _, mark in cells if mark == PIGEON_MARK]
    ax.scatter([x for x, _ in pigeons], [y for _, y in pigeons], s=3, c=INK, lw=0)
    ax.set(xlim=(-0.5, width - 0.5), ylim=(height - 0.5, -0.5), aspect="equal")
    ax.set(xticks=range(0, width, 5), yticks=range(0, height, 5))
    ax.spines[:].set_visible(False)


def board(
    title: str, scene: Scene, words: Words, ruleset: Ruleset, names: list[str], marks: dict[Cell, str] | None = None
) -> Chart:
    """Charts a position: each seat's terraces and restaurants, and its score. `marks` puts circled labels on cells."""

    def draw(ax: "Axes") -> None:
        from matplotlib.patches import Patch, Rectangle

        _draw_ground(ax, ruleset, len(scene.tiles))
        side = max(ruleset.square(len(scene.tiles)).letters.shape)

        for seat, tiles in enumerate(scene.tiles):
            for x, y in tiles:
                ax.add_artist(
                    Rectangle((x - 0.38, y - 0.38), 0.76, 0.76, color=SEAT_COLOURS[seat], lw=0, in_layout=False)
                )
                style = {"size": 96 / max(side, 16), "color": SEAT_INKS[seat], "in_layout": False}
                ax.text(x, y + 0.05, str(scene.served[x, y]), ha="center", va="center", **style)

        for number, (kind, owner, cells) in enumerate(scene.restaurants):
            x0, y0 = cells[0]
            x1, y1 = cells[-1]
            size = (x1 - x0 + 0.92, y1 - y0 + 0.92)
            ax.add_artist(
                Rectangle((x0 - 0.46, y0 - 0.46), *size, fc=SEAT_COLOURS[owner], ec=INK, lw=0.6, in_layout=False)
            )
            name = words.name("restaurant", kind)
            room = len(cells) * _LETTER_POINTS / side
            if (len(name) + 3) * 5.5 <= room:
                label = f"{number} {name}"
                points = 5.5
            else:
                label = f"{number}\n{name}"
                points = min(4.3, room / len(name))
            turn = 90 if y1 > y0 else 0
            ax.text(
                (x0 + x1) / 2,
                (y0 + y1) / 2,
                label,
                rotation=turn,
                ha="center",
                va="center",
                size=points,
                linespacing=0.95,
                color=SEAT_INKS[owner],
            )

        for x, y in scene.blocked:
            ax.text(x, y, BLOCK_MARK, ha="center", va="center", size=170 / max(side, 16), color=INK, in_layout=False)

        for (x, y), mark in (marks or {}).items():
            circle = {"boxstyle": "circle,pad=0.15", "fc": "white", "ec": INK, "lw": 0.7}
            ax.text(x, y, mark, ha="center", va="center", size=6.5, weight="bold", bbox=circle, zorder=5)

        labels = [short(words("board.seat_score", name=name, score=score)) for name, score in zip(names, scene.scores)]
        handles: list[Any] = [Patch(color=colour) for colour in SEAT_COLOURS[: len(labels)]]
        for kind, mark in DECOR_MARKS.items():
            handles.append(Patch(color=DECOR_COLOUR))
            labels.append(f"{mark} {words.name('majority', kind)}")
        handles += ax.plot([], [], "o", color=INK, markersize=2)
        labels.append(words("board.pigeon_cell"))
        if scene.blocked:
            handles += ax.plot([], [], "x", color=INK, markersize=4)
            labels.append(words("board.blocked"))
        ax.legend(handles, labels, loc="upper left", bbox_to_anchor=(1.02, 1), labelspacing=0.8)

    return Chart(title, draw, 3.5, caption=words("shows.board"))


def heat_map(
    title: str, table: pd.DataFrame, words: Words, ruleset: Ruleset, players: int,
    unit: str, caption: str, centre: float | None = None,
) -> Chart:  # fmt: skip
    """Colours the cells by `table`, which has x, y and estimate. With a `centre`, the colours diverge from it."""

    def draw(ax: "Axes") -> None:
        from matplotlib import cm, colors

        values = table["estimate"].to_numpy()
        if centre is None:
            scale = cm.ScalarMappable(colors.Normalize(0, max(values.max(), 1e-9)), "Purples")
        else:
            scale = cm.ScalarMappable(colors.CenteredNorm(centre, max(np.abs(values - centre).max(), 1e-9)), "PuOr")
        cells = zip(table["x"], table["y"])
        heat = {cell: tuple(colour) for cell, colour in zip(cells, scale.to_rgba(values))}
        _draw_ground(ax, ruleset, players, heat)
        bar = ax.figure.colorbar(scale, ax=ax, shrink=0.8, aspect=25)
        assert bar.solids
        bar.solids.set_rasterized(False)
        bar.solids.set_edgecolor("face")
        label_axis(bar.ax.yaxis, words, unit)

    return Chart(title, draw, 2.6, 0.5, caption)
