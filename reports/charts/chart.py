"""What all charts share: the palette, the style, a title that states the pattern, and a caption of what is drawn."""

import io
import textwrap
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from reports.wording import Words
from sims.errors import InputError, quoted
from sims.rules.limits import MAX_PLAYERS
from sims.rules.vocabulary import END_REASONS

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Paul Tol's muted scheme, which stays distinct under colour blindness, then greys.
PALETTE = (
    "#332288", "#CC6677", "#117733", "#DDCC77", "#88CCEE", "#882255", "#44AA99", "#999933", "#AA4499",
    "#222222", "#888888", "#BBBBBB",
)  # fmt: skip
INK = "#222222"
MUTED = "#696969"
FAINT = "#E4E2DD"
MAIN = PALETTE[0]
PROBLEM = "#B8202E"  # red always means a problem
TOLERATED = "#E2EFE4"  # green always means what is tolerated
SEAT_COLOURS = PALETTE[:MAX_PLAYERS]
ENDING_COLOURS = dict(zip(END_REASONS, (MAIN, "#3E9AC4", "#A08A20", PROBLEM, "#7A5C99")))
PAGE_WIDTH = 6.7  # inches

_STYLE: Any = {
    "font.family": "DejaVu Sans", "font.size": 7, "text.parse_math": False, "text.usetex": False,
    "axes.titlesize": 7.5, "axes.titlepad": 3, "axes.spines.top": False, "axes.spines.right": False,
    "axes.edgecolor": "#999999", "axes.linewidth": 0.6, "axes.axisbelow": True, "grid.color": FAINT,
    "legend.frameon": False, "xtick.major.size": 2, "ytick.major.size": 2, "xtick.color": MUTED, "xtick.labelsize": 6.5,
    "svg.fonttype": "none", "svg.hashsalt": "banquete",
}  # fmt: skip
_TITLE: dict[str, Any] = {"size": 8.5, "weight": "bold"}
_CAPTION: dict[str, Any] = {"size": 7, "color": MUTED}
_LINE = 0.145  # inches
_TITLE_LETTERS = 13.5  # to an inch
_CAPTION_LETTERS = 18.5


def colour_of(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def short(label: str, most: int = 34) -> str:
    return "\n".join(textwrap.wrap(label, most)) or label


@dataclass(frozen=True)
class Chart:
    title: str
    draw: Callable[["Axes"], None]
    height: float = 2.0  # without the title and the caption
    share: float = 1.0  # of the page's width
    caption: str = ""

    def __call__(self, ax: "Axes | None" = None) -> "Figure":
        """Draws the chart on `ax`, or on a new figure. Several panels divide the room of `ax`."""
        import matplotlib
        from matplotlib.axes import Axes

        if not isinstance(ax, Axes | None):
            raise InputError(
                f"ax is the matplotlib Axes to draw on, not {quoted(ax)}. To save the picture, call savefig on what "
                "plot returns"
            )
        with matplotlib.rc_context(_STYLE):
            if ax is None:
                return self._figure()
            figure = ax.figure.figure  # the whole one, if the axes are in a subfigure
            title, caption = self._headings(ax.get_position().width * figure.get_figwidth())
            self.draw(ax)
            ax.set_title(title, loc="left", pad=18 + 9 * len(caption.splitlines()), **_TITLE)
            ax.annotate(caption, (0, 1), (0, 14), "axes fraction", "offset points", in_layout=False, **_CAPTION)
            return figure

    def saved(self, kind: str) -> bytes:
        """Gives the chart as a file of that kind, the same whatever style the user has given matplotlib."""
        with _own_style():
            return _saved(self._figure(), kind)

    def _repr_png_(self) -> bytes:
        return self.saved("png")

    def _figure(self) -> "Figure":
        from matplotlib.figure import Figure
        from matplotlib.layout_engine import ConstrainedLayoutEngine

        title, caption = self._headings(PAGE_WIDTH * self.share)
        above = [_LINE * len(text.splitlines()) for text in (title, caption)]
        height = self.height + sum(above) + 0.05
        layout = ConstrainedLayoutEngine(rect=(0, 0, 1, self.height / height), wspace=0.05, h_pad=0.02, w_pad=0.02)
        figure = Figure((PAGE_WIDTH * self.share, height), dpi=130, layout=layout)
        figure.suptitle(title, x=0.003, y=1 - 0.02 / height, ha="left", va="top", **_TITLE)
        figure.text(0.003, 1 - (0.03 + above[0]) / height, caption, va="top", **_CAPTION)
        self.draw(figure.add_subplot())
        # A figure made without pyplot has no picture of its own in a notebook.
        figure._repr_png_ = lambda: _saved(figure, "png")  # type: ignore[attr-defined]
        return figure

    def _headings(self, inches: float) -> tuple[str, str]:
        title = textwrap.fill(self.title.removesuffix("."), max(int(inches * _TITLE_LETTERS), 10))
        return title, textwrap.fill(self.caption, max(int(inches * _CAPTION_LETTERS), 10))


@contextmanager
def _own_style() -> Iterator[None]:
    import matplotlib.style

    with matplotlib.style.context(["default", _STYLE]):
        yield


def _saved(figure: "Figure", kind: str) -> bytes:
    with _own_style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # in SVG the text stays text, whatever its script
        buffer = io.BytesIO()
        figure.savefig(buffer, format=kind, metadata={"Date": None} if kind == "svg" else None)
    return buffer.getvalue()


def side_by_side(ax: "Axes", headings: Sequence[str]) -> list[Any]:
    """Divides the room of `ax` into a panel for each heading. `ax` becomes the first of them."""
    from matplotlib.gridspec import GridSpec

    panels = [ax]
    if len(headings) > 1:
        room = ax.get_subplotspec()
        box = ax.get_position()
        if not room:
            room = GridSpec(1, 1, ax.figure.figure, box.x0, box.y0, box.x1, box.y1)[0]
        grid = room.subgridspec(1, len(headings))
        ax.set_subplotspec(grid[0])
        panels += [ax.figure.add_subplot(grid[index]) for index in range(1, len(headings))]
    for panel, heading in zip(panels, headings):
        # Not its title, which is the whole chart's on a user's axes.
        panel.annotate(heading, (0.5, 1), (0, 3), "axes fraction", "offset points", ha="center", size=7.5)
    return panels


def label_axis(axis: Any, words: Words, unit: str, most_ticks: int = 4) -> None:
    """Gives an axis a few round ticks, with a share, an edge or a percentage multiplied by 100."""
    from matplotlib.ticker import MaxNLocator

    def tick(value: float, _: object) -> str:
        factor = 100 if unit in ("share", "edge", "percent") else 1
        text = words.number(round(value * factor, 6), "plain")
        return f"{text}%" if unit in ("share", "percent") else text

    axis.set_major_locator(MaxNLocator(most_ticks, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(tick)
